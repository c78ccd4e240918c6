"""Reading the place where a figure should be, several times and in different ways."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.layout import Layout, LayoutRow, in_place
from companion.learning.ocr import Image, Ocr, OcrText, cut_out, sharpened
from companion.learning.text import Rect, TextLine, around
from companion.learning.views import CardView

_SOFT = 0.14  # see CardView.sharpness; nearly every misreading that looks sure is below this
_SAME_PLACE = 0.85  # a layout shifts a little with each new card, and need not be read again


class Light(NamedTuple):
    ground: float  # in grey levels
    contrast: float
    burnt: float  # the part that is pure white


@dataclass(frozen=True)
class FigureCell:
    box: Rect
    label_box: Rect | None
    readings: tuple[OcrText, ...]
    spotted: bool  # the detector saw text there
    trusted: bool  # it is surely this row's figure, and all of it can be seen
    light: Light
    soft: bool = False  # the card is out of focus, or was seen small


def read_cell(layout: Layout, row: LayoutRow, view: CardView, ocr: Ocr) -> FigureCell:
    """Reads a figure close up, which is best, and with the room that a longer one would take."""
    place, pieces = layout.place(row, view), pieces_at(layout, row, view)
    size = place.height
    ink = around(piece.box for piece in pieces) if pieces else place
    y = ink.y if ink.height < 1.5 * size else place.y
    room = _room(layout, row, view, ink)

    def strip(box: Rect, margin: float) -> Rect:
        return _within(Rect(box.left, y, box.right, y).grown(margin * size, 0.5 * size), room)

    wide = strip(around([place, ink]), 0.35)
    readings = [whole := read_box(view, wide, "wide", ocr)]
    if pieces:
        chances = tuple(chance for piece in pieces for chance in (1, *piece.chances))[1:]
        readings.append(OcrText(" ".join(piece.text for piece in pieces), (), chances))
    elif whole.text.strip():
        first, last = (wide.left + wide.width * whole.places[end] for end in (0, -1))
        ink = Rect(first, y, last, y).grown(0.35 * size, 0.5 * size)
    tight = strip(ink, 0.25)
    readings.append(read_box(view, tight, "close", ocr))
    readings.append(read_box(view, tight.grown(0, 0.08 * size), "sharpened", ocr))
    if len({each.text for each in readings}) > 1 or len(whole.text) > 2:
        readings.append(read_box(view, tight.grown(0, -0.06 * size), "stretched", ocr))
    trusted = layout.is_surely_there(row, view) and view.shows(ink)
    light = _light(cut_out(_pixels(view), view.corners(wide)))
    label, soft = layout.label_box(row, view), view.sharpness < _SOFT
    return FigureCell(tight, label, tuple(readings), bool(pieces), trusted, light, soft)


def _light(strip: Image) -> Light:
    grey = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY)
    dark, middle, bright = np.percentile(grey, (2, 50, 98))
    return Light(float(middle), float(bright - dark), float((strip.min(axis=2) > 247).mean()))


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


def _room(layout: Layout, row: LayoutRow, view: CardView, ink: Rect) -> Rect:
    """How far a crop may reach to either side before it takes in a label or another figure."""
    labels = [layout.label_box(each, view) for each in (*layout.rows, *layout.clues)]
    places = [layout.place(each, view) for each in layout.rows if each is not row]
    level = [
        box
        for box in (*labels, *places)
        if box and box.shared_height(ink) > 0.45 * min(ink.height, box.height)
    ]
    left = max((box.right for box in level if box.x < ink.left), default=0)
    right = min((box.left for box in level if box.x > ink.right), default=view.width)
    return Rect(min(left, ink.left), 0, max(right, ink.right), view.height)


def _within(box: Rect, room: Rect) -> Rect:
    return box._replace(left=max(box.left, room.left), right=min(box.right, room.right))


def read_box(view: CardView, box: Rect, way: str, ocr: Ocr) -> OcrText:
    for earlier, earlier_way, reading in view.read_again:
        if way == earlier_way and box.likeness(earlier) > _SAME_PLACE:
            return reading
    strip = cut_out(_pixels(view), view.corners(box))
    if way == "sharpened":
        strip = sharpened(strip, len(strip) / 16, 1.2)
    reading = ocr.read(strip, 1.3 if way == "stretched" else 1, figure=True)
    view.read_again.append((box, way, reading))
    return reading


@lru_cache(maxsize=1)
def _pixels(view: CardView) -> Image:
    return view.image()
