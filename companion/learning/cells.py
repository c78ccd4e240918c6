"""Reading the place where a figure should be: by two readers, each in several crops."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.digits import FILL, DigitSteps, read_digits
from companion.learning.figure_places import FigurePlace, strip_of
from companion.learning.framing import Framing, crop_of, digits_near, framings, reach_of
from companion.learning.notation import digits_in
from companion.learning.ocr import Image, Ocr, OcrText, resized, sharpened
from companion.learning.small_print import respelt
from companion.learning.text import Rect, around, typical
from companion.learning.views import CardView

_SAME_PLACE = 0.85  # a layout shifts a little with each new card, and need not be read again
_PLAIN = 0.99  # two readers that agree so well leave nothing for another crop to settle
_LINE, _MARGIN = 1.5, 0.4  # the recogniser's crop and its room to each side, in digits' heights
_MINUS, _PERHAPS = 0.6, 0.25  # its width, and the chance at which room is made for it
_NARROWER, _WIDER = 0.85, 1.1  # the digit reader makes other mistakes at another stretch
_FAR_NEARER = 0.4  # of a digit's height
# Of a label or leader, before a digit. A whole word, as in Mach 2, may be the figure's own.
_SCRAPS = re.compile(r"(?:\D*(?:…|\. ?\.|[^\W\d_][.:)])|[^\W\d_])\W*\d")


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
    found: Rect | None  # round the digits, if the digit reader sees any
    framing: Framing
    readings: tuple[OcrText, ...]  # with any unit; the wide crop's first
    bare: OcrText | None  # of the digits alone, if the readers differ
    digits: tuple[DigitSteps, DigitSteps]  # of the wide crop, and the close one
    light: Light
    cover: Image  # at each step of the wide crop, how far all of its height is from the ground
    small_print: OcrText | None  # the figure as its ink shows it, if it has a power or a fraction
    is_borrowed: bool = False  # its digits may be another row's

    @property
    def label_box(self) -> Rect | None:
        return self.place.label_box


def read_cells(cards: Sequence[Sequence[FigurePlace]], ocr: Ocr) -> list[tuple[FigureCell, ...]]:
    """The cells of each row, from the places on each card."""
    sought = [[(place, digits_near(place)) for place in card] for card in cards]
    ways = framings(sought)
    cells = (
        _unshared([_cell(*each, way, ocr) for each, way in zip(card, ways, strict=True)])
        for card in sought
    )
    return list(zip(*cells, strict=True))


def cells_framed(card: Sequence[tuple[FigurePlace, Framing]], ocr: Ocr) -> list[FigureCell]:
    """One card's cells, where others have shown how each row's digits lie."""
    return _unshared([_cell(place, digits_near(place), way, ocr) for place, way in card])


def _cell(place: FigurePlace, sought: list[Rect], framing: Framing, ocr: Ocr) -> FigureCell:
    view, (size, lower, stretch) = place.view, framing
    reach = around([reach_of(place), *(each.grown(size, 0) for each in sought)])
    level = typical(sought).y if sought else place.box.y + lower
    for _ in range(2):
        wide = crop_of(place, reach, level, size / FILL)
        seen = read_digits(broad := strip_of(view, wide), _NARROWER * stretch)
        level = typical(digits).y if (digits := seen.boxes_in(wide)) else level
        if abs(level - wide.y) < size / 8:
            break
    found, spellings = around(digits) if digits else None, seen.spellings
    if found and any(text.startswith("-") and chance > _PERHAPS for text, chance in spellings):
        found = found._replace(left=found.left - _MINUS * size)

    def line(box: Rect, height: float = _LINE * size) -> Rect:
        return crop_of(place, box.grown(_MARGIN * size, 0), level, height)

    whole = read_box(view, crop_of(place, reach, level, _LINE * size), "wide", ocr, stretch)
    inks = [*(each.box for each in place.lines), *digits]
    if whole.text.strip() and not place.lines:
        first, last = (wide.left + wide.width * whole.places[end] for end in (0, -1))
        inks.append(Rect(first, level, last, level).grown(size / 3, size / 2))
    ink = around(inks or [place.box])
    if has_scraps := found and _SCRAPS.match(whole.text):
        ink = ink._replace(left=found.left)
    close = strip_of(view, line(found or ink, size / FILL))
    readings, bare, spelt = [whole], None, digits_in(whole.text)
    agreed = min(dict(whole.spellings).get(whole.text, 0), dict(spellings).get(spelt, 0))
    if agreed < _PLAIN or has_scraps:
        readings.append(read_box(view, line(ink, 1.1 * _LINE * size), "sharpened", ocr, stretch))
    if agreed < _PLAIN and found:
        tight = line(found, 0.9 * _LINE * size).grown(-_MARGIN * size / 3, 0)
        bare = read_box(view, tight, "stretched", ocr, stretch)
    box = line(ink, max(1.15 * place.box.height, _LINE * size))
    return FigureCell(
        place,
        ink,
        box,
        wide,
        found,
        framing,
        tuple(readings),
        bare,
        (seen, read_digits(close, _WIDER * stretch)),
        _light(broad),
        _cover(broad, close, len(seen.edges)),
        respelt(strip_of(view, box), readings[-1], ocr),
    )


def _unshared(card: list[FigureCell]) -> list[FigureCell]:
    """Where two rows have found the same print, it is neither's unless it is far nearer to one."""

    def astray(cell: FigureCell) -> float:
        return abs(cell.wide.y - cell.place.box.y) / cell.framing.size + (not cell.place.trusted)

    def is_borrowed(cell: FigureCell) -> bool:
        rivals = (each for each in card if each is not cell and each.found)
        shared = (
            e for e in rivals if cell.found and e.found and cell.found.likeness(e.found) > 0.3
        )
        return any(astray(each) < astray(cell) + _FAR_NEARER for each in shared)

    return [replace(cell, is_borrowed=is_borrowed(cell)) for cell in card]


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
