"""The decks on this machine. A browser names one, and can never give a path."""

import io
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Wording, listed_up_to, msg
from companion.decks.committing import CARDS, MANIFEST
from companion.decks.folder import load_folder, picture_inside
from companion.decks.library import (
    deck_folders,
    folder_of,
    is_own,
    removed_folders,
    removed_titles,
)
from companion.decks.model import Deck
from companion.decks.unlisted import SNAKE_PACK, headings_of
from companion.decks.writing import EARLIER
from companion.games.catalogue import games_for
from companion.learning.side_file import read_side_file
from companion.learning.suiting import lacks_of
from companion.screen.web import Json

_PICTURE_SIDE = 800


def folder_named(name: str) -> Path:
    if not (folder := deck_folders().get(name)):
        raise BadInput(msg("There is no deck called {name}. Choose another.", name=repr(name)))
    return folder


def own_folder_named(name: str) -> Path:
    if not is_own(folder := folder_named(name)):
        fault = msg("A deck that comes with Companion stays as it is. Learn a new pack instead.")
        raise BadInput(fault)
    return folder


def deck_named(name: str) -> Deck:
    return load_folder(folder_named(name))


def listing() -> list[Json]:
    names = sorted(deck_folders(), key=lambda name: name != "snakes")  # the first is the default
    return [entry(name) for name in names]


def entry(name: str) -> Json:
    own = is_own(folder := folder_named(name))
    care = {"name": name, "own": own, "hasEditions": own and (folder / EARLIER).is_dir()}
    try:
        deck = load_folder(folder)
    except BadInput as error:
        return {**care, "title": name, "games": [], "fault": error.words}
    return {
        **care,
        "title": deck.title,
        "cards": len(deck.cards),
        "categories": [category.label for category in deck.categories],
        "games": [spec.name for spec in games_for(deck)],
        "lacks": lacks_of(deck),
        "learnt": deck.by_picture,
        "printable": read_side_file(folder).is_from_a_sheet(deck),
        "byline": deck.byline,
        "credits": list(filter(None, (deck.notice, *deck.credits))),
    }


def again(played: Deck) -> Json | None:
    """How the set-up form chooses the pack of an earlier game, if it can."""
    if not played.unlisted:
        folder = folder_of(played)
        name = next((name for name, each in deck_folders().items() if each == folder), None)
        if not name or "fault" in (found := entry(name)):
            return None
        return {**found, "deck": name}
    headings = [each for each in headings_of(played) if each != SNAKE_PACK]
    labels = [category.label for category in played.categories]
    return {
        "title": listed_up_to(3, labels) if headings else played.title,
        "headings": headings,
        "cards": len(played.cards),
        "games": [spec.name for spec in games_for(played)],
    }


def removed() -> list[Json]:
    return [{"name": name, "title": title} for name, title in removed_titles().items()]


def signature() -> int:
    """A number that changes whenever any deck does, in this program or another."""
    found = []
    for folder in (*deck_folders().values(), *removed_folders().values()):
        with suppress(OSError):
            files = [(folder / name).stat() for name in (MANIFEST, CARDS)]
            found.append((str(folder), [(f.st_ino, f.st_size, f.st_mtime_ns) for f in files]))
    return zlib.crc32(ascii(found).encode())


def printed(name: str, what: str, paper: str, word: Wording) -> bytes:
    """A PDF of cards or stickers."""
    from companion.printing.cards import print_cards
    from companion.printing.stickers import LABELS, print_stickers

    if what not in ("cards", "stickers") or paper not in LABELS:
        raise BadInput(msg("Choose cards or stickers, on A4 or Letter paper."))
    deck = deck_named(name)
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "deck.pdf")
        if what == "stickers":
            print_stickers(deck, out, paper, word)
        else:
            print_cards(deck, out, paper, folder=folder_named(name), word=word)
        return out.read_bytes()


def picture(name: str, card_id: str, folder: Path | None = None) -> bytes:
    folder = folder or folder_named(name)
    card = next((card for card in load_folder(folder).cards if card.id == card_id), None)
    if not card or not (path := picture_inside(folder, card.picture)):
        raise BadInput(msg("That card has no picture that can be shown."))
    return small_copy(path)


def small_copy(path: Path) -> bytes:
    """A card's picture as a small WebP, whatever size and kind its file is."""
    from companion.base.colour_profiles import plain_copy
    from companion.base.pictures import open_picture

    shown = plain_copy(open_picture(path, _PICTURE_SIDE, name=msg("That card's picture")))
    shown.save(out := io.BytesIO(), "WEBP")
    return out.getvalue()
