"""The camera's feed, from when it opened its own source."""

from collections.abc import Callable, Sequence

from companion.host.camera_feed import CameraFeed
from companion.host.loop import Loop
from companion.sight.cameras import open_frames
from companion.sight.sightings import Sighting, recogniser_for


class Eyes(CameraFeed):
    def __init__(
        self, choice: str, loop: Loop, see: Callable[[Sequence[Sighting], float], None]
    ) -> None:
        super().__init__(open_frames(choice), loop, recogniser_for(), see)
