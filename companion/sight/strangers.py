"""Tells a card that was never learnt from a learnt one that is hard to see."""

import cv2
import numpy as np

from companion.sight.fitting import Fit
from companion.sight.frames import Array
from companion.sight.gallery import BestMatch, Gallery

_MOST_HIDDEN, _MOST_GLARE = 0.3, 0.03
_LEAST_SHARPNESS = 0.73  # as a share of the learnt picture's, for a card seen at its full size
_COARSEST = 2.4
# Amounts of print, as in the gallery.
_LEAST_AGAINST, _LEAST_AGAINST_IN_A_PART = 120, 30
_LEAST_COMMON = 0.04  # of the card: with less print in common, its loss tells nothing
_MOST_LOST = 0.1  # of the print that the pack's cards have in common


def is_stranger(gallery: Gallery, finding: BestMatch, grey: Array) -> bool:
    """Whether the whole card is in plain view, and no part of it is a learnt card's own."""
    fit, comparison = finding.fit, finding.fit.comparison
    hidden = comparison.covered.mean() + 1 - fit.in_frame(grey)
    if hidden > _MOST_HIDDEN or fit.coarseness > _COARSEST or fit.against < _LEAST_AGAINST:
        return False
    blurred = _sharpness(fit) * max(1, fit.coarseness) ** 0.25 < _LEAST_SHARPNESS
    if blurred or comparison.washed_out > _MOST_GLARE:
        return False
    if len(gallery.faces) == 1 or _common_print_lost(gallery, finding) > _MOST_LOST:
        return False
    fits = {finding.card: fit}
    y, x = np.indices(comparison.covered.shape) / np.reshape(comparison.covered.shape, (2, 1, 1))
    for part in (y >= 0, y < 0.4, y > 0.6, x < 0.4, x > 0.6):
        visible = part & ~comparison.covered
        for card in set(gallery.ranking(fit, visible)[:2]) - set(fits):
            fits[card] = fit.instead(gallery.faces[card], grey)
        least, next_least, *_ = sorted(each.comparison.against(~visible) for each in fits.values())
        if next_least > _LEAST_AGAINST_IN_A_PART and least < 0.38 * next_least:
            return False
    return True


def _sharpness(fit: Fit) -> float:
    # In the direction in which the view is most smeared.

    def crispness(grey: Array) -> Array:
        smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 1.5)[16:-16, 16:-16]
        kernels = ((1, 0), (0, 1), (2, 0), (0, 2))
        energies = np.array([cv2.norm(cv2.Sobel(smooth, -1, *each)) for each in kernels]) + 1
        return np.asarray(energies[2:] / energies[:2])

    return float((crispness(fit.seen.grey) / crispness(fit.face.grey)).min())


def _common_print_lost(gallery: Gallery, finding: BestMatch) -> float:
    # What lies over a card hides its frame and labels too.
    fit = finding.fit
    common = gallery.common_print(finding.card) & ~fit.comparison.covered
    if common.mean() < _LEAST_COMMON:
        return 0.0
    shared, energy = (
        cv2.blur((fit.face.sketch * each.sketch).reshape(common.shape), (7, 7))[common]
        for each in (fit.flat, fit.face)
    )
    return float(np.mean(shared / energy < 0.3 * np.percentile(shared / energy, 80)))
