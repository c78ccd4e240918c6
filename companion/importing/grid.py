"""A file's cells, before anything is known of their meaning."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed, msg, sentences
from companion.base.text import clean, key
from companion.decks.figures import read_figure
from companion.decks.fronts import as_letters
from companion.decks.notation import Figure
from companion.decks.number_words import ORDINALS, SCALES
from companion.decks.reading import LONGEST_FIGURE
from companion.decks.sheet import unescaped

# Generous beside the limits on a deck, to leave room for titles and for columns that are ignored.
_MOST_LINES, _MOST_CELLS, _LONGEST_CELL = 1200, 150_000, 5000
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # as East Asian keyboards type
_FOOTNOTE_MARKS = re.compile(r"(?:\[\w{1,3}\]|[*†])+$")
_IN_BRACKETS = re.compile(r"\(([^()]*\d)\)")
# Alone in a cell, these are a unit, a heading or a clue.
_WORDS_FIRST = {*SCALES, *ORDINALS, "half", "quarter", "oh"}


@dataclass(frozen=True)
class SheetCell:
    text: str
    row: int
    column: int
    number: float | None = None  # where the file itself stores a number, so no mark is in doubt
    in_hours: bool = False  # a workbook took this 1:30 for hours, as it does whatever was meant

    @property
    def place(self) -> Words:
        return msg("row {row}, column {letter}", row=self.row, letter=as_letters(self.column))


class HoursAndMinutes(str):
    """The text of a cell that is `in_hours`."""


Cells = list[SheetCell]


@dataclass(frozen=True)
class Grid:
    """A rectangle of cells, with no empty row or column."""

    lines: list[Cells]
    separator: str = ""
    notes: tuple[Words, ...] = ()
    sheets: tuple[str, ...] = ()  # all that its workbook has
    sheet: str = ""
    # Pictures that lie on the sheet, by row and column: a file's suffix, and its contents.
    pictures: Mapping[tuple[int, int], tuple[str, bytes]] = field(default_factory=dict)
    # What the file says of its columns apart from the table, by heading.
    details: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def grid_of(rows: Iterable[tuple[int, Iterable[object]]], separator: str = "") -> Grid:
    """Takes each row's number and values, and stops as soon as there are too many."""
    filled: dict[int, dict[int, SheetCell]] = {}
    columns: set[int] = set()
    for number, values in rows:
        cells = (
            _cell(value, number, at)
            for at, value in enumerate(values, 1)
            if value != "" and value is not None
        )
        for cell in (cell for cell in cells if cell.text):
            filled.setdefault(number, {})[cell.column] = cell
            columns.add(cell.column)
            if (
                max(len(filled), len(columns)) > _MOST_LINES
                or len(filled) * len(columns) > _MOST_CELLS
            ):
                fault = msg("It is too large: a deck has at most 1,000 cards and 30 categories.")
                raise BadInput(fault)
    order = sorted(columns)
    lines = [
        [row.get(c) or SheetCell("", number, c) for c in order] for number, row in filled.items()
    ]
    return Grid(lines, separator)


def fullest(names: list[str], wanted: str | None, read: Callable[[str], Grid]) -> Grid:
    """The sheet that is wanted, or else the one with the most in it."""
    chosen = [name for name in names if wanted is None or key(name) == key(wanted)]
    if not chosen:
        fault = msg("It has no sheet {name}.", name=repr(wanted))
        raise BadInput(sentences(fault, msg("Choose {options}.", options=listed(names, "or"))))
    grids = {name: read(name) for name in chosen}
    name = max(grids, key=lambda each: sum(len(filled(line)) for line in grids[each].lines))
    terminal = msg("Read the fullest sheet, {name}. Choose another with --sheet.", name=name)
    page = msg("Read the fullest sheet, {name}. Choose another below.", name=name)
    notes = (by_place(terminal=terminal, page=page),) if len(chosen) > 1 else ()
    return replace(grids[name], notes=notes, sheets=tuple(names), sheet=name)


def _cell(value: object, row: int, column: int) -> SheetCell:
    if isinstance(value, HoursAndMinutes):
        return SheetCell(str(value), row, column, in_hours=True)
    if isinstance(value, bool):
        return SheetCell("yes" if value else "no", row, column)
    if isinstance(value, int | float) and abs(value) < 1e15:
        return SheetCell(f"{value:.15g}", row, column, float(f"{value:.15g}"))
    if len(text := str(value)) > _LONGEST_CELL:
        place, most = SheetCell("", row, column).place, _LONGEST_CELL
        raise BadInput(msg("{place} is over {most} letters. Shorten it.", place=place, most=most))
    return SheetCell(unescaped(clean(text.translate(_NARROW))), row, column)


def turned(lines: list[Cells]) -> list[Cells]:
    return [list(line) for line in zip(*lines, strict=True)]


def filled(line: Cells) -> list[SheetCell]:
    return [cell for cell in line if cell.text]


def is_number(cell: SheetCell) -> bool:
    return cell.number is not None or figure_in(cell.text) is not None


def undressed(text: str) -> str:
    """The text without footnote marks, and with a minus where accountants write brackets."""
    if len(text) > LONGEST_FIGURE:
        return text
    text = _FOOTNOTE_MARKS.sub("", text).strip()
    return f"-{negative[1]}" if (negative := _IN_BRACKETS.fullmatch(text)) else text


def figure_in(text: str, decimal_mark: str | None = None) -> Figure | None:
    """The figure in a cell, which a sheet may dress in ways that mean nothing elsewhere."""
    if text.lower() in _WORDS_FIRST:
        return None
    figure = read_figure(undressed(text), decimal_mark=decimal_mark)
    # In a sheet, 3/12 is likelier to be a date than a rating.
    if figure and figure.out_of and figure.out_of % 5 and "/" in text:
        return None
    return figure
