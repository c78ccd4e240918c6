"""From a sheet to a deck, with an account of every choice made on the way."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from companion.base.errors import BadInput
from companion.base.messages import Words, digits, msg, plural, sentences
from companion.base.text import key
from companion.decks.check import MOST_CARDS
from companion.decks.directions import Reason
from companion.decks.figures import is_no_value, parse_figure
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import UNREAD, Card, Category, Deck, Wins
from companion.decks.sheet import read_bytes
from companion.importing.categories import ColumnReading, decimal_mark_in, read_category
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections, Kept
from companion.importing.grid import Grid
from companion.importing.layout import SheetColumn
from companion.importing.prose import doubts_about, refuse_prose
from companion.importing.roles import Roles, card_sets, distinct_names
from companion.importing.sources import account_of, old_encoding, read_grid
from companion.language.numbers import in_words

_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI"
_REGNAL = {numeral: number for number, numeral in enumerate(_NUMERALS.split(), 1)}

Use = Category | Literal["name", "set", "clue", "extra", "unused"]
Readings = dict[SheetColumn, ColumnReading]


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
    picture_places: Mapping[str, Words] = field(default_factory=dict)  # what a user calls them


def understand(path: Path, corrections: Corrections) -> Understood:
    letters: list[Words] = []  # a fault may come of the wrong encoding, so it is told with one too
    try:
        grid = read_grid(path, corrections.sheet, corrections.encoding)
        if encoding := old_encoding(data := read_bytes(path), corrections.encoding):
            letters.append(account_of(data, encoding))
        return _read(path, grid, corrections, [*letters, *grid.notes])
    except BadInput as error:
        fault = msg("Cannot import {file}: {fault}", file=path.name, fault=error)
        raise BadInput(sentences(fault, *letters)) from error


def _read(path: Path, grid: Grid, told: Corrections, notes: list[Words]) -> Understood:
    refuse_prose(grid)
    columns = Columns(grid, told.cards_in, notes)
    columns.rename(told.headings)
    if told.details:
        columns.add_details(read_grid(told.details))
    if (cards := len(columns.all[0].cells)) > MOST_CARDS:
        size = plural(
            "It has {count} card.", "It has {count} cards.", cards, count=digits(cards, ",")
        )
        raise BadInput(sentences(size, msg("The most is {most}.", most=digits(MOST_CARDS, ","))))
    roles = Roles(columns, told, path, notes)
    readings = _readings(roles, grid, told, notes)
    _overrule(readings, columns, told)
    set_names = roles.set_of_each_card()
    if not readings and not roles.texts and not any(set_names):
        fault = msg("It has names, but no figures or clues. Add a column for each category.")
        raise BadInput(fault)
    names = distinct_names(roles.name, notes)
    title = " ".join(re.split(r"[\s_-]+", path.stem)).strip() or "Deck"
    deck = Deck(
        name=title,
        title=title[0].upper() + title[1:],
        code="",
        categories=tuple(reading.category for reading in readings.values()),
        cards=tuple(_card(roles, readings, n, name, set_names[n]) for n, name in enumerate(names)),
        clues=_clue_order(roles, readings),
        sets=card_sets(set_names, roles.extras.get("points")),
        details=tuple(column.heading for column in roles.details),
    )
    deck, pictures, places = _with_embedded_pictures(deck, grid, roles.name, notes)
    notes += doubts_about(deck)
    reasons = {reading.category.label: reading.why for reading in readings.values()}
    uses = tuple(_use(column, roles, readings) for column in columns.all)
    labels = {key(reading.category.label): column for column, reading in readings.items()}
    said = told.with_columns(lambda c: columns.reference(labels.get(key(c)) or columns.named(c)))
    kept = Kept(said, columns.sheet_headings)
    named_by = roles.name.title
    return Understood(
        deck, named_by, reasons, notes, uses, columns.references, kept, pictures, places
    )


def _readings(roles: Roles, grid: Grid, told: Corrections, notes: list[Words]) -> Readings:
    proven = {mark for column in roles.numeric if (mark := decimal_mark_in(column))}
    by_format = "." if grid.separator in (",", "json", "") else None
    usual = {"point": ".", "comma": ","}.get(told.decimal or "") or (
        proven.pop() if len(proven) == 1 else by_format
    )
    readings = {each: read_category(_without_unread(each), usual, notes) for each in roles.numeric}
    names = Counter(key(name) for each in readings.values() for name in each.category.names)
    names.update(map(key, (*CARD_COLUMNS, *(column.heading for column in roles.texts))))
    for column, reading in readings.items():
        if any(names[key(name)] > 1 for name in reading.category.names):  # as in m and in ft
            reading.category = replace(reading.category, label=column.heading, other_names=())
    return readings


def _overrule(readings: Readings, columns: Columns, told: Corrections) -> None:
    ways: dict[Wins, list[str]] = {"low": told.lowest, "high": told.highest}
    for wins, wanted in ((wins, each) for wins, names in ways.items() for each in names):
        labelled = (c for c, each in readings.items() if key(each.category.label) == key(wanted))
        column = next(labelled, None) or columns.named(wanted)
        if not (reading := readings.get(column)):
            fault = msg(
                "{column} is not a column of numbers, so nothing wins in it.", column=column.heading
            )
            raise BadInput(fault)
        reading.category, reading.why = replace(reading.category, wins=wins), "told"


def _without_unread(column: SheetColumn) -> SheetColumn:
    cells = [replace(c, text="") if c.text.lower() == UNREAD else c for c in column.cells]
    return replace(column, cells=cells)


def _card(roles: Roles, readings: Readings, row: int, name: str, set_name: str | None) -> Card:
    def text(column: SheetColumn | None) -> str:
        return "" if not column or is_no_value(column.cells[row].text) else column.cells[row].text

    values = {reading.category.label: reading.values[row] for reading in readings.values()}
    unread = (each for c, each in readings.items() if c.cells[row].text.lower() == UNREAD)
    extra = roles.extras.get
    other_names = _split_list(text(extra("other_names"))) + _spoken_names(
        roles.name.cells[row].text
    )
    return Card(
        id=text(next((c for c in roles.ids if key(c.heading) == "id"), None)),
        name=name,
        values=values,
        other_names=tuple(dict.fromkeys(other_names)),
        pronunciation=text(extra("pronunciation")),
        set=set_name,
        clues={column.heading: text(column) for column in roles.texts},
        reveal=text(extra("reveal")),
        unverified=tuple(n for n in _split_list(text(extra("unverified"))) if n in values),
        picture=next((t for c in roles.pictures if (t := text(c)) and "://" not in t), ""),
        picture_credit=text(extra("picture_credit")),
        unread=tuple(reading.category.label for reading in unread),
        facts=tuple(filter(None, map(text, roles.facts))),
        details={column.heading: text(column) for column in roles.details if text(column)},
    )


def _split_list(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if key(part)]


def _spoken_names(name: str) -> list[str]:
    """How a name is said: nobody says the dates in "Henry VIII (1509-1547)", or the letters."""
    short = re.sub(r"\s*\([^()]*\)$", "", name)
    found = [short] if key(short) and short != name else []
    given, _, numeral = short.rpartition(" ")
    if given and numeral in _REGNAL:
        found.append(f"{given} the {in_words(_REGNAL[numeral], 'ordinal')}")
    return found


def _clue_order(roles: Roles, readings: Readings) -> tuple[str, ...]:
    clues = [(column, column.heading) for column in roles.texts]
    clues += [(c, each.category.label) for c, each in readings.items() if "clue order" in c.details]
    clues.sort(key=lambda pair: parse_figure(pair[0].details.get("clue order", "")) or 99)
    return tuple(label for _, label in clues)


def _use(column: SheetColumn, roles: Roles, readings: Readings) -> Use:
    if column in readings:
        return readings[column].category
    if column is roles.name:
        return "name"
    if column in roles.texts:
        return "clue"
    if column in (roles.sets or roles.quartets[:1]):
        return "set"
    return "extra" if column in (*roles.extras.values(), *roles.facts, *roles.details) else "unused"


def _with_embedded_pictures(
    deck: Deck, grid: Grid, names: SheetColumn, notes: list[Words]
) -> tuple[Deck, dict[str, bytes], dict[str, Words]]:
    """Gives each card the picture in its row of a workbook; and their bytes and places, by name."""
    in_columns = names.cells[0].row == names.cells[1].row
    by_line: dict[int, tuple[str, bytes]] = {}
    for (row, column), picture in sorted(grid.pictures.items()):
        by_line.setdefault(column if in_columns else row, picture)
    cards, pictures, places = list(deck.cards), {}, {}
    for at, cell in enumerate(names.cells):
        if found := by_line.get(cell.column if in_columns else cell.row):
            name = f"row {cell.row}, column {cell.column}{found[0]}"
            places[name] = sentences(cell.place, found[0], between="")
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
    return replace(deck, cards=tuple(cards)), pictures, places
