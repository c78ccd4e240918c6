"""What a cheap camera does to a scene: soft focus, flicker, sensor noise and compression."""

import math
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.errors import CompanionError

SIZE = (1920, 1080)
FRAMES_A_SECOND = 30
_NOISE = 3.0  # grey levels
_SLACK = 64


def film(path: Path, scenes: Iterable[MatLike]) -> None:
    """Writes MJPEG in which no two frames are alike."""
    width, height = SIZE
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, SIZE)
    if not writer.isOpened():
        raise CompanionError(f"Cannot write {path}. Check that its folder can be written to.")
    chance = np.random.default_rng(1)
    # Fresh noise for each frame is slow to make, so each takes another window on one field of it.
    field = chance.normal(128, _NOISE, (height + _SLACK, width + _SLACK)).round().astype(np.uint8)
    noise = cv2.cvtColor(field, cv2.COLOR_GRAY2BGR)
    for number, scene in enumerate(scenes):
        t = number / FRAMES_A_SECOND
        light = 0.6 * (1 + 0.08 * math.sin(t / 3) + 0.03 * math.sin(47 * t))
        x, y = chance.integers(0, _SLACK, 2)
        soft = cv2.GaussianBlur(scene, (5, 5), 0.9)
        writer.write(cv2.addWeighted(soft, light, noise[y : y + height, x : x + width], 1, -128))
    writer.release()
