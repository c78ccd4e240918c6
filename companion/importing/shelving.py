"""Renaming a deck, removing it and bringing it back. Its code stays, and nothing is lost."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tomlkit

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import clean, did_you_mean, key
from companion.decks.library import (
    deck_folders,
    deck_titles,
    own_shelf,
    removed_folders,
    removed_shelf,
)
from companion.decks.manifest import read_manifest
from companion.decks.sheet import read_text
from companion.importing import writing
from companion.importing.identity import Register
from companion.storage.files import whole_file

LONGEST_TITLE = 50


def is_shipped(folder: Path) -> bool:
    return folder.resolve().is_relative_to(paths.shipped("decks").resolve())


def is_own(folder: Path) -> bool:
    return folder.absolute().parent.resolve() == own_shelf().resolve() and not is_shipped(folder)


def name_for(title: str) -> str:
    """Of a folder, as it is typed after --deck."""
    return "-".join(key(title).split()).strip(".")[:LONGEST_TITLE] or "deck"


def free_folder(name: str, shelf: Path | None = None) -> Path:
    """Among the user's decks, it hides no shipped one either."""
    taken = set() if shelf else set(map(key, deck_folders()))
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    folders = ((shelf or own_shelf()) / each for each in names if key(each) not in taken)
    return next(folder for folder in folders if not folder.exists())


def checked_title(title: str) -> str:
    if not key(title := clean(title)):
        raise BadInput("A deck's name needs a letter or a digit.")
    if len(title) > LONGEST_TITLE:
        raise BadInput(f"A deck's name has at most {LONGEST_TITLE} characters. Shorten it.")
    return title


def title_is_taken(title: str, *, but_for: Path | None = None) -> bool:
    folders = deck_folders()
    others = {n: t for n, t in deck_titles().items() if not _same(folders.get(n), but_for)}
    return key(title) in map(key, others.values())


def rename(folder: Path, title: str) -> Path:
    """Returns its folder, which follows the name if it is among the user's decks."""
    title = checked_title(title)
    with changing(folder) as register:
        read_manifest(folder / writing.MANIFEST)
        if title_is_taken(title, but_for=folder):
            raise BadInput(f"There is already a deck called {title}. Choose another name.")
        if is_own(folder) and key(folder.name) != key(name_for(title)):
            folder = _move(register, folder, free_folder(name_for(title)))
        _set(folder, name=clean(folder.resolve().name), title=title)
    return folder


def remove(folder: Path) -> Path:
    """Returns where it is kept."""
    with changing(folder) as register:
        if not is_own(folder):
            raise BadInput(f"{folder} is not among your decks, so it is left where it is.")
        return _move(register, folder, free_folder(folder.name, removed_shelf()))


def removed_named(name: str) -> Path:
    folders = removed_folders()
    if found := folders.get(name) or {key(n): f for n, f in folders.items()}.get(key(name)):
        return found
    raise BadInput(f"No removed deck is called {name!r}.{did_you_mean(name, folders)}")


def bring_back(removed: Path) -> Path:
    """Under its old name, unless another deck has taken that since."""
    with changing(removed) as register:
        try:
            deck = read_manifest(removed / writing.MANIFEST)
        except BadInput:  # it was removed with its mistake
            return _move(register, removed, free_folder(removed.name))
        title = free_title(deck.title)
        same = key(removed.name).startswith(key(deck.name)) and name_for(deck.name) == deck.name
        folder = _move(register, removed, free_folder(deck.name if same else removed.name))
        if (folder.name, title) != (deck.name, deck.title):
            _set(folder, name=folder.name, title=title)
        return folder


def free_title(title: str) -> str:
    numbered = (f"{title[: LONGEST_TITLE - 4]} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([title], numbered) if not title_is_taken(each))


@contextmanager
def changing(folder: Path) -> Iterator[Register]:
    """With imports kept waiting."""
    if is_shipped(folder):
        raise BadInput("A deck that comes with Companion stays as it is.")
    try:
        with Register.locked() as register:
            writing.finish(folder)
            yield register
    except OSError as error:
        raise BadInput(f"Cannot change {folder}: {error.strerror}.") from error


def _same(folder: Path | None, other: Path | None) -> bool:
    return bool(folder and other and folder.resolve() == other.resolve())


def _move(register: Register, folder: Path, target: Path) -> Path:
    was = folder.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    folder.rename(target)
    with suppress(OSError):  # it has moved, and its code stays taken either way
        register.moved(was, target)
    return target


def _set(folder: Path, **settings: str) -> None:
    """The rest of the file stays as it was written, comments and all."""
    document = tomlkit.parse("\n".join(read_text(folder / writing.MANIFEST).splitlines()) + "\n")
    document.update(settings)
    with whole_file(folder / writing.MANIFEST) as partial:
        partial.write_text(tomlkit.dumps(document), "utf-8")
