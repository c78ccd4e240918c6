"""A PDF with the few kinds of mark that cards need. Lengths are in millimetres."""

import math
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import segno
from fpdf import FPDF

from companion.base.errors import BadInput
from companion.decks.model import Deck
from companion.printing.fonts import choose_font
from companion.storage.files import whole_file

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
POINT = 25.4 / 72
QUIET_ZONE = 4 / 21  # of a code's side: four modules of white, as the QR standard asks

Colour = tuple[int, int, int]
INK: Colour = (25, 25, 25)
GREY: Colour = (95, 95, 95)
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    def inset(self, across: float, down: float = 0.0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def top(self, height: float) -> tuple["Box", "Box"]:
        """A strip off the top, and the rest."""
        rest = Box(self.x, self.y + height, self.width, self.height - height)
        return Box(self.x, self.y, self.width, height), rest

    def left(self, width: float) -> tuple["Box", "Box"]:
        rest = Box(self.x + width, self.y, self.width - width, self.height)
        return Box(self.x, self.y, width, self.height), rest


@dataclass(frozen=True)
class Sheet:
    """A block of equal places in the middle of a page, so that two sides line up."""

    paper: str
    width: float
    height: float
    columns: int
    rows: int
    gap: float = 0.0

    def place(self, index: int, *, from_behind: bool = False) -> tuple[int, Box]:
        """The page, from 0, and the box of the thing at `index`."""
        page, slot = divmod(index, self.columns * self.rows)
        row, column = divmod(slot, self.columns)
        column = self.columns - 1 - column if from_behind else column
        page_width, page_height = PAPERS[self.paper]
        left = (page_width + self.gap - self.columns * (self.width + self.gap)) / 2
        top = (page_height - self.rows * self.height) / 2
        x, y = left + column * (self.width + self.gap), top + row * self.height
        return page, Box(x, y, self.width, self.height)


class Canvas:
    def __init__(self, deck: Deck, paper: str) -> None:
        self.pdf = FPDF(unit="mm", format=PAPERS[paper])
        self.pdf.set_title(deck.title)
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        self.pdf.alias_nb_pages("")  # or "{nb}" in a deck's text would become the page count
        self._font, unprintable = choose_font(self.pdf, _all_text(deck))
        self._left_out = dict.fromkeys(map(ord, unprintable))

    def fill(self, box: Box, colour: Colour, radius: float = 0.0) -> None:
        self.pdf.set_fill_color(*colour)
        self.pdf.rect(box.x, box.y, box.width, box.height, "F", bool(radius), radius)

    def code(self, payload: str, box: Box, side: float) -> None:
        """In the middle of the box."""
        matrix = segno.make_qr(payload, error="q", boost_error=False).matrix
        module = side / len(matrix)
        x, y = box.x + (box.width - side) / 2, box.y + (box.height - side) / 2
        # One path, because separate squares show hairlines between them in some viewers.
        with self.pdf.new_path() as path:
            path.style.fill_color, path.style.stroke_color = "#000000", None
            for row, bits in enumerate(matrix):
                for run in re.finditer(b"\x01+", bits):
                    path.rectangle(
                        x + run.start() * module, y + row * module, len(run[0]) * module, module
                    )

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = INK,
        *,
        bold: bool = False,
        align: str = "C",
    ) -> None:
        """As large as fits the box, up to `size` points, on as many lines as that takes."""
        pdf, text = self.pdf, text.translate(self._left_out).strip()
        pdf.set_font(self._font, "B" if bold else "", size)
        pdf.set_text_color(*colour)
        length = pdf.get_string_width(text) / size
        shrink_to = min(size, box.width / length if length else size)
        lines, size = (
            ([text], shrink_to) if shrink_to > 0.8 * size else self._wrapped(text, box, size)
        )
        pdf.set_font_size(size)
        leading = 1.15 * size * POINT
        for number, line in enumerate(lines):
            pdf.set_xy(box.x, box.y + (box.height - leading * len(lines)) / 2 + leading * number)
            pdf.cell(box.width, leading, line, align=align)

    def _wrapped(self, text: str, box: Box, size: float) -> tuple[list[str], float]:
        """Widths are measured once, at `size`, and scaled."""
        width_of, room = self.pdf.get_string_width, box.width
        unspaced = " " not in text and unicodedata.east_asian_width(text[0]) == "W"  # as in Chinese
        words, joiner = (list(text), "") if unspaced else (text.split(), " ")
        widths, space = [width_of(word) for word in words], width_of(joiner)
        scale = min(1.0, room / max(widths))
        while True:
            lines: list[list[str]] = []
            used = math.inf
            for word, width in zip(words, widths, strict=True):
                used += (space + width) * scale
                if used > room:
                    lines.append([])
                    used = width * scale
                lines[-1].append(word)
            if len(lines) * 1.15 * size * scale * POINT <= box.height:
                return [joiner.join(line) for line in lines], size * scale
            scale *= 0.95

    def paragraph(self, text: str, size: float, *, bold: bool = False) -> None:
        self.pdf.set_font(self._font, "B" if bold else "", size)
        self.pdf.set_text_color(*INK)
        self.pdf.multi_cell(
            0, size * 0.5, text.translate(self._left_out), align="L", new_x="LMARGIN"
        )
        self.pdf.ln(3)

    def save(self, out: Path) -> int:
        """Returns the number of pages."""
        try:
            with whole_file(out) as partial:
                partial.write_bytes(self.pdf.output())
        except OSError as error:
            raise BadInput(
                f"Cannot write {out}: {error.strerror}. Choose another --out."
            ) from error
        return self.pdf.pages_count


def _all_text(deck: Deck) -> str:
    parts = [deck.title, deck.byline, deck.notice, *deck.credits, *deck.clues, "†·"]
    parts += [category.label + category.unit for category in deck.categories]
    parts += [each.name for each in deck.cards] + [each.name for each in deck.sets]
    if not deck.categories:
        parts += [clue for card in deck.cards for clue in card.clues.values()]
    return "".join(set("".join(parts)))
