"""The deck, if there is one, that saving a sheet might be meant to replace."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import key
from companion.decks.folder import load_folder
from companion.decks.library import deck_folders, removed_folders
from companion.decks.model import Deck
from companion.importing.changes import changes
from companion.importing.corrections import Corrections
from companion.importing.editions import save_understood, understand_again
from companion.importing.identity import is_an_edition_of, with_ids_of
from companion.importing.shelving import free_folder, free_title, is_own, name_for
from companion.importing.understanding import Understood, understand

# What browsers and file managers add to the name of a second file.
_A_COPY = re.compile(r"(?i)^copy of |(?: ?\(\d+\)| -? ?copy(?: \d+)?)+$")


@dataclass(frozen=True)
class Rival:
    folder: Path
    deck: Deck
    is_an_edition: bool  # or else it only has the same name

    def changes_for(self, deck: Deck) -> list[str]:
        return changes(self.deck, with_ids_of(self.deck, deck)) if self.is_an_edition else []


def without_copy_mark(name: str) -> str:
    return _A_COPY.sub("", name) or name


def understand_beside(
    path: Path, told: Corrections, *, afresh: bool = False
) -> tuple[Understood, Rival | None]:
    """With the corrections of the likeliest earlier edition, whatever the file is called now."""
    plain = None
    with suppress(BadInput):  # it may need those corrections
        plain = understand(path, told)
    decks = _likeliest_first(without_copy_mark(path.stem), plain.deck if plain else None)
    if plain and (afresh or not decks):
        understood = plain
    else:
        understood = understand_again(path, told, [] if afresh else decks)
    editions = (f for f, deck in decks.items() if is_an_edition_of(understood.deck, deck))
    folder = next(editions, None)
    return understood, Rival(folder, decks[folder], is_an_edition=True) if folder else None


def save_beside(understood: Understood, source: Path, notes: list[str]) -> Deck:
    """As a new deck, with a name and codes of its own."""
    title = without_copy_mark(understood.deck.title)
    new = replace(understood, deck=replace(understood.deck, title=free_title(title)))
    return save_understood(new, source, free_folder(name_for(title)), notes, as_new=True)


def namesake(title: str) -> Rival | None:
    own = ((f, deck) for f, deck in _decks().items() if is_own(f) and key(deck.title) == key(title))
    return next((Rival(folder, deck, is_an_edition=False) for folder, deck in own), None)


def _decks() -> dict[Path, Deck]:
    found = {}
    for folder in (*filter(is_own, deck_folders().values()), *removed_folders().values()):
        with suppress(BadInput):
            found[folder] = load_folder(folder)
    return found


def _likeliest_first(name: str, deck: Deck | None) -> dict[Path, Deck]:
    """If the sheet cannot be read as it is, any of them may hold the correction that it needs."""

    def figures(each: Deck) -> set[tuple[str, float | None]]:
        return {(card.name, value) for card in each.cards for value in card.values.values()}

    def named_alike(folder: Path) -> bool:
        return key(re.sub(r"-\d+$", "", folder.name)) == key(name) or key(folder.name) == key(name)

    decks, ours = _decks(), figures(deck) if deck else set()
    names = {key(card.name) for card in deck.cards} if deck else set()
    likely = [
        folder
        for folder, other in decks.items()
        if not deck or named_alike(folder) or any(key(c.name) in names for c in other.cards)
    ]
    likely.sort(key=lambda f: (not is_own(f), -len(ours & figures(decks[f])), not named_alike(f)))
    return {folder: decks[folder] for folder in likely}
