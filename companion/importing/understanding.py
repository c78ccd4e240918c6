"""From a sheet to a deck, with an account of every choice made on the way."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from companion.base.errors import BadInput
from companion.base.text import did_you_mean, key, listed
from companion.decks.check import MOST_CARDS, MOST_CATEGORIES
from companion.decks.figures import is_no_value, parse_figure
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import Card, Category, Deck, Wins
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
from companion.importing.roles import (
    card_sets,
    holds_addresses,
    holds_ids,
    holds_quartet_codes,
    names_sets,
    set_of_each_card,
)
from companion.importing.sources import read_grid

_EXTRAS = {
    "other names": "other_names", "aliases": "other_names", "also known as": "other_names",
    "pronunciation": "pronunciation", "reveal": "reveal", "unverified": "unverified",
    "set points": "points",
}  # fmt: skip

Use = Category | Literal["name", "set", "clue", "extra", "unused"]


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
    uses: tuple[Use, ...]  # what became of each of the sheet's columns


@dataclass(frozen=True)
class _Roles:
    name: Column
    numeric: list[Column]
    texts: list[Column]
    sets: list[Column]
    quartets: list[Column]
    ids: list[Column]
    pictures: list[Column]
    extras: dict[str, Column]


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
        if len(self._all[0].cells) > MOST_CARDS:
            raise BadInput(f"It has {len(self._all[0].cells):,} cards. The most is {MOST_CARDS:,}.")
        roles = self._roles()
        readings = self._readings(roles.numeric)
        set_names = set_of_each_card(roles.sets, roles.quartets, len(roles.name.cells))
        if not readings and not roles.texts and not any(set_names):
            raise BadInput("It has names, but no figures or clues. Add a column for each category.")
        names = distinct_names(roles.name, self._notes)
        title = " ".join(re.split(r"[\s_-]+", self._path.stem)).strip() or "Deck"
        deck = Deck(
            name=title,
            title=title[0].upper() + title[1:],
            code="",
            categories=tuple(reading.category for reading in readings),
            cards=tuple(
                _card(roles, readings, row, name, set_names[row]) for row, name in enumerate(names)
            ),
            clues=_clue_order(roles, readings),
            sets=card_sets(set_names, roles.extras.get("points")),
        )
        reasons = {reading.category.label: reading.why for reading in readings}
        uses = tuple(_use(column, roles, readings) for column in self._all)
        return Understood(deck, _title_of(roles.name), reasons, self._notes, uses)

    def _roles(self) -> _Roles:
        told = self._told
        self._take([self._named(each) for each in told.ignore])
        chosen_name = self._take([self._named(told.name_column)] if told.name_column else [])
        chosen_set = self._take([self._named(told.set_column)] if told.set_column else [])
        forced_clues = [self._named(each) for each in told.clue]
        # A column that is said to be a clue or a category is not guessed to be anything else.
        said = [c for c in self._all if any(self._is(c, n) for n in (*told.lowest, *told.highest))]
        settled = self._take([c for c in self._left if c in said or c in forced_clues])
        extras = {
            _EXTRAS[key(c.heading)]: c
            for c in self._take([c for c in self._left if key(c.heading) in _EXTRAS])
        }
        pictures = self._take([c for c in self._left if holds_addresses(c)])
        quartets = self._take([c for c in self._left if holds_quartet_codes(c)])
        ids = self._take([c for c in self._left if holds_ids(c, first=c is self._all[0])])
        (name,) = chosen_name or self._take([name_column(self._left, ids, self._path.stem)])
        sets = chosen_set or self._take([c for c in self._left if names_sets(c)][:1])
        if unused := [_title_of(c) for c in (*ids, *pictures) if c is not name]:
            self._notes.append(
                f"Not categories, since they hold ids, links or pictures: {listed(unused)}."
            )
        self._left = [column for column in self._all if column in self._left or column in settled]
        self._label_the_rest()
        numeric, texts = _figures_and_texts(self._left, forced_clues)
        return _Roles(name, numeric, texts, sets, quartets, ids, pictures, extras)

    def _take(self, columns: list[Column]) -> list[Column]:
        self._left = [column for column in self._left if column not in columns]
        return columns

    def _is(self, column: Column, wanted: str) -> bool:
        number, bare = self._all.index(column) + 1, re.sub(r"\s*[(\[].*", "", column.heading)
        return key(wanted) in (key(column.heading), key(bare), str(number), f"column {number}")

    def _named(self, wanted: str) -> Column:
        for column in self._all:
            if self._is(column, wanted):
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


def _title_of(column: Column) -> str:
    return column.heading or column.cells[0].place.split(", ")[1]


def _figures_and_texts(
    columns: list[Column], forced_clues: list[Column]
) -> tuple[list[Column], list[Column]]:
    numeric = [c for c in columns if c.share_of_numbers > 0.5 and c not in forced_clues]
    texts = [column for column in columns if column not in numeric]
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
    return numeric, texts


def _card(
    roles: _Roles, readings: list[Reading], row: int, name: str, set_name: str | None
) -> Card:
    def text(column: Column | None) -> str:
        return "" if not column or is_no_value(column.cells[row].text) else column.cells[row].text

    values = {reading.category.label: reading.values[row] for reading in readings}
    extra = roles.extras.get
    return Card(
        id=text(next((c for c in roles.ids if key(c.heading) == "id"), None)),
        name=name,
        values=values,
        other_names=other_names_of(roles.name.cells[row].text, text(extra("other_names"))),
        pronunciation=text(extra("pronunciation")),
        set=set_name,
        clues={column.heading: text(column) for column in roles.texts},
        reveal=text(extra("reveal")),
        unverified=tuple(n for n in split_list(text(extra("unverified"))) if n in values),
        picture=next((t for c in roles.pictures if (t := text(c)) and "://" not in t), ""),
    )


def _clue_order(roles: _Roles, readings: list[Reading]) -> tuple[str, ...]:
    clues = [(column, column.heading) for column in roles.texts]
    clues += [
        (column, reading.category.label)
        for column, reading in zip(roles.numeric, readings, strict=True)
        if column.details.get("clue order")
    ]
    clues.sort(key=lambda pair: parse_figure(pair[0].details.get("clue order", "")) or 99)
    return tuple(label for _, label in clues)


def _use(column: Column, roles: _Roles, readings: list[Reading]) -> Use:
    if column in roles.numeric:
        return readings[roles.numeric.index(column)].category
    if column is roles.name:
        return "name"
    if column in roles.texts:
        return "clue"
    if column in (roles.sets or roles.quartets[:1]):
        return "set"
    return "extra" if column in roles.extras.values() else "unused"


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
