"""Writes an imported deck to its folder. Nothing that was there is ever lost."""

import hashlib
import itertools
import shutil
import tempfile
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

import tomli_w

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import clean, key
from companion.decks.folder import CARD_COLUMNS, load_folder, picture_inside
from companion.decks.manifest import FORMAT
from companion.decks.model import Deck
from companion.decks.sheet import write_csv
from companion.importing.export import card_row
from companion.importing.identity import Register, is_an_edition_of, with_ids_of

_FILES = ("cards.csv", "deck.toml")


def save(deck: Deck, source: Path, folder: Path, notes: list[str]) -> Deck:
    register = Register()
    present = _deck_in(folder, deck)
    earlier = present or _earlier_edition(register, source, deck)
    deck = with_ids_of(earlier, deck)
    deck = replace(
        deck,
        name=clean(folder.resolve().name),
        code=earlier.code if earlier else register.new_code(deck),
    )
    if earlier:
        deck = _with_handwork_of(earlier, deck)
        notes.append(
            "The code and ids of the earlier edition are kept, so printed cards still work."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            deck = _with_pictures(deck, source.parent, folder, notes)
            _write(deck, Path(scratch))
            load_folder(Path(scratch))
            register.record(deck.code, source, folder)
            if present:
                notes.append(f"The files that were there are in {_back_up(folder)}.")
            for name in _FILES:
                Path(scratch, name).replace(folder / name)
    except OSError as error:
        raise BadInput(
            f"Cannot write to {folder}: {error.strerror}. Choose another --out."
        ) from error
    return load_folder(folder)


def _deck_in(folder: Path, deck: Deck) -> Deck | None:
    if not any((folder / name).exists() for name in _FILES):
        return None
    if not folder.resolve().is_relative_to(paths.shipped("decks").resolve()):
        with suppress(BadInput):
            if is_an_edition_of(deck, present := load_folder(folder)):
                return present
    raise BadInput(
        f"{folder} already holds another deck, which is left alone. Choose another --out."
    )


def _earlier_edition(register: Register, source: Path, deck: Deck) -> Deck | None:
    for folder in register.folders_made_from(source):
        with suppress(BadInput):
            if is_an_edition_of(deck, earlier := load_folder(folder)):
                return earlier
    return None


def _with_handwork_of(earlier: Deck, deck: Deck) -> Deck:
    """Keeps what was added to the folder by hand and has no place in the sheet."""
    was = {card.id: card for card in earlier.cards}
    cards = tuple(
        replace(
            card,
            other_names=card.other_names or was[card.id].other_names,
            pronunciation=card.pronunciation or was[card.id].pronunciation,
            picture=card.picture or was[card.id].picture,
        )
        if card.id in was
        else card
        for card in deck.cards
    )
    called = {key(each.label): each.other_names for each in earlier.categories}
    categories = tuple(
        replace(each, other_names=each.other_names or called.get(key(each.label), ()))
        for each in deck.categories
    )
    sets_called = {key(each.name): each.other_names for each in earlier.sets}
    sets = tuple(
        replace(each, other_names=sets_called.get(key(each.name), ())) for each in deck.sets
    )
    return replace(
        deck,
        cards=cards,
        categories=categories,
        sets=sets,
        title=earlier.title,
        credits=earlier.credits,
        notice=earlier.notice,
        byline=earlier.byline,
    )


def _with_pictures(deck: Deck, beside: Path, folder: Path, notes: list[str]) -> Deck:
    """Copies in the pictures that lie in the sheet's own folder. Nothing else is ever read."""
    cards = []
    for card in deck.cards:
        found = picture_inside(beside, card.picture)
        name = card.picture if picture_inside(folder, card.picture) else ""
        if found and not name:
            digest = hashlib.sha256(found.read_bytes()).hexdigest()
            name = f"pictures/{digest[:12]}{found.suffix.lower()}"
            (folder / "pictures").mkdir(exist_ok=True)
            shutil.copyfile(found, folder / name)
        cards.append(replace(card, picture=name))
    if lost := sum(
        bool(old.picture and not new.picture) for old, new in zip(deck.cards, cards, strict=True)
    ):
        notes.append(f"{lost} pictures are left out: they are not in the sheet's folder.")
    return replace(deck, cards=tuple(cards))


def _write(deck: Deck, folder: Path) -> None:
    def without_empties(fields: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in fields.items() if value}

    settings = {
        name: getattr(deck, name)
        for name in ("name", "title", "code", "clues", "notice", "byline", "credits", "retired")
    }
    settings["by_picture"] = deck.by_picture
    parts = [tomli_w.dumps(without_empties({"format": FORMAT, **settings}))]
    parts += [
        f"[[categories]]\n{tomli_w.dumps(without_empties(asdict(c)))}" for c in deck.categories
    ]
    parts += [f"[[sets]]\n{tomli_w.dumps(without_empties(asdict(s)))}" for s in deck.sets]
    (folder / "deck.toml").write_text("\n".join(parts), "utf-8")
    rows = [card_row(card) for card in deck.cards]
    headings = [h for h in rows[0] if h not in CARD_COLUMNS or any(row[h] for row in rows)]
    write_csv(folder / "cards.csv", [headings, *([row[h] for h in headings] for row in rows)])


def _back_up(folder: Path) -> Path:
    names = (folder / "earlier" / str(number) for number in itertools.count(1))
    backup = next(name for name in names if not name.exists())
    backup.mkdir(parents=True)
    for name in _FILES:
        shutil.copyfile(folder / name, backup / name)
    return backup
