"""How small a code can be, and how far off, before a simulated 720p webcam loses it."""

import math

import cv2
import numpy as np
import segno
from cv2.typing import MatLike

from companion.sight.frames import Jpeg
from scripts.benchmarks.scenes import seen_in_play

_FOCAL_PIXELS = 640 / math.tan(math.radians(70 / 2))  # a field of view 70 degrees wide
_SIZES_MM = (8, 10, 12, 15, 22, 35)
_DISTANCES_CM = (15, 20, 25, 30, 40, 50, 70)
_FRAMES = 20


def _frame(payload: str, pixels: float, chance: np.random.Generator) -> Jpeg:
    modules = segno.make_qr(payload, error="q").matrix_iter(scale=12, border=4)
    code = (130 - 105 * np.array(list(modules))).astype(np.uint8)
    return _filmed(code, pixels / (21 * 12), chance)


def held_up(card: MatLike, pixels_a_mm: float, cm: float, chance: np.random.Generator) -> Jpeg:
    """A whole card, filmed as the codes are."""
    dim = 25 + cv2.cvtColor(card, cv2.COLOR_BGR2GRAY) * (105 / 255)
    return _filmed(dim.astype(np.uint8), _FOCAL_PIXELS / (10 * cm * pixels_a_mm), chance)


def _filmed(code: MatLike, scale: float, chance: np.random.Generator) -> Jpeg:
    """Turned and tilted up to 20 degrees, soft, dim, noisy and compressed."""
    middle, fine = (code.shape[1] / 2, len(code) / 2), 3  # drawn finer, then averaged down
    matrix = cv2.getRotationMatrix2D(middle, chance.uniform(-20, 20), fine * scale)
    matrix[0] *= math.cos(math.radians(chance.uniform(0, 20)))
    matrix[:, 2] = 200 * fine - matrix[:, :2] @ middle + chance.uniform(0, fine, 2)
    drawn = cv2.warpAffine(
        cv2.blur(code, (3, 3)), matrix, (400 * fine, 400 * fine), borderValue=(80,)
    )
    frame = np.full((720, 1280), 80.0)
    frame[160:560, 440:840] = cv2.resize(drawn, (400, 400), interpolation=cv2.INTER_AREA)
    noisy = cv2.GaussianBlur(frame, (0, 0), 0.9) + chance.normal(0, 4, frame.shape)
    jpeg = cv2.imencode(".jpg", noisy.astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 80))[1]
    return Jpeg(jpeg.tobytes())


def measure() -> None:
    chance = np.random.default_rng(1)
    print(f"Frames read in mid-game, of {_FRAMES}, at", *(f"{cm} cm" for cm in _DISTANCES_CM))
    for size in _SIZES_MM:
        row = []
        for distance in _DISTANCES_CM:
            pixels = _FOCAL_PIXELS * size / (10 * distance)
            payloads = [f"TC1:SNAKE:{n}" for n in range(_FRAMES)]
            looks = [seen_in_play(_frame(p, pixels, chance)) for p in payloads]
            row.append(
                sum(
                    [c.payload for c in codes] == [p]
                    for p, codes in zip(payloads, looks, strict=True)
                )
            )
        print(f"{size:2} mm:", *(f"{count:3}" for count in row))
