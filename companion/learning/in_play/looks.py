"""What each face in the album is of: a card of the deck, one that is not read yet, or neither."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from companion.decks.model import Card, Deck
from companion.learning.in_play.catching import cards_in, new_payload, straightened
from companion.learning.in_play.reading import Met, Miss
from companion.learning.ocr import Image, clockwise
from companion.sight.album import Album
from companion.sight.learnt import faces_in
from companion.sight.picture_reader import PictureReader
from companion.sight.sightings import UNKNOWN

_LONGEST_SEARCHED = 1920


@dataclass(eq=False)
class CardLook:
    """A face that was caught in this sitting."""

    card: Image | None  # straightened, until it has been read
    picture: str = ""  # in the deck, once it has been
    met: Met | None = None
    miss: Miss | None = None
    is_awaited: bool = False  # a closer picture of it is on its way
    stills: list[Image] = field(default_factory=list)


class Looks:
    def __init__(self, deck: Deck, pictures: Callable[[], Mapping[str, Path]]) -> None:
        self._pictures = {deck.payload(card): card.picture for card in deck.cards}
        self.album = Album(lambda: faces_in(deck, pictures()))
        self.caught: dict[str, CardLook] = {}

    def catch(self, payload: str, card: Image) -> CardLook:
        look = self.caught[payload] = CardLook(card.copy())
        return look

    def card_of(self, payload: str, deck: Deck) -> Card | None:
        picture = self._pictures.get(payload)
        found = next((card for card in deck.cards if picture and card.picture == picture), None)
        return found or deck.card_with_payload(payload)

    def payload_of(self, card: Card, deck: Deck) -> str:
        return next((p for p, e in self._pictures.items() if e == card.picture), deck.payload(card))

    def identify(self, payload: str, picture: str) -> None:
        """Notes which card a face is. Its older face goes, since two would be rivals for ever."""
        for older in [p for p, each in self._pictures.items() if each == picture and p != payload]:
            del self._pictures[older]
            self.album.remove(older)
        self._pictures[payload] = picture

    def forget(self, payload: str) -> None:
        self.album.remove(payload)
        self.caught.pop(payload, None)
        self._pictures.pop(payload, None)

    def in_picture(self, picture: Image) -> list[str]:
        """The payloads of the cards that a photo or a scan shows. A new one is caught."""
        reader, payloads = PictureReader(self.album), []
        if not (cards := cards_in(picture)):
            return [e.payload for e in reader.in_photo(_small(picture)) if e.payload != UNKNOWN]
        for card in cards:
            if not (payload := reader.which_is(card)) and len(cards) == 1:
                self.album.add(payload := new_payload(), card)
                self.catch(payload, card)
            payloads.append(payload or UNKNOWN)
        return payloads


def closer_in(still: Image, card: Image) -> Image | None:
    """The same card in a larger picture, if it is there with more detail."""
    album = Album(dict)
    album.add(new_payload(), card)
    for seen in PictureReader(album).in_photo(_small(still)):
        corners = clockwise(np.multiply(seen.outline, still.shape[1::-1]))
        if seen.payload != UNKNOWN and (closer := straightened(still, corners)).size > card.size:
            return closer
    return None


def _small(picture: Image) -> Image:
    scale = min(1, _LONGEST_SEARCHED / max(picture.shape))
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
