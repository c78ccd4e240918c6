"""Made-up figures as a camera sees them, among rules, leaders, labels and other rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.ocr import Image
from companion.learning.text import Rect
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.typefaces import (
    BASELINE,
    DIGIT_HEIGHT,
    LINE_HEIGHT,
    OVERHANG,
    Typefaces,
    glyph,
)

_TALL, _SIDE = 88, 60  # the picture's height, and what it shows to either side of the figures
_TOP = (_TALL - DIGIT_HEIGHT) // 2
_LABELS = "Speed Skill Level POWER SIZE Total Weight: AGE: Rating (kg) MAGIC Tail COOL Bonus"
_GRAIN = np.random.default_rng(0).standard_normal((1100, 1200, 3), np.float32)


class Painted(NamedTuple):
    picture: Image
    middles: list[float]  # of each character
    hidden: list[bool]
    ink: Rect
    place: Rect  # that the widest figure would fill


@dataclass(frozen=True)
class RowDesign:
    """How a pack prints one row. Lengths are in pixels, where a digit is DIGIT_HEIGHT tall."""

    font: Path
    zero: str
    colours: Image  # of the ground, the ink, its edge, a panel and rules
    spacing: float
    stretch: float
    lean: float
    align: float  # 0 is to the left, and 1 to the right
    edge: tuple[int, int]  # its width, and how far it is moved to make a shadow
    pattern: float
    before: str
    rules: list[tuple[float, float, int, int]]  # side, gap, reach beyond the digits, width
    panel: str
    pitch: int  # of the rows

    @classmethod
    def any(cls, faces: Typefaces, chance: Chance, zero: str = "0") -> "RowDesign":
        colours = chance.uniform(0, 255, (5, 3)).astype(np.float32)
        if chance.random() < 0.7:
            colours[1] = one_of((20, 240), chance)
        while abs(colours[0].mean() - colours[1].mean()) < chance.uniform(25, 110):
            colours[0] = chance.uniform(0, 255) + chance.normal(0, 45, 3)
        colours[2] = one_of((255 - colours[1], np.full(3, 255 * (colours[1].mean() < 128))), chance)
        colours[4] = colours[one_of((1, 1, 4), chance)]
        return cls(
            faces.any(zero, chance),
            zero,
            colours.clip(0, 255),
            chance.uniform(-1.5, 2.5),
            float(np.exp(chance.normal(-0.04, 0.17))),
            chance.uniform(0, 0.25) * (chance.random() < 0.15),
            one_of((0, 0.5, 1, 1), chance),
            one_of([(0, 0)] * 6 + [(2, 0), (3, 0), (1, 2)], chance),
            chance.uniform(0, 0.35) * (chance.random() < 0.5),
            one_of(["", "", "", "", "." * 12, one_of(_LABELS.split(), chance) + "  "], chance),
            [
                (
                    side,
                    chance.uniform(2, 20),
                    int(chance.integers(4, 34)),
                    int(chance.integers(1, 6)),
                )
                for side in (-1, 1)
                if chance.random() < 0.25
            ],
            one_of(("", "", "", "box", "box", "oval", "lines", "lines"), chance),
            int(chance.integers(36, 75)),
        )

    def width(self, text: str) -> float:
        return sum(glyph(self.font, self.zero, each).advance + self.spacing for each in text)

    def spelt(self, text: str) -> str:
        """The text in this row's script."""
        return text.translate({ord("0") + n: ord(self.zero) + n for n in range(10)})


