"""Finding decks by name or path."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import did_you_mean, key, listed
from companion.decks.folder import load_folder, picture_inside
from companion.decks.manifest import read_manifest
from companion.decks.model import CODE_PREFIX, Deck


def deck_folders() -> dict[str, Path]:
    """Shipped decks and the user's own, by name. The user's win, so a release hides none."""
    return {
        manifest.parent.name: manifest.parent
        for shelf in (paths.shipped("decks"), own_shelf())
        for manifest in sorted(shelf.glob("*/deck.toml"))
    }


def own_shelf() -> Path:
    return paths.home() / "decks"


def removed_shelf() -> Path:
    return paths.home() / "removed-decks"


def removed_folders() -> dict[str, Path]:
    return {each.parent.name: each.parent for each in sorted(removed_shelf().glob("*/deck.toml"))}


def removed_titles() -> dict[str, str]:
    titles = {name: name for name in removed_folders()}
    for name, folder in removed_folders().items():
        with suppress(BadInput):
            titles[name] = read_manifest(folder / "deck.toml").title
    return titles


def whereabouts(code: str, was_in: Path) -> Path:
    """The folder that now holds the deck with this code, or else the one that held it."""
    for folder in (was_in, *deck_folders().values(), *removed_folders().values()):
        with suppress(BadInput):
            if read_manifest(folder / "deck.toml").code == code:
                return folder
    return was_in


def _manifests() -> Iterator[tuple[Path, Deck]]:
    for folder in deck_folders().values():
        with suppress(BadInput):
            yield folder, read_manifest(folder / "deck.toml")


def deck_titles() -> dict[str, str]:
    return {folder.name: deck.title for folder, deck in _manifests()}


def codes_on_the_shelf() -> dict[Path, str]:
    return {folder.resolve(): deck.code for folder, deck in _manifests()}


def payloads_on_the_shelf() -> list[str]:
    payloads: list[str] = []
    for folder in deck_folders().values():
        with suppress(BadInput):
            deck = load_folder(folder)
            payloads += map(deck.payload, deck.cards)
    return payloads


def shelf_warnings(deck: Deck, folder: Path) -> list[str]:
    """What only the deck's folder, and those beside it, can show."""
    found = [
        f"The deck in {other} has the same code, so their cards can be mistaken for each other."
        for other, code in codes_on_the_shelf().items()
        if code == deck.code and other != folder.resolve()
    ]
    return found + [
        f"{card.picture}, the picture of {card.name}, is not inside the deck's folder."
        for card in deck.cards
        if card.picture and not picture_inside(folder, card.picture)
    ]


def folder_with_payload(payload: str) -> Path | None:
    """Of the deck that a card belongs to."""
    codes = codes_on_the_shelf().items()
    return next((f for f, code in codes if payload.startswith(f"{CODE_PREFIX}:{code}:")), None)


def changed_since(deck: Deck, folder: Path) -> bool:
    """Whether the folder is still there, but holds something other than this copy of its deck."""
    try:
        now = replace(load_folder(folder), name=deck.name, title=deck.title)  # it may be renamed
        return now.snapshot() != deck.snapshot()
    except BadInput:
        return (folder / "deck.toml").exists()


def find_deck(name_or_path: str) -> Deck:
    return load_folder(find_folder(name_or_path))


def find_folder(name_or_path: str) -> Path:
    folders = deck_folders()
    if "/" not in name_or_path:
        for name, folder in folders.items():
            if key(name) == key(name_or_path):
                return folder
    path = Path(name_or_path).expanduser()
    if path.name in ("deck.toml", "cards.csv"):
        path = path.parent
    if (path / "deck.toml").is_file():
        return path
    if name_or_path and path.is_dir():
        raise BadInput(f"{path} is not a deck folder: it needs deck.toml and cards.csv.")
    raise BadInput(
        f"There is no deck called {name_or_path!r}.{did_you_mean(name_or_path, folders)} "
        f"Choose {listed(list(folders), 'or')}, or give the path of a deck folder."
    )
