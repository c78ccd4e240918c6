"""Finding the deck that a draft began from, once it has been renamed or removed."""

from contextlib import suppress
from pathlib import Path

from companion.base.errors import BadInput
from companion.decks.committing import MANIFEST, holds_a_deck
from companion.decks.library import deck_folders, removed_folders, removed_shelf
from companion.decks.manifest import read_manifest


def copies_of(code: str, folder: Path) -> set[Path]:
    """The other decks that have its code, on the shelf or removed."""
    others = {each.resolve() for each in (*deck_folders().values(), *removed_folders().values())}
    return {each for each in others - {folder.resolve()} if _code_in(each) == code}


def now_in(code: str, was_in: Path, copies: set[Path]) -> Path | None:
    """The deck's folder, or None if it is deleted. Never one of the `copies`, which are others."""
    if holds_a_deck(was_in) and _code_in(was_in) in (code, None):
        return was_in
    return min(copies_of(code, was_in) - copies, default=None)


def is_removed(folder: Path) -> bool:
    return folder.resolve().parent == removed_shelf().resolve()


def _code_in(folder: Path) -> str | None:
    with suppress(BadInput):
        return read_manifest(folder / MANIFEST).code
    return None
