"""A small picture of what the camera sees, for aiming it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sight.frames import Frame, Jpeg
from companion.sight.sightings import Outline, Sighting

_WIDTH = 640


@dataclass(frozen=True)
class Preview:
    jpeg: bytes
    outlines: tuple[Outline, ...]


def preview(frame: Frame, codes: Sequence[Sighting]) -> Preview:
    picture = frame.decoded("BGR", _WIDTH) if isinstance(frame, Jpeg) else frame
    if picture is None:
        picture = np.zeros((_WIDTH * 9 // 16, _WIDTH), np.uint8)
    rows, columns = picture.shape[:2]
    size = _WIDTH, max(1, round(_WIDTH * rows / columns))
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 70))[1]
    return Preview(jpeg.tobytes(), tuple(code.outline for code in codes))
