"""A small set of strokes on a Skia canvas, and the colours to make them in."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import numpy as np
import skia
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFont

WIDTH, HEIGHT = 800, 600
INK, PAPER = "#22262e", "#fffaec"

Point = tuple[float, float]
Shape = Any  # a skia.Path; Skia has no annotations


@cache
def rgb(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)[:3]


def mix(one: str, other: str, share: float) -> str:
    parts = (round(a + (b - a) * share) for a, b in zip(rgb(one), rgb(other), strict=True))
    return "#" + "".join(f"{part:02x}" for part in parts)


def lit(colour: str, amount: float) -> str:
    """Warmer in the light, and cooler in the shade, which is a negative amount."""
    return mix(colour, "#fff6d8" if amount > 0 else "#141530", abs(amount))


@dataclass(frozen=True)
class Fade:
    """Colours spread evenly between two points. "#rrggbb/0.5" is half seen."""

    start: Point
    end: Point
    colours: Sequence[str]


def down(top: float, bottom: float, *colours: str) -> Fade:
    return Fade((0, top), (0, bottom), colours)


def across(left: float, right: float, *colours: str) -> Fade:
    return Fade((left, 0), (right, 0), colours)


def polygon(points: Iterable[Point], closed: bool = True) -> Shape:
    return skia.Path().addPoly([skia.Point(float(x), float(y)) for x, y in points], closed)


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    return skia.Path().addRoundRect(skia.Rect.MakeXYWH(x, y, width, height), radius, radius)


def oval(x: float, y: float, wide: float, high: float | None = None) -> Shape:
    high = wide if high is None else high
    return skia.Path().addOval(skia.Rect(x - wide, y - high, x + wide, y + high))


def union(shapes: Iterable[Shape]) -> Shape:
    whole = skia.Path()
    for shape in shapes:
        whole.addPath(shape)
    return whole


def spline(points: Sequence[Sequence[float]], steps: int = 10) -> NDArray[np.float64]:
    """A Catmull-Rom curve through the points."""
    knots = np.array([points[0], *points, points[-1]], float)
    t = np.linspace(0, 1, steps, endpoint=False)[None, :, None]
    a, b, c, d = (knots[n : len(knots) - 3 + n, None] for n in range(4))
    bends = (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * b - a - 3 * c + d) * t**3
    return np.vstack([(b + ((c - a) * t + bends) / 2).reshape(-1, 2), knots[-1:]])


def curve(*points: Sequence[float]) -> Shape:
    return polygon(spline(points), closed=False)


def blob(*points: Sequence[float]) -> Shape:
    return polygon(spline([points[-1], *points, *points[:2]])[10:-10])


def pairs(numbers: str) -> list[Point]:
    """Points written as "x y x y"."""
    flat = [float(number) for number in numbers.replace(",", " ").split()]
    return list(zip(flat[::2], flat[1::2], strict=True))


class Brush:
    """One picture. Its chance is seeded, so the same seed paints the same picture."""

    def __init__(self, seed: str) -> None:
        self.chance = Random(seed)
        self.between = self.chance.uniform
        self._surface = skia.Surface(WIDTH, HEIGHT)
        self._canvas = self._surface.getCanvas()

    def fill(self, shape: Shape, colour: str | Fade, alpha: float = 1, blur: float = 0) -> None:
        self._canvas.drawPath(shape, _paint(colour, alpha, blur))

    def stroke(
        self, shape: Shape, colour: str | Fade, width: float, alpha: float = 1, blur: float = 0
    ) -> None:
        paint = _paint(colour, alpha, blur)
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(width)
        paint.setStrokeCap(skia.Paint.kRound_Cap)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
        self._canvas.drawPath(shape, paint)

    def line(self, start: Point, end: Point, colour: str, width: float, alpha: float = 1) -> None:
        self.stroke(polygon([start, end], closed=False), colour, width, alpha)

    def wash(self, colour: str | Fade, alpha: float = 1) -> None:
        self._canvas.drawPaint(_paint(colour, alpha, 0))

    def glow(self, x: float, y: float, radius: float, colour: str, alpha: float = 1) -> None:
        stops = [_colour(f"{colour}/{share}") for share in (1, 0.55, 0.2, 0.05, 0)]
        paint = _paint(colour, alpha, 0)
        paint.setShader(skia.GradientShader.MakeRadial((x, y), radius, stops))
        self._canvas.drawCircle(x, y, radius, paint)

    def write(self, text: str, x: float, y: float, colour: str, size: float = 32) -> None:
        """Centred on x."""
        font = skia.Font(_typeface(), size)
        font.setEmbolden(True)
        left = x - font.measureText(text) / 2
        self._canvas.drawString(text, left, y, font, _paint(colour, 1, 0))

    def paste(self, pixels: NDArray[np.uint8]) -> None:
        """RGBA of the picture's size, its colours already multiplied by its alpha."""
        image = skia.Image.fromarray(pixels, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
        self._canvas.drawImage(image, 0, 0)

    def soften(self, blur: float) -> None:
        """Puts all that is painted so far out of focus."""
        paint = skia.Paint(ImageFilter=skia.ImageFilters.Blur(blur, blur))
        self._canvas.drawImage(self._surface.makeImageSnapshot(), 0, 0, paint=paint)

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[None]:
        with skia.AutoCanvasRestore(self._canvas):
            self._canvas.clipPath(shape, doAntiAlias=True)
            yield

    @contextmanager
    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0, flip: Point = (1, 1)
    ) -> Iterator[None]:
        with skia.AutoCanvasRestore(self._canvas):
            self._canvas.translate(x, y)
            self._canvas.rotate(turn)
            self._canvas.scale(scale * flip[0], scale * flip[1])
            yield

    def picture(self) -> Image.Image:
        pixels = self._surface.toarray(colorType=skia.kRGBA_8888_ColorType)
        return Image.fromarray(pixels).convert("RGB")


def _colour(text: str) -> int:
    colour, _, alpha = text.partition("/")
    return int(skia.Color(*rgb(colour), round(255 * float(alpha or 1))))


def _paint(colour: str | Fade, alpha: float, blur: float) -> Any:
    paint = skia.Paint(AntiAlias=True)
    if isinstance(colour, Fade):
        stops = [_colour(each) for each in colour.colours]
        paint.setShader(skia.GradientShader.MakeLinear([colour.start, colour.end], stops))
    else:
        paint.setColor(_colour(colour))
    paint.setAlphaf(alpha)
    if blur:
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
    return paint


@cache
def _typeface() -> Any:
    """The one inside Pillow, so that no machine's own fonts change a picture."""
    font = ImageFont.load_default(32)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return skia.Typeface.MakeFromData(skia.Data.MakeWithCopy(font.font_bytes))
