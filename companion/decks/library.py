"""Finding decks by name or path."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.base.text import key
from companion.decks.committing import CARDS, MANIFEST, PARTIAL, holds_a_deck
from companion.decks.folder import load_folder, picture_inside
from companion.decks.manifest import read_manifest
from companion.decks.model import CODE_PREFIX, Deck

RESERVED = ("none", "new")  # after --deck, they name no deck
_SHIPPED = "-shipped"  # after a name that one of the user's decks has too


def deck_folders() -> dict[str, Path]:
    """Shipped decks and the user's own, by name. A shipped one gives way, as NAME-shipped."""
    own, shipped = _decks_in(own_shelf()), {}
    for name, folder in _decks_in(paths.shipped("decks")).items():
        while key(name) in map(key, own):
            name += _SHIPPED
        shipped[name] = folder
    return shipped | own


def _decks_in(shelf: Path) -> dict[str, Path]:
    folders = (each for each in sorted(shelf.glob("*")) if not each.name.startswith(PARTIAL))
    return {each.name: each for each in folders if holds_a_deck(each)}


def is_shipped(folder: Path) -> bool:
    return folder.resolve().is_relative_to(paths.shipped("decks").resolve())


def is_own(folder: Path) -> bool:
    """Whether a folder is among the user's decks."""
    return folder.absolute().parent.resolve() == own_shelf().resolve() and not is_shipped(folder)


def own_shelf() -> Path:
    return paths.home() / "decks"


def removed_shelf() -> Path:
    return paths.home() / "removed-decks"


def removed_folders() -> dict[str, Path]:
    return _decks_in(removed_shelf())


def own_and_removed() -> list[Path]:
    return [*filter(is_own, deck_folders().values()), *removed_folders().values()]


def removed_titles() -> dict[str, str]:
    folders = removed_folders()
    return {name: name for name in folders} | {n: deck.title for n, _, deck in _manifests(folders)}


def whereabouts(code: str, was_in: Path) -> Path:
    """The folder that now holds the deck with this code, or else the one that held it."""
    for folder in (was_in, *deck_folders().values(), *removed_folders().values()):
        with suppress(BadInput):
            if holds_a_deck(folder) and read_manifest(folder / MANIFEST).code == code:
                return folder
    return was_in


def _manifests(folders: dict[str, Path]) -> Iterator[tuple[str, Path, Deck]]:
    for name, folder in folders.items():
        with suppress(BadInput):
            yield name, folder, read_manifest(folder / MANIFEST)


def playable(folders: Iterable[Path]) -> Iterator[tuple[Path, Deck]]:
    """Each of the folders that loads, with its deck."""
    for folder in folders:
        with suppress(BadInput):
            yield folder, load_folder(folder)


def folder_of(deck: Deck) -> Path | None:
    """A deck's folder on the shelf, found by its code, since it may have been renamed."""
    found = [folder for _, folder, each in _manifests(deck_folders()) if each.code == deck.code]
    return min(found, key=lambda folder: folder.name != deck.name, default=None)


def deck_titles() -> dict[str, str]:
    return {name: deck.title for name, _, deck in _manifests(deck_folders())}


def codes_on_the_shelf() -> dict[Path, str]:
    return {folder.resolve(): deck.code for _, folder, deck in _manifests(deck_folders())}


def payloads_on_the_shelf() -> list[str]:
    decks = (deck for _, deck in playable(deck_folders().values()))
    return [deck.payload(card) for deck in decks for card in deck.cards]


def shelf_warnings(deck: Deck, folder: Path) -> Iterator[Words]:
    """What only the deck's folder, and those beside it, can show."""
    for other, code in codes_on_the_shelf().items():
        if code == deck.code and other != folder.resolve():
            yield msg(
                "The deck in {folder} has the same code, "
                "so their cards can be mistaken for each other.",
                folder=other,
            )
    for card in deck.cards:
        if card.picture and not picture_inside(folder, card.picture):
            yield msg(
                "{file}, the picture of {card}, is not inside the deck's folder.",
                file=card.picture,
                card=card.name,
            )


