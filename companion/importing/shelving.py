"""Renaming a deck, removing it and bringing it back. Its code stays, and nothing is lost."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Wording, Words, did_you_mean, msg, sentences
from companion.base.text import clean, key
from companion.decks.committing import CHECK_THE_DISK, MANIFEST, locked
from companion.decks.editing import as_file, manifest_in
from companion.decks.library import (
    RESERVED,
    deck_folders,
    deck_titles,
    is_own,
    is_shipped,
    own_shelf,
    removed_folders,
    removed_shelf,
)
from companion.decks.manifest import read_manifest
from companion.decks.writing import write
from companion.importing.identity import Register

LONGEST_TITLE = 50


def name_for(title: str) -> str:
    """A name for a deck's folder, as it is typed after --deck."""
    return "-".join(key(title).split()).strip(".")[:LONGEST_TITLE] or "deck"


def free_folder(name: str, shelf: Path | None = None) -> Path:
    """A folder that is not in use. Among the user's decks, it hides no shipped one either."""
    taken = set() if shelf else set(map(key, (*deck_folders(), *RESERVED)))
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    folders = ((shelf or own_shelf()) / each for each in names if key(each) not in taken)
    return next(folder for folder in folders if not folder.exists())


def checked_title(title: str) -> str:
    if not key(title := clean(title)):
        raise BadInput(msg("A deck's name needs a letter or a digit."))
    return checked_length(title, LONGEST_TITLE, msg("A deck's name"))


def checked_length(text: str, most: int, what: Words) -> str:
    if len(text) > most:
        fault = msg("{text} has at most {most} characters. Shorten it.", text=what, most=most)
        raise BadInput(fault)
    return text


def title_is_taken(title: str, *, but_for: Path | None = None) -> bool:
    folders, own = deck_folders(), but_for and but_for.resolve()
    others = (
        t for n, t in deck_titles().items() if n not in folders or folders[n].resolve() != own
    )
    return key(title) in map(key, others)


def check_title_is_free(title: str, *, but_for: Path | None = None) -> None:
    if free_title(title, but_for=but_for) != title:
        fault = msg("There is already a deck called {title}. Choose another name.", title=title)
        raise BadInput(fault)


def free_title(title: str, *, but_for: Path | None = None) -> str:
    """The title, with a number if it is taken. The deck in `but_for` may keep its own."""
    with suppress(BadInput):
        if but_for and key(read_manifest(but_for / MANIFEST).title) == key(title):
            return title
    numbered = (f"{title[: LONGEST_TITLE - 4]} {number}" for number in itertools.count(2))
    titles = itertools.chain([title], numbered)
    return next(each for each in titles if not title_is_taken(each, but_for=but_for))


def numbered_title(word: Wording) -> str:
    """A free title that can be said, since there may be no keyboard to type another."""
    taken = {key(each) for names in deck_titles().items() for each in names}
    titles = (word(msg("Pack {number}", number=n)) for n in itertools.count(1))
    return next(title for title in titles if key(title) not in taken)


def rename(folder: Path, title: str) -> Path:
    """Retitles a deck, and gives its folder, which follows the title among the user's decks."""
    title = checked_title(title)
    with changing(folder):
        read_manifest(folder / MANIFEST)
        check_title_is_free(title, but_for=folder)
        stays = not is_own(folder) or key(folder.name) == key(name_for(title))
        return _named(folder, title, folder if stays else free_folder(name_for(title)))


def remove(folder: Path) -> Path:
    """Moves a deck to the removed ones, and gives its folder there."""
    with changing(folder):
        if not is_own(folder):
            fault = msg("{path} is not among your decks, so it is left where it is.", path=folder)
            raise BadInput(fault)
        return _move(folder, free_folder(folder.name, removed_shelf()))


def removed_named(name: str) -> Path:
    folders = removed_folders()
    if found := folders.get(name) or {key(n): f for n, f in folders.items()}.get(key(name)):
        return found
    fault = msg("No removed deck is called {name}.", name=repr(name))
    raise BadInput(sentences(fault, did_you_mean(name, folders)))


def bring_back(removed: Path) -> Path:
    """Restores a deck under its old name, unless another deck has taken that since."""
    with changing(removed):
        try:
            deck = read_manifest(removed / MANIFEST)
        except BadInput:  # it was removed with its mistake
            return _move(removed, free_folder(removed.name))
        title = free_title(deck.title)
        same = key(removed.name).startswith(key(deck.name)) and name_for(deck.name) == deck.name
        target = free_folder(deck.name if same else removed.name)
        if (target.name, title) == (deck.name, deck.title):
            return _move(removed, target)  # which needs no room on the disk
        return _named(removed, title, target)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Keeps imports and every other writer waiting, and reports a fault of the disk."""
    if is_shipped(folder):
        raise BadInput(msg("A deck that comes with Companion stays as it is."))
    try:
        with Register.locked(), locked(folder):
            yield
    except OSError as error:
        fault = msg("Cannot change {folder}: {cause}.", folder=folder, cause=error.strerror)
        raise BadInput(sentences(fault, msg("It is as it was."), CHECK_THE_DISK)) from error


def _move(folder: Path, target: Path) -> Path:
    write(folder, {}, moving_to=target)
    return target


def _named(folder: Path, title: str, target: Path) -> Path:
    manifest = manifest_in(folder)
    manifest.update(name=clean(target.resolve().name), title=title)
    write(folder, as_file(manifest), moving_to=target)
    return target
