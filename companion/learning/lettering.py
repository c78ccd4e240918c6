"""A line of print as a picture: cut out straight, and with the look of its letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from companion.learning.ocr import Image, cut_out, sharpened
from companion.learning.text import Rect
from companion.learning.views import CardView, decoded

_TALL = 48  # pixels for the height of a line's box
_SLOPES, _BENDS = np.linspace(-0.24, 0.24, 17), np.linspace(-0.6, 0.6, 7)


@dataclass(frozen=True)
class Lettering:
    ink: Image  # a colour in Lab, as the next
    paper: Image
    height: float  # of its capitals or, if it has few, of its small letters
    stroke: float  # their thickness


_pixels = lru_cache(maxsize=2)(decoded)


def strip_of(view: CardView, box: Rect, turn: int = 0, room: tuple[float, float] = (0, 0)) -> Image:
    """The box, with room along and across it in heights of a line. `turn` 1 reads downwards."""
    along, size = (box.height, box.width) if turn else (box.width, box.height)
    margins = room[0] * size, room[1] * size
    corners = np.roll(view.corners(box.grown(*margins[:: -1 if turn else 1])), -turn, axis=0)
    scale = _TALL / max(size, 1)
    shape = (along + 2 * margins[0]) * scale, (size + 2 * margins[1]) * scale
    return cut_out(_pixels(view.jpeg), corners, shape)


def straightened(view: CardView, box: Rect, turn: int = 0, room: float = 0.3) -> Image:
    """The same, along the slope or arch on which its letters' upright strokes line up best."""
    wide = strip_of(view, box, turn, (room, 1.5))
    small = cv2.resize(wide, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
    strokes = np.abs(cv2.Sobel(small, cv2.CV_32F, 1, 0)).max(axis=2)
    (height, width), tall = strokes.shape, _TALL // 3
    slopes, bends = (each.reshape(-1, 1) for each in np.meshgrid(_SLOPES, _BENDS))
    across = np.linspace(-1, 1, width)
    paths = slopes * across * width / 2 + bends * tall * (across**2 - 0.5) + height / 2
    down = np.arange(-tall * 5 // 8, tall * 5 // 8)
    rows = (paths[:, None] + down[:, None]).round().astype(int).clip(0, height - 1)
    profiles = strokes[rows, np.arange(width)].mean(axis=2)
    crispness = (np.diff(profiles, axis=1) ** 2).sum(axis=1)
    # A few letters line up in many ways.
    best = np.argmax(crispness / (1 + (np.abs(slopes) * 4 + np.abs(bends))[:, 0] * tall / width))
    x, y = np.meshgrid(np.arange(wide.shape[1]), np.arange(_TALL) - _TALL / 2)
    y = y + 3 * np.interp(x / 3, np.arange(width), paths[best])
    return cv2.remap(
        wide,
        x.astype(np.float32),
        y.astype(np.float32),
        cv2.INTER_CUBIC,
        None,
        cv2.BORDER_REPLICATE,
    )


def in_two_tones(strip: Image) -> Image:
    """The strip in grey, along the direction in which its colours differ most. Ink is dark."""
    colours = strip.reshape(-1, 3).astype(np.float32)
    middle = colours[len(colours) // 4 : -len(colours) // 4]
    tones = (colours @ np.linalg.eigh(np.cov(middle.T))[1][:, -1]).reshape(strip.shape[:2])
    tones *= 1 if np.median(tones) + np.median(tones[[0, -1]]) > 2 * tones.mean() else -1
    low, high = np.percentile(tones, (2, 98))
    return np.asarray(((tones - low) * 255 / max(high - low, 1)).clip(0, 255).astype(np.uint8))


def blended(strips: Sequence[Image]) -> Image:
    """One print's strips from several cards, laid exactly over each other. Grain and art cancel."""
    size = strips[0].shape[1::-1]
    sized = [cv2.resize(each, size).astype(np.float32) for each in strips]
    details = [each - each.mean(axis=(0, 1)) for each in sized]
    margin, model = _TALL // 6, details[0]
    for _ in range(2):
        laid = []
        for each in details:
            wider = np.pad(each, ((margin, margin), (margin, margin), (0, 0)), "edge")
            scores = cv2.matchTemplate(wider, model, cv2.TM_CCOEFF_NORMED)
            y, x = np.unravel_index(np.abs(scores).argmax(), scores.shape)
            # A card of other colours may be its negative, and counts for less.
            laid.append(wider[y : y + size[1], x : x + size[0]] * scores[y, x] ** 3)
        model = np.sum(laid, axis=0, dtype=np.float32)
        model *= details[0].std() / (model.std() + 1e-6)
    return sharpened((model + sized[0].mean(axis=(0, 1))).clip(0, 255).astype(np.uint8), 2.5, 1)


@lru_cache(maxsize=256)
def lettering_of(view: CardView, box: Rect, turn: int) -> Lettering:
    strip = strip_of(view, box, turn)
    inked = cv2.threshold(in_two_tones(strip), 0, 1, cv2.THRESH_BINARY_INV + cv2.THRESH_OTSU)[1]
    colours = cv2.cvtColor(strip, cv2.COLOR_BGR2Lab)
    ink, paper = (np.array(cv2.mean(colours, each)[:3]) for each in (inked, 1 - inked))
    profile = inked.mean(axis=1)
    body = profile[_TALL // 4 : -_TALL // 4].mean() + 1e-3
    # Outwards from the middle, so that the next line counts for nothing.
    filled = (2.5 * profile / body - 0.75).clip(0, 1)
    halves = filled[_TALL // 2 :], filled[: _TALL // 2][::-1]
    tall = 1 + sum(float(np.minimum.accumulate(each).sum()) for each in halves)
    edge = cv2.morphologyEx(inked, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).sum()
    scale = (box.width if turn else box.height) / _TALL
    return Lettering(ink, paper, scale * tall, scale * float(2 * inked.sum() + 1) / (edge + 1))
