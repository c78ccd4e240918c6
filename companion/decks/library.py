"""Finding decks by name or path."""

from pathlib import Path

from companion import paths
from companion.decks.folder import load_folder
from companion.decks.model import Deck
from companion.errors import BadInput
from companion.text import did_you_mean, key, listed


def deck_folders() -> dict[str, Path]:
    """Shipped decks and the user's own, by name. The user's win, so a release hides none."""
    return {
        manifest.parent.name: manifest.parent
        for shelf in (paths.shipped("decks"), paths.home() / "decks")
        for manifest in sorted(shelf.glob("*/deck.toml"))
    }


def find_deck(name_or_path: str) -> Deck:
    folders = deck_folders()
    if "/" not in name_or_path:
        for name, folder in folders.items():
            if key(name) == key(name_or_path):
                return load_folder(folder)
    path = Path(name_or_path).expanduser()
    if path.name in ("deck.toml", "cards.csv"):
        path = path.parent
    if (path / "deck.toml").is_file():
        return load_folder(path)
    if name_or_path and path.is_dir():
        raise BadInput(f"{path} is not a deck folder: it needs deck.toml and cards.csv.")
    raise BadInput(
        f"There is no deck called {name_or_path!r}.{did_you_mean(name_or_path, folders)} "
        f"Choose {listed(list(folders), 'or')}, or give the path of a deck folder."
    )
