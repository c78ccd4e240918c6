"""Where a pack's labels and figures are, on a typical card and on each."""

import math
import re
from dataclasses import dataclass, field
from typing import TypeVar

from companion.learning.labels import Label, without
from companion.learning.overlay import Overlay
from companion.learning.text import Rect, TextLine, around, run_on
from companion.learning.text import in_place as in_place
from companion.learning.text import is_figure as is_figure
from companion.learning.views import CARD_SIZE, CardView

CODE = re.compile(r"[1-9]\s?[A-Ha-h]|[A-Na-n]\s?[1-8]")
_MOVED = CARD_SIZE / 20  # further than a poor outline moves print


@dataclass(eq=False)
class LayoutRow:
    """A label with its value, which is a figure unless the row is a clue."""

    parts: list[Label]  # the label's lines, the one by the value first; none for an icon
    side: str
    home: Rect  # where the values are on a typical card
    is_wanted: bool = False  # the owner says that it is a category
    is_spotted: bool = False  # its figures were, on several cards by the digit reader alone

    @property
    def text(self) -> str:
        return run_on(part.text for part in in_reading_order(self.parts)).strip(" :")


@dataclass
class Layout:
    overlay: Overlay
    labels: list[Label]
    cards: list[CardView] = field(default_factory=list)  # the rest are title cards, rules and backs
    rows: list[LayoutRow] = field(default_factory=list)
    clues: list[LayoutRow] = field(default_factory=list)
    # So far to the right of its usual place.
    strayed: dict[tuple[LayoutRow, CardView], float] = field(default_factory=dict)

    @property
    def panel(self) -> Rect:
        """The rows and their labels, on a typical card."""
        return around(box for row in self.rows for box in (row.home, *(p.home for p in row.parts)))

    def label_box(self, row: LayoutRow, view: CardView) -> Rect | None:
        found = [part.found[view].box for part in row.parts if view in part.found]
        return around(found) if found else None

    def label_place(self, row: LayoutRow, view: CardView) -> Rect | None:
        """Where the label is, or should be if it was not read there."""
        usual = [self.on_card(part.home, view) for part in row.parts]
        return self.label_box(row, view) or (around(usual) if usual else None)

    def offset(self, label: Label, view: CardView) -> tuple[float, float]:
        """How far the label is from its usual place among the rest of that card's print."""
        if view not in label.found:
            return 0, 0
        box = self.overlay.on_typical(label.found[view].box, view)
        return box.x - label.home.x, box.y - label.home.y

    def place(self, row: LayoutRow, view: CardView) -> Rect:
        """Where the row's value should be on that card."""
        across, down = next((self.offset(p, view) for p in row.parts if view in p.found), (0, 0))
        across += self.strayed.get((row, view), 0)
        return self.overlay.on_card(row.home.moved(across, down), view)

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
        """Where a box of the typical card is on that one. A panel may move without the rest."""
        moved = self.overlay.on_card(box, view)
        return moved if math.dist(moved[:2], box[:2]) < _MOVED else box

    def on_typical(self, box: Rect, view: CardView) -> Rect:
        """Where a box of that card is on the typical one."""
        moved = self.overlay.on_typical(box, view)
        return moved if math.dist(moved[:2], box[:2]) < _MOVED else box

    def is_in_order(self, row: LayoutRow, view: CardView) -> bool:
        """Whether its label is on that card, and level with its usual place."""
        found = [part for part in row.parts if view in part.found]
        return bool(found) and abs(self.offset(found[0], view)[1]) < found[0].home.height / 2

    def is_surely_there(self, row: LayoutRow, view: CardView) -> bool:
        """Whether the card has the row. Glare may hide a label, or the rest may have closed up."""
        if not row.parts or self.label_box(row, view):
            return True
        here = [self.is_in_order(each, view) for each in self.rows if self.label_box(each, view)]
        there = [self.is_in_order(row, each) for each in self.cards if self.label_box(row, each)]
        return len(here) > 1 and all(here) and there.count(False) <= len(there) // 12

    def is_upside_down(self, view: CardView) -> bool:
        """Whether a view that is no card as it stands would be one if it were turned over."""
        is_aside = bool(self.rows) and view not in self.cards
        return is_aside and self.overlay.is_upside_down(view, self.panel)

    def unlabelled(self, view: CardView) -> list[TextLine]:
        return without((part for row in (*self.rows, *self.clues) for part in row.parts), view)


Placed = TypeVar("Placed", LayoutRow, Label)


def in_reading_order(placed: list[Placed]) -> list[Placed]:
    def level(one: Placed) -> float:
        return min(e.home.y for e in placed if abs(e.home.y - one.home.y) <= one.home.height / 2)

    return sorted(placed, key=lambda each: (level(each), each.home.x))
