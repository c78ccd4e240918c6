"""The demo's bought pack: made up, photographed on a table, and learnt from the photos alone."""

import tempfile
from contextlib import closing
from pathlib import Path

from companion.decks.model import Card, Deck
from companion.demo.made_up_packs import MadeUpPack
from companion.demo.photos import table_photo
from companion.learning.worker import Worker

_A_PHOTO = 8


def photograph(pack: MadeUpPack, folder: Path) -> list[Path]:
    cards = [pack.title_card, *(card.picture for card in pack.cards)]
    files = []
    for number, first in enumerate(range(0, len(cards), _A_PHOTO), 1):
        files.append(folder / f"photo-{number}.jpg")
        files[-1].write_bytes(table_photo(cards[first : first + _A_PHOTO], number).jpeg())
    return files


def learn(photos: list[Path], title: str, folder: Path) -> Deck:
    with (
        tempfile.TemporaryDirectory() as place,
        closing(Worker(Path(place), home=Path(place))) as worker,
    ):
        for photo in photos:
            worker.call("add", photo.name, photo, photo.name)
        deck: Deck = worker.call("save", title, folder)
    return deck


def unlearnt(pack: MadeUpPack) -> Deck:
    """The pack as its players see it."""
    cards = tuple(Card(str(n), card.name, card.values) for n, card in enumerate(pack.cards))
    return Deck("pack", pack.title, "PACK", pack.categories, cards)
