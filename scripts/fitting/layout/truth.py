"""A pack whose layout is known, and whether what was made of it is right."""

from dataclasses import dataclass

from rapidfuzz import fuzz

from companion.learning.labels import Label, squeezed
from companion.learning.layout import Layout, LayoutRow
from companion.learning.text import Rect
from companion.learning.views import CardView


@dataclass(eq=False)
class TrueRow:
    label: str  # empty for an icon
    side: str
    boxes: dict[CardView, Rect]  # of its values
    kind: str = "figure"  # or "words" or "marks"

    def is_called(self, label: Label) -> bool:
        """Whether that is its label, or a line of it."""
        own, read = squeezed(self.label), squeezed(label.text)
        return bool(own) and (
            fuzz.ratio(own, read) > 62
            or (len(read) < len(own) and fuzz.partial_ratio(own, read) >= 75)
        )

    def is_at(self, layout: Layout, row: LayoutRow, view: CardView) -> bool:
        box, place = self.boxes[view], layout.place(row, view)
        return abs(box.y - place.y) < 0.4 * max(box.height, place.height) and box.shared_width(
            place
        ) > 0.5 * min(box.width, place.width)


@dataclass
class KnownPack:
    name: str
    views: list[CardView]
    rows: list[TrueRow]
    is_a_card: dict[CardView, bool]  # where that is known

    def row_at(self, layout: Layout, row: LayoutRow) -> TrueRow | None:
        """The one whose values are in that row's place on most cards."""
        for each in self.rows:
            hits = [each.is_at(layout, row, view) for view in self.views if view in each.boxes]
            if 2 * sum(hits) > len(hits):
                return each
        return None
