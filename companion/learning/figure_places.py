"""Where each figure of a card should be, with the text that was found there."""

from functools import lru_cache
from typing import NamedTuple

from companion.learning.layout import Layout, LayoutRow, in_place
from companion.learning.ocr import Image, cut_out
from companion.learning.text import Rect, TextLine, around, is_prose
from companion.learning.views import CardView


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
    lines = layout.unlabelled(view)
    level = [
        line
        for whole in lines
        for line in [_within(whole, place) if is_prose(whole, lines) else whole]
        if line.text
        and not line.sideways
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


def _within(line: TextLine, place: Rect) -> TextLine:
    """A paragraph may lie so near that the detector runs it into the figure."""
    return line.part(*line.between(place.left, place.right))


def strip_of(view: CardView, box: Rect) -> Image:
    return cut_out(_pixels(view), view.corners(box))


@lru_cache(maxsize=1)
def _pixels(view: CardView) -> Image:
    return view.image()
