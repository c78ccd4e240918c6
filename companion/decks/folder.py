"""Loading a deck folder: deck.toml and cards.csv."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, digits, msg, sentences
from companion.base.text import key
from companion.decks.check import MOST_CARDS, MOST_CATEGORIES, faults
from companion.decks.columns import KINDS, completed, unclear_time
from companion.decks.committing import CARDS, MANIFEST, UNCHECKED, locked
from companion.decks.figures import (
    Figure,
    is_no_value,
    mark_proved_by,
    parse_figure,
    read_figure,
    value_in,
)
from companion.decks.headings import heads_facts
from companion.decks.manifest import read_manifest
from companion.decks.model import UNREAD, Card, Category, Deck, spelling_of
from companion.decks.sheet import CardFile, CardRow, fault_at, read_cards
from companion.decks.unchecked import read_unchecked

CARD_COLUMNS = (
    "id",
    "name",
    "other_names",
    "pronunciation",
    "set",
    "picture",
    "picture_credit",
    "reveal",
    "unverified",
)
PICTURE_SUFFIXES = (
    ".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".heic", ".heif", ".avif", ".tif",
    ".tiff",
)  # fmt: skip


def load_folder(folder: Path, pending: Mapping[str, bytes] | None = None) -> Deck:
    """The deck in `folder`, or BadInput listing what stops it from being played.

    `pending` files, by name, are read in place of those that are there.
    """
    pending = pending or {}
    with locked(folder):
        return read_unchecked(folder, _load(folder, pending), pending.get(UNCHECKED))


def _load(folder: Path, pending: Mapping[str, bytes]) -> Deck:
    deck = read_manifest(folder / MANIFEST, pending.get(MANIFEST))
    sheet = read_cards(path := folder / CARDS, pending.get(CARDS))
    if len(sheet.rows) > MOST_CARDS or len(deck.categories) > MOST_CATEGORIES:
        fault = msg(
            "{folder} is too large: a deck has at most {cards} cards and {categories} categories.",
            folder=folder,
            cards=digits(MOST_CARDS, ","),
            categories=MOST_CATEGORIES,
        )
        raise BadInput(fault)
    labels = (*(category.label for category in deck.categories), *deck.clues, *deck.details)
    facts = fact_columns(deck, sheet.headings)
    _check_columns(path, sheet, labels)
    _check_rows(sheet, {*CARD_COLUMNS, *labels, *facts})
    columns = [_column(sheet, category) for category in deck.categories]
    deck = replace(deck, categories=tuple(category for category, _ in columns))
    values = {category.label: column for category, column in columns}
    cards = tuple(
        _card(deck, row, {label: column[n] for label, column in values.items()}, facts)
        for n, row in enumerate(sheet.rows)
    )
    deck = replace(deck, cards=cards)
    if found := list(faults(deck)):
        heading = msg("The deck in {folder} cannot be played:", folder=folder)
        raise BadInput(sentences(heading, *found, between="\n  "))
    return deck


def fact_columns(deck: Deck, headings: Iterable[str]) -> list[str]:
    """The headings of facts. A category, clue or detail that is called Facts stays what it is."""
    found = (each for each in headings if heads_facts(each) and not deck.is_played_on(each))
    return [each for each in found if key(each) not in map(key, deck.details)]


def picture_inside(folder: Path, name: str) -> Path | None:
    """The picture of this name, if it is there. No path or link leads out of the folder."""
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        inside = path.is_relative_to(folder.resolve()) and path.suffix.lower() in PICTURE_SUFFIXES
        return path if inside and path.is_file() else None
    except (OSError, RuntimeError):
        return None


def _check_columns(path: Path, sheet: CardFile, labels: Iterable[str]) -> None:
    for label in labels:
        if key(label) in map(key, CARD_COLUMNS):
            fault = msg("the column {label} has a fixed use. Choose another label.", label=label)
            raise fault_at(path, fault)
        if key(label) not in map(key, sheet.headings):
            fault = msg("{path} has no column {label}.", path=path, label=label)
            hint = did_you_mean(label, sheet.headings)
            raise BadInput(sentences(fault, hint or msg("Add it, or take it out of deck.toml.")))


def _check_rows(sheet: CardFile, used: set[str]) -> None:
    """Refuses a short row, unless it only leaves off the owner's own columns."""
    keys = set(map(key, used))
    for row in sheet.rows:
        if lacking := [heading for heading in row.lacks if key(heading) in keys]:
            fault = msg(
                "the row is short, with no cell for {heading}. "
                "Put back what is lost, or a {separator} for each empty cell.",
                heading=lacking[0],
                separator=repr(sheet.separator),
            )
            raise fault_at(row.place, fault)


