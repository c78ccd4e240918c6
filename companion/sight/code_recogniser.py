"""Follows the QR codes in view: which frames to look at, where, and how hard."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from cv2.typing import MatLike

from companion.sight.changes import Changes
from companion.sight.frames import Frame, Jpeg, in_grey, thumbnail
from companion.sight.qr import EVERYWHERE, Search
from companion.sight.sightings import Sighting

# The longest gaps between looks. Decoding is most of the work, so the frames between are skipped.
_USUAL_GAP, _KEEN_GAP = 0.17, 0.07
_KEEN_SECONDS = 0.16  # after a new code is seen or glimpsed
_RESCAN_SECONDS = 1.5
_MISSED_SECONDS = 1.0  # for so long, a code that was lost is sought where it was
_COST_OF_A_GLIMPSE = 0.15  # in guesses: of finding that a suspect has no finders


@dataclass
class _Ration:
    """Keeps second tries that lead nowhere from taking over the CPU."""

    a_second: float
    most: float
    spent: float = 0.0

    @property
    def used_up(self) -> bool:
        return self.spent >= self.most

    def renew(self, seconds: float) -> None:
        self.spent = max(0.0, self.spent - self.a_second * seconds)


class CodeRecogniser:
    def __init__(self) -> None:
        self._changes = Changes()
        self._codes: list[Sighting] = []
        self._last_read: dict[str, tuple[Sighting, float]] = {}
        self._last_frame = self._last_look = self._last_scan = self._keen_until = -math.inf
        self._quiet = False
        self._searches = _Ration(a_second=2.5, most=8)  # in whole frames
        self._guesses = _Ration(a_second=6, most=15)

    def look(self, frame: Frame, t: float) -> list[Sighting]:
        """All the codes in view at time `t`, in seconds. The first look is the hardest."""
        next_frame, self._last_frame = 2 * t - self._last_frame, t
        gap = _KEEN_GAP if t < self._keen_until else _USUAL_GAP
        if self._last_look <= t and next_frame - self._last_look <= gap:
            return [replace(code, stale=True) for code in self._codes]
        for ration in (self._searches, self._guesses):
            ration.renew(abs(t - self._last_look))
        self._last_look = t
        if (codes := self._read(frame, t)) is None:
            return []
        if any(code.payload not in self._last_read for code in codes):
            self._keen_until = t + _KEEN_SECONDS
        self._last_read = {
            payload: (code, at)
            for payload, (code, at) in self._last_read.items()
            if 0 <= t - at < _MISSED_SECONDS
        } | {code.payload: (code, t) for code in codes}
        self._codes = codes
        return list(codes)

    def _read(self, frame: Frame, t: float) -> list[Sighting] | None:
        """None if the frame is ruined."""
        rescan = abs(t - self._last_scan) >= _RESCAN_SECONDS
        # A thumbnail alone is half the work, which is wasted if the pixels are needed after all.
        source = frame if isinstance(frame, Jpeg) and self._quiet and not rescan else in_grey(frame)
        if source is None or (small := thumbnail(source)) is None:
            return None
        self._quiet = not self._changes.notice(small)
        if self._quiet and not rescan:
            return self._codes
        if (grey := in_grey(source)) is None:
            return None

        search = Search(grey, (code for code in self._codes if not self._changes.touch(code)))
        if math.isinf(self._last_scan):
            search.plainly(EVERYWHERE)
            search.for_cards()
            if not isinstance(frame, Jpeg):
                search.for_any_code()
        else:
            self._follow(search, grey, rescan)
        if rescan:
            self._last_scan = t
        return search.codes

    def _follow(self, search: Search, grey: MatLike, rescan: bool) -> None:
        missed = [code for code, _ in self._last_read.values() if code not in search.codes]
        regions = [EVERYWHERE] if rescan else self._changes.regions(missed)
        for region in regions:
            search.plainly(region)
        for region in regions:
            if rescan or not self._searches.used_up:
                self._searches.spent += grey[region].size / grey.size
                self._try_again(search, search.suspects(region))
        size = np.array(grey.shape[::-1], np.float32)
        self._try_again(search, (np.array(code.outline, np.float32) * size for code in missed))

    def _try_again(self, search: Search, suspects: Iterable[MatLike]) -> None:
        for corners in filter(search.unread, suspects):
            if self._guesses.used_up:
                return
            guesses = search.restore(corners)
            if not search.unread(corners):
                self._searches.renew(1)  # the view is poor, and searching pays
                continue
            self._guesses.spent += _COST_OF_A_GLIMPSE + guesses
            if guesses and not self._quiet:  # a card is on its way in, and may not stay long
                self._keen_until = self._last_look + _KEEN_SECONDS