def painted(look: RowDesign, text: str, widest: float, chance: Chance, harm: float) -> Painted:
    """One card's figure. `harm`, from 0 to 1, says how bad the photo is."""
    ink = np.zeros((_TALL, round(widest) + 2 * _SIDE), np.uint8)
    start = _SIDE + look.align * (widest - look.width(text))
    middles = _write(ink, look, text, start, 0)
    if look.zero == "0":
        _write(ink, look, look.before, start - look.width(look.before) - 2, 0)
    for way in (-1, 1):
        other = look.spelt(str(chance.integers(200)))
        _write(
            ink, look, other, _SIDE + look.align * (widest - look.width(other)), way * look.pitch
        )
    picture = _ground(look, ink.shape[1], chance)
    if look.edge[0]:
        edge = cv2.dilate(ink, np.ones((2 * look.edge[0] + 1,) * 2, np.uint8))
        picture = _laid(picture, look.colours[2], np.roll(edge, (look.edge[1],) * 2, (0, 1)) / 255)
    picture = _laid(picture, look.colours[1], ink / np.float32(255))
    hidden = [False] * len(text)
    if text and chance.random() < 0.14 * harm:
        picture, cover = covered(picture, one_of(middles, chance), look.colours[3], chance)
        hidden = [cover[_TOP : _TOP + DIGIT_HEIGHT, round(x)].mean() > 0.8 for x in middles]
    lean, turn = look.lean + chance.normal(0, 0.02), chance.normal(0, 0.012)
    scale = chance.uniform(0.55, 0.85)
    across, middle = scale * look.stretch, _TALL / 2
    warp = np.array(
        [[across, -lean * scale, lean * scale * middle], [turn, scale, -turn * ink.shape[1] / 2]]
    )
    size = round(ink.shape[1] * across), round(_TALL * scale)
    picture = cv2.warpAffine(picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
    box = Rect(
        start * across,
        _TOP * scale,
        (start + look.width(text)) * across,
        (_TOP + DIGIT_HEIGHT) * scale,
    )
    place = box._replace(left=_SIDE * across, right=(_SIDE + widest) * across)
    seen = photographed(picture, box.height, chance, harm)
    return Painted(seen, [x * across for x in middles], hidden, box, place)


def _write(ink: Image, look: RowDesign, text: str, pen: float, down: int) -> list[float]:
    middles, top = [], _TOP + DIGIT_HEIGHT - BASELINE + down
    rows = slice(max(top, 0), max(0, min(top + LINE_HEIGHT, _TALL)))
    for character in text:
        each, left = glyph(look.font, look.zero, character), round(pen) - OVERHANG
        if left >= 0 and (part := ink[rows, left : left + each.ink.shape[1]]).size:
            np.maximum(part, each.ink[rows.start - top :][: len(part), : part.shape[1]], out=part)
        middles.append(pen + each.middle)
        pen += each.advance + look.spacing
    return middles


def _ground(look: RowDesign, width: int, chance: Chance) -> Image:
    ground, _, _, other, rule = look.colours.tolist()
    picture = cv2.resize(
        np.array([[other if look.panel in ("box", "oval") else ground]], np.uint8), (width, _TALL)
    )
    margin = 4 + look.pitch % 13
    left, right, top, bottom = _SIDE - margin, width - _SIDE + margin, _TOP - 7, _TALL - _TOP + 7
    if look.panel == "box":
        cv2.rectangle(picture, (left, top), (right, bottom), ground, -1)
    elif look.panel == "oval":
        axes = width // 2 - left + 6, DIGIT_HEIGHT
        for colour, thickness in ((ground, -1), (rule, 2)):
            cv2.ellipse(picture, (width // 2, _TALL // 2), axes, 0, 0, 360, colour, thickness)
    elif look.panel == "lines":
        for y in (top, bottom - look.pitch % 5):
            cv2.line(picture, (0, y), (width, y), rule, 1 + look.pitch % 2)
    for side, gap, reach, thickness in look.rules:
        x = round(width / 2 + side * (width / 2 - _SIDE + gap + thickness / 2))
        cv2.line(picture, (x, _TOP - reach), (x, _TALL - _TOP + reach), rule, thickness)
    if look.pattern:
        cell = int(chance.integers(4, 30))
        clouds = cv2.resize(
            _grain(_TALL // cell + 2, width // cell + 2, chance), (width, _TALL), None, 0, 0, 2
        )
        if look.pitch % 2:
            clouds = np.sign(clouds)
        depth = look.pattern * float(np.abs(look.colours[0] - look.colours[1]).mean()) / 2
        picture = cv2.addWeighted(picture, 1, clouds, depth, 0, dtype=cv2.CV_8U)
    return picture


def _grain(tall: int, wide: int, chance: Chance) -> Image:
    top, left = chance.integers((len(_GRAIN) - tall, _GRAIN.shape[1] - wide))
    return _GRAIN[top : top + tall, left : left + wide]


def _laid(picture: Image, colour: Image, cover: Image) -> Image:
    paint = cv2.resize(np.array([[colour]], np.uint8), picture.shape[1::-1])
    cover = cover.astype(np.float32)
    return cv2.blendLinear(picture, paint, 1 - cover, cover)


def covered(picture: Image, near: float, card: Image, chance: Chance) -> tuple[Image, Image]:
    """With a lamp's image, or the edge of another card, over part of the figure."""
    y, x = np.ogrid[: len(picture), : picture.shape[1]]
    across, down = x - near - chance.normal(0, 8), y - len(picture) / 2 - chance.normal(0, 8)
    if chance.random() < 0.6:
        spot = (across / chance.uniform(8, 40)) ** 2 + (down / chance.uniform(15, 60)) ** 2
        cover, colour = (chance.uniform(0.8, 2) * np.exp(-spot)).clip(0, 1), np.full(3, 255)
    else:
        turn = one_of((0, np.pi, 0, np.pi, np.pi / 2, -np.pi / 2), chance) + chance.normal(0, 0.3)
        beyond = across * np.cos(turn) + down * np.sin(turn)
        picture = _laid(picture, np.zeros(3), ((beyond + 3) / 8).clip(0, 0.4))
        cover, colour = beyond.clip(0, 1), one_of((card, np.full(3, 235)), chance)
    return _laid(picture, colour, cover), cover


def photographed(picture: Image, digit: float, chance: Chance, harm: float) -> Image:
    blur = digit * (0.02 + 0.1 * harm * chance.random())
    picture = cv2.GaussianBlur(picture, (0, 0), blur, sigmaY=blur * chance.uniform(0.8, 1.5))
    light = 1 - 0.7 * harm * chance.random()
    noise = cv2.GaussianBlur(
        _grain(len(picture), picture.shape[1], chance), (0, 0), chance.uniform(0.5, 1.2)
    )
    veil = 255 * (1 - light) * chance.random() ** 2
    picture = cv2.addWeighted(
        picture, light, noise, chance.uniform(1, 3 + 9 * harm), veil, dtype=cv2.CV_8U
    )
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(55, 95))])
    return np.asarray(cv2.imdecode(packed[1], cv2.IMREAD_COLOR))
