"""From views of cards to the pack that they show."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from companion.learning.arranging import join_second_lines, lay_out
from companion.learning.categories import CategoryGuess
from companion.learning.cells import FigureCell
from companion.learning.columns import FigureColumn, ReadFigure, joined, read_columns
from companion.learning.figure_places import FigurePlace, places_on
from companion.learning.gleaning import glean
from companion.learning.label_spelling import spelling_of
from companion.learning.labels import Label
from companion.learning.layout import Layout, LayoutRow, in_reading_order
from companion.learning.ocr import Ocr
from companion.learning.rated_rows import RatedColumn, with_ratings
from companion.learning.twins import Traits, are_twins
from companion.learning.views import CardView, tilt_alike, turn_over
from companion.learning.words import DESCRIPTION, CardText, as_one, read_words


@dataclass(frozen=True)
class ReadRow:
    printed: str  # its label, or nothing where an icon stands for it
    guess: CategoryGuess
    middle: tuple[float, float]  # of its figures, on a typical card


@dataclass
class ReadCard:
    views: list[CardView]  # the clearest first
    words: CardText
    cells: list[FigureCell | FigurePlace]  # on the clearest view, one a row
    verdicts: list[ReadFigure]

    @property
    def traits(self) -> Traits:
        values = {
            str(n): each.value for n, each in enumerate(self.verdicts) if each.value is not None
        }
        return Traits(self.words.name, values, self.views[0].jpeg)

    @property
    def clearness(self) -> tuple[int, bool, float]:
        return (
            sum(each.sure for each in self.verdicts),
            self.words.name_is_sure,
            self.views[0].sharpness,
        )


@dataclass
class Pack:
    rows: list[ReadRow] = field(default_factory=list)
    clues: list[int | str] = field(default_factory=list)  # in order: rows by number, and labels
    cards: list[ReadCard] = field(default_factory=list)
    others: list[CardView] = field(default_factory=list)  # title cards, rules and backs
    samples: list[ReadCard] = field(default_factory=list)  # those that are playing cards
    layout: Layout | None = None


def read_pack(
    views: Sequence[CardView],
    ocr: Ocr,
    restored: Collection[CardView] = (),
    samples: Sequence[CardView] = (),
    wanted: Sequence[str] = (),
) -> Pack:
    """Reads a pack. `restored` views are cards however they look. `samples` show what recurs.

    `wanted` are labels whose rows are categories, whatever they seem to be.
    """
    tilt_alike([*samples, *views])
    layout = lay_out([*samples, *views], wanted)
    if upside_down := [view for view in views if layout.is_upside_down(view)]:
        for view in upside_down:
            turn_over(view, ocr)
        layout = lay_out([*samples, *views], wanted)
    if glean(layout, ocr):
        layout = lay_out([*samples, *views], wanted)
    playing = [view for view in (*samples, *views) if view in layout.cards or view in restored]
    columns = _columns(layout, playing, ocr)
    cells = {view: [each.cells[n] for each in columns] for n, view in enumerate(playing)}
    figures = {view: [each.figures[n] for each in columns] for n, view in enumerate(playing)}
    playing = playing if columns else list(restored)
    words = read_words(layout, playing, ocr)
    singles = [ReadCard([view], words[view], cells[view], figures[view]) for view in playing]
    cards = _each_once([card for card in singles if card.views[0] not in samples], restored)
    order = [
        layout.rows.index(row) if row in layout.rows else row.text
        for row in in_reading_order([*layout.rows, *layout.clues])
    ]
    clues = [
        each
        for each in dict.fromkeys([*order, DESCRIPTION])
        if isinstance(each, int)
        or 2 * sum(bool(c.words.clues.get(each)) for c in cards) > len(cards)
    ]
    rows = [
        ReadRow(row.text, column.guess, (row.home.x, row.home.y))
        for row, column in zip(layout.rows, columns, strict=True)
    ]
    others = [view for view in views if view not in playing]
    sampled = [each for each in singles if each.views[0] in samples]
    return Pack(rows, clues, cards, others, sampled, layout)


def _columns(
    layout: Layout, views: Sequence[CardView], ocr: Ocr
) -> list[FigureColumn | RatedColumn]:
    """One for each row that proves to hold figures. The rest are taken out of the layout."""
    spelt: set[Label] = set()

    def read() -> list[FigureColumn]:
        for label in {part for row in (*layout.rows, *layout.clues) for part in row.parts} - spelt:
            label.text = spelling_of(label, layout.cards, ocr)
            spelt.add(label)
        places = [places_on(layout, view) for view in views]
        return read_columns([row.text for row in layout.rows], places, ocr)

    def rows_of(found: Sequence[FigureColumn]) -> dict[LayoutRow, FigureColumn | RatedColumn]:
        pairs = zip(layout.rows, found, strict=False)
        return with_ratings(layout, views, {r: e for r, e in pairs if e.is_figures or r.is_wanted})

    tried = set(layout.rows)
    columns, lines = rows_of(read()), sum(len(row.parts) for row in layout.rows)
    if tried - set(layout.rows):  # a label that has lost its row may be a line of another's
        join_second_lines(layout)
        if sum(len(row.parts) for row in layout.rows) > lines:
            columns = rows_of(read())
    return list(columns.values())


def _each_once(singles: list[ReadCard], restored: Collection[CardView]) -> list[ReadCard]:
    groups: list[list[ReadCard]] = []
    traits = {id(card): card.traits for card in singles}
    for card in singles:
        for group in groups if card.views[0] not in restored else ():
            if any(are_twins(traits[id(card)], traits[id(each)]) for each in group):
                group.append(card)
                break
        else:
            groups.append([card])
    clearest_first = (sorted(each, key=lambda c: c.clearness, reverse=True) for each in groups)
    return list(map(as_one_card, clearest_first))


def as_one_card(twins: list[ReadCard]) -> ReadCard:
    """Several sights of a card, whose boxes are those of the first."""
    words = as_one([each.words for each in twins])
    verdicts = [joined(row) for row in zip(*(each.verdicts for each in twins), strict=True)]
    return ReadCard([each.views[0] for each in twins], words, twins[0].cells, verdicts)
