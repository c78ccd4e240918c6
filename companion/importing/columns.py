"""A sheet's columns, as the user refers to them."""

import re
from collections.abc import Sequence

from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, listed, msg, plural, sentences
from companion.base.text import key
from companion.importing.grid import Grid
from companion.importing.layout import DETAILS, SheetColumn, find_columns


class Columns:
    def __init__(self, grid: Grid, cards_in: str | None, notes: list[Words]) -> None:
        self.all = find_columns(grid, cards_in, notes)
        for column in self.all:
            column.describe(grid.details.get(column.heading, {}))
        self.sheet_headings = self._headings = tuple(column.heading for column in self.all)

    def rename(self, headings: Sequence[str]) -> None:
        if headings and len(headings) != len(self.all):
            fault = plural(
                "It has {count} column. Give --headings one name for each.",
                "It has {count} columns. Give --headings one name for each.",
                len(self.all),
            )
            raise BadInput(fault)
        self._headings = tuple(headings) or self._headings
        for column, heading in zip(self.all, self._headings, strict=True):
            column.heading = heading

    @property
    def references(self) -> tuple[str, ...]:
        return tuple(map(self.reference, self.all))

    def reference(self, column: SheetColumn) -> str:
        """Its heading, or its number if that would not find it."""
        heading = self._headings[at := self.all.index(column)]
        return heading if self.find(heading) is column else f"column {at + 1}"

    def named(self, wanted: str) -> SheetColumn:
        if column := self.find(wanted):
            return column
        headings = list(filter(None, self._headings))
        fault = msg("It has no column {name}.", name=repr(wanted))
        hint = msg("The columns are {headings}.", headings=listed(headings))
        hint = hint if headings else msg("The columns are numbered from 1.")
        raise BadInput(sentences(fault, did_you_mean(wanted, headings) or hint))

    def find(self, wanted: str) -> SheetColumn | None:
        spellings = (
            self._headings,
            [re.sub(r"\s*[(\[].*", "", heading) for heading in self._headings],
            [str(number + 1) for number in range(len(self.all))],
            [f"column {number + 1}" for number in range(len(self.all))],
            [column.heading for column in self.all],
        )
        pairs = (pair for names in spellings for pair in zip(names, self.all, strict=True))
        if column := next((c for name, c in pairs if key(name) == key(wanted) != ""), None):
            return column
        # A category's label is its heading less the unit, as Height is of "Height in m".
        starts = [key(heading).startswith(f"{key(wanted)} ") for heading in self._headings]
        return self.all[starts.index(True)] if starts.count(True) == 1 else None

    def add_details(self, table: Grid) -> None:
        """Describes the columns from a second file, which has a row for each category."""
        by_heading = {key(column.heading): column for column in self.all if column.heading}
        described = False
        for line in table.lines[1:]:
            for column in filter(None, (by_heading.get(key(cell.text)) for cell in line)):
                for heading, cell in zip(table.lines[0], line, strict=True):
                    if what := DETAILS.get(key(heading.text)):
                        column.describe({what: cell.text})
                        described = True
        if not described:
            fault = msg("--details needs a row for each category, and columns headed unit or wins.")
            raise BadInput(fault)
