"""How far a card's rows run off its edges. A panel may be tilted while the prose is level."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from companion.learning.ocr import Corners, extent
from companion.learning.text import TextLine, is_figure, letters

_SHOWS_A_SLANT, _SHOWS_IT_WELL = 1.6, 3.5  # a line's width, in its heights
_SAME = 3  # degrees
_MOST_WORDS = 4  # of a label with its figure


def _usual(found: Sequence[Corners]) -> float:
    angles = [angle_of(each) for each in found if _is_longer(each, _SHOWS_IT_WELL)]
    return float(np.median(angles)) if len(angles) > 2 else 0


def slant_of_rows(read: Sequence[tuple[Corners, TextLine]], earlier: Sequence[float]) -> float:
    """The one that most lines like labels share. That of `earlier` cards counts for a little."""
    usual = _usual([corners for corners, _ in read])
    figures = [corners.mean(axis=0) for corners, line in read if is_figure(line)]
    labels = [
        (angle_of(corners), extent(corners)[0], _like_a_label(corners, line, figures))
        for corners, line in read
        if _is_longer(corners, _SHOWS_A_SLANT) and letters(line.text) > 2
    ]
    angles, lengths, votes = np.reshape(labels, (-1, 3)).T

    def backing(slant: float) -> float:
        others = sum(abs(each - slant) < _SAME for each in earlier)
        return float(votes[abs(angles - slant) < _SAME].sum()) + others / 2

    best = max([usual, *angles], key=backing)
    near = (abs(angles - best) < _SAME) & (votes > 0)
    if near.sum() < 2:
        return usual
    slant = float(np.average(angles[near], weights=lengths[near] ** 2))
    return slant if abs(slant - usual) > _SAME / 2 else usual


def tilt_of_most(slants: Sequence[float]) -> float:
    """That of most cards' rows, if they have one. It is missed on some, whose labels are short."""
    groups = ([each for each in slants if abs(each - seed) < _SAME] for seed in slants)
    most = max((each for each in groups if is_tilted(median(each))), key=len, default=[])
    return median(most) if 2 * len(most) >= len(slants) > 0 else 0


def is_tilted(slant: float) -> bool:
    return abs(slant) > _SAME


def _like_a_label(corners: Corners, line: TextLine, figures: Sequence[Corners]) -> float:
    """Its votes: for being worded as one, and more for pointing at a figure."""
    if (words := len(line.text.split())) > _MOST_WORDS:
        return 0
    wide, tall = extent(corners)
    along = complex(*(corners[1] - corners[0])) / wide
    offsets = (complex(*(each - corners.mean(axis=0))) / along for each in figures)
    points = any(each.real > wide / 2 and abs(each.imag) < tall / 2 for each in offsets)
    wording = 1 if line.text[0].isupper() else 0.4 * (words < 3)
    return wording + 2 * (points or line.text[-1].isdecimal())


def _is_longer(corners: Corners, heights: float) -> bool:
    wide, tall = extent(corners)
    return wide > heights * tall


def angle_of(corners: Corners) -> float:
    across, down = corners[1] - corners[0]
    return float(np.degrees(np.arctan2(down, across)))
