"""Knows a code that is too blurred to read, by its likeness to the few that are expected.

Any two codes differ in over half their bytes, so even a card's next neighbour is unlike it.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from cv2.typing import MatLike

from companion.decks.codes import modules
from companion.sight.restoring import ANY_CODE, as_cells

# `scripts/bench faces` measures how alike two different codes can be.
LEAST_LIKENESS = 0.84
_LEAST_LEAD = 0.12  # over the next most alike, since a thumb may hide where they differ
_SOFTNESS = 0.7  # sigma, in modules: finer detail than this is mostly noise
_AT_A_TIME = 40  # patterns take milliseconds to make, and a large deck must not stall the camera

_STEPS = np.arange(len(ANY_CODE), dtype=np.float32)
_SOFTEN = np.exp(-0.5 * ((_STEPS[:, None] - _STEPS) / _SOFTNESS) ** 2)


class Codebook:
    def __init__(self, payloads: Iterable[str], *, at_once: bool = False) -> None:
        """Learns the codes bit by bit as it is asked, or `at_once` when it is first asked."""
        self._waiting = list(dict.fromkeys(payloads))
        self._batch = len(self._waiting) if at_once else _AT_A_TIME
        self._patterns: list[MatLike] = []
        self._signatures = np.empty((0, ANY_CODE.size), np.float32)

    def match(self, cells: MatLike) -> MatLike | None:
        """The expected pattern that these cells, from 0 for ink to 1 for paper, clearly show."""
        if self._waiting:
            self._learn_more()
        if self._waiting or not self._patterns:  # its true match may be yet to come
            return None
        likeness = self._signatures @ signature(cells)
        rival, best = np.argsort(likeness)[-2:]
        is_clear = likeness[best] >= max(LEAST_LIKENESS, likeness[rival] + _LEAST_LEAD)
        return self._patterns[int(best)] if is_clear else None

    def _learn_more(self) -> None:
        batch, self._waiting = self._waiting[: self._batch], self._waiting[self._batch :]
        patterns = [pattern for payload in batch for pattern in patterns_of(payload)]
        self._patterns += patterns
        self._signatures = np.vstack([self._signatures, *map(signature, patterns)])


@lru_cache(maxsize=1000)
def patterns_of(payload: str) -> tuple[MatLike, ...]:
    """A payload's patterns: as a corner code, and as any other."""
    return tuple(as_cells(modules(payload, in_corner=corner)) for corner in (True, False))


def signature(cells: MatLike) -> MatLike:
    """What sets a code apart from others. The product of two signatures is their likeness."""
    soft = (_SOFTEN @ (cells - ANY_CODE) @ _SOFTEN).ravel()
    return np.asarray(soft / max(float(np.linalg.norm(soft)), 1e-6), np.float32)
