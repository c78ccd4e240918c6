"""Keeps a figure that was given in play. It needs neither OCR nor OpenCV."""

import fcntl
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.text import clean, decode, did_you_mean, key, utf16_order
from companion.decks.folder import UNREAD, load_folder
from companion.decks.model import Card, Deck
from companion.decks.sheet import Value, read_bytes, read_sheet, unescaped


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One writer at a time, among threads and programs alike."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
        os.fsync(handle)
    finally:
        os.close(handle)


def keep_figure(folder: Path, card_name: str, label: str, value: float | None) -> None:
    """Changes one cell of cards.csv and no other byte, or raises a CompanionError.

    None says that the card has no value in that category.
    """
    _change(folder, card_name, label, value)


def forget_figure(folder: Path, card_name: str, label: str) -> None:
    """Marks it as unread again."""
    _change(folder, card_name, label, UNREAD)


def _change(folder: Path, card_name: str, label: str, value: Value) -> None:
    try:
        with locked(folder), tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            _keep(folder, Path(scratch), card_name, label, value)
    except OSError as error:
        raise CompanionError(
            f"Cannot keep the figure in {folder}: {error.strerror}. "
            "Check that the disk has room and can be written to."
        ) from error


def _keep(folder: Path, scratch: Path, card_name: str, label: str, value: Value) -> None:
    deck, path, trial = load_folder(folder), folder / "cards.csv", scratch / "cards.csv"
    card_name = _one_of([card.name for card in deck.cards], card_name, "card")
    label = _one_of([category.label for category in deck.categories], label, "category")
    separator = read_sheet(path, required=("id", "name")).separator
    shutil.copyfile(folder / "deck.toml", scratch / "deck.toml")
    for cell in _spellings(value, separator):
        trial.write_bytes(_with_cell(read_bytes(path), separator, card_name, label, cell))
        with suppress(BadInput):
            if load_folder(scratch).cards == _expected(deck, card_name, label, value):
                shutil.copymode(path, trial)
                with trial.open("rb") as file:
                    os.fsync(file.fileno())
                trial.replace(path)
                return
    raise BadInput(f"{value} cannot be written as {card_name}'s {label} in {path}. Edit it there.")


def _one_of(names: list[str], name: str, what: str) -> str:
    for each in names:
        if key(each) == key(name):
            return each
    raise BadInput(f"The deck has no {what} {name!r}.{did_you_mean(name, names)}")


def _expected(deck: Deck, card_name: str, label: str, value: Value) -> tuple[Card, ...]:
    if not isinstance(value, str):
        return deck.with_figures({(card_name, label): value}).cards
    card = deck.card(card_name)
    unread = tuple(each for each in card.values if each in (*card.unread, label))
    mended = replace(card, values={**card.values, label: None}, unread=unread)
    return tuple(mended if each is card else each for each in deck.cards)


def _spellings(value: Value, separator: str) -> list[str]:
    """The column may have either decimal mark, and a last zero tells 1.234 from 1234."""
    if value is None or isinstance(value, str):
        return [value or ""]
    plain = f"{Decimal(str(value)).normalize():f}"
    points = [plain, f"{plain}0"] if "." in plain else [plain]
    commas = [each.replace(".", ",") for each in points]
    return [
        f'"{each}"' if separator in each else each
        for each in (commas + points if separator == ";" else points + commas)
    ]


def _with_cell(data: bytes, separator: str, card_name: str, label: str, cell: str) -> bytes:
    rows = [[_cell_key(each) for each in row] for row in _rows(decode(data), separator)]
    top = next(number for number, row in enumerate(rows) if {"id", "name"} <= set(row))
    names, column = rows[top].index("name"), rows[top].index(key(label))
    wanted = next(n for n in range(top + 1, len(rows)) if key(card_name) in rows[n][names:][:1])
    encoding = utf16_order(data) or "latin-1"  # which gives every byte back as it was
    text = data.decode(encoding, errors="replace")
    row = _rows(text, separator)[wanted]
    if column < len(row):
        start, end = row[column].span("cell")
    else:
        start = end = row[-1].end("cell")
        cell = separator * (column + 1 - len(row)) + cell
    return (text[:start] + cell + text[end:]).encode(encoding)


def _rows(text: str, separator: str) -> list[list[re.Match[str]]]:
    """Where each cell lies, which the csv module does not tell."""
    mark = re.escape(separator)
    inside = rf' *(?:"(?:[^"]|"")*")?[^{mark}\r\n]*'
    cell = rf"(?:\xef\xbb\xbf)?(?P<cell>{inside})(?P<end>{mark}|\r+\n?|\n|\Z)"
    rows: list[list[re.Match[str]]] = [[]]
    for match in re.finditer(cell, text):
        rows[-1].append(match)
        if match["end"] != separator:
            rows.append([])
    return rows


def _cell_key(match: re.Match[str]) -> str:
    return key(unescaped(clean(match["cell"]).strip('"')))
