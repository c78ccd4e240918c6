"""Reading the place where a figure should be, several times and in different ways."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from companion.learning.layout import Layout, Row, in_place
from companion.learning.ocr import STRIP_HEIGHT, Image, Ocr, Reading, cut_out
from companion.learning.text import Box, Line, around
from companion.learning.views import View

_SAME_PLACE = 0.85  # a layout shifts a little with each new card, and need not be read again


@dataclass(frozen=True)
class Cell:
    box: Box
    label_box: Box | None
    readings: tuple[Reading, ...]
    spotted: bool  # the detector saw text there
    trusted: bool = True  # it is surely this row's figure, and all of it can be seen


def read_cell(layout: Layout, row: Row, view: View, ocr: Ocr) -> Cell:
    place, label = layout.place(row, view), layout.label_box(row, view)
    pieces = pieces_at(layout, row, view)
    size = place.height
    ink = around(piece.box for piece in pieces) if pieces else place
    y = ink.y if ink.height < 1.5 * size else place.y
    room = _room(layout, row, view, ink)
    tight = _within(Box(ink.left, y, ink.right, y).grown(0.3 * size, 0.5 * size), room)
    whole = around([place, ink])
    wide = _within(Box(whole.left, y, whole.right, y).grown(0.45 * size, 0.56 * size), room)
    readings = [read_box(view, wide, "plain", ocr), read_box(view, tight, "stretched", ocr)]
    if pieces:
        chances = tuple(chance for piece in pieces for chance in (1, *piece.chances))[1:]
        readings.append(Reading(" ".join(piece.text for piece in pieces), (), chances))
    if len({each.text for each in readings}) > 1 or len(readings) < 3 or len(readings[0].text) < 2:
        readings.append(read_box(view, tight.grown(0, -0.06 * size), "grey", ocr))
    trusted = (label is not None or row.fixed) and view.shows(ink)
    return Cell(tight, label, tuple(readings), bool(pieces), trusted)


def pieces_at(layout: Layout, row: Row, view: View) -> list[Line]:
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


def _room(layout: Layout, row: Row, view: View, ink: Box) -> Box:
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
    return Box(min(left, ink.left), 0, max(right, ink.right), view.height)


def _within(box: Box, room: Box) -> Box:
    return box._replace(left=max(box.left, room.left), right=min(box.right, room.right))


def read_box(view: View, box: Box, way: str, ocr: Ocr) -> Reading:
    for earlier, earlier_way, reading in view.read_again:
        if way == earlier_way and box.likeness(earlier) > _SAME_PLACE:
            return reading
    strip = cut_out(_pixels(view), view.corners(box))
    if way == "grey":
        strip = _dark_on_light(strip)
    reading = ocr.read(strip, 1.4 if way == "stretched" else 1, figure=True)
    view.read_again.append((box, way, reading))
    return reading


@lru_cache(maxsize=1)
def _pixels(view: View) -> Image:
    return view.image()


def _dark_on_light(strip: Image) -> Image:
    """In the mix of colours that shows the print best, with a margin of plain paper."""
    pixels = strip.reshape(-1, 3).astype(np.float32)
    pixels -= np.median(pixels, axis=0)
    shade = pixels @ np.linalg.eigh(pixels.T @ pixels)[1][:, -1]
    shade *= np.sign((shade**3).sum())
    grey = 235 - 215 * np.clip(shade / max(np.percentile(shade, 98), 1), -0.09, 1)
    plain = grey.reshape(strip.shape[:2]).astype(np.uint8)
    margin = min(len(plain), STRIP_HEIGHT) // 3
    return cv2.cvtColor(
        np.pad(plain, ((0, 0), (margin, margin)), constant_values=235), cv2.COLOR_GRAY2BGR
    )
