"""Drawing one card. Lengths are in millimetres."""

import segno
from fpdf import FPDF

from companion.decks.model import Card, Category, Deck, written
from companion.text import counted

WIDTH, HEIGHT = 62.0, 100.0
CODE_SIZE = 35.0  # reads across a 50 cm table at 1080p
_QUIET_ZONE = CODE_SIZE * 4 / 21  # four modules of white, as the QR standard asks
_INSET = 2.5  # leaves room for wobbly scissors
_TITLE_HEIGHT = 13.0
_FOOT_HEIGHT = 3.0
_INNER_WIDTH = WIDTH - 2 * _INSET
_POINT = 25.4 / 72

Colour = tuple[int, int, int]
INK: Colour = (25, 25, 25)
_GREY: Colour = (95, 95, 95)
_WHITE: Colour = (255, 255, 255)
_SET_COLOURS: tuple[Colour, ...] = (
    (23, 87, 140), (0, 121, 127), (170, 45, 40), (120, 82, 30), (178, 96, 10), (84, 98, 112),
    (40, 118, 52), (104, 62, 145), (160, 45, 105), (95, 105, 20), (45, 55, 130), (60, 60, 60),
)  # fmt: skip
_MARKS = {"game rating": "*", "unverified": "†", "sourced": ""}


class Face:
    """Draws a deck's cards on a PDF."""

    def __init__(self, pdf: FPDF, deck: Deck, font: str) -> None:
        self._pdf, self._deck, self._font = pdf, deck, font
        self._colours = {
            s.name: _SET_COLOURS[i % len(_SET_COLOURS)] for i, s in enumerate(deck.sets)
        }

    def draw(self, card: Card, left: float, top: float) -> None:
        colour = self._colours.get(card.set or "", _SET_COLOURS[0])
        x, y = left + _INSET, top + _INSET
        self._title(card, colour, x, y)
        code_top = y + _TITLE_HEIGHT + _QUIET_ZONE
        self._code(self._deck.payload(card), left + (WIDTH - CODE_SIZE) / 2, code_top)
        rows_top, foot = code_top + CODE_SIZE + _QUIET_ZONE, top + HEIGHT - _INSET - _FOOT_HEIGHT
        self._rows(card, colour, x, rows_top, foot - rows_top)
        marks = {_basis(card, category) for category in self._deck.categories} - {"sourced"}
        notes = [self._deck.title, *(f"{_MARKS[basis]} {basis}" for basis in sorted(marks))]
        self._text("   ".join(notes), x, foot + _FOOT_HEIGHT / 2 + 0.3, _INNER_WIDTH, 5.5, _GREY)

    def _title(self, card: Card, colour: Colour, x: float, y: float) -> None:
        self._pdf.set_fill_color(*colour)
        self._pdf.rect(x, y, _INNER_WIDTH, _TITLE_HEIGHT, "F", round_corners=True, corner_radius=2)
        middle = y + (5 if card.set else _TITLE_HEIGHT / 2)
        self._text(card.name, x + 2, middle, _INNER_WIDTH - 4, 13, _WHITE, bold=True)
        if card.set:
            size = counted(len(self._deck.cards_of(card.set)), "card")
            points = next(each.points for each in self._deck.sets if each.name == card.set)
            about = f"{card.set}  ·  {size}, {counted(points, 'point')}"
            self._text(about, x + 2, y + 10, _INNER_WIDTH - 4, 7.5, _WHITE)

    def _code(self, payload: str, x: float, y: float) -> None:
        matrix = segno.make_qr(payload, error="q", boost_error=False).matrix
        module = CODE_SIZE / len(matrix)
        # One path, because separate squares show hairlines between them in some viewers.
        with self._pdf.new_path() as path:
            path.style.fill_color, path.style.stroke_color = "#000000", None
            for row, bits in enumerate(matrix):
                for column in (column for column, bit in enumerate(bits) if bit):
                    path.rectangle(x + column * module, y + row * module, module, module)

    def _rows(self, card: Card, colour: Colour, x: float, y: float, height: float) -> None:
        categories = self._deck.categories
        step = min(7.0, height / max(1, len(categories)))
        size = min(10.0, step / _POINT * 0.62)
        self._pdf.set_fill_color(*(255 - (255 - part) // 8 for part in colour))
        for index, category in enumerate(categories):
            if index % 2 == 0:
                self._pdf.rect(x, y + index * step, _INNER_WIDTH, step, "F")
            middle = y + (index + 0.5) * step
            label = category.label + _MARKS[_basis(card, category)]
            value = written(category, card.values[category.label])
            width = self._text(label, x + 1.5, middle, 28, size, INK, align=0)
            if category.wins == "low":
                self._text(
                    "low wins", x + 2.7 + width, middle + 0.2, 9, size * 0.62, _GREY, align=0
                )
            self._text(value, x + _INNER_WIDTH - 18.5, middle, 17, size, INK, bold=True, align=1)

    def _text(
        self,
        text: str,
        x: float,
        middle: float,
        room: float,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        align: float = 0.5,
    ) -> float:
        """One line, shrunk to fit; `align` runs from 0 (left) to 1 (right). Returns its width."""
        self._pdf.set_font(self._font, "B" if bold else "", size)
        if (width := self._pdf.get_string_width(text)) > room:
            size, width = size * room / width, room
            self._pdf.set_font_size(size)
        self._pdf.set_text_color(*colour)
        self._pdf.text(x + (room - width) * align, middle + size * _POINT * 0.35, text)
        return width


def _basis(card: Card, category: Category) -> str:
    return "unverified" if category.label in card.unverified else category.basis
