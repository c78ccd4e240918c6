"""Which parts of the view have changed since they were last read."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.frames import CELL
from companion.sight.qr import Region
from companion.sight.sightings import Sighting

_NOTICEABLE = 7  # in steps of _TONES: about 5% of the brightness
_MARGIN = 6  # cells
_MOST_REGIONS = 8
# In tones, flicker and a change of exposure add the same to neighbouring cells.
_TONES = (130 * np.log1p(np.arange(256) / 45)).astype(np.uint8)


class Changes:
    def __init__(self) -> None:
        self._as_read: MatLike = np.zeros((0, 0), np.uint8)
        self._changed: MatLike = self._as_read

    def notice(self, thumbnail: MatLike) -> bool:
        """Whether anything has changed. What has is taken to be read now."""
        tones = cv2.LUT(thumbnail, _TONES)
        detail = cv2.addWeighted(tones, 1, cv2.blur(tones, (7, 7)), -1, 128)
        if detail.shape != self._as_read.shape:
            self._as_read, self._changed = detail, np.ones_like(detail)
            return True
        difference = cv2.blur(cv2.absdiff(detail, self._as_read), (3, 3))
        noise = float(np.median(difference[::4, ::4]))
        least = min(max(_NOTICEABLE / 2, 3 * noise + 1), 2 * _NOTICEABLE)
        self._changed = cv2.dilate((difference > least).view(np.uint8), np.ones((3, 3), np.uint8))
        # The rest keeps its old look, so that a slow change adds up until it is noticed.
        cv2.copyTo(detail, self._changed, self._as_read)
        return bool(self._changed.any())

    @property
    def cells(self) -> MatLike:
        """1 for each cell of the thumbnail that has changed."""
        return self._changed

    def touch(self, code: Sighting) -> bool:
        return bool(self._changed[self._cells(code)].any())

    def regions(self, also: list[Sighting]) -> list[Region]:
        """Boxes, in pixels, round the changes and round the last known places of these codes."""
        wanted = self._changed.copy()
        for code in also:
            wanted[self._cells(code, grown=1.3)] = 1
        wanted = cv2.dilate(wanted, np.ones((2 * _MARGIN + 1,) * 2, np.uint8))
        blots = cv2.findContours(wanted, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = [cv2.boundingRect(blot) for blot in blots]
        if len(boxes) > _MOST_REGIONS or sum(w * h for _, _, w, h in boxes) > wanted.size:
            boxes = [cv2.boundingRect(wanted)]
        return [
            (slice(y * CELL, (y + height) * CELL), slice(x * CELL, (x + width) * CELL))
            for x, y, width, height in boxes
        ]

    def _cells(self, code: Sighting, grown: float = 1.0) -> Region:
        corners = np.array(code.outline) * self._changed.shape[::-1]
        middle = corners.mean(axis=0)
        corners = (middle + grown * (corners - middle)).clip(0).astype(int)
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        return slice(top, bottom + 1), slice(left, right + 1)
