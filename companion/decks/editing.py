"""The contents of a deck's files: afresh, or changed so that its owner's additions stay."""

import csv
import io
import itertools
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit

from companion.base.text import key
from companion.decks.columns import as_cell
from companion.decks.committing import CARDS, MANIFEST
from companion.decks.design import Design
from companion.decks.folder import CARD_COLUMNS, fact_columns
from companion.decks.manifest import FORMAT
from companion.decks.model import UNREAD, Card, Deck
from companion.decks.sheet import (
    Value,
    csv_bytes,
    csv_rows,
    is_heading_row,
    read_cards,
    read_text,
    unescaped,
    with_plain_ends,
)
from companion.decks.unchecked import unchecked_file

_LONGEST_LIST = 80  # letters


def deck_files(deck: Deck) -> dict[str, bytes]:
    def without_empties(fields: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in fields.items() if value}

    names = (
        "name title code clues notice byline credits retired by_picture pack_size details caveat"
    )
    settings = {name: getattr(deck, name) for name in names.split()}
    parts = [_toml(without_empties({"format": FORMAT, **settings}))]
    usual = asdict(Design())
    if design := {k: v for k, v in asdict(deck.design).items() if v != usual[k]}:
        parts.append(f"[design]\n{_toml(design)}")
    for name in ("categories", "sets", "terms"):
        parts += [f"[[{name}]]\n{_toml(without_empties(asdict(e)))}" for e in getattr(deck, name)]
    facts = fact_cells(deck)
    rows = [card_row(deck, card) | each for card, each in zip(deck.cards, facts, strict=True)]
    headings = [h for h in rows[0] if h not in CARD_COLUMNS or any(row[h] for row in rows)]
    return {
        MANIFEST: "\n".join(parts).encode(),
        CARDS: csv_bytes([headings, *([row[h] for h in headings] for row in rows)]),
        **unchecked_file(deck),
    }


def _toml(fields: Mapping[str, Any]) -> str:
    """TOML in which a long list has a line for each item, since people edit the file."""
    document = tomlkit.document()
    for name, value in fields.items():
        document[name] = item = tomlkit.item(value)
        if isinstance(item, tomlkit.items.Array):
            item.multiline(len(item.as_string()) > _LONGEST_LIST)
    return tomlkit.dumps(document)


def card_row(deck: Deck, card: Card) -> dict[str, Value]:
    return {
        "id": card.id,
        "name": card.name,
        **card.values,
        **{each.label: as_cell(each, card.values[each.label]) for each in deck.categories},
        **dict.fromkeys(card.unread, UNREAD),
        **card.clues,
        "set": card.set,
        "other_names": ";".join(card.other_names),
        "pronunciation": card.pronunciation,
        "picture": card.picture,
        "picture_credit": card.picture_credit,
        "reveal": card.reveal,
        "unverified": ";".join(card.unverified),
    }


def fact_cells(deck: Deck) -> list[dict[str, str]]:
    """Each card's details and facts by heading, as they are written to a sheet."""
    most = max((len(card.facts) for card in deck.cards), default=0)
    spare = len(deck.categories) + len(deck.clues) + len(deck.details)
    headings = fact_columns(deck, (f"fact {n + 1}" for n in range(most + spare)))[:most]
    return [
        {label: card.details.get(label, "") for label in deck.details}
        | dict(itertools.zip_longest(headings, card.facts, fillvalue=""))
        for card in deck.cards
    ]


def manifest_in(folder: Path) -> tomlkit.TOMLDocument:
    return tomlkit.parse("\n".join(read_text(folder / MANIFEST).splitlines()) + "\n")


def as_file(manifest: tomlkit.TOMLDocument) -> dict[str, bytes]:
    return {MANIFEST: tomlkit.dumps(manifest).encode()}


def cards_with(folder: Path, cells: Mapping[tuple[str, str], str]) -> dict[str, bytes]:
    """cards.csv with these cells, by card and heading. It keeps its separator, and is UTF-8."""
    separator = read_cards(folder / CARDS).separator
    rows = list(csv_rows(with_plain_ends(read_text(folder / CARDS)), separator))
    top = next(n for n, row in enumerate(rows) if is_heading_row(row))
    headings, below = rows[top], [row for row in rows[top + 1 :] if any(row)]
    known = set(map(key, headings))
    if new := [each for each in dict.fromkeys(h for _, h in cells) if key(each) not in known]:
        width = max(n for row in rows[top:] for n, cell in enumerate(row, 1) if cell.strip())
        headings[:] = [*(headings + [""] * width)[:width], *new, ""]  # as `csv_bytes` ends a row
    columns = {key(heading): n for n, heading in enumerate(headings)}
    for row in below:
        row += [""] * (len(headings) - len(row))
    by_name = {key(unescaped(row[columns["name"]])): row for row in below}
    for (name, heading), cell in cells.items():
        by_name[key(name)][columns[key(heading)]] = cell
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return {CARDS: out.getvalue().encode("utf-8-sig")}
