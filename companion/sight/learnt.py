"""A learnt deck's pictures, made ready for the camera."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cv2.typing import MatLike

from companion.base.errors import BadInput
from companion.base.pictures import load_picture
from companion.decks.folder import picture_inside
from companion.decks.model import Deck
from companion.sight.album import Album
from companion.sight.faces import HEIGHT, Face, width_of
from companion.sight.picture_reader import PictureReader


def picture_reader(deck: Deck, folder: Path) -> PictureReader:
    found = ((card.picture, picture_inside(folder, card.picture)) for card in deck.cards)
    return PictureReader(Album(lambda: faces_in(deck, {n: path for n, path in found if path})))


def faces_in(deck: Deck, files: Mapping[str, Path]) -> dict[str, Face]:
    """By payload. A card whose picture is missing or damaged is as one that was never learnt."""
    pictures = {}
    for card in deck.cards:
        if path := files.get(card.picture):
            with suppress(BadInput):
                whole = load_picture(path, 2 * HEIGHT)  # a pack of these would take 40 MB
                pictures[deck.payload(card)] = Face.of(whole, width_of(whole)).picture
    return faces_of(pictures)


def faces_of(pictures: Mapping[str, MatLike]) -> dict[str, Face]:
    """The pictures as faces, all of one size, since the cards of a pack are."""
    widths = sorted(map(width_of, pictures.values()))
    return {name: Face.of(each, widths[len(widths) // 2]) for name, each in pictures.items()}
