"""Knows a code that is too blurred to read, by its likeness to the few that are expected.

Any two codes differ in over half their bytes, so even a card's next neighbour is unlike it.
"""

from collections.abc import Iterable
from itertools import islice

import numpy as np
from cv2.typing import MatLike

from companion.decks.codes import modules
from companion.sight.restoring import ANY_CODE, as_cells

# Measured by `scripts/bench faces`. A blurred code is about 0.93 like its own pattern.
LEAST_LIKENESS = 0.84
_SOFTNESS = 0.7  # sigma, in modules: finer detail than this is mostly noise
_AT_A_TIME = 40  # patterns take milliseconds to make, and a large deck must not stall the camera

_STEPS = np.arange(len(ANY_CODE), dtype=np.float32)
_SOFTEN = np.exp(-0.5 * ((_STEPS[:, None] - _STEPS) / _SOFTNESS) ** 2)


class Codebook:
    def __init__(self, payloads: Iterable[str]) -> None:
        self._waiting = iter(payloads)
        self._patterns: list[MatLike] = []
        self._signatures = np.empty((0, ANY_CODE.size), np.float32)

    def match(self, cells: MatLike) -> MatLike | None:
        """The expected pattern that these cells, from 0 for ink to 1 for paper, clearly show."""
        self._learn_more()
        if not self._patterns:
            return None
        likeness = self._signatures @ signature(cells)
        best = int(likeness.argmax())
        return self._patterns[best] if likeness[best] >= LEAST_LIKENESS else None

    def _learn_more(self) -> None:
        patterns = [
            as_cells(modules(payload, in_corner=in_corner))
            for payload in islice(self._waiting, _AT_A_TIME)
            for in_corner in (True, False)
        ]
        if patterns:
            self._patterns += patterns
            self._signatures = np.vstack([self._signatures, *map(signature, patterns)])


def signature(cells: MatLike) -> MatLike:
    """What sets a code apart from others. The product of two signatures is their likeness."""
    soft = (_SOFTEN @ (cells - ANY_CODE) @ _SOFTEN).ravel()
    return np.asarray(soft / max(float(np.linalg.norm(soft)), 1e-6), np.float32)
