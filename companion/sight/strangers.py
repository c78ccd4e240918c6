"""Tells a card that was never learnt from a learnt one that is hard to see."""

import numpy as np

from companion.sight.frames import Array
from companion.sight.gallery import Finding, Gallery

_MOST_HIDDEN = 0.16
_COARSEST = 2.4
# Amounts of print, as in the gallery.
_LEAST_AGAINST, _LEAST_AGAINST_IN_A_PART = 120, 30
_LEAST_SHARED = 0.75  # of the print that the pack's cards have in common


def is_stranger(gallery: Gallery, finding: Finding, grey: Array) -> bool:
    """Whether the whole card is in plain view, and no part of it is a learnt card's own."""
    fit, comparison = finding.fit, finding.fit.comparison
    hidden = comparison.covered.mean() + comparison.washed_out + 1 - fit.in_frame(grey)
    if hidden > _MOST_HIDDEN or fit.coarseness > _COARSEST or fit.against < _LEAST_AGAINST:
        return False
    if len(gallery.faces) == 1 or not _has_common_print(gallery, finding):
        return False
    fits = {finding.card: fit}
    y, x = np.indices(comparison.covered.shape) / np.reshape(comparison.covered.shape, (2, 1, 1))
    for part, most in (
        (y >= 0, 0.4),
        *((end, 0.2) for end in (y < 0.4, y > 0.6, x < 0.4, x > 0.6)),
    ):
        visible = part & ~comparison.covered
        for card in set(gallery.ranking(fit, visible)[:2]) - set(fits):
            fits[card] = fit.instead(gallery.faces[card], grey)
        least, next_least, *_ = sorted(each.comparison.against(~visible) for each in fits.values())
        if next_least > _LEAST_AGAINST_IN_A_PART and least < most * next_least:
            return False
    return True


def _has_common_print(gallery: Gallery, finding: Finding) -> bool:
    """What lies over a card hides the frame and labels too."""
    comparison = finding.fit.comparison
    common = gallery.common_print(finding.card) & ~comparison.covered
    return bool(comparison.differing[common].sum() <= (1 - _LEAST_SHARED) * common.sum())
