"""Which parts of the view have changed since they were last read."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.frames import CELL, Array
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
        self._changed: Array = self._as_read
        self.lately: Array = self._as_read  # 1 for each cell that has changed since `rescanned`

    def notice(self, thumbnail: MatLike) -> bool:
        """Whether anything has changed. What has is taken to be read now."""
        detail = detail_of(thumbnail)
        if detail.shape != self._as_read.shape:
            self._as_read, self._changed = detail, np.ones_like(detail)
            self.rescanned()
            return True
        difference = cv2.blur(cv2.absdiff(detail, self._as_read), (3, 3))
        sample = np.sort(difference[::4, ::4], axis=None, kind="stable")  # a quick median
        noise = float(sample[len(sample) // 2])
        least = min(max(_NOTICEABLE / 2, 3 * noise + 1), 2 * _NOTICEABLE)
        self._changed = cv2.dilate((difference > least).view(np.uint8), np.ones((3, 3), np.uint8))
        # The rest keeps its old look, so that a slow change adds up until it is noticed.
        cv2.copyTo(detail, self._changed, self._as_read)
        self.lately = self.lately | self._changed
        return bool(self._changed.any())

    def rescanned(self) -> None:
        """Notes a rescan. What is moving now is owed one more look, when it may be still."""
        self.lately = self._changed

    @property
    def cells(self) -> Array:
        """1 for each cell of the thumbnail that has changed."""
        return self._changed

    def touch(self, code: Sighting) -> bool:
        return bool(self._changed[cells_of(code, self._changed)].any())


def detail_of(thumbnail: MatLike) -> MatLike:
    """What stays the same whatever the light does."""
    tones = cv2.LUT(thumbnail, _TONES)
    return cv2.addWeighted(tones, 1, cv2.blur(tones, (7, 7)), -1, 128)


def regions_round(cells: MatLike, codes: Iterable[Sighting] = ()) -> list[Region]:
    """Boxes, in pixels, round the cells that are 1 and round the last known places of the codes."""
    wanted = cells.copy()
    for code in codes:
        wanted[cells_of(code, cells, grown=1.3)] = 1
    wanted = cv2.dilate(wanted, np.ones((2 * _MARGIN + 1,) * 2, np.uint8))
    blots = cv2.findContours(wanted, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [cv2.boundingRect(blot) for blot in blots]
    if len(boxes) > _MOST_REGIONS or sum(w * h for _, _, w, h in boxes) > wanted.size:
        boxes = [cv2.boundingRect(wanted)]
    return [
        (slice(y * CELL, (y + height) * CELL), slice(x * CELL, (x + width) * CELL))
        for x, y, width, height in boxes
    ]


def cells_of(code: Sighting, thumbnail: MatLike, grown: float = 1.0) -> Region:
    def span(shares: Sequence[float], cells: int) -> slice:
        middle = sum(shares) / len(shares)
        ends = (middle + grown * (end - middle) for end in (min(shares), max(shares)))
        first, last = (max(0, int(end * cells)) for end in ends)
        return slice(first, last + 1)

    (across, down), (rows, columns) = zip(*code.outline, strict=True), thumbnail.shape
    return span(down, rows), span(across, columns)
