"""The faces and the back of a deck's cards, in the style that its design names."""

from collections import Counter
from pathlib import Path

from companion.base.text import counted
from companion.decks.colours import Rgb, colour_of
from companion.decks.design import MILLIMETRES
from companion.decks.fronts import Front
from companion.decks.model import Card, Deck
from companion.printing.backs import Back
from companion.printing.canvas import Box, Canvas, Colour
from companion.printing.large_code_face import draw_band, draw_large_code_face
from companion.printing.picture_face import PictureFace

WIDTH, HEIGHT = MILLIMETRES["standard"]


class Faces:
    def __init__(self, canvas: Canvas, deck: Deck, folder: Path | None, bleed: float = 0.0) -> None:
        self._canvas, self._deck, self._folder, self._bleed = canvas, deck, folder, bleed
        self._back = Back(canvas, deck, folder)
        self._left_off = Counter[str]()

    def colour(self, set_name: str | None) -> Colour:
        return colour_of(self._deck, set_name)

    def heading(self, box: Box, colour: Colour, title: str, subtitle: str = "") -> Box:
        """Draws the band at the top of a card, and returns the room under it."""
        low_ink = self._deck.design.style == "low-ink"
        return draw_band(self._canvas, box, Rgb(*colour), title, subtitle, low_ink=low_ink)

    def face(self, card: Card, box: Box) -> None:
        front = Front(self._deck, card)
        if self._deck.design.style == "large-code":
            draw_large_code_face(self._canvas, front, box)
        else:
            face = PictureFace(self._canvas, front, self._folder)
            self._left_off.update(face.draw(box, self._bleed))

    def back(self, box: Box) -> None:
        self._back.draw(box)

    def notes(self) -> list[str]:
        """What the faces drawn so far had no room for."""
        return [
            f"There was no room for the {what} on {counted(cards, 'card')}."
            for what, cards in self._left_off.items()
        ]
