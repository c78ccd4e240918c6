"""Reading the place where a figure should be: by two readers, each in several crops."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.digits import DigitSteps, read_digits
from companion.learning.layout import Layout, LayoutRow, in_place
from companion.learning.ocr import Image, Ocr, OcrText, cut_out, resized, sharpened
from companion.learning.small_print import respelt
from companion.learning.text import Rect, TextLine, around
from companion.learning.views import CardView

_SAME_PLACE = 0.85  # a layout shifts a little with each new card, and need not be read again
_PLAIN = 0.99  # two crops that agree so well leave nothing for a third to settle


class Framing(NamedTuple):
    """How a row is cropped. A crop may hold some of the next row, and print may be narrow."""

    height: float  # as a part of the place's
    stretch: float


# The digit reader is quick, so it tries them all, and both readers get what it read best.
_FRAMINGS = [Framing(height, stretch) for stretch in (1, 1.5) for height in (1, 0.8, 0.62)]
_SHIFTS = 0, -0.14, 0.14
_CARDS_THAT_FRAME = 8  # later cards then leave the earlier readings as they are
_AS_GOOD = 0.95
_MARGIN, _ROOM = 0.3, 0.07  # to each side and above, in heights


class FigurePlace(NamedTuple):
    """Where a pack's layout puts one figure of one card."""

    view: CardView
    box: Rect
    room: Rect  # how far a crop may reach before it takes in a label or another figure
    lines: list[TextLine]  # that the detector found there
    label_box: Rect | None = None
    trusted: bool = True  # the card surely has this row here

    @property
    def ink(self) -> Rect:
        return around(line.box for line in self.lines) if self.lines else self.box


class Light(NamedTuple):
    ground: float  # in grey levels
    contrast: float
    burnt: float  # the part that is pure white


@dataclass(frozen=True, eq=False)
class FigureCell:
    place: FigurePlace
    ink: Rect
    box: Rect  # the ink with a margin
    wide: Rect  # with the room that a longer one would take
    readings: tuple[OcrText, ...]  # the wide crop's first
    digits: tuple[DigitSteps, DigitSteps]  # of the wide crop, and the close one
    light: Light
    cover: Image  # at each step of the wide crop, how far all of its height is from the ground
    small_print: OcrText | None  # the figure as its ink shows it, if it has a power or a fraction

    @property
    def label_box(self) -> Rect | None:
        return self.place.label_box


def places_on(layout: Layout, view: CardView) -> list[FigurePlace]:
    """One for each row."""
    return [
        FigurePlace(
            view,
            layout.place(row, view),
            layout.room(row, view),
            pieces_at(layout, row, view),
            layout.label_place(row, view),
            layout.is_surely_there(row, view),
        )
        for row in layout.rows
    ]


def pieces_at(layout: Layout, row: LayoutRow, view: CardView) -> list[TextLine]:
    """The text in the row's place, with whatever runs on from it, such as a unit."""
    place = layout.place(row, view)
    others = [layout.place(each, view) for each in layout.rows if each is not row]
    level = [
        line
        for line in layout.unlabelled(view)
        if not line.sideways
        and abs(line.box.y - place.y) < 0.55 * place.height
        and line.size < 1.7 * place.height
        and not any(
            in_place(line.box, other)
            and line.box.shared_width(other) > line.box.shared_width(place)
            for other in others
        )
    ]
    found = [line for line in level if line.box.shared_width(place) > -0.1 * place.height]
    if found:
        ink = around(line.box for line in found)
        found += [
            line
            for line in level
            if line not in found
            and line.box.left - ink.left > 0
            and line.box.left - ink.right < 0.6 * place.height
        ]
    return sorted(found, key=lambda line: line.box.left)


def read_cells(cards: Sequence[Sequence[FigurePlace]], ocr: Ocr) -> list[tuple[FigureCell, ...]]:
    """The cells of each row, from the places on each card."""
    tried = [
        [[_legibility(place, framing, 0) for framing in _FRAMINGS] for place in card]
        for card in cards[:_CARDS_THAT_FRAME]
    ]
    framings = [_FRAMINGS[_first_of_best(np.sum(row, axis=0))] for row in zip(*tried, strict=True)]
    cells = ([_cell(*pair, ocr) for pair in zip(card, framings, strict=True)] for card in cards)
    return list(zip(*cells, strict=True))


