"""The editions that a deck has had, and going back to one."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import listed
from companion.decks.folder import load_folder
from companion.decks.manifest import read_manifest
from companion.decks.model import Deck
from companion.importing import corrections, writing
from companion.importing.changes import changes
from companion.importing.shelving import changing


@dataclass(frozen=True)
class Edition:
    number: int
    deck: Deck
    changes: list[str]  # that going back to it would make


def edition_numbers(folder: Path) -> list[int]:
    """Latest first."""
    names = (each.parent.name for each in folder.glob(f"earlier/*/{writing.MANIFEST}"))
    return sorted((int(name) for name in names if name.isdecimal()), reverse=True)


def editions(folder: Path) -> list[Edition]:
    """Those that can be played, latest first."""
    now, found = None, []
    with suppress(BadInput):
        now = load_folder(folder)
    for number in edition_numbers(folder):
        with suppress(BadInput):
            deck = load_folder(folder / "earlier" / str(number))
            found.append(Edition(number, deck, changes(now, deck)[:-1] if now else []))
    return found


def edition_numbered(folder: Path, number: int | None) -> Edition:
    """By default, the one before this."""
    if not (found := editions(folder)):
        raise BadInput(f"The deck {folder.name} has no earlier edition.")
    if edition := next((each for each in found if number in (None, each.number)), None):
        return edition
    numbers = listed([str(each.number) for each in reversed(found)], "or")
    raise BadInput(f"The deck {folder.name} has no edition {number}. Choose {numbers}.")


def go_back(folder: Path, number: int) -> Deck:
    """The present edition becomes an earlier one, so this can be taken back in the same way."""
    with changing(folder):
        deck, kept = edition_numbered(folder, number).deck, folder / "earlier" / str(number)
        with suppress(BadInput):
            now = read_manifest(folder / writing.MANIFEST)
            deck = replace(deck, name=now.name, title=now.title)
        files = {each.name: each.read_bytes() for each in kept.iterdir() if each.is_file()}
        if (folder / corrections.FILE).exists():
            files.setdefault(corrections.FILE, corrections.Kept().as_bytes())
        try:
            writing.stage(folder, files | writing.deck_files(_with_ids_retired(deck, folder)))
            writing.commit(folder)
        finally:
            writing.discard(folder)
    return load_folder(folder)


def _with_ids_retired(deck: Deck, folder: Path) -> Deck:
    """A card of another edition may be printed, so no new card may ever be given its id."""
    others = [each.deck for each in reversed(editions(folder))]
    with suppress(BadInput):
        others.append(load_folder(folder))
    names: dict[str, str] = {}
    for other in others:
        names |= {i: name for i, _, name in (each.partition(": ") for each in other.retired)}
        names |= {card.id: card.name for card in other.cards}
    in_use = {card.id for card in deck.cards}
    return replace(deck, retired=tuple(f"{i}: {n}" for i, n in names.items() if i not in in_use))
