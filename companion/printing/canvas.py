"""A PDF with the few kinds of mark that cards need. Lengths are in millimetres."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from fpdf import FPDF

from companion.base.messages import Wording, Words
from companion.decks.codes import modules
from companion.decks.design import Pattern
from companion.decks.fronts import Front
from companion.decks.model import Deck
from companion.decks.writing import writing_out
from companion.printing.typesetting import (
    POINT,
    SMALLEST,
    Colour,
    LettersLacking,
    Paragraph,
    Run,
    Typesetter,
)
from companion.storage.files import whole_file

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
QUIET_ZONE = 4 / 21  # of a code's side: four modules of white, as the QR standard asks
_PITCH = 6.6  # of a pattern

INK: Colour = (25, 25, 25)
GREY: Colour = (95, 95, 95)

T = TypeVar("T")


@dataclass(frozen=True)
class Area:
    x: float
    y: float
    width: float
    height: float

    def inset(self, across: float, down: float = 0.0) -> "Area":
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def top(self, height: float) -> tuple["Area", "Area"]:
        """A strip off the top, and the rest."""
        rest = Area(self.x, self.y + height, self.width, self.height - height)
        return Area(self.x, self.y, self.width, height), rest

    def bottom(self, height: float) -> tuple["Area", "Area"]:
        rest, strip = self.top(self.height - height)
        return strip, rest

    def left(self, width: float) -> tuple["Area", "Area"]:
        rest = Area(self.x + width, self.y, self.width - width, self.height)
        return Area(self.x, self.y, width, self.height), rest


@dataclass(frozen=True)
class PageLayout:
    """A block of equal places in the middle of a page, so that two sides line up."""

    paper: str
    width: float
    height: float
    columns: int
    rows: int
    gap: float = 0.0
    row_gap: float = 0.0

    def place(self, index: int, *, from_behind: bool = False) -> tuple[int, Area]:
        """The page, from 0, and the box of the thing at `index`."""
        page, slot = divmod(index, self.columns * self.rows)
        row, column = divmod(slot, self.columns)
        column = self.columns - 1 - column if from_behind else column
        page_width, page_height = PAPERS[self.paper]
        left = (page_width + self.gap - self.columns * (self.width + self.gap)) / 2
        top = (page_height + self.row_gap - self.rows * (self.height + self.row_gap)) / 2
        x, y = left + column * (self.width + self.gap), top + row * (self.height + self.row_gap)
        return page, Area(x, y, self.width, self.height)


class Canvas:
    """A PDF that is being drawn, and the wording of its text."""

    def __init__(self, title: Words, paper: str, word: Wording, letters: str) -> None:
        self.word = word
        self.pdf = FPDF(unit="mm", format=PAPERS[paper])
        self.pdf.set_title(word(title))
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        self.pdf.alias_nb_pages("")  # or "{nb}" in a deck's text would become the page count
        self.setter = Typesetter(self.pdf, letters)

    def fill(self, box: Area, colour: Colour, radius: float = 0.0) -> None:
        self.pdf.set_fill_color(*colour)
        self.pdf.rect(box.x, box.y, box.width, box.height, "F", bool(radius), radius)

    def outline(self, box: Area, colour: Colour, radius: float = 0.0, line: float = 0.25) -> None:
        self.pdf.set_draw_color(*colour)
        self.pdf.set_line_width(line)
        self.pdf.rect(box.x, box.y, box.width, box.height, "D", bool(radius), radius)

    def shape(self, corners: Sequence[tuple[float, float]], colour: Colour) -> None:
        self.pdf.set_fill_color(*colour)
        self.pdf.polygon(corners, style="F")

    def disc(self, box: Area, colour: Colour) -> None:
        self.pdf.set_fill_color(*colour)
        self.pdf.ellipse(box.x, box.y, box.width, box.height, "F")

    def pattern(self, pattern: Pattern, box: Area, colour: Colour) -> None:
        """Draws a pattern about the box's middle, and cut off at its edges."""
        middle_x, middle_y = box.x + box.width / 2, box.y + box.height / 2
        columns, rows = int(box.width / _PITCH / 2) + 1, int(box.height / _PITCH / 2) + 1
        places = [
            (middle_x + _PITCH * (column + row % 2 / 2), middle_y + _PITCH * row)
            for row in range(-rows, rows + 1)
            for column in range(-columns, columns + 1)
        ]
        with self.pdf.rect_clip(box.x, box.y, box.width, box.height):
            if pattern == "diamonds":
                for x, y in places:
                    self.shape([(x - 2, y), (x, y - 2.8), (x + 2, y), (x, y + 2.8)], colour)
            elif pattern == "dots":
                for x, y in places:
                    self.disc(Area(x - 1.6, y - 1.6, 3.2, 3.2), colour)
            elif pattern == "stripes":
                top, foot, lean = box.y, box.y + box.height, box.height / 2
                for stripe in range(-columns - rows, columns + rows):
                    x = middle_x + 2 * _PITCH * stripe
                    ends = (lean, top), (lean + _PITCH, top), (_PITCH - lean, foot), (-lean, foot)
                    self.shape([(x + across, y) for across, y in ends], colour)

    def picture(self, jpeg: bytes, box: Area) -> None:
        self.pdf.image(io.BytesIO(jpeg), box.x, box.y, box.width, box.height)

    def code(self, payload: str, box: Area, side: float, *, in_corner: bool = False) -> None:
        """Draws a QR code in the middle of the box."""
        matrix = modules(payload, in_corner=in_corner)
        module = side / len(matrix)
        x, y = box.x + (box.width - side) / 2, box.y + (box.height - side) / 2
        runs = " ".join(
            f"{run.start()} {row} {len(run[0])} 1 re"
            for row, bits in enumerate(matrix)
            for run in re.finditer(b"\x01+", bits)
        )
        # One path, because separate squares show hairlines between them in some viewers. It is
        # written by hand, since the library's paths took as long as all the rest of a deck.
        step, left, top = module / POINT, x / POINT, (self.pdf.h - y) / POINT
        self.pdf._out(f"q 0 g {step:.4f} 0 0 {-step:.4f} {left:.3f} {top:.3f} cm {runs} f Q")

    def text(
        self,
        text: Words,
        box: Area,
        size: float,
        colour: Colour = INK,
        *,
        bold: bool = False,
        align: str = "C",
    ) -> None:
        """Draws text as large as fits the box, up to `size` points, on any number of lines."""
        run = Run(self.word(text), max(size, SMALLEST), colour, "B" if bold else "")
        self.place(self.setter.shortened(run, box.width, box.height), box, align)

    def place(self, block: Paragraph, box: Area, align: str = "L") -> None:
        """Draws a paragraph half way down the box."""
        self.setter.draw(block, box.x, box.y + (box.height - block.height) / 2, box.width, align)

    def paragraph(self, words: Words, size: float, *, bold: bool = False) -> None:
        text = self.setter.printable(self.word(words))
        self.setter.use(Run(text, size, INK, "B" if bold else ""))
        self.pdf.multi_cell(0, size * 0.5, text, align="L", new_x="LMARGIN")
        self.pdf.ln(3)

    def save(self, out: Path) -> int:
        """Writes the PDF, and gives its number of pages."""
        with writing_out(out), whole_file(out) as partial:
            partial.write_bytes(self.pdf.output())
        return self.pdf.pages_count


def drawn(subject: Deck | Words, paper: str, word: Wording, draw: Callable[[Canvas], T]) -> T:
    """Runs `draw` on a canvas for this deck or title, whose fonts have all the letters needed.

    They are chosen for the deck's own text. If a translation needs more, it all starts again.
    """
    title = subject.title if isinstance(subject, Deck) else subject
    letters = _all_text(subject) if isinstance(subject, Deck) else ""
    while True:
        try:
            return draw(Canvas(title, paper, word, letters))
        except LettersLacking as lacking:
            letters += lacking.text


def _all_text(deck: Deck) -> str:
    parts = [deck.title, deck.byline, deck.notice, deck.design.line, *deck.credits, *deck.clues]
    parts += [each.label + each.printed_as + each.unit for each in deck.categories]
    parts += [each.name for each in deck.sets]
    for card in deck.cards:
        front = Front(deck, card)
        parts += [card.name, card.picture_credit, *card.facts, *card.clues.values()]
        parts += [front.subtitle, front.warning.upper()]
    return "".join({*"".join(parts), *"†·"})
