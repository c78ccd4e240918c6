"""Rules out the parts of the view that are too smooth to hold a card, such as hands and wood.

Print is dense with edges between ink and paper. How dense and how sharp is learnt from the codes
or cards that have been read, so in a poor view next to nothing is ruled out.
"""

from collections import deque

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.changes import cells_of
from companion.sight.frames import Array, halved
from companion.sight.sightings import Sighting

_SHARE = 0.45  # of the faintest recent code: one on the move is smeared
_CODES_REMEMBERED = 8
_ACROSS_A_MODULE, _ACROSS_A_SMALL_CODE = np.ones((3, 3), np.uint8), (4, 4)


def busyness(quarter: MatLike) -> Array:
    """For each cell of the thumbnail, the mean strength of the edges round it, over the light."""
    edges = cv2.morphologyEx(quarter, cv2.MORPH_GRADIENT, _ACROSS_A_MODULE)
    strength: Array = cv2.blur(halved(edges), _ACROSS_A_SMALL_CODE)
    return strength / np.float32(1 + cv2.mean(quarter)[0])


class KnownLook:
    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=_CODES_REMEMBERED)

    @property
    def is_known(self) -> bool:
        return bool(self._recent)

    def note(self, busy: Array, code: Sighting) -> None:
        self._recent.append(float(busy[cells_of(code, busy)].max(initial=0)))

    def fits(self, busy: Array) -> Array:
        """1 for each cell that such a code or card could be in."""
        return np.asarray(busy >= _SHARE * min(self._recent, default=0)).view(np.uint8)