def _column(sheet: CardFile, category: Category) -> tuple[Category, list[float | None]]:
    """The category, with whatever deck.toml left for its figures to show, and its values."""
    cells = [_bare(row.cells[key(category.label)], category.unit) for row in sheet.rows]
    given = [n for n, cell in enumerate(cells) if not is_no_value(cell) and cell.lower() != UNREAD]

    def cell_at(n: int) -> Words:
        place, text = sheet.rows[n].place, repr(cells[n])
        return msg("{place}, column {label}: {text}", place=place, label=category.label, text=text)

    # Spreadsheets that separate with commas write decimal points; other files must show theirs.
    marks = mark_proved_by(cells[n] for n in given) or ("." if sheet.separator == "," else ".,")
    figures = [_figure(cells[n], marks, partial(cell_at, n)) for n in given]
    if unclear := unclear_time(category, figures, lambda at: cell_at(given[at])):
        raise BadInput(unclear)
    category, figures = completed(category, figures)
    values = {n: value_in(category, figure) for n, figure in zip(given, figures, strict=True)}
    for n in (n for n in given if values[n] is None):
        fault = msg(
            "{cell} cannot be compared with {unit}. Use one kind of unit.",
            cell=cell_at(n),
            unit=category.unit or KINDS[category.kind],
        )
        raise BadInput(fault)
    return category, [values.get(n) for n in range(len(cells))]


def _bare(cell: str, unit: str) -> str:
    """A number without its category's own unit, which can be anything."""
    number = cell[: -len(unit)] if unit and cell.lower().endswith(unit.lower()) else ""
    return number.strip() if any(parse_figure(number, mark) is not None for mark in ".,") else cell


def _figure(text: str, marks: str, cell: Callable[[], Words]) -> Figure:
    figure, *others = (read_figure(text, decimal_mark=mark) for mark in marks)
    if any(other != figure for other in others):
        fault = msg(
            "{cell} could be a decimal or a number of thousands. "
            "Leave out thousands marks, or add a zero to the decimal.",
            cell=cell(),
        )
        raise BadInput(fault)
    if figure is None or figure.qualifier:
        raise BadInput(msg("{cell} is not a number. Write one, or leave it empty.", cell=cell()))
    return figure


def _card(deck: Deck, row: CardRow, values: dict[str, float | None], facts: list[str]) -> Card:
    def cell(heading: str) -> str:
        return row.cells.get(key(heading), "")

    def several(heading: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, cell(heading).split(";"))))

    def declared(name: str, names: list[str], fault: Words) -> str:
        if found := spelling_of(name, names):
            return found
        hint = did_you_mean(name, names) or msg("Add it there.")
        raise fault_at(row.place, sentences(fault, hint))

    def card_set(name: str) -> str:
        fault = msg("deck.toml has no set {name}.", name=repr(name))
        return declared(name, [each.name for each in deck.sets], fault)

    def category(name: str) -> str:
        fault = msg("deck.toml has no category {name}.", name=repr(name))
        return declared(name, list(values), fault)

    for heading in ("id", "name"):
        if not cell(heading):
            fault = msg("the card has no {column}. Fill it in, or remove the row.", column=heading)
            raise fault_at(row.place, fault)
    return Card(
        # Spreadsheets turn 07 into 7 or 7.0, and the printed code must not change with them.
        id=re.sub(r"^0*(\d+)(?:[.,]0+)?$", r"\1", cell("id").upper()),
        name=cell("name"),
        values=values,
        other_names=several("other_names"),
        pronunciation=cell("pronunciation"),
        set=card_set(cell("set")) if cell("set") else None,
        clues={label: cell(label) for label in deck.clues if label not in values},
        reveal=cell("reveal"),
        picture=cell("picture"),
        picture_credit=cell("picture_credit"),
        unverified=tuple(map(category, several("unverified"))),
        unread=tuple(label for label in values if cell(label).lower() == UNREAD),
        facts=tuple(text for text in map(cell, facts) if not is_no_value(text)),
        details={label: cell(label) for label in deck.details if cell(label)},
    )
