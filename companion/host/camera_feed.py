"""Shows each frame to a recogniser, and brings its sightings to the loop."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from companion.base.messages import Words, msg, sentences
from companion.host.feed import Feed
from companion.host.loop import CALM_TICK_SECONDS, Job, Loop
from companion.host.sources import Borrowed, FrameSource, OwnCamera, TakesStills, TimedFrame
from companion.sight.frames import Array, Frame
from companion.sight.qr import zbar
from companion.sight.sightings import CardRecogniser, Sighting

_RESTING_SECONDS = 0.2
_LONGEST_STEP_SECONDS = 0.5
_FROZEN_SECONDS = 1.5


class FrameClock:
    """A lent camera's time. It stops while nothing comes, so no card seems to leave and return."""

    def __init__(self, t: float = 0.0) -> None:
        self.t, self.gap = t, 0.0
        self._last: float | None = None

    def advance(self, shot: TimedFrame) -> float:
        self.gap = 0.0 if self._last is None else max(0.0, shot.at - self._last)
        self._last = shot.at
        self.t += min(self.gap, _LONGEST_STEP_SECONDS)
        return self.t


class CameraFeed(Feed[Frame]):
    noun = "camera"
    _told: tuple[Sequence[Sighting], float] = (), 0.0  # what the loop was last given, and when

    def __init__(
        self,
        source: FrameSource,
        loop: Loop,
        recogniser: CardRecogniser,
        see: Callable[[Sequence[Sighting], float], None],
    ) -> None:
        super().__init__(source, loop)
        self.recogniser, self._see = recogniser, see  # another recogniser may come at any time
        self._latest: tuple[Frame, Sequence[Sighting]] | None = None
        self._clock = FrameClock()
        # Of a borrowed camera: it has been moved, and its picture has come back after a break.
        self.on_moved: Job = lambda: None
        self.on_thawed: Job = lambda: None

    @property
    def latest(self) -> tuple[Frame, Sequence[Sighting]] | None:
        return self._latest if self.works else None

    @property
    def about(self) -> Words:
        opened = msg("Camera: {name}.", name=(self.borrowed or self.source).name)
        if not self.works:
            return self.source.fault or opened
        lack = msg("ZBar is missing, so hard codes get no second try. Install it.")
        return opened if zbar() else sentences(opened, lack)

    def borrow(self, device: Borrowed[TimedFrame] | None) -> None:
        self._latest, self._clock = None, FrameClock(time.monotonic() - self._began)
        super().borrow(device)

    def ask_for_still(self, then: Callable[[Array], None]) -> bool:
        """Whether the camera takes larger pictures. If so, `then` may get one, on any thread."""
        return isinstance(device := self.borrowed, TakesStills) and device.ask_for_still(then)

    def _read_own(self) -> Frame | None:
        if self.borrowed and isinstance(self.source, OwnCamera):
            self.source.rest()
            self._closing.wait(_RESTING_SECONDS)
            return None
        return self.source.read()

    def _jobs_for_borrowed(self, piece: TimedFrame) -> list[Job]:
        t = self._clock.advance(piece)
        sightings = self.recogniser.look(piece.grey, t, sparse=True, colour=piece.colour)
        self._latest = piece.colour, sightings
        thawed = self._clock.gap > _FROZEN_SECONDS
        seeing = partial(self._see, sightings, t)
        return [*[self.on_moved] * piece.moved, seeing, *[self.on_thawed] * thawed]

    def _jobs_for(self, piece: Frame, t: float) -> list[Job]:
        sightings = self.recogniser.look(piece, t)
        self._latest = piece, sightings
        before, at = self._told
        if self._loop.calm and sightings == before and t - at < CALM_TICK_SECONDS:
            return []
        self._told = sightings, t
        return [partial(self._see, sightings, t)]
