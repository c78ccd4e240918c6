"""One card while it is painted: type and shapes at any angle, and then its scan."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from companion.learning.ocr import Image
from companion.learning.text import Rect, bounds
from companion.learning.views import decoded
from scripts.fitting.figures.designs import Layer
from scripts.fitting.figures.prints import Chance
from scripts.fitting.figures.typefaces import BASELINE, DIGIT_HEIGHT, font_of

WIDTH, HEIGHT = 600, 960
_ROOM = 24  # round a line's ink, for outlines and shadows


@dataclass(frozen=True)
class Type:
    font: Path
    size: float  # the height of a digit
    layers: Sequence[Layer]  # the ink is last
    stretch: float = 1
    lean: float = 0

    def width(self, text: str) -> float:
        return font_of(self.font, "0").getlength(text) * self.stretch * self.size / DIGIT_HEIGHT

    def within(self, texts: Sequence[str], room: float) -> "Type":
        """Narrowed until all of them fit, and then made smaller."""
        over = max(1, max(map(self.width, texts)) / room)
        narrowed = min(over, max(1, self.stretch / 0.68))
        return replace(self, stretch=self.stretch / narrowed, size=self.size * narrowed / over)


class Canvas:
    def __init__(self, ground: Image) -> None:
        self.picture = np.zeros((HEIGHT, WIDTH, 3), np.float32) + ground.astype(np.float32)

    def write(
        self, text: str, kind: Type, x: float, y: float, anchor: float = 0,
        turn: tuple[float, float, float] = (0, 0, 0), arch: float = 0,
    ) -> Rect:  # fmt: skip
        """`anchor` is 1 where x is its right. `turn` is so many degrees, about an x and a y."""
        ink, width = _ink(text, kind.font), kind.width(text)
        tall, wide = ink.shape
        if arch:
            across, down = np.meshgrid(np.arange(wide, dtype="f"), np.arange(tall, dtype="f"))
            rise = arch * ((2 * across / wide - 1) ** 2 - 0.5)
            ink = cv2.remap(ink, across, down - rise, cv2.INTER_LINEAR)
        scale, middle = kind.size / DIGIT_HEIGHT, _ROOM + BASELINE - DIGIT_HEIGHT / 2
        left = x - anchor * width
        placed = np.array([[scale * kind.stretch, -kind.lean * scale, 0], [0, scale, 0], [0, 0, 1]])
        placed[:2, 2] = (left, y) - placed[:2, :2] @ (_ROOM, middle)
        turned = cv2.getRotationMatrix2D(turn[1:], turn[0], 1)
        corners = _corners(Rect(0, 0, wide, tall), turned @ placed)
        near = np.clip(bounds(corners), 0, (WIDTH, HEIGHT) * 2).astype(int)
        if (area := self.picture[near[1] : near[3], near[0] : near[2]]).size:
            frame = turned @ placed - [[0, 0, near[0]], [0, 0, near[1]]]
            apart = cv2.distanceTransform((ink < 110).astype(np.uint8), cv2.DIST_L2, 3)
            for colour, growth, shift, blur in kind.layers:
                cover = np.maximum(ink / 255, (growth + 1 - apart).clip(0, 1) * (growth > 0))
                cover = cv2.GaussianBlur(np.roll(cover, shift, (1, 0)), (0, 0), blur + 0.5)
                area += cv2.warpAffine(cover, frame, area.shape[1::-1])[..., None] * (colour - area)
        return bounds(_corners(Rect(left, y, left + width, y).grown(0, kind.size / 2), turned))

    def fill(
        self, box: Rect, colour: Image, rounded: float = 0, opacity: float = 1,
        turn: tuple[float, float, float] = (0, 0, 0), rim: Image | None = None,
    ) -> None:  # fmt: skip
        """`rounded` is 1 for a disc or a pill."""
        radius = rounded * min(box.width, box.height) / 2
        core = box.grown(-radius, -radius)
        points = [
            (x + radius * np.cos(angle), y + radius * np.sin(angle))
            for n, (x, y) in enumerate(_corners(core, np.eye(2, 3)))
            for angle in np.linspace(np.pi, 1.5 * np.pi, 7) + n * np.pi / 2
        ]
        turned = cv2.getRotationMatrix2D(turn[1:], turn[0], 1)
        outline = [cv2.transform(np.array([points]), turned).round().astype(np.int32)]
        _, top, _, tall = cv2.boundingRect(outline[0])
        rows = slice(max(0, top), max(0, top + tall))
        before = self.picture[rows].copy()
        cv2.fillPoly(self.picture, outline, colour.tolist())
        self.picture[rows] += (1 - opacity) * (before - self.picture[rows])
        if rim is not None:
            cv2.polylines(self.picture, outline, True, rim.tolist(), 3)

    def paste(self, box: Rect, art: Image, opacity: float = 1) -> None:
        left, top, right, bottom = (max(0, round(side)) for side in box)
        if (area := self.picture[top:bottom, left:right]).size:
            area += opacity * (cv2.resize(art, area.shape[1::-1]) - area)

    def scanned(self, width: int, chance: Chance) -> tuple[Image, Image]:
        """A small JPEG of the card, a little askew, and the transform that put it so."""
        degrees, scale = chance.normal((0, 1), (0.4, 0.008))
        askew: Image = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, scale)
        askew[:, 2] += chance.normal(0, 3, 2)
        picture = cv2.warpAffine(self.picture, askew, (WIDTH, HEIGHT), borderMode=1)
        size = width, round(width * HEIGHT / WIDTH)
        small = cv2.resize(cv2.GaussianBlur(picture, (0, 0), 0.6), size, interpolation=3)
        small = (small + chance.normal(0, 3, (*small.shape[:2], 1))).clip(0, 255).astype(np.uint8)
        return decoded(cv2.imencode(".jpg", small, [1, 85])[1].tobytes()), askew


def carried(box: Rect, transform: Image) -> Rect:
    return bounds(_corners(box, transform))


def _corners(box: Rect, transform: Image) -> Image:
    left, top, right, bottom = box
    points = np.array([(left, top, 1), (right, top, 1), (right, bottom, 1), (left, bottom, 1)])
    return np.asarray(points @ transform.T)


@lru_cache(maxsize=256)
def _ink(text: str, face: Path) -> Image:
    font: ImageFont.FreeTypeFont = font_of(face, "0")
    picture = Picture.new("L", (round(font.getlength(text)) + 2 * _ROOM, 56 + 2 * _ROOM))
    ImageDraw.Draw(picture).text((_ROOM, _ROOM + BASELINE), text, 255, font, "ls")
    return np.array(picture)
