"""From a sheet to a deck, with an account of every choice made on the way."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.decks.check import MOST_CARDS, MOST_CATEGORIES
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import Card, Deck, Wins
from companion.errors import BadInput
from companion.figures import parse_figure
from companion.importing.card_names import (
    distinct_names,
    name_column,
    other_names_of,
    split_list,
    unique,
)
from companion.importing.categories import Reading, decimal_mark_in, overruled, read_category
from companion.importing.grid import Grid
from companion.importing.layout import DETAILS, Column, find_columns, is_number
from companion.importing.quantities import is_blank
from companion.importing.roles import (
    card_sets,
    holds_addresses,
    holds_ids,
    holds_quartet_codes,
    names_sets,
    set_of_each_card,
)
from companion.importing.sources import read_grid
from companion.text import did_you_mean, key, listed

_EXTRAS = {
    "other names": "other_names", "aliases": "other_names", "also known as": "other_names",
    "pronunciation": "pronunciation", "reveal": "reveal", "unverified": "unverified",
    "set points": "points",
}  # fmt: skip


@dataclass
class Corrections:
    """What the user says, over whatever is guessed. Columns go by heading or by number."""

    name_column: str | None = None
    set_column: str | None = None
    lowest: list[str] = field(default_factory=list)
    highest: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    clue: list[str] = field(default_factory=list)
    headings: Sequence[str] = ()
    details: Path | None = None
    cards_in: str | None = None
    decimal: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Understood:
    """The deck has no code yet, and its cards have whatever ids the sheet gave them."""

    deck: Deck
    name_column: str
    reasons: dict[str, str]  # why each category wins the way it does
    notes: list[str]


def understand(path: Path, corrections: Corrections) -> Understood:
    try:
        return _Reader(path, corrections).read()
    except BadInput as error:
        raise BadInput(f"Cannot import {path.name}: {error}") from error


class _Reader:
    def __init__(self, path: Path, corrections: Corrections) -> None:
        self._path, self._told = path, corrections
        self._grid = read_grid(path, corrections.sheet)
        self._notes = list(self._grid.notes)
        self._all = find_columns(self._grid, corrections.cards_in, self._notes)
        if corrections.headings and len(corrections.headings) != len(self._all):
            raise BadInput(f"It has {len(self._all)} columns. Give --headings one name for each.")
        for number, column in enumerate(self._all, 1):
            if corrections.headings:
                column.heading = corrections.headings[number - 1]
        if corrections.details:
            _add_details(self._all, read_grid(corrections.details))
        self._left = [column for column in self._all if column.values]

    def read(self) -> Understood:
        told = self._told
        if len(self._all[0].cells) > MOST_CARDS:
            raise BadInput(f"It has {len(self._all[0].cells):,} cards. The most is {MOST_CARDS:,}.")
        self._take([self._named(each) for each in told.ignore])
        chosen_name = self._take([self._named(told.name_column)] if told.name_column else [])
        chosen_set = self._take([self._named(told.set_column)] if told.set_column else [])
        forced_clues = [self._named(each) for each in told.clue]
        extras = {
            _EXTRAS[key(c.heading)]: c
            for c in self._take([c for c in self._left if key(c.heading) in _EXTRAS])
        }
        pictures = self._take([c for c in self._left if holds_addresses(c)])
        quartets = self._take([c for c in self._left if holds_quartet_codes(c)])
        ids = self._take([c for c in self._left if holds_ids(c, first=c is self._all[0])])
        (name,) = chosen_name or self._take([name_column(self._left, ids, self._path.stem)])
        sets = chosen_set or self._take([c for c in self._left if names_sets(c)][:1])
        if unused := [
            c.heading or c.cells[0].place.split(", ")[1] for c in (*ids, *pictures) if c is not name
        ]:
            self._notes.append(
                f"Not categories, since they hold ids, links or pictures: {listed(unused)}."
            )
        self._label_the_rest()
        numeric = [c for c in self._left if c.share_of_numbers > 0.5 and c not in forced_clues]
        texts = [column for column in self._left if column not in numeric]
        for column in texts:
            if column.share_of_numbers >= 0.2 and column not in forced_clues:
                odd = next(cell for cell in column.values if not is_number(cell))
                raise BadInput(
                    f"{odd.place} ({column.heading}): {odd.text[:40]!r} is text, in a column "
                    f'of numbers. Mend the column, or give --clue "{column.heading}".'
                )
        if len(numeric) > MOST_CATEGORIES:
            raise BadInput(
                f"It has {len(numeric)} categories. The most is {MOST_CATEGORIES}; use --ignore."
            )
        readings = self._readings(numeric)
        set_names = set_of_each_card(sets, quartets, len(name.cells))
        if not readings and not texts and not any(set_names):
            raise BadInput("It has names, but no figures or clues. Add a column for each category.")

        def text(column: Column | None, row: int) -> str:
            return "" if not column or is_blank(column.cells[row].text) else column.cells[row].text

        labels = [reading.category.label for reading in readings]
        cards = tuple(
            Card(
                id=text(next((c for c in ids if key(c.heading) == "id"), None), row),
                name=card_name,
                values={r.category.label: r.values[row] for r in readings},
                other_names=other_names_of(
                    name.cells[row].text, text(extras.get("other_names"), row)
                ),
                pronunciation=text(extras.get("pronunciation"), row),
                set=set_names[row],
                clues={column.heading: text(column, row) for column in texts},
                reveal=text(extras.get("reveal"), row),
                unverified=tuple(
                    n for n in split_list(text(extras.get("unverified"), row)) if n in labels
                ),
                picture=next((t for c in pictures if (t := text(c, row)) and "://" not in t), ""),
            )
            for row, card_name in enumerate(distinct_names(name, self._notes))
        )
        ordered = [(c, c.heading) for c in texts]
        ordered += [
            (c, label)
            for c, label in zip(numeric, labels, strict=True)
            if c.details.get("clue order")
        ]
        ordered.sort(key=lambda pair: parse_figure(pair[0].details.get("clue order", "")) or 99)
        title = " ".join(re.split(r"[\s_-]+", self._path.stem)).strip() or "Deck"
        deck = Deck(
            name=title,
            title=title[0].upper() + title[1:],
            code="",
            categories=tuple(reading.category for reading in readings),
            cards=cards,
            clues=tuple(label for _, label in ordered),
            sets=card_sets(set_names, extras.get("points")),
        )
        reasons = {reading.category.label: reading.why for reading in readings}
        return Understood(
            deck, name.heading or name.cells[0].place.split(", ")[1], reasons, self._notes
        )

    def _take(self, columns: list[Column]) -> list[Column]:
        self._left = [column for column in self._left if column not in columns]
        return columns

    def _named(self, wanted: str) -> Column:
        for number, column in enumerate(self._all, 1):
            bare = re.sub(r"\s*[(\[].*", "", column.heading)
            if key(wanted) in (key(column.heading), key(bare), str(number), f"column {number}"):
                return column
        headings = [column.heading for column in self._all if column.heading]
        hint = (
            did_you_mean(wanted, headings)
            or f" The columns are {listed(headings) or 'numbered from 1'}."
        )
        raise BadInput(f"It has no column {wanted!r}.{hint}")

    def _label_the_rest(self) -> None:
        taken = set(map(key, CARD_COLUMNS))
        for column in self._left:
            if not key(column.heading):
                column.heading = (
                    f"Column {next(n for n, c in enumerate(self._all, 1) if c is column)}"
                )
            column.heading = unique(column.heading.replace("_", " ").strip(), taken)

    def _readings(self, columns: list[Column]) -> list[Reading]:
        proven = {mark for column in columns if (mark := decimal_mark_in(column))}
        by_format = "." if self._grid.separator in (",", "json", "") else None
        usual = {"point": ".", "comma": ","}.get(self._told.decimal or "") or (
            proven.pop() if len(proven) == 1 else by_format
        )
        readings = [read_category(column, usual, self._notes) for column in columns]
        names = Counter(key(name) for reading in readings for name in reading.category.names)
        names.update(key(c.heading) for c in self._left if c not in columns)
        names.update(map(key, CARD_COLUMNS))
        for at, (column, reading) in enumerate(zip(columns, readings, strict=True)):
            if any(names[key(name)] > 1 for name in reading.category.names):  # as in m and in ft
                category = replace(reading.category, label=column.heading, other_names=())
                readings[at] = replace(reading, category=category)
        ways: tuple[tuple[Wins, list[str]], ...] = (
            ("low", self._told.lowest),
            ("high", self._told.highest),
        )
        for wins, wanted in ((wins, each) for wins, names in ways for each in names):
            by_label = [
                c
                for c, r in zip(columns, readings, strict=True)
                if key(r.category.label) == key(wanted)
            ]
            column = by_label[0] if by_label else self._named(wanted)
            if column not in columns:
                raise BadInput(
                    f"{column.heading} is not a column of numbers, so nothing wins in it."
                )
            readings[columns.index(column)] = overruled(readings[columns.index(column)], wins)
        return readings


def _add_details(columns: list[Column], table: Grid) -> None:
    """From a second file, with a row for each category."""
    by_heading = {key(column.heading): column for column in columns if column.heading}
    described = False
    for line in table.lines[1:]:
        for column in filter(None, (by_heading.get(key(cell.text)) for cell in line)):
            for heading, cell in zip(table.lines[0], line, strict=True):
                if what := DETAILS.get(key(heading.text)):
                    column.details[what], described = cell.text, True
    if not described:
        raise BadInput("--details needs a row for each category, and columns headed unit or wins.")
