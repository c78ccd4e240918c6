"""Decides which frames to look at, where, and how hard."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from cv2.typing import MatLike

from companion.sight.changes import Changes
from companion.sight.frames import Frame, Jpeg, in_grey, thumbnail
from companion.sight.qr import EVERYWHERE, Code, Region, Search

# The longest gaps between looks. Decoding is most of the work, so the frames between are skipped.
_USUAL_GAP, _KEEN_GAP = 0.14, 0.07
_KEEN_SECONDS = 0.2  # after a new code is seen, to tell soon whether it has settled
_RESCAN_SECONDS = 1.5
_MISSED_SECONDS = 1.0  # for so long, a code that was lost is sought where it was

# Second tries that fail are rationed, so that a code which cannot be read costs little.
_GUESSES_A_SECOND, _MOST_GUESSES = 6.0, 15.0


class Eye:
    def __init__(self) -> None:
        self._changes = Changes()
        self._codes: list[Code] = []
        self._last_read: dict[str, tuple[Code, float]] = {}
        self._last_frame = self._last_look = self._last_scan = self._keen_until = -math.inf
        self._quiet = False
        self._guesses = _MOST_GUESSES

    def look(self, frame: Frame, t: float) -> list[Code]:
        """All the codes in view. The first look is the hardest."""
        next_frame, self._last_frame = 2 * t - self._last_frame, t
        gap = _KEEN_GAP if t < self._keen_until else _USUAL_GAP
        if self._last_look <= t and next_frame - self._last_look <= gap:
            return [replace(code, stale=True) for code in self._codes]
        self._guesses = min(
            _MOST_GUESSES, self._guesses + _GUESSES_A_SECOND * abs(t - self._last_look)
        )
        self._last_look = t
        self._codes = self._read(frame, t)
        if any(code.payload not in self._last_read for code in self._codes):
            self._keen_until = t + _KEEN_SECONDS
        self._last_read = {
            payload: (code, at)
            for payload, (code, at) in self._last_read.items()
            if 0 <= t - at < _MISSED_SECONDS
        } | {code.payload: (code, t) for code in self._codes}
        return list(self._codes)

    def _read(self, frame: Frame, t: float) -> list[Code]:
        first, rescan = math.isinf(self._last_scan), abs(t - self._last_scan) >= _RESCAN_SECONDS
        # A thumbnail alone is half the work, which is wasted if the pixels are needed after all.
        glance = frame if isinstance(frame, Jpeg) and self._quiet and not rescan else None
        grey = None if glance else in_grey(frame)
        source = glance or grey
        if source is None or (small := thumbnail(source)) is None:
            return []
        self._quiet = not self._changes.notice(small)
        if self._quiet and not rescan:
            return self._codes
        if (grey := in_grey(frame) if grey is None else grey) is None:
            return []

        search = Search(grey, (code for code in self._codes if not self._changes.touch(code)))
        if first:
            search.plainly(EVERYWHERE)
            search.for_cards()
            if not isinstance(frame, Jpeg):
                search.for_any_code()
        else:
            missed = [code for code, _ in self._last_read.values() if code not in search.codes]
            self._search(search, [EVERYWHERE] if rescan else self._changes.regions(missed))
            self._try_again(search, (_corners(code, grey) for code in missed))
        self._last_scan = t if rescan else self._last_scan
        return search.codes

    def _search(self, search: Search, regions: list[Region]) -> None:
        for region in regions:
            search.plainly(region)
            self._try_again(search, search.suspects(region))

    def _try_again(self, search: Search, suspects: Iterable[MatLike]) -> None:
        for corners in filter(search.unread, suspects):
            if self._guesses < 1:
                return
            guesses = search.restore(corners)
            if search.unread(corners):
                self._guesses -= 0.15 + guesses


def _corners(code: Code, grey: MatLike) -> MatLike:
    return np.array(code.outline, np.float32) * np.array(grey.shape[::-1], np.float32)
