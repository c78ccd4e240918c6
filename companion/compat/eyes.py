"""The camera's feed, from when it opened its own source."""

from collections.abc import Callable, Sequence
from typing import Protocol

from companion.host.camera_feed import CameraFeed
from companion.host.loop import Loop
from companion.sight.cameras import open_frames
from companion.sight.frames import Frame
from companion.sight.sightings import Sighting, recogniser_for


class Camera(Protocol):
    name: str

    def read(self) -> Frame | None:
        """The newest frame, waiting for one if need be. None if the camera is dead or silent."""

    def close(self) -> None: ...


class Eyes(CameraFeed):
    def __init__(
        self, choice: str, loop: Loop, see: Callable[[Sequence[Sighting], float], None]
    ) -> None:
        super().__init__(open_frames(choice), loop, recogniser_for(), see)
