"""Decides which frames are looked at. Decoding is most of sight's work, so the rest are skipped.

A JPEG's length follows the detail in it, so a jump tells of a new card without any decoding. Not
every camera's does, so that is relied on only while it foretells every card.
"""

import math
from collections import deque

from companion.sight.frames import Frame, Jpeg

# The longest gaps between looks, in seconds.
_KEEN_GAP, _USUAL_GAP, _TRUSTING_GAP, _RESTING_GAP = 0.07, 0.17, 0.51, 1.01
_KEEN_SECONDS = 0.16  # after a new card is seen or glimpsed
_ALERT_SECONDS = 0.3  # after a jump in length, or after something like a card has moved
_REST_SECONDS = 3.0  # a view that has been still for so long is at rest
_RESCAN_SECONDS, _LONGEST_RESCAN_SECONDS = 1.5, 20.0
_FORETOLD_SECONDS, _CARDS_TO_TRUST = 0.5, 3
_LENGTHS_REMEMBERED = 30


class Pace:
    def __init__(self) -> None:
        self._lengths: deque[int] = deque(maxlen=_LENGTHS_REMEMBERED)
        self._foretold = 0  # cards in a row
        self._let_down = False  # the last card came with no jump
        self._last_frame = self._last_look = self._last_scan = -math.inf
        self._jumped_at = self._hurried_at = self._lively_at = -math.inf
        self._changed_at = math.inf

    @property
    def has_scanned(self) -> bool:
        return math.isfinite(self._last_scan)

    def wants(self, frame: Frame, t: float, *, sparse: bool = False) -> bool:
        """Whether to look. It is asked of every frame. `sparse` ones were thinned by a sender."""
        next_frame, self._last_frame = 2 * t - self._last_frame, t
        if self._has_jumped(frame):
            self._jumped_at = t
        if not sparse and self._last_look <= t and next_frame - self._last_look <= self._gap(t):
            return False
        self._last_look = t
        return True

    def wants_a_rescan(self, t: float) -> bool:
        """Whether to look everywhere. The longer nothing changes, the less there is to gain."""
        patience = min(max(_RESCAN_SECONDS, (t - self._changed_at) / 2), _LONGEST_RESCAN_SECONDS)
        return abs(t - self._last_scan) >= patience

    def note_change(self, t: float) -> None:
        self._changed_at = t

    def read(self, t: float, *, rescan: bool, lively: bool, hurry: bool) -> None:
        if hurry and t - self._hurried_at > _FORETOLD_SECONDS:
            foretold = t - self._jumped_at < _FORETOLD_SECONDS
            self._foretold = self._foretold + 1 if foretold else 0
            self._let_down = not foretold
        self._last_scan = t if rescan else self._last_scan
        self._lively_at = t if lively else self._lively_at
        self._hurried_at = t if hurry else self._hurried_at

    def _gap(self, t: float) -> float:
        if t - self._hurried_at < _KEEN_SECONDS:
            return _KEEN_GAP
        if t - max(self._jumped_at, self._lively_at) < _ALERT_SECONDS:
            return _USUAL_GAP
        if t - self._changed_at > _REST_SECONDS and not self._let_down:
            return _RESTING_GAP
        return _TRUSTING_GAP if self._foretold >= _CARDS_TO_TRUST else _USUAL_GAP

    def _has_jumped(self, frame: Frame) -> bool:
        # A frame that says nothing by its length might hold anything.
        if not isinstance(frame, Jpeg):
            return True
        least, most = min(self._lengths, default=0), max(self._lengths, default=0)
        slack = (most - least) / 4
        self._lengths.append(length := len(frame.data))
        return not least - slack <= length <= most + slack
