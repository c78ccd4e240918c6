"""The faces and the back of a deck's cards."""

import math
from pathlib import Path

from PIL import Image

from companion.base.errors import BadInput
from companion.base.pictures import open_picture
from companion.base.text import counted
from companion.decks.folder import picture_inside
from companion.decks.model import Card, Category, Deck, written
from companion.printing.canvas import GREY, POINT, QUIET_ZONE, WHITE, Box, Canvas, Colour

WIDTH, HEIGHT = 62.0, 100.0
_CODE = 35.0  # reads across a 50 cm table at 1080p
_SMALL_CODE = 22.0  # leaves room for a picture, or for many categories
_MOST_ROWS_BESIDE_A_FULL_CODE = 8
_MOST_ROWS_IN_ONE_COLUMN = 15
_INSET = 2.5  # leaves room for wobbly scissors

_SET_COLOURS: tuple[Colour, ...] = (
    (23, 87, 140), (0, 121, 127), (170, 45, 40), (120, 82, 30), (178, 96, 10), (84, 98, 112),
    (40, 118, 52), (104, 62, 145), (160, 45, 105), (95, 105, 20), (45, 55, 130), (60, 60, 60),
)  # fmt: skip
_MARKS = {"game rating": "*", "unverified": "†", "sourced": ""}


class Faces:
    def __init__(self, canvas: Canvas, deck: Deck, folder: Path | None) -> None:
        self._canvas, self._deck, self._folder = canvas, deck, folder
        self._sets = {each.name: (number, each) for number, each in enumerate(deck.sets)}

    def colour(self, set_name: str | None) -> Colour:
        return _SET_COLOURS[self._sets[set_name][0] % len(_SET_COLOURS) if set_name else 0]

    def heading(self, box: Box, colour: Colour, title: str, subtitle: str = "") -> Box:
        """Draws the band at the top of a card, and returns the room under it."""
        band, rest = box.inset(_INSET, _INSET).top(13)
        self._canvas.fill(band, colour, radius=2)
        upper, lower = band.inset(2, 0.6).top(8.2 if subtitle else 11.8)
        self._canvas.text(title, upper, 13, WHITE, bold=True)
        if subtitle:
            self._canvas.text(subtitle, lower, 7.5, WHITE)
        return rest

    def face(self, card: Card, box: Box) -> None:
        deck, colour, about = self._deck, self.colour(card.set), ""
        if card.set:
            size, points = len(deck.cards_of(card.set)), self._sets[card.set][1].points
            about = f"{card.set}  ·  {counted(size, 'card')}, {counted(points, 'point')}"
        body = self.heading(box, colour, card.name, about)
        body, foot = body.top(body.height - 3)
        picture = self._picture(card)
        crowded = len(deck.categories or deck.clues) > _MOST_ROWS_BESIDE_A_FULL_CODE
        side = _SMALL_CODE if picture or crowded else _CODE
        clear = side * (1 + 2 * QUIET_ZONE)
        band, rows = body.top(clear + 12 * bool(picture and not crowded))
        if picture:
            frame, band = band.left(band.width - clear)
            frame = frame.inset(0, 1.5)
            self._canvas.pdf.image(
                picture, frame.x, frame.y, frame.width, frame.height, keep_aspect_ratio=True
            )
        self._canvas.code(deck.payload(card), band, side)
        self._rows(card, colour, rows)
        marks = {_basis(card, category) for category in deck.categories} - {"sourced"}
        notes = [
            deck.byline or deck.title,
            *(f"{_MARKS[basis]} {basis}" for basis in sorted(marks)),
        ]
        self._canvas.text("   ".join(notes), foot, 5.5, GREY)

    def back(self, box: Box) -> None:
        """The same on every card, with a wide margin to hide a printer's misalignment."""
        canvas, panel = self._canvas, box.inset(4, 4)
        canvas.fill(panel, _SET_COLOURS[0], radius=3)
        canvas.pdf.set_fill_color(52, 114, 166)
        for row in range(14):
            for column in range(8 - row % 2):
                x, y = panel.x + 3.9 + 6.6 * column + 3.3 * (row % 2), panel.y + 4.4 + 6.4 * row
                canvas.pdf.polygon([(x - 2, y), (x, y - 2.8), (x + 2, y), (x, y + 2.8)], style="F")
        canvas.fill(plate := panel.inset(4, 33), WHITE, radius=3)
        canvas.text(self._deck.title, plate.inset(3, 3), 16, _SET_COLOURS[0], bold=True)

    def _picture(self, card: Card) -> Image.Image | None:
        if not card.picture or not self._folder:
            return None
        path = picture_inside(self._folder, card.picture)
        if not path:
            raise BadInput(
                f"Cannot use {card.picture} for {card.name}: it is not a picture inside the "
                "deck's folder. Mend or empty that cell."
            )
        name = f"{card.picture}, the picture of {card.name},"
        return open_picture(path, 500, name=name).convert("RGBA")

    def _rows(self, card: Card, colour: Colour, box: Box) -> None:
        rows = [
            (c.label + _MARKS[_basis(card, c)], written(c, card.values[c.label]), c.wins == "low")
            for c in self._deck.categories
        ] or [(label, clue, False) for label, clue in card.clues.items()]
        columns = 1 + (len(rows) > _MOST_ROWS_IN_ONE_COLUMN)
        deep = max(1, math.ceil(len(rows) / columns))
        step, width = min(8.0, box.height / deep), box.width / columns
        size = min(10.0 if columns == 1 else 6.0, step / POINT * 0.62)
        tint = (
            255 - (255 - colour[0]) // 8,
            255 - (255 - colour[1]) // 8,
            255 - (255 - colour[2]) // 8,
        )
        for index, (label, value, low_wins) in enumerate(rows):
            column, row = divmod(index, deep)
            cell = Box(box.x + column * width, box.y + row * step, width, step)
            if row % 2 == 0:
                self._canvas.fill(cell, tint)
            left, right = cell.inset(1.2).left(width * (0.58 if self._deck.categories else 0.3))
            if low_wins:
                left, hint = left.left(left.width * 0.8)
                self._canvas.text("low wins", hint, size * 0.55, GREY)
            self._canvas.text(label, left, size, align="L")
            self._canvas.text(value, right, size, bold=True, align="R")


def _basis(card: Card, category: Category) -> str:
    return "unverified" if category.label in card.unverified else category.basis
