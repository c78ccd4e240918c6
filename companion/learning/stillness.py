"""Picks the frames that are worth reading: the first of each still spell, and a few after it."""

import cv2
from cv2.typing import MatLike

from companion.sight.frames import Frame, Jpeg, in_grey

_SIZE = 48, 27
_CHANGE = 0.15  # of the mean grey, since a dim room changes by fewer
_MOVING_SHARE = 0.03  # of the picture; a trembling hand changes less
_STILL_SECONDS = 0.3
_AGAIN_SECONDS = 0.6  # doubled at each try, so that an empty room costs little
_LONGEST_WAIT = 2.0


class Stillness:
    def __init__(self) -> None:
        self._before: MatLike | None = None
        self._due, self._wait = 0.0, _AGAIN_SECONDS

    def is_worth_reading(self, frame: Frame, t: float, *, busy: bool = False) -> bool:
        """Whether to read this frame. It is given every one, even while the reader is `busy`."""
        grey = frame.decoded(least_width=1) if isinstance(frame, Jpeg) else in_grey(frame)
        if grey is None:
            return False
        small = cv2.resize(grey, _SIZE, interpolation=cv2.INTER_AREA)
        before, self._before = self._before, small
        if before is None or _has_moved(before, small):
            self._due, self._wait = t + _STILL_SECONDS, _AGAIN_SECONDS
        if busy or t < self._due:
            return False
        self._due, self._wait = t + self._wait, min(2 * self._wait, _LONGEST_WAIT)
        return True


def _has_moved(before: MatLike, now: MatLike) -> bool:
    changed = cv2.absdiff(before, now) > _CHANGE * cv2.mean(now)[0]
    return bool(changed.mean() > _MOVING_SHARE)
