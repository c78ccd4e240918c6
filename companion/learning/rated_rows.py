"""The rows of a pack that give a rating in stars, pips or a bar, and so have no digits."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from companion.decks.model import Rival
from companion.learning.categories import CategoryGuess, Heading, guess_category
from companion.learning.columns import FigureColumn, ReadFigure
from companion.learning.figure_places import FigurePlace
from companion.learning.labels import Label
from companion.learning.layout import Layout, LayoutRow, in_reading_order
from companion.learning.ocr import cut_out
from companion.learning.ratings import Ratings, read_ratings
from companion.learning.text import Rect, in_place
from companion.learning.views import CardView

_TRIED = 8  # cards, which tell whether a place is worth reading on the rest
_WORD = re.compile(r"(?i)[a-np-zà-ɏ].*[a-np-zà-ɏ]")  # a row of pips reads as OOO
# Where a rating lies from its label, and whether they share a middle. The usual ways are first.
_WAYS = [("right", False), ("below", False), ("below", True), ("left", False)]
_WAYS += [("above", False), ("above", True)]


@dataclass(frozen=True)
class RatedColumn:
    guess: CategoryGuess
    cells: list[FigurePlace]  # one a card
    figures: list[ReadFigure]


def with_ratings(
    layout: Layout, views: Sequence[CardView], columns: Mapping[LayoutRow, FigureColumn]
) -> dict[LayoutRow, FigureColumn | RatedColumn]:
    """The columns, with ratings in place of what was made of their symbols. Mends the layout."""
    read = [row for row, column in columns.items() if _is_read(column)]
    rated = _rated(layout, views, read) if views else {}

    def is_replaced(row: LayoutRow) -> bool:
        clashes = (set(row.parts) & set(e.parts) or in_place(row.home, e.home) for e in rated)
        return row not in read and any(clashes)

    every: dict[LayoutRow, FigureColumn | RatedColumn] = {**columns, **rated}
    layout.rows = in_reading_order([*(row for row in columns if not is_replaced(row)), *rated])
    layout.clues = [row for row in layout.clues if not is_replaced(row)]
    return {row: every[row] for row in layout.rows}


def rated_again(layout: Layout, row: LayoutRow, views: Sequence[CardView]) -> RatedColumn | None:
    """A row that is known to be of ratings, on these cards."""
    bands = [cut_out(view.image(), view.corners(layout.place(row, view))) for view in views]
    return _column(layout, row, views, ratings) if (ratings := read_ratings(bands)) else None


def _is_read(column: FigureColumn) -> bool:
    # Pips and blocks may read well too, but as nothing but ones and noughts.
    texts = [each.text for each in column.figures if each.sure]
    return 2 * len(texts) > len(column.figures) and any(re.search("[2-9]", e) for e in texts)


def _rated(
    layout: Layout, views: Sequence[CardView], taken: Collection[LayoutRow]
) -> dict[LayoutRow, RatedColumn]:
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
    rated = ((row, read(row, views)) for row in _each_once(best))
    return {row: _column(layout, row, views, ratings) for row, ratings in rated if ratings}


def _column(
    layout: Layout, row: LayoutRow, views: Sequence[CardView], ratings: Ratings
) -> RatedColumn:
    cells, figures = [], []
    for view, rivals in zip(views, ratings.rivals, strict=True):
        band, label = layout.place(row, view), layout.label_box(row, view)
        cells.append(FigurePlace(view, band.grown(0, -band.height / 6), band, [], label))
        trust = 1 if layout.is_surely_there(row, view) and view.shows(band) else 0.5
        rivals = tuple(Rival(each.value, round(trust * each.chance, 4)) for each in rivals)
        figures.append(ReadFigure(rivals, str(rivals[0].value) if rivals else ""))
    heading = replace(Heading.of(row.text), out_of=ratings.out_of, unit="")
    return RatedColumn(guess_category(heading, []), cells, figures)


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
