"""From a sheet to a deck, with an account of every choice made on the way."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, digits, listed, msg, plural, sentences
from companion.base.text import key
from companion.decks.check import MOST_CARDS, MOST_CATEGORIES
from companion.decks.directions import Reason
from companion.decks.figures import is_no_value, parse_figure
from companion.decks.folder import CARD_COLUMNS, UNREAD, picture_inside
from companion.decks.fronts import as_letters
from companion.decks.headings import DETAIL, FACT
from companion.decks.model import Card, Category, Deck, Wins
from companion.decks.sheet import read_bytes
from companion.importing.card_names import (
    distinct_names,
    name_column,
    other_names_of,
    split_list,
    unique,
)
from companion.importing.categories import ColumnReading, decimal_mark_in, read_category
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections, Kept
from companion.importing.grid import Grid, is_number
from companion.importing.layout import SheetColumn
from companion.importing.prose import doubts_about, refuse_prose
from companion.importing.roles import (
    card_sets,
    holds_addresses,
    holds_facts,
    holds_figures,
    holds_ids,
    holds_quartet_codes,
    is_of_kind,
    names_sets,
    set_of_each_card,
)
from companion.importing.sources import account_of, old_encoding, read_grid

_EXTRAS = {
    "other names": "other_names", "aliases": "other_names", "also known as": "other_names",
    "pronunciation": "pronunciation", "reveal": "reveal", "unverified": "unverified",
    "set points": "points", "picture credit": "picture_credit", "photo credit": "picture_credit",
    "image credit": "picture_credit",
}  # fmt: skip

Use = Category | Literal["name", "set", "clue", "extra", "unused"]


@dataclass(frozen=True)
class Understood:
    """What was made of a sheet. The deck has no code yet, and only the ids that the sheet gave."""

    deck: Deck
    name_column: Words
    reasons: dict[str, Reason]  # why each category wins the way it does
    notes: list[Words]
    uses: tuple[Use, ...]  # what became of each of the sheet's columns
    columns: tuple[str, ...] = ()  # how corrections refer to each of them
    kept: Kept = field(default_factory=Kept)
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # from inside a workbook


@dataclass(frozen=True)
class _Roles:
    name: SheetColumn
    numeric: list[SheetColumn]
    texts: list[SheetColumn]
    sets: list[SheetColumn]
    quartets: list[SheetColumn]
    ids: list[SheetColumn]
    pictures: list[SheetColumn]
    extras: dict[str, SheetColumn]
    facts: list[SheetColumn]
    details: list[SheetColumn]


def understand(path: Path, corrections: Corrections) -> Understood:
    letters: list[Words] = []  # a fault may come of the wrong encoding, so it is told with one too
    try:
        grid = read_grid(path, corrections.sheet, corrections.encoding)
        if encoding := old_encoding(data := read_bytes(path), corrections.encoding):
            letters.append(account_of(data, encoding))
        return _Reader(path, replace(grid, notes=(*letters, *grid.notes)), corrections).read()
    except BadInput as error:
        fault = msg("Cannot import {file}: {fault}", file=path.name, fault=error)
        raise BadInput(sentences(fault, *letters)) from error


class _Reader:
    def __init__(self, path: Path, grid: Grid, corrections: Corrections) -> None:
        self._path, self._grid, self._told = path, grid, corrections
        refuse_prose(self._grid)
        self._notes = list(self._grid.notes)
        self._columns = Columns(self._grid, corrections.cards_in, self._notes)
        self._columns.rename(corrections.headings)
        if corrections.details:
            self._columns.add_details(read_grid(corrections.details))
        self._all, self._named = self._columns.all, self._columns.named
        self._left = [column for column in self._all if column.values]

    def read(self) -> Understood:
        if (cards := len(self._all[0].cells)) > MOST_CARDS:
            size, most = digits(cards, ","), digits(MOST_CARDS, ",")
            raise BadInput(msg("It has {size} cards. The most is {most}.", size=size, most=most))
        roles = self._roles()
        readings = self._readings(roles.numeric)
        set_names = set_of_each_card(roles.sets, roles.quartets, cards)
        if not readings and not roles.texts and not any(set_names):
            fault = msg("It has names, but no figures or clues. Add a column for each category.")
            raise BadInput(fault)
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
            details=tuple(column.heading for column in roles.details),
        )
        deck, pictures = _with_embedded_pictures(deck, self._grid, roles.name, self._notes)
        self._notes += doubts_about(deck)
        reasons = {reading.category.label: reading.why for reading in readings}
        uses = tuple(_use(column, roles, readings) for column in self._all)
        labels = {key(r.category.label): c for c, r in zip(roles.numeric, readings, strict=True)}
        kept = Kept(self._columns.by_heading(self._told, labels), self._columns.sheet_headings)
        columns, named_by = self._columns.references, _title_of(roles.name)
        return Understood(deck, named_by, reasons, self._notes, uses, columns, kept, pictures)

    def _roles(self) -> _Roles:
        told = self._told
        self._take([self._named(each) for each in told.ignore])
        chosen_name = self._take([self._named(told.name_column)] if told.name_column else [])
        chosen_set = self._take([self._named(told.set_column)] if told.set_column else [])
        forced_clues = [self._named(each) for each in told.clue]
        # A column that is said to be a clue or a category is not guessed to be anything else.
        said = [self._columns.find(each) for each in (*told.lowest, *told.highest)]
        settled = self._take([c for c in self._left if c in said or c in forced_clues])
        extras = {
            _EXTRAS[key(c.heading)]: c
            for c in self._take([c for c in self._left if key(c.heading) in _EXTRAS])
        }
        details = self._take([c for c in self._left if is_of_kind(c, DETAIL)])
        facts = [c for c in self._left if holds_facts(c)]
        self._take([c for c in facts if is_of_kind(c, FACT)])  # the others are clues as well
        if facts:
            self._notes.append(
                msg("Facts to tell: {columns}.", columns=listed(map(_title_of, facts)))
            )
        pictures = self._take([c for c in self._left if holds_addresses(c)])
        quartets = self._take([c for c in self._left if holds_quartet_codes(c)])
        ids = self._take([c for c in self._left if holds_ids(c, first=c is self._all[0])])
        (name,) = chosen_name or self._take([name_column(self._left, ids, self._path.stem)])
        sets = chosen_set or self._take([c for c in self._left if names_sets(c)][:1])
        beside = self._path.parent
        shown = [c for c in pictures if any(picture_inside(beside, v.text) for v in c.values)]
        if shown:
            note = msg("Pictures: the files named in {column}.", column=_title_of(shown[0]))
            self._notes.append(note)
        pictures.sort(key=lambda column: column not in shown)
        if unused := [_title_of(c) for c in (*ids, *pictures) if c not in (name, *shown)]:
            note = msg(
                "Not categories, since they hold ids, links or missing pictures: {columns}.",
                columns=listed(unused),
            )
            self._notes.append(note)
        self._left = [column for column in self._all if column in self._left or column in settled]
        self._label([*self._left, *details])
        numeric, texts = _figures_and_texts(self._left, forced_clues, self._notes)
        return _Roles(name, numeric, texts, sets, quartets, ids, pictures, extras, facts, details)

    def _take(self, columns: list[SheetColumn]) -> list[SheetColumn]:
        self._left = [column for column in self._left if column not in columns]
        return columns

    def _label(self, columns: list[SheetColumn]) -> None:
        taken = set(map(key, CARD_COLUMNS))
        for column in columns:
            if not key(column.heading):
                column.heading = f"Column {self._all.index(column) + 1}"
            spaced = re.sub(r"(?i)\bkm h\b", "km/h", column.heading.replace("_", " "))
            column.heading = unique(spaced.strip(), taken)

    def _readings(self, columns: list[SheetColumn]) -> list[ColumnReading]:
        proven = {mark for column in columns if (mark := decimal_mark_in(column))}
        by_format = "." if self._grid.separator in (",", "json", "") else None
        usual = {"point": ".", "comma": ","}.get(self._told.decimal or "") or (
            proven.pop() if len(proven) == 1 else by_format
        )
        readings = [
            read_category(_without_unread(column), usual, self._notes) for column in columns
        ]
        names = Counter(key(name) for reading in readings for name in reading.category.names)
        names.update(key(c.heading) for c in self._left if c not in columns)
        names.update(map(key, CARD_COLUMNS))
        for at, (column, reading) in enumerate(zip(columns, readings, strict=True)):
            if any(names[key(name)] > 1 for name in reading.category.names):  # as in m and in ft
                category = replace(reading.category, label=column.heading, other_names=())
                readings[at] = replace(reading, category=category)
        ways: dict[Wins, list[str]] = {"low": self._told.lowest, "high": self._told.highest}
        labels = [key(reading.category.label) for reading in readings]
        for wins, wanted in ((wins, each) for wins, names in ways.items() for each in names):
            if key(wanted) in labels:
                at = labels.index(key(wanted))
            elif (column := self._named(wanted)) in columns:
                at = columns.index(column)
            else:
                fault = msg(
                    "{column} is not a column of numbers, so nothing wins in it.",
                    column=column.heading,
                )
                raise BadInput(fault)
            category = replace(readings[at].category, wins=wins)
            readings[at] = replace(readings[at], category=category, why="told")
        return readings


def _without_unread(column: SheetColumn) -> SheetColumn:
    cells = [replace(c, text="") if c.text.lower() == UNREAD else c for c in column.cells]
    return replace(column, cells=cells)


def _title_of(column: SheetColumn) -> Words:
    return column.heading or msg("column {letter}", letter=as_letters(column.cells[0].column))


def _figures_and_texts(
    columns: list[SheetColumn], forced_clues: list[SheetColumn], notes: list[Words]
) -> tuple[list[SheetColumn], list[SheetColumn]]:
    numeric = [c for c in columns if holds_figures(c) and c not in forced_clues]
    texts = [column for column in columns if column not in numeric]
    for column in texts:
        if column.share_of_numbers >= 0.2 and column not in forced_clues:
            odd = next((c for c in column.values if not is_number(c)), column.values[0])
            note = msg(
                "{column} is a clue, since much of it is text, such as {text} in {place}. "
                "To make it a category, write only figures.",
                column=column.heading,
                text=repr(odd.text[:40]),
                place=odd.place,
            )
            notes.append(note)
    if len(numeric) > MOST_CATEGORIES:
        fault = plural("It has {count} category.", "It has {count} categories.", len(numeric))
        terminal = msg("The most is {most}; use --ignore.", most=MOST_CATEGORIES)
        page = msg("The most is {most}; leave some out.", most=MOST_CATEGORIES)
        raise BadInput(sentences(fault, by_place(terminal=terminal, page=page)))
    return numeric, texts


def _card(
    roles: _Roles, readings: list[ColumnReading], row: int, name: str, set_name: str | None
) -> Card:
    def text(column: SheetColumn | None) -> str:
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
        picture_credit=text(extra("picture_credit")),
        unread=tuple(
            label
            for label, column in zip(values, roles.numeric, strict=True)
            if column.cells[row].text.lower() == UNREAD
        ),
        facts=tuple(filter(None, map(text, roles.facts))),
        details={column.heading: text(column) for column in roles.details if text(column)},
    )


def _clue_order(roles: _Roles, readings: list[ColumnReading]) -> tuple[str, ...]:
    clues = [(column, column.heading) for column in roles.texts]
    clues += [
        (column, reading.category.label)
        for column, reading in zip(roles.numeric, readings, strict=True)
        if column.details.get("clue order")
    ]
    clues.sort(key=lambda pair: parse_figure(pair[0].details.get("clue order", "")) or 99)
    return tuple(label for _, label in clues)


def _use(column: SheetColumn, roles: _Roles, readings: list[ColumnReading]) -> Use:
    if column in roles.numeric:
        return readings[roles.numeric.index(column)].category
    if column is roles.name:
        return "name"
    if column in roles.texts:
        return "clue"
    if column in (roles.sets or roles.quartets[:1]):
        return "set"
    return "extra" if column in (*roles.extras.values(), *roles.facts, *roles.details) else "unused"


def _with_embedded_pictures(
    deck: Deck, grid: Grid, names: SheetColumn, notes: list[Words]
) -> tuple[Deck, dict[str, bytes]]:
    """Gives each card the picture in its row of a workbook, and those pictures by name."""
    in_columns = names.cells[0].row == names.cells[1].row
    by_line: dict[int, tuple[str, bytes]] = {}
    for (row, column), picture in sorted(grid.pictures.items()):
        by_line.setdefault(column if in_columns else row, picture)
    cards, pictures = list(deck.cards), {}
    for at, cell in enumerate(names.cells):
        if found := by_line.get(cell.column if in_columns else cell.row):
            name = f"{cell.place!s}{found[0]}"
            cards[at], pictures[name] = replace(cards[at], picture=name), found[1]
    if pictures:
        notes.append(msg("Pictures: {number} from inside the workbook.", number=len(pictures)))
    if spare := len(grid.pictures) - len(pictures):
        note = plural(
            "Left out {count} picture: each card takes one, from its cells.",
            "Left out {count} pictures: each card takes one, from its cells.",
            spare,
        )
        notes.append(note)
    return replace(deck, cards=tuple(cards)), pictures
