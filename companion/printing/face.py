"""The faces and the back of a deck's cards, in the style that its design names."""

from collections import Counter
from pathlib import Path

from companion.base.messages import Words, msg
from companion.decks.colours import WHITE, back_colour, deep, ink_on, mixed
from companion.decks.fronts import Front
from companion.decks.model import Card, Deck
from companion.games.game import card_count
from companion.printing.artwork import artwork
from companion.printing.canvas import INK, Area, Canvas
from companion.printing.large_code_face import draw_large_code_face
from companion.printing.picture_face import PictureFace
from companion.printing.typesetting import Run

_MARGIN = 4.0  # of a back: white, and wide enough to hide a printer's misalignment


class Faces:
    def __init__(self, canvas: Canvas, deck: Deck, folder: Path | None, bleed: float = 0.0) -> None:
        self._canvas, self._deck, self._folder, self._bleed = canvas, deck, folder, bleed
        self._picture = b""  # on the back
        self._left_off = Counter[Words]()

    def face(self, card: Card, box: Area) -> None:
        front = Front(self._deck, card)
        if self._deck.design.style == "large-code":
            draw_large_code_face(self._canvas, front, box)
        else:
            face = PictureFace(self._canvas, front, box, self._folder)
            self._left_off.update(face.draw(self._bleed))

    def notes(self) -> list[Words]:
        """What the faces drawn so far had no room for."""
        return [
            msg("There was no room for {part} on {cards}.", part=part, cards=card_count(cards))
            for part, cards in self._left_off.items()
        ]

    def back(self, box: Area) -> None:
        canvas, design, colour = self._canvas, self._deck.design, back_colour(self._deck)
        panel, low_ink = box.inset(_MARGIN, _MARGIN), design.style == "low-ink"
        if design.back_picture and self._folder:
            self._picture = self._picture or artwork(
                self._folder,
                design.back_picture,
                msg("the back"),
                panel,
                crop=True,
                low_ink=low_ink,
            )
            canvas.picture(self._picture, panel)
            if design.line:
                canvas.fill(strip := panel.inset(3, 3).bottom(8)[0], WHITE, radius=2)
                canvas.text(design.line, strip.inset(1.5, 0.3), 8)
            return
        if low_ink:
            canvas.outline(panel, deep(colour), radius=3)
            canvas.pattern(design.back, panel.inset(2, 2), mixed(colour, WHITE, 0.93))
        else:
            canvas.fill(panel, colour, radius=3)
            pale = mixed(colour, ink_on(colour), 0.15)
            canvas.pattern(design.back, panel.inset(2, 2), pale)
            canvas.outline(panel.inset(2, 2), WHITE, radius=1.2, line=0.6)
        self._plate(panel.inset(5, (panel.height - 30) / 2))

    def _plate(self, plate: Area) -> None:
        canvas, setter, ink = self._canvas, self._canvas.setter, deep(back_colour(self._deck))
        canvas.fill(plate, WHITE, radius=4)
        canvas.outline(plate.inset(1.2, 1.2), ink, radius=3, line=0.35)
        room = plate.inset(3.5, 3)
        line = setter.shortened(Run(self._deck.design.line, 8, INK), room.width, 9)
        title = Run(self._deck.title, 20, ink, "B")
        canvas.place(
            setter.shortened(title, room.width, room.height - line.height) + line, room, "C"
        )
