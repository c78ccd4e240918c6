"""Decodes each frame that is looked at once, for all who read it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from cv2.typing import MatLike

from companion.sight.busyness import busyness
from companion.sight.changes import Changes
from companion.sight.frames import Array, Frame, Jpeg, halved, in_colour, in_grey, thumbnail
from companion.sight.pace import Pace
from companion.sight.sightings import Sighting


@dataclass
class Glance:
    frame: Frame
    grey: MatLike
    thumbnail: MatLike
    busyness: Array
    t: float
    changes: Changes
    quiet: bool  # nothing has changed
    rescan: bool  # it is time to look everywhere, lest a miss should stick
    first: bool
    photo: bool  # it may be all that there is, and not one frame of many
    hurry: bool = False  # a reader asks for the next look to come soon
    lively: bool = False  # a reader has seen something move that may be a card

    @cached_property
    def colour(self) -> MatLike:
        """The pixels in colour, if the frame has any. Few looks need them."""
        return self.grey if (colour := in_colour(self.frame)) is None else colour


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
        self._changes, self._pace = Changes(), Pace()
        self._sightings: list[Sighting] = []
        self._stale: list[Sighting] = []
        self._quiet = False

    def look(
        self, frame: Frame, t: float, *, sparse: bool = False, colour: Frame | None = None
    ) -> list[Sighting]:
        """All that is in view at time `t`, in seconds. The first look is the hardest.

        A frame that is grey already may bring its `colour`, for the few looks that need it.
        """
        if not self._pace.wants(frame, t, sparse=sparse):
            return list(self._stale)
        if (sightings := self._read(frame, t, colour)) is None:
            return []
        self._sightings = sightings
        self._stale = [replace(sighting, stale=True) for sighting in sightings]
        return list(sightings)

    def _read(self, frame: Frame, t: float, colour: Frame | None) -> list[Sighting] | None:
        # None if the frame is ruined.
        rescan, first = self._pace.wants_a_rescan(t), not self._pace.has_scanned
        due = rescan or self._unsettled
        # A thumbnail alone is half the work, which is wasted if the pixels are needed after all.
        if glimpsed := isinstance(frame, Jpeg) and self._quiet and not due:
            if (small := thumbnail(frame)) is None:
                return None
            if not self._notice(small, t):
                return self._sightings
        if (grey := in_grey(frame)) is None:
            return None
        small = halved(quarter := halved(halved(grey)))
        if not (glimpsed or self._notice(small, t) or due):
            return self._sightings
        busy, photo = busyness(quarter), first and not isinstance(frame, Jpeg)
        frame = frame if colour is None else colour
        glance = Glance(
            frame, grey, small, busy, t, self._changes, self._quiet, rescan, first, photo
        )
        sightings = [sighting for reader in self._readers for sighting in reader.read(glance)]
        if rescan:
            self._changes.rescanned()
        lively = glance.lively or self._unsettled
        self._pace.read(t, rescan=rescan, lively=lively, hurry=glance.hurry)
        return sightings

    @property
    def _unsettled(self) -> bool:
        return any(reader.unsettled for reader in self._readers)

    def _notice(self, small: MatLike, t: float) -> bool:
        if changed := self._changes.notice(small):
            self._pace.note_change(t)
        self._quiet = not changed
        return changed
