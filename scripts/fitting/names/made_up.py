"""Made-up packs with headings, subtitles and titles of two lines, which few scanned packs have.

Their lines are not found by the detector: each is given a box like one that it would find.
"""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from string import ascii_lowercase

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion import printing
from companion.learning.text import Rect, TextLine
from companion.learning.views import CardView
from companion.learning.vocabulary import listed

_WIDTH, _HEIGHT, _EDGE = 620, 960, 30
_FACES = sorted(Path(printing.__file__).with_name("typefaces").glob("*.ttf"))
_LOOK_ALIKE = "il", "li", "gq", "ec", "ce", "ao", "oa", "uv", "ft", "hb", "nm"
Colour = tuple[int, ...]


@dataclass(frozen=True)
class Type:
    size: int
    face: Path
    ink: Colour
    paper: Colour
    capitals: bool


@cache
def _font(face: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _words() -> list[str]:
    return [word for word in listed() if 2 < len(word) < 11]


class MadeUpPack:
    def __init__(self, seed: int) -> None:
        self._chance = chance = Random(seed)
        self._title = self._type(chance.randint(28, 62))
        self._sideways = chance.random() < 0.12
        self._top = _EDGE if self._sideways else chance.choice([_EDGE] * 4 + [430, 520, 740])
        self._align = chance.choice([0, 0, 0.5, 0.5, 1])
        self._leading = chance.uniform(0.95, 1.3)
        self._measure = chance.choice([0, 300, 420, 560, 560])  # 0: always two lines
        self._heading, self._subtitle = self._beside(0.35, 1.25), self._beside(0.4, 0.85)
        self._logo = self._beside(0.4, 1.3)
        self._prose = self._type(chance.randint(17, 26)) if chance.random() < 0.65 else None
        self._groups = [self._phrase(chance.choice([1, 1, 2])) for _ in range(chance.randint(2, 5))]
        self._kin = [self._phrase(1) for _ in range(chance.randint(1, 4))]  # a maker, or "Shark"
        self._apart, self._is_dated = chance.choice([0, 0, 6, 15]), chance.random() < 0.25
        self._logo_is_near = self._align == 0 and chance.random() < 0.7
        self._ornamented = chance.choice([0, 0, 0.1, 0.6])
        self._has_kin, self._kin_first = chance.choice([0, 0, 0.5, 0.9]), chance.random() < 0.5

    def _type(self, size: int) -> Type:
        dark, light = (
            tuple(self._chance.randint(*e) for _ in "rgb") for e in ((0, 110), (170, 255))
        )
        ink, paper = self._chance.sample([dark, light], 2)
        return Type(size, self._chance.choice(_FACES), ink, paper, self._chance.random() < 0.5)

    def _beside(self, often: float, largest: float) -> Type | None:
        """Type that a designer has set apart from the title's, in size or in another way."""
        chance, title = self._chance, self._title
        other = self._type(max(16, round(title.size * chance.uniform(0.45, largest))))
        if chance.random() < 0.3:  # smaller, and that is all
            other = replace(title, size=max(16, round(title.size * chance.uniform(0.6, 0.85))))
        elif chance.random() < 0.5:
            ink = tuple(min(255, max(0, each + chance.randint(-90, 90))) for each in title.ink)
            is_smaller = other.size < 0.85 * title.size
            other = replace(
                other, paper=title.paper, ink=chance.choice([ink] + [title.ink] * is_smaller)
            )
        return other if chance.random() < often else None

    def _phrase(self, count: int) -> str:
        """Listed words, and invented ones that are only a letter or two away."""
        chance, words = self._chance, []
        for _ in range(count):
            word = list(_words()[int(10 ** chance.uniform(3, 5))])
            for _ in range(chance.choice([0] * 7 + [1, 2, 3])):
                place = chance.randrange(len(word))
                vowel = word[place] in "aeiou"
                word[place] = chance.choice([e for e in ascii_lowercase if (e in "aeiou") == vowel])
            words.append("".join(word).capitalize())
        return " ".join(words)

    def card(self) -> tuple[CardView, str]:
        chance, title = self._chance, self._title
        words = self._phrase(chance.choice([1, 1, 2, 2, 3])).split()
        if chance.random() < 0.12:
            words.append(
                chance.choice(["II", "X", "GT", "4", "911", "2000", "A-10", "V8", "300 SL"])
            )
        if chance.random() < self._has_kin:
            words = [*words[:2], chance.choice(self._kin)][:: -1 if self._kin_first else 1]
        name = " ".join(words)
        size = (_HEIGHT, _WIDTH) if self._sideways else (_WIDTH, _HEIGHT)
        self._image = Image.new("RGB", size, title.paper)
        self._lines: list[TextLine] = []
        y: float = self._top
        if self._heading:
            y = (
                self._write(chance.choice([*self._groups, self._phrase(1)]), self._heading, y)
                + self._apart
            )
        is_long = _font(title.face, title.size).getlength(name) > self._measure and len(words) > 1
        rows = [words[0], " ".join(words[1:])] if is_long else [name]
        while (
            max(_font(title.face, title.size).getlength(e.upper()) for e in rows)
            > size[0] - 2 * _EDGE
        ):
            title = replace(title, size=title.size - 2)
        for row in rows:
            y = self._write(row, title, y)
            if " " in row and chance.random() < 0.2:
                self._lines[-1:] = _in_pieces(self._lines[-1], chance)
        if chance.random() < self._ornamented:
            self._ornament(self._lines[-1])
        if self._logo and self._logo_is_near:
            self._write_the_logo(self._logo, self._lines[-1])
        if self._subtitle:
            years = f"{chance.randint(1700, 1990)}-{chance.randint(10, 99)}"
            text = years if self._is_dated else self._phrase(chance.randint(1, 3))
            self._write(text, self._subtitle, y + self._apart)
        if self._sideways:
            self._image = self._image.rotate(90, expand=True)
            self._lines = [_stood_up(line) for line in self._lines]
        self._write_the_rest(name)
        picture = cv2.GaussianBlur(np.array(self._image), (0, 0), chance.uniform(0.6, 2))
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
        return CardView(jpeg, _WIDTH, _HEIGHT, 0, self._lines), name

    def _write_the_logo(self, logo: Type, title: TextLine) -> None:
        """Where a long title comes close to it."""
        spare = self._image.width - 2 * _EDGE - _font(logo.face, logo.size).getlength("STARS")
        if (align := (title.box.right - _EDGE + 25) / spare) < 1:
            self._write("Stars", logo, title.box.top, align)

    def _ornament(self, line: TextLine) -> None:
        """A shape beside the title, which reads as a character or two."""
        chance = self._chance
        tall, gap = line.size * chance.uniform(0.6, 1.3), line.size * chance.uniform(-0.2, 0.6)
        x, y = line.box.right + gap, line.box.y - tall / 2
        if chance.random() < 0.4:
            x, y = chance.uniform(line.box.left, line.box.right), line.box.bottom + gap
        box = Rect(x, y, x + tall, y + tall)
        ImageDraw.Draw(self._image).ellipse(
            box.grown(-5, -5), None, self._type(0).ink, chance.randint(2, 9)
        )
        text = chance.choice(["O", "Q", "0", "e", "C", "S", "9", "20", "Co", "W", "AW4", "mnm"])
        self._lines.append(
            TextLine(text, box, (box.x,) * len(text), (chance.uniform(0.2, 1),) * len(text), tall)
        )

    def _in_small_print(self, word: str) -> str:
        """Prose is misread far more often than a title, and as surely."""
        slips = [word.replace(pair[0], pair[1], 1) for pair in _LOOK_ALIKE if pair[0] in word]
        return self._chance.choice(slips) if slips and self._chance.random() < 0.3 else word

    def _write_the_rest(self, name: str) -> None:
        chance = self._chance
        if self._logo and not self._logo_is_near:
            self._write("Top Cards", self._logo, 360 if self._top == _EDGE else _EDGE, align=1)
        if chance.random() < 0.15:  # in the picture
            self._write(
                self._phrase(1), self._type(chance.randint(20, 70)), chance.uniform(230, 300)
            )
        y = 620.0 if self._top == 740 else 830.0
        for number in range(3 if self._prose else 0):
            start = [self._in_small_print(name.split()[-1])] * (
                not number and chance.random() < 0.6
            )
            text = " ".join([*start, *chance.sample(_words()[:400], 6)]) + "." * (number == 2)
            y = self._write(text, replace(self._prose or self._title, capitals=False), y, align=1)

    def _write(self, text: str, kind: Type, y: float, align: float | None = None) -> float:
        """Writes a line, and gives the top of the next."""
        chance, pen = self._chance, ImageDraw.Draw(self._image)
        text, font = text.upper() if kind.capitals else text, _font(kind.face, kind.size)
        while (spare := self._image.width - 2 * _EDGE - font.getlength(text)) < 0:
            font = _font(kind.face, int(font.size) - 2)
        x = _EDGE + spare * (self._align if align is None else align)
        below = y + kind.size * self._leading
        ink = Rect(*pen.textbbox((x, (y + below) / 2), text, font, "lm"))
        if kind.paper != self._title.paper:
            pen.rectangle((ink.left - 15, y, ink.right + 15, below), kind.paper)
        pen.text((x, (y + below) / 2), text, kind.ink, font, "lm")
        tall = (0.6 * ink.height + 0.6 * font.size + 6) * chance.lognormvariate(0, 0.07)
        box = ink.grown(0.15 * tall, (tall - ink.height) / 2).moved(
            chance.gauss(0, 3), chance.gauss(0, 2)
        )
        middles = tuple(
            x + font.getlength(text[:n]) + font.getlength(e) / 2 for n, e in enumerate(text)
        )
        self._lines.append(
            TextLine(text, box, middles, (1 - chance.random() ** 4 / 8,) * len(text), tall)
        )
        return below


def _in_pieces(line: TextLine, chance: Random) -> list[TextLine]:
    """The line as the detector finds large print, whose words stand far apart."""
    cut = line.text.rindex(" ")
    parts = line.part(0, cut), line.part(cut, len(line.text))
    return [replace(each, size=each.size * chance.lognormvariate(0, 0.07)) for each in parts]


def _stood_up(line: TextLine) -> TextLine:
    left, top, right, bottom = line.box
    return replace(line, box=Rect(top, _HEIGHT - right, bottom, _HEIGHT - left), sideways=True)
