"""Where a pack's labels and figures are, on a typical card and on each."""

import re
from dataclasses import dataclass, field

from companion.learning.labels import Label, shift_near, without
from companion.learning.text import Rect, TextLine, around, letters, run_on
from companion.learning.views import CardView

_FIGURE = re.compile(r"(?i)(?:up to|approx|circa|bis|max|over|[^\W\d_]{1,2})?\W{0,3}\d")
CODE = re.compile(r"[1-9]\s?[A-Ha-h]|[A-Na-n]\s?[1-8]")


@dataclass(eq=False)
class LayoutRow:
    """A label with its value, which is a figure unless the row is a clue."""

    parts: list[Label]  # the label's lines; none where an icon stands for it
    side: str
    home: Rect  # where the values are on a typical card
    anchor: Label | None = None  # the line of the label that the value goes by
    fixed: bool = True  # it is in the same place among its neighbours on every card

    @property
    def text(self) -> str:
        lines = (part.text for part in sorted(self.parts, key=lambda part: part.home.y))
        return run_on(lines).strip(" :")


@dataclass
class Layout:
    cards: list[CardView] = field(default_factory=list)  # the rest are title cards, rules and backs
    labels: list[Label] = field(default_factory=list)
    rows: list[LayoutRow] = field(default_factory=list)
    clues: list[LayoutRow] = field(default_factory=list)
    strayed: dict[tuple[LayoutRow, CardView], float] = field(
        default_factory=dict
    )  # so far to the right

    def label_box(self, row: LayoutRow, view: CardView) -> Rect | None:
        found = [part.found[view].box for part in row.parts if view in part.found]
        return around(found) if found else None

    def place(self, row: LayoutRow, view: CardView) -> Rect:
        """Where the row's value should be on that card."""
        own = [part for part in (row.anchor, *row.parts) if part and view in part.found]
        if not own:
            return row.home.moved(*shift_near(row.home, self.labels, view))
        match, home = own[0].found[view], own[0].home
        across = match.box.left - home.left
        if abs(match.box.width - home.width) > home.height:  # part of it was missed
            across = shift_near(home, self.labels, view)[0]
        return row.home.moved(across + self.strayed.get((row, view), 0), match.box.y - home.y)

    def room(self, row: LayoutRow, view: CardView) -> Rect:
        """How far the row's value may spread to either side before it meets a label or a value."""
        place = self.place(row, view)
        labels = [self.label_box(each, view) for each in (*self.rows, *self.clues)]
        places = [self.place(each, view) for each in self.rows if each is not row]
        level = [
            box
            for box in (*labels, *places)
            if box and box.shared_height(place) > 0.45 * min(place.height, box.height)
        ]
        left = max((box.right for box in level if box.x < place.left), default=0)
        right = min((box.left for box in level if box.x > place.right), default=view.width)
        return place._replace(left=min(left, place.left), right=max(right, place.right))

    def on_card(self, box: Rect, view: CardView) -> Rect:
        """Where a box of the typical card is on that one."""
        return box.moved(*shift_near(box, self.labels, view))

    def on_typical(self, box: Rect, view: CardView) -> Rect:
        """Where a box of that card is on the typical one."""
        return box.moved(*(-by for by in shift_near(box, self.labels, view)))

    def is_surely_there(self, row: LayoutRow, view: CardView) -> bool:
        """Whether the card has the row. Glare may hide a label, or the rest may have closed up."""
        if not row.parts or self.label_box(row, view):
            return True
        place = self.place(row, view)
        others = [each for each in self.rows if self.label_box(each, view)]
        moves = [self.place(each, view).y - each.home.y for each in others]
        figures = [line.box for line in self.unlabelled(view) if is_figure(line)]
        filled = sum(any(in_place(b, self.place(e, view)) for b in figures) for e in self.rows)
        level = max(moves, default=0) - min(moves, default=0) < 0.6 * place.height
        steady = level and (len(moves) > 1 or filled == len(self.rows))
        return (
            row.fixed and steady and not any(in_place(place, self.place(e, view)) for e in others)
        )

    def unlabelled(self, view: CardView) -> list[TextLine]:
        return without((part for row in (*self.rows, *self.clues) for part in row.parts), view)


def is_figure(line: TextLine) -> bool:
    return bool(_FIGURE.match(line.text)) and letters(line.text) <= 14 and not line.sideways


def in_place(box: Rect, place: Rect) -> bool:
    return (
        abs(box.y - place.y) < 0.55 * place.height and box.shared_width(place) > -place.height / 3
    )


def in_reading_order(rows: list[LayoutRow]) -> list[LayoutRow]:
    def level(row: LayoutRow) -> float:
        return min(
            each.home.y for each in rows if abs(each.home.y - row.home.y) <= row.home.height / 2
        )

    return sorted(rows, key=lambda row: (level(row), row.home.x))
