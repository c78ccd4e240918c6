"""What is behind the cards. A shelf of books that comes back into view is no new card."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.sight.changes import detail_of
from companion.sight.frames import CELL, Array
from companion.sight.glances import Glance

_SETTLED_SECONDS = 8.0  # for which a part of the view must keep still, to be taken for scenery
_OTHER = 5  # in tones, the mean difference of a part that shows something else
_PATCH = 5, 5  # cells
_MOSTLY = 0.5


class Scenery:
    def __init__(self) -> None:
        self._detail: Array = np.zeros((0, 0), np.uint8)
        self._changed_at: Array = np.zeros((0, 0))

    def note(self, glance: Glance, cards: Sequence[Array]) -> None:
        """Takes in what has long been still, but for these outlines."""
        now = detail_of(glance.thumbnail)
        if now.shape != self._detail.shape:
            self._detail, self._changed_at = now, np.full(now.shape, glance.t)
        self._changed_at[(glance.changes.cells | _inside(cards, now.shape)) > 0] = glance.t
        self._detail = np.where(glance.t - self._changed_at > _SETTLED_SECONDS, now, self._detail)

    def covered(self, glance: Glance) -> Array:
        """1 for each cell in which something is in front of it."""
        difference = cv2.blur(cv2.absdiff(detail_of(glance.thumbnail), self._detail), _PATCH)
        return np.asarray(difference > _OTHER).view(np.uint8)

    def has(self, glance: Glance, outline: Array) -> bool:
        covered = self.covered(glance)
        cells = covered[_inside([outline], covered.shape) > 0]
        return bool(cells.sum() < _MOSTLY * cells.size)


def _inside(outlines: Sequence[Array], shape: tuple[int, ...]) -> Array:
    cells = np.zeros(shape, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(cells, np.rint(outline / CELL).astype(np.int32), 1)
    return cells
