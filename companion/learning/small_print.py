"""The small digits of powers and fractions, which the recogniser flattens or drops.

They are found in the ink, set again at full size on the line, and read there.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import median_high
from typing import NamedTuple

import cv2
import numpy as np

from companion.decks.card_figures import RAISED
from companion.decks.number_words import FRACTION_SLASH
from companion.learning.ocr import Image, Ocr, OcrText, resized, sharpened

_HEIGHT = 96  # of a strip, so that small digits have pixels enough
_INKED = (0.5, 0.65, 0.8, 0.9)  # blur joins glyphs, and they part again where the ink is darker
_TRACE = 0.3
# As parts of the line's height: a small digit's, and how far off the line a glyph may sit.
_SMALL, _OFF = (0.38, 0.75), 0.22
_TEN = r"(?:^\D*|[x×·*] ?)[1Il] ?[0O]"
_RAISING = str.maketrans("0123456789-", RAISED)
_AS_DIGITS = str.maketrans("OoIl|–—−", "00111---", " ")
_FRACTIONS = {str(Fraction(above, below)) for below in (5, 6, 8) for above in range(1, below)}
_LEGIBLE = 0.7  # scraps of a patterned ground pass for small digits, but read badly


class Glyph(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    pixels: Image  # true where it is, over the whole strip

    @property
    def height(self) -> int:
        return self.bottom - self.top


class Typeset:
    """A strip's glyphs, and the line that they stand on."""

    def __init__(self, ink: Image, glyphs: list[Glyph]) -> None:
        self.ink, self.glyphs = ink, glyphs
        tallest = max(each.height for each in glyphs)
        letters = [each for each in glyphs if each.height > _SMALL[0] * tallest]
        self.base = median_high(each.bottom for each in letters)
        self.size = self.base - min(each.top for each in letters)
        small = [each for each in letters if _SMALL[0] < each.height / self.size < _SMALL[1]]
        self.raised = [each for each in small if not self.reaches_the_line(each)]
        self.lowered = [each for each in small if self.reaches_the_line(each)]

    def reaches_the_line(self, glyph: Glyph) -> bool:
        return self.base - glyph.bottom < _OFF * self.size

    def is_a_fraction(self, above: Glyph, below: Glyph) -> bool:
        """Whether two small glyphs are alike, with a stroke between and the far corners bare."""
        left, right, top, step = above.left, below.right, above.top, self.size // 6
        if not 0.8 < above.height / below.height < 1.25 or below.left < above.right - step:
            return False
        between = self.ink[top : self.base, above.right - 1 : max(above.right, below.left) + 1]
        under = self.ink[self.base - 2 * step : self.base - step, left : left + step // 2 + 1]
        over = self.ink[top + step : top + 2 * step, right - step // 2 - 1 : right]
        corners = max(under.max(initial=0), over.max(initial=0))
        return bool(between.max(initial=0) > _TRACE > corners)

    def enlarged(self, pixels: Image) -> Image:
        """The ink of those pixels alone, as tall as the line and standing on it."""
        own = pixels.astype(np.uint8)
        near = cv2.dilate(own, np.ones((3, 3), np.uint8), iterations=2)
        x, y, width, height = cv2.boundingRect(own)
        scale, margin = self.size / height, self.size / 8
        move = [[scale, 0, margin - scale * x], [0, scale, self.base - scale * (y + height)]]
        size = round(scale * width + 2 * margin), _HEIGHT
        return cv2.warpAffine(self.ink * near, np.array(move), size, flags=cv2.INTER_CUBIC)


def respelt(strip: Image, reading: OcrText, ocr: Ocr) -> OcrText | None:
    """The figure as its ink shows it, if that has a power or a fraction."""
    may_be_a_power = re.search(rf"{_TEN}(?![.,]\d| ?['\"*]| ?° ?[CcF])", reading.text)
    for line in _lines(strip) if not reading.text.endswith("%") else ():
        if found := _fraction(line, ocr) or (may_be_a_power and _power(line, ocr)):
            return found
    return None


def _lines(strip: Image) -> Iterator[Typeset]:
    width = max(2, round(strip.shape[1] * _HEIGHT / len(strip)))
    grey = resized(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY), width, _HEIGHT).astype(np.float32)
    grey = sharpened(grey, _HEIGHT / 32, 1)
    dark, light = np.percentile(grey[_HEIGHT // 4 : -_HEIGHT // 4 : 2, ::2], (1, 99))
    paper = float(np.median(grey[::4, ::4]))
    if not (depth := max(dark - paper, light - paper, key=abs)):
        return
    ink = np.clip((grey - paper) / depth, 0, 1).astype(np.float32)
    for level in _INKED:
        _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > level).astype(np.uint8))
        glyphs = [
            Glyph(x, y, x + wide, y + tall, labels == number)
            for number, (x, y, wide, tall, _) in enumerate(boxes.tolist())
            # What runs off the strip is a rule, or part of the next line.
            if number and y > 0 and y + tall < _HEIGHT and wide < width and wide + tall > 8
        ]
        if glyphs:
            yield Typeset(ink, sorted(glyphs, key=lambda each: each.left))


def _power(line: Typeset, ocr: Ocr) -> OcrText | None:
    if not line.raised:
        return None
    standing = [each for each in line.glyphs if line.reaches_the_line(each)]
    first = line.raised[0]
    start = max((each.right for each in standing if each.left < first.left), default=0)
    end = min((each.left for each in standing if each.left > first.left), default=line.ink.shape[1])
    raised = [each for each in line.glyphs if start < (each.left + each.right) / 2 < end]
    beneath = line.ink[line.base - line.size // 6 : line.base, first.left + 2 : first.right - 2]
    if not start or not raised or beneath.max(initial=0) > _TRACE:  # as the thin stem of a 7 is
        return None
    span = np.zeros_like(first.pixels)  # whole, as a minus may be too faint to be a glyph
    span[first.top : first.bottom, min(start + 4, first.left) : raised[-1].right] = True
    pieces = line.ink[:, : start + 2], line.enlarged(span), line.ink[:, raised[-1].right + 3 :]
    before, power, after = _read_in_a_row(pieces, ocr)
    digits = power.text.translate(_AS_DIGITS)
    if not re.search(f"{_TEN}$", before.text) or not re.fullmatch(r"-?[1-9]\d?", digits):
        return None
    return _joined(before, _spelt(digits.translate(_RAISING), power.least), after)


def _fraction(line: Typeset, ocr: Ocr) -> OcrText | None:
    if not line.raised:
        return None
    above = line.raised[0]
    reach = above.right + _SMALL[1] * line.size
    below = next((each for each in line.lowered if above.left <= each.left < reach), None)
    if not below or not line.is_a_fraction(above, below):
        return None
    before, after = line.ink[:, : max(0, above.left - 3)], line.ink[:, below.right + 3 :]
    pieces = before, line.enlarged(above.pixels), line.enlarged(below.pixels), after
    whole, *terms, unit = _read_in_a_row(pieces, ocr)
    part = "/".join(each.text.translate(_AS_DIGITS) for each in terms)
    sure = min(each.least for each in terms)
    if part not in _FRACTIONS or sure < _LEGIBLE or unit.text[:1].isdecimal():
        return None
    return _joined(whole, _spelt(f" {part.replace('/', FRACTION_SLASH)} ", sure), unit)


def _read_in_a_row(pieces: Sequence[Image], ocr: Ocr) -> list[OcrText]:
    """Each piece's text. They are read as one line, since a lone digit is read badly."""
    ink = np.hstack([np.pad(each, ((0, 0), (4, 4))) for each in pieces])
    strip = cv2.cvtColor((255 - 255 * ink.clip(0, 1)).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    reading = ocr.read(strip, figure=True)
    ends = np.cumsum([each.shape[1] + 8 for each in pieces]) / ink.shape[1]
    owners = np.searchsorted(ends, reading.places)
    letters = list(zip(reading.text, reading.chances, owners, strict=True))
    own = [
        [each for each in letters if each[2] == n and each[0] != " "] for n in range(len(pieces))
    ]
    return [OcrText("".join(e[0] for e in each), (), tuple(e[1] for e in each)) for each in own]


def _spelt(text: str, chance: float) -> OcrText:
    return OcrText(text, (), (chance,) * len(text))


def _joined(*parts: OcrText) -> OcrText:
    chances = tuple(chance for each in parts for chance in each.chances)
    return OcrText("".join(each.text for each in parts), (), chances)
