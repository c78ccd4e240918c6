"""Decides which frames are looked at, and decodes each once for all who read it."""

import math
from dataclasses import dataclass, replace
from typing import Protocol

from cv2.typing import MatLike

from companion.sight.changes import Changes
from companion.sight.frames import Frame, Jpeg, in_grey, thumbnail
from companion.sight.sightings import Sighting

# The longest gaps between looks. Decoding is most of the work, so the frames between are skipped.
_USUAL_GAP, _KEEN_GAP = 0.17, 0.07
_KEEN_SECONDS = 0.16  # after a new card is seen or glimpsed
_RESCAN_SECONDS = 1.5


@dataclass
class Glance:
    grey: MatLike
    thumbnail: MatLike
    t: float
    changes: Changes
    quiet: bool  # nothing has changed
    rescan: bool  # it is time to look everywhere, lest a miss should stick
    first: bool
    photo: bool  # it may be all that there is, and not one frame of many
    hurry: bool = False  # a reader asks for the next look to come soon


class Reader(Protocol):
    @property
    def unsettled(self) -> bool:
        """Whether it wants another look, even at a view that has not changed."""

    def read(self, glance: Glance) -> list[Sighting]: ...


@dataclass
class Ration:
    """Keeps tries that lead nowhere from taking over the CPU."""

    a_second: float
    most: float
    spent: float = 0.0

    @property
    def used_up(self) -> bool:
        return self.spent >= self.most

    def renew(self, seconds: float) -> None:
        self.spent = max(0.0, self.spent - self.a_second * seconds)


class GlancingRecogniser:
    def __init__(self, *readers: Reader) -> None:
        self._readers = readers
        self._changes = Changes()
        self._sightings: list[Sighting] = []
        self._last_frame = self._last_look = self._last_scan = self._keen_until = -math.inf
        self._quiet = False

    def look(self, frame: Frame, t: float) -> list[Sighting]:
        """All that is in view at time `t`, in seconds. The first look is the hardest."""
        next_frame, self._last_frame = 2 * t - self._last_frame, t
        gap = _KEEN_GAP if t < self._keen_until else _USUAL_GAP
        if self._last_look <= t and next_frame - self._last_look <= gap:
            return [replace(sighting, stale=True) for sighting in self._sightings]
        self._last_look = t
        if (sightings := self._read(frame, t)) is None:
            return []
        self._sightings = sightings
        return list(sightings)

    def _read(self, frame: Frame, t: float) -> list[Sighting] | None:
        """None if the frame is ruined."""
        rescan = abs(t - self._last_scan) >= _RESCAN_SECONDS
        due = rescan or any(reader.unsettled for reader in self._readers)
        # A thumbnail alone is half the work, which is wasted if the pixels are needed after all.
        source = frame if isinstance(frame, Jpeg) and self._quiet and not due else in_grey(frame)
        if source is None or (small := thumbnail(source)) is None:
            return None
        self._quiet = not self._changes.notice(small)
        if self._quiet and not due:
            return self._sightings
        if (grey := in_grey(source)) is None:
            return None
        first = math.isinf(self._last_scan)
        photo = first and not isinstance(frame, Jpeg)
        glance = Glance(grey, small, t, self._changes, self._quiet, rescan, first, photo)
        sightings = [sighting for reader in self._readers for sighting in reader.read(glance)]
        if rescan:
            self._last_scan = t
        if glance.hurry:
            self._keen_until = t + _KEEN_SECONDS
        return sightings