def folder_with_payload(payload: str) -> Path | None:
    """The folder of the deck that a card belongs to."""
    codes = codes_on_the_shelf().items()
    return next((f for f, code in codes if payload.startswith(f"{CODE_PREFIX}:{code}:")), None)


def changed_since(deck: Deck, folder: Path) -> bool:
    """Whether the folder is still there, but holds something other than this copy of its deck.

    The checking of a figure is no change.
    """

    def contents(of: Deck) -> object:
        cards = tuple(replace(card, unchecked={}) for card in of.cards)
        return replace(of, cards=cards).snapshot()

    try:
        now = replace(load_folder(folder), name=deck.name, title=deck.title)  # it may be renamed
        return contents(now) != contents(deck)
    except BadInput:
        return (folder / MANIFEST).exists()


def find_deck(name_or_path: str) -> Deck:
    return load_folder(find_folder(name_or_path))


def find_folder(name_or_path: str) -> Path:
    """The folder that is meant: the user's own before a shipped one. A name may not fit two."""
    folders = deck_folders()
    if found := [] if "/" in name_or_path else _called(name_or_path, folders):
        if len(found) > 1:
            fault = msg(
                "More than one deck is called {name}. Which do you mean? Give {choices}.",
                name=name_or_path,
                choices=listed([_told_apart(each, name_or_path) for each in found], "or"),
            )
            raise BadInput(fault)
        return found[0]
    path = Path(name_or_path).expanduser()
    if path.name in (MANIFEST, CARDS):
        path = path.parent
    if holds_a_deck(path):
        return path
    if name_or_path and path.is_dir():
        fault = msg("{path} is not a deck folder: it needs deck.toml and cards.csv.", path=path)
        raise BadInput(fault)
    fault = msg("There is no deck called {name}.", name=repr(name_or_path))
    cure = msg("Choose {decks}, or give the path of a deck folder.", decks=listed(folders, "or"))
    raise BadInput(sentences(fault, did_you_mean(name_or_path, folders), cure))


def _called(name: str, folders: dict[str, Path]) -> list[Path]:
    """Every deck that someone might mean by a name that is on the shelf."""
    alike = [folder for each, folder in folders.items() if key(each) == key(name)]
    if not (found := [folders[name]] if name in folders else alike):
        shipped = (folder for folder in folders.values() if is_shipped(folder))
        return [folder for folder in shipped if name == folder.name + _SHIPPED]
    with suppress(OSError):
        here = (Path(each) for each in sorted(os.listdir()) if key(each) == key(name))
        found += filter(holds_a_deck, here)
    found = list({folder.resolve(): folder for folder in reversed(found)}.values())
    if own := [folder for folder in found if not is_shipped(folder)]:
        return own
    # The page shows a deck by its title alone, so that is the name its owner knows.
    own_decks = _manifests(_decks_in(own_shelf()))
    return [folder for _, folder, deck in own_decks if key(deck.title) == key(name)] + found


def _told_apart(folder: Path, name: str) -> str:
    if is_shipped(folder):
        return folder.name + _SHIPPED
    if folder.parent == Path():
        return f"./{folder}"
    return str(folder) if key(folder.name) == key(name) else folder.name


def argument_for(folder: Path) -> str:
    """The shortest DECK that means this very folder, in the current folder."""
    names = [name for name, each in deck_folders().items() if each.resolve() == folder.resolve()]
    for text in (*names, folder.name + _SHIPPED, str(folder), f"./{folder}"):
        with suppress(BadInput):
            is_plain = text.lower() not in RESERVED and not text.startswith("-")
            if is_plain and find_folder(text).resolve() == folder.resolve():
                return text
    return str(folder.absolute())
