"""Breaking text into lines, and drawing them. Sizes are in points, and lengths in millimetres."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from fpdf import FPDF

from companion.printing.fonts import HOUSE_FONT, add_fonts

POINT = 25.4 / 72
SMALLEST = 6.0

Colour = tuple[int, int, int]
Weight = Literal["", "B", "I"]


@dataclass(frozen=True)
class Run:
    """Words that look alike. A space comes between one run and the next."""

    text: str
    size: float
    colour: Colour
    weight: Weight = ""


@dataclass(frozen=True)
class TypeLine:
    runs: tuple[Run, ...]
    width: float
    height: float


@dataclass(frozen=True)
class Paragraph:
    lines: tuple[TypeLine, ...] = ()
    splits_a_word: bool = False

    def __add__(self, under: "Paragraph") -> "Paragraph":
        return Paragraph(self.lines + under.lines, self.splits_a_word or under.splits_a_word)

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines)

    @property
    def width(self) -> float:
        return max((line.width for line in self.lines), default=0.0)


class LettersLacking(Exception):
    """The fonts were not chosen with this text in mind."""

    def __init__(self, text: str) -> None:
        self.text = text


class Typesetter:
    """Sets text in fonts that are chosen for these `letters`."""

    def __init__(self, pdf: FPDF, letters: str) -> None:
        self._pdf = pdf
        self._font, covered = add_fonts(pdf, letters)
        self._known = covered | set(letters)
        self._is_plain = self._font == HOUSE_FONT
        self._leading = 1.12 if self._is_plain else 1.25
        self._left_out = dict.fromkeys(map(ord, set(letters) - covered))
        self._widths: dict[tuple[str, Weight], float] = {}

    def printable(self, text: str) -> str:
        if not self._known.issuperset(text):
            raise LettersLacking(text)
        return text.translate(self._left_out)

    def use(self, run: Run) -> None:
        slanted_by_none = run.weight == "I" and not self._is_plain
        self._pdf.set_font(self._font, "" if slanted_by_none else run.weight, run.size)
        self._pdf.set_text_color(*run.colour)

    def wrap(self, runs: Iterable[Run], room: float) -> Paragraph:
        lines: list[list[Run]] = []
        widths: list[float] = []
        splits = False
        for run in runs:
            space, is_begun = self._width(" ", run), False
            for word in self.printable(run.text).split():
                for number, piece in enumerate(self._pieces(word, run, room)):
                    splits |= number > 0 and unicodedata.east_asian_width(piece[0]) != "W"
                    width = self._width(piece, run)
                    if number or not lines or widths[-1] + space + width > room:
                        lines.append([replace(run, text=piece)])
                        widths.append(width)
                    else:
                        before = f"{lines[-1].pop().text} " if is_begun else ""
                        lines[-1].append(replace(run, text=before + piece))
                        widths[-1] += space + width
                    is_begun = True
        heights = (self._leading * POINT * max(run.size for run in line) for line in lines)
        return Paragraph(tuple(map(TypeLine, map(tuple, lines), widths, heights)), splits)

    def fitted(self, run: Run, width: float, height: float) -> Paragraph | None:
        """Sets a run as large as fits, up to its size. One line is worth shrinking a little for."""
        natural = self.wrap([run], float("inf")).width
        size = min(run.size, 0.999 * run.size * width / natural) if natural else run.size
        size = size if size >= max(SMALLEST, 0.75 * run.size) else run.size
        while True:
            block = self.wrap([replace(run, size=size)], width)
            if block.height <= height and not (block.splits_a_word and size > SMALLEST):
                return block
            if size <= SMALLEST:
                return None
            size = max(SMALLEST, size * 0.95)

    def shortened(self, run: Run, width: float, height: float) -> Paragraph:
        """As `fitted`, but what cannot fit loses its end."""
        text = run.text
        while (block := self.fitted(run, width, height)) is None:
            if not (text := text[: len(text) * 9 // 10].rstrip()):
                return Paragraph()
            run = replace(run, text=f"{text}...", size=SMALLEST)
        return block

    def draw(self, block: Paragraph, x: float, y: float, room: float, align: str = "L") -> None:
        pdf = self._pdf
        for line in block.lines:
            left = x + (room - line.width) * {"L": 0, "C": 0.5, "R": 1}[align]
            baseline = y + line.height / 2 + 0.33 * line.height / self._leading
            for number, run in enumerate(line.runs):
                left += self._width(" ", run) * bool(number)
                self.use(run)
                if self._is_plain:
                    pdf.text(left, baseline, run.text)
                else:  # only a cell shapes its letters, and turns to other fonts
                    pdf.set_xy(left, baseline - 0.8 * run.size * POINT)
                    pdf.cell(None, run.size * POINT, run.text)
                words = run.text.split()
                left += sum(self._width(word, run) for word in words)
                left += self._width(" ", run) * (len(words) - 1)
            y += line.height

    def _pieces(self, word: str, run: Run, room: float) -> Iterator[str]:
        """The word, cut between letters if it is longer than a line."""
        start = 0
        if self._width(word, run) > room:
            for end in range(1, len(word)):
                is_a_mark = unicodedata.category(word[end]).startswith("M")
                if not is_a_mark and self._width(word[start : end + 1], run) > room:
                    yield word[start:end]
                    start = end
        yield word[start:]

    def _width(self, word: str, run: Run) -> float:
        if (word, run.weight) not in self._widths:
            self.use(run)
            if self._is_plain:  # the library's own way is many times slower
                font: Any = self._pdf.current_font
                width = sum(font.cw[ord(c)] for c in word) * POINT / 1000
            else:
                width = self._pdf.get_string_width(word) / run.size
            self._widths[word, run.weight] = width
        return self._widths[word, run.weight] * run.size
