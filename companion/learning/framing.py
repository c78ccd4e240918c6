"""Just where a figure's digits lie near its place, and how large a row's are."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from companion.learning.digits import read_digits
from companion.learning.figure_places import FigurePlace, strip_of
from companion.learning.text import Rect, around, typical

_CARDS_THAT_FRAME = 8  # later cards then leave the earlier readings as they are
_SEARCHED, _USUAL_FILL = 1.2, 0.62  # in heights of the place: the first crop's, and a digit's
_FURTHEST = 2.5  # heights of the place, from it to its figure
_USUAL_WIDTH, _MOST_STRETCH = 0.72, 2.0  # of a digit, in its heights


class Framing(NamedTuple):
    """How a row's digits lie on most cards."""

    size: float  # their height
    lower: float  # than the middle of the place
    stretch: float  # that narrow print needs


def crop_of(place: FigurePlace, ends: Rect, level: float, height: float) -> Rect:
    """From one end of a box to the other, as far as there is room."""
    room = around([place.room, place.ink])
    left, right = max(ends.left, room.left), min(ends.right, room.right)
    return Rect(left, level, max(right, left + 2), level).grown(0, height / 2)


def reach_of(place: FigurePlace) -> Rect:
    return around([place.box, place.ink]).grown(0.3 * place.box.height, 0)


def digits_near(place: FigurePlace) -> list[Rect]:
    """The digits that are near the place. The detector frames them poorly, or not at all."""
    size = place.box.height
    level = (place.ink if place.ink.height < 1.5 * size else place.box).y
    # Where nothing was detected, the figure may be set further along.
    for further in (0, _FURTHEST * size)[: 2 - bool(place.lines)]:
        crop = crop_of(place, reach_of(place).grown(further, 0), level, _SEARCHED * size)
        if digits := read_digits(strip_of(place.view, crop), 1.2).boxes_in(crop):
            break
    return digits


def framings(cards: Sequence[Sequence[tuple[FigurePlace, list[Rect]]]]) -> list[Framing]:
    """For each row, from each card's places with the digits that were found near them."""
    return [_framing(row) for row in zip(*cards[:_CARDS_THAT_FRAME], strict=True)]


def _framing(row: Sequence[tuple[FigurePlace, list[Rect]]]) -> Framing:
    if not (digits := [each for _, found in row for each in found]):
        return Framing(_USUAL_FILL * row[0][0].box.height, 0, 1)
    size, width = median(e.height for e in digits), np.percentile([e.width for e in digits], 70)
    lower = median(typical(found).y - place.box.y for place, found in row if found)
    return Framing(size, lower, round(np.clip(_USUAL_WIDTH * size / width, 1, _MOST_STRETCH), 1))
