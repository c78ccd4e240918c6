"""Shows each frame to a recogniser, and brings its sightings to the loop."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.host.feed import Feed
from companion.host.loop import Job, Loop
from companion.host.sources import FrameSource
from companion.sight.frames import Frame
from companion.sight.qr import zbar
from companion.sight.sightings import CardRecogniser, Sighting


class CameraFeed(Feed[Frame]):
    noun = "camera"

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

    @property
    def latest(self) -> tuple[Frame, Sequence[Sighting]] | None:
        return self._latest if self.works else None

    @property
    def about(self) -> str:
        lack = " ZBar is missing, so hard codes get no second try. Install it."
        return super().about + lack * (self.works and not zbar())

    def _jobs_for(self, piece: Frame, t: float) -> list[Job]:
        sightings = self.recogniser.look(piece, t)
        self._latest = piece, sightings
        return [partial(self._see, sightings, t)]
