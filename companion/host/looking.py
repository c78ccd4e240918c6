"""Brings what a camera or video file shows to the loop."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from companion.base.errors import DeviceMissing
from companion.host.loop import Loop
from companion.sight import cameras
from companion.sight.eye import Eye
from companion.sight.frames import Frame
from companion.sight.qr import Code, zbar

_RETRY_SECONDS = 2.0


class Eyes:
    def __init__(
        self, choice: str, loop: Loop, see: Callable[[Sequence[Code], float], None]
    ) -> None:
        self._choice, self._loop, self._see = choice, loop, see
        self.live = cameras.names_a_device(choice)
        self.latest: tuple[Frame, Sequence[Code]] | None = None
        self.finished = False
        self._eye = Eye()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None
        self._video = None if self.live else cameras.VideoFile(choice)
        self._camera: cameras.Camera | None = None
        try:
            self._camera = cameras.open_camera(choice) if self.live else None
        except DeviceMissing as missing:
            self.about = str(missing)
        else:
            lack = " ZBar is missing, so hard codes get no second try. Install it." * (not zbar())
            self.about = f"Camera: {self._camera.name if self._camera else choice}.{lack}"

    @property
    def works(self) -> bool:
        return not self.live or self._camera is not None

    def start(self) -> None:
        if self.live:
            self._thread = self._loop.spawn("camera", self._keep_looking)
        else:
            self._loop.recordings.append(self)

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(timeout=3)  # it closes the camera itself
        elif source := self._video or self._camera:
            source.close()

    def play_until(self, t: float) -> None:
        assert self._video
        while (at := self._video.next_at) is not None and at <= t:
            if (frame := self._video.read()) is not None:
                self._see(self._look(frame, at), at)
        self.finished = self._video.next_at is None

    def _look(self, frame: Frame, t: float) -> Sequence[Code]:
        codes = self._eye.look(frame, t)
        self.latest = frame, codes
        return codes

    def _keep_looking(self) -> None:
        started = time.monotonic()
        while True:
            if camera := self._camera:
                while not self._closing.is_set() and (frame := camera.read()) is not None:
                    t = time.monotonic() - started
                    self._loop.post(partial(self._see, self._look(frame, t), t))
                self._camera = self.latest = None
                camera.close()
            if self._closing.wait(_RETRY_SECONDS):
                return
            with suppress(DeviceMissing):
                self._camera, self._eye = cameras.open_camera(self._choice), Eye()
