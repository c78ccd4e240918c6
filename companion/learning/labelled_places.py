"""A label with a place that might hold its value, and how the two lie to each other."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from companion.learning.labels import Label
from companion.learning.text import Rect, TextLine, in_place, is_figure, letters
from companion.learning.views import CardView

SIDES = ("right", "below", "above", "left")
SAME_PLACE = 0.25, 0.5  # the parts of the lesser width and height that two places share
_STEEPEST = 0.15  # the slope of a row that is not level with the rest


class Scrap(NamedTuple):
    """Text that is no label, with its box on the typical card."""

    view: CardView
    line: TextLine
    box: Rect
    is_spotted: bool = False  # by the digit reader alone


@dataclass(eq=False)
class LabelledPlace:
    label: Label | None  # none where an icon stands for it
    side: str
    home: Rect
    features: dict[str, float] = field(default_factory=dict)
    sightings: frozenset[int] = frozenset()  # of figures in it, by the ids of their lines

    @property
    def label_home(self) -> Rect:
        return self.label.home if self.label else self.home

    @property
    def slip(self) -> float:
        """How far, in lines, the value is out of line with its label."""
        label, place = self.label_home, self.home
        if self.side in ("right", "left"):
            return (place.y - label.y) / max(label.height, place.height)
        return math.log1p(out_of_line(label, place) / label.height)

    @property
    def is_figures(self) -> bool:
        """Whether figures were seen there on most cards."""
        return self.features["figures"] >= 0.5

    @property
    def is_clue(self) -> bool:
        words = self.features["words"] + self.features["label in place"] / 2  # its words may recur
        return words > max(self.features["figures"], 1 / 3)

    def excludes(self, other: "LabelledPlace") -> bool:
        """Whether they cannot both be rows: two lines of one label have one value beside them."""
        if not (self.label and other.label):
            return self.shares_a_place_with(other)
        is_level = abs(self.home.y - other.home.y) < self.home.height / 2
        is_stacked = self.label.home.shared_width(other.label.home) > 0
        is_one = is_level and is_stacked and self.side == other.side
        return self.label is other.label or is_one or self.shares_a_place_with(other)

    def shares_a_place_with(self, other: "LabelledPlace") -> bool:
        one, two = self.home, other.home
        across, down = (
            one.shared_width(two) / min(one.width, two.width),
            one.shared_height(two) / min(one.height, two.height),
        )
        most = max(len(self.sightings), len(other.sightings))
        has_its_figures = 2 * len(self.sightings & other.sightings) > most
        return has_its_figures or (across > SAME_PLACE[0] and down > SAME_PLACE[1])


def gap_on(side: str, label: Rect, value: Rect) -> float | None:
    """How many lines lie between them, if the value is at all on that side of the label."""
    size = max(label.height, value.height)
    if side in ("right", "left"):
        gap = value.left - label.right if side == "right" else label.left - value.right
        is_level = abs(value.y - label.y) < 0.8 * size + _STEEPEST * max(gap, 0)
        return gap / size if is_level and gap > -size else None
    gap = value.top - label.bottom if side == "below" else label.top - value.bottom
    # A cell may have its label in one corner and its value in the opposite one.
    is_under = label.left - size < value.right and value.left < label.right + 5 * size
    return gap / size if is_under and -size / 2 < gap < 2.5 * size else None


def span_of(boxes: Sequence[Rect]) -> Rect:
    """Room for nearly all of them."""
    spare, y = len(boxes) // 10, median(box.y for box in boxes)
    left, right = sorted(b.left for b in boxes)[spare], sorted(b.right for b in boxes)[-1 - spare]
    return Rect(left, y, max(right, left + 1), y).grown(0, median(box.height for box in boxes) / 2)


def out_of_line(one: Rect, other: Rect) -> float:
    """How far they are from sharing a left edge, a middle or a right edge."""
    return min(abs(one.left - other.left), abs(one.x - other.x), abs(one.right - other.right))


def best_in(place: Rect, scraps: list[Scrap], test: Callable[[TextLine], bool]) -> list[Scrap]:
    """On each card, the one that fills the place best."""
    there = (each for each in scraps if in_place(each.box, place) and test(each.line))
    return list({s.view: s for s in sorted(there, key=lambda s: s.box.likeness(place))}.values())


def is_words(line: TextLine) -> bool:
    return letters(line.text) > 2 and not is_figure(line)