def _first_of_best(scores: Iterable[float]) -> int:
    return int(np.argmax(np.array(scores := list(scores)) >= _AS_GOOD * max(scores)))


def _legibility(place: FigurePlace, framing: Framing, shift: float) -> float:
    strip = strip_of(place.view, _framed(place, around([place.box, place.ink]), framing, shift))
    return read_digits(strip, framing.stretch).legible


def _framed(place: FigurePlace, box: Rect, framing: Framing, shift: float) -> Rect:
    """The crop for what is in the box, with a margin at each end."""
    size, room = place.box.height, around([place.room, place.ink])
    y = (place.ink if place.ink.height < 1.5 * size else place.box).y + shift * size
    crop = Rect(box.left, y, box.right, y).grown(_MARGIN * size, framing.height * size / 2)
    return crop._replace(left=max(crop.left, room.left), right=min(crop.right, room.right))


def _cell(place: FigurePlace, framing: Framing, ocr: Ocr) -> FigureCell:
    view, size, ink, stretch = place.view, place.box.height, place.ink, framing.stretch
    shift = _SHIFTS[_first_of_best(_legibility(place, framing, each) for each in _SHIFTS)]
    wide = _framed(place, around([place.box, ink]), framing, shift)
    whole, broad = read_box(view, wide, "wide", ocr, stretch), strip_of(view, wide)
    if whole.text.strip() and not place.lines:
        first, last = (wide.left + wide.width * whole.places[end] for end in (0, -1))
        ink = Rect(first, wide.y, last, wide.y).grown(_MARGIN * size, wide.height / 2)
    close = _framed(place, ink, framing, shift).grown(0, _ROOM * wide.height)
    readings = [whole, read_box(view, close, "sharpened", ocr, stretch)]
    if min(dict(each.spellings).get(whole.text, 0) for each in readings) < _PLAIN:
        # It is not framed by the digit reader, in case that one is mistaken.
        plain = _framed(place, ink, _FRAMINGS[0], 0).grown(0, -_ROOM * size)
        readings.append(read_box(view, plain, "stretched", ocr))
    tight = strip_of(view, close)
    digits = read_digits(broad, stretch), read_digits(tight, stretch)
    light, cover = _light(broad), _cover(broad, tight, len(digits[0].edges))
    box = _framed(place, ink, _FRAMINGS[0], shift).grown(0, _ROOM * size)
    small_print = respelt(strip_of(view, box), readings[1], ocr)
    return FigureCell(place, ink, box, wide, tuple(readings), digits, light, cover, small_print)


def _light(strip: Image) -> Light:
    grey = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY)
    dark, middle, bright = np.percentile(grey, (2, 50, 98))
    return Light(float(middle), float(bright - dark), float((strip.min(axis=2) > 247).mean()))


def _cover(wide: Image, close: Image, steps: int) -> Image:
    """Print leaves some of the ground above and below it, as glare and another card do not."""
    ground = np.median(close[::2, ::2], axis=(0, 1))
    depth = np.percentile(np.abs(close[::2, ::2] - ground).max(axis=2), 95) + 1
    apart = np.abs(resized(wide, steps, 8) - ground).max(axis=2) / depth
    return np.asarray(np.log1p(np.sort(apart, axis=0)[1]))


def read_box(view: CardView, box: Rect, way: str, ocr: Ocr, stretch: float = 1) -> OcrText:
    name = way if stretch == 1 else f"{way} {stretch}"
    for earlier, earlier_way, reading in view.read_again:
        if name == earlier_way and box.likeness(earlier) > _SAME_PLACE:
            return reading
    strip = strip_of(view, box)
    if way == "sharpened":
        strip = sharpened(strip, len(strip) / 16, 1.2)
    reading = ocr.read(strip, stretch * (1.3 if way == "stretched" else 1), figure=True)
    view.read_again.append((box, name, reading))
    return reading


def strip_of(view: CardView, box: Rect) -> Image:
    return cut_out(_pixels(view), view.corners(box))


@lru_cache(maxsize=1)
def _pixels(view: CardView) -> Image:
    return view.image()
