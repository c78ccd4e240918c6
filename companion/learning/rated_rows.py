"""The rows of a pack that give a rating in stars, pips or a bar, and so have no digits."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from companion.decks.model import Rival
from companion.learning.categories import CategoryGuess, Heading, guess_category
from companion.learning.labels import Label
from companion.learning.layout import Layout, LayoutRow
from companion.learning.ocr import cut_out
from companion.learning.ratings import Ratings, read_ratings
from companion.learning.text import Rect
from companion.learning.views import CardView

_TRIED = 8  # cards, which tell whether a place is worth reading on the rest
_WORD = re.compile(r"(?i)[a-np-zà-ɏ].*[a-np-zà-ɏ]")  # a row of pips reads as OOO
# Where a rating lies from its label, and whether they share a middle. The usual ways are first.
_WAYS = [("right", False), ("below", False), ("below", True), ("left", False)]
_WAYS += [("above", False), ("above", True)]


@dataclass(frozen=True)
class RatedRow:
    row: LayoutRow
    guess: CategoryGuess
    rivals: dict[CardView, tuple[Rival, ...]]


def rated_rows(
    layout: Layout, views: Sequence[CardView], taken: Collection[LayoutRow]
) -> list[RatedRow]:
    """The ratings on those views, by any label but those of the rows that are `taken`."""
    labels = [each for each in layout.labels if _WORD.search(each.text)]
    spare = [
        label
        for label in labels
        if 2 * len(label.found) > len(views) and not any(label in row.parts for row in taken)
    ]
    pixels = cache(CardView.image)

    def read(row: LayoutRow, cards: Sequence[CardView]) -> Ratings | None:
        boxes = (view.corners(layout.place(row, view)) for view in cards)
        return read_ratings(list(map(cut_out, map(pixels, cards), boxes))) if cards[2:] else None

    def found(side: str, centred: bool) -> list[tuple[LayoutRow, Ratings]]:
        bands = ((each, _band(each, labels, side, centred, views[0].width)) for each in spare)
        rows = [LayoutRow([label], side, band) for label, band in bands if band]
        tried = ((row, [v for v in views if v in row.parts[0].found][:_TRIED]) for row in rows)
        return [(row, ratings) for row, cards in tried if (ratings := read(row, cards))]

    # A pack keeps to one way. The stars under one label are also those over the next.
    best = max((found(*way) for way in _WAYS), key=lambda rows: _worth([r for _, r in rows]))
    rated = []
    for row in _each_once(best):
        if ratings := read(row, views):
            heading = Heading.of(row.text)
            heading = replace(heading, out_of=ratings.out_of, unit="")
            rivals = dict(zip(views, ratings.rivals, strict=True))
            rated.append(RatedRow(row, guess_category(heading, []), rivals))
    return rated


def _band(
    label: Label, labels: Sequence[Label], side: str, centred: bool, width: int
) -> Rect | None:
    """The room on that side of the label, two lines tall, if no other label is in it."""
    home, others = label.home, [each.home for each in labels if each is not label]
    size = home.height
    level = [box for box in others if abs(box.y - home.y) < size / 2]
    left = max((box.right for box in level if box.x < home.left), default=size / 2)
    right = min((box.left for box in level if box.x > home.right), default=width - size / 2)
    if centred:
        reach = (
            min(home.x - left, right - home.x)
            if not level
            else min(abs(box.x - home.x) / 2 for box in level)
        )
        left, right = max(0, home.x - reach), min(width, home.x + reach)
    else:
        left = {"right": home.right, "left": left}.get(side, max(0, home.left - size / 2))
        right = home.left if side == "left" else right
    y = home.y + 1.2 * size * {"below": 1, "above": -1}.get(side, 0)
    band = Rect(left, y - size, right, y + size)
    crowded = any(left < box.x < right and abs(box.y - y) < size / 2 for box in others)
    return None if crowded or band.width < 2 * band.height else band


def _worth(found: Sequence[Ratings]) -> tuple[int, int]:
    """How many ratings there are, then how many symbols: a band may cut some off."""
    counts = (each[0].value or 0 for ratings in found for each in ratings.rivals if each)
    return len(found), round(sum(counts) / _TRIED)


def _each_once(found: Sequence[tuple[LayoutRow, Ratings]]) -> list[LayoutRow]:
    """The two lines of one label have the same rating beside them."""
    rows: list[LayoutRow] = []
    for row, _ in found:
        home = row.home
        same = (e for e in rows if abs(e.home.y - home.y) < 0.55 * home.height)
        if earlier := next((e for e in same if e.home.shared_width(home) > home.width / 2), None):
            earlier.parts += row.parts
            left = max(earlier.home.left, home.left)
            earlier.home = earlier.home.moved(0, (home.y - earlier.home.y) / 2)._replace(left=left)
        else:
            rows.append(row)
    return rows
