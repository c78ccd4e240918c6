"""Webcams and the Pi camera module. Each is read on a thread, so that a hung one hangs nobody."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Generator

import cv2

from companion.base.messages import Words, msg
from companion.sight import webcams
from companion.sight.frames import JPEG_START, Frame, Jpeg
from companion.sight.sensor_modes import FRAMES_A_SECOND, picture_options

SILENCE_SECONDS = 3.0  # a camera that sends nothing for this long is dead
_CLOSING_SECONDS = 1.0
_WIDTH, _HEIGHT = 1920, 1080
_JPEG_END = b"\xff\xd9"
_LARGEST_JPEG = 8 << 20


class LiveCamera:
    """A camera that keeps only the newest frame, so that a slow reader is never shown the past."""

    def __init__(self, name: Words, frames: Generator[Frame, None, None]) -> None:
        self.name = name
        self._newest: Frame | None = None
        self._stopped = False
        self._news = threading.Condition()
        self._thread = threading.Thread(
            target=self._take, args=(frames,), name="camera", daemon=True
        )
        self._thread.start()

    @property
    def holds_device(self) -> bool:
        return self._thread.is_alive()

    def sends_within(self, seconds: float) -> bool:
        with self._news:
            self._news.wait_for(lambda: self._newest is not None or self._stopped, seconds)
            return self._newest is not None

    def read(self) -> Frame | None:
        with self._news:
            self.sends_within(SILENCE_SECONDS)
            frame, self._newest = self._newest, None
            return frame

    def close(self) -> None:
        self._stop()
        self._thread.join(_CLOSING_SECONDS)

    def _take(self, frames: Generator[Frame, None, None]) -> None:
        try:
            with contextlib.suppress(cv2.error, OSError), contextlib.closing(frames):
                for frame in frames:
                    with self._news:
                        if self._stopped:
                            return
                        self._newest = frame
                        self._news.notify_all()
        finally:
            self._stop()

    def _stop(self) -> None:
        with self._news:
            self._stopped = True
            self._news.notify_all()


class Webcam(LiveCamera):
    def __init__(self, device: int | str) -> None:
        super().__init__(msg("webcam {device}", device=device), self._frames(device))

    def _frames(self, device: int | str) -> Generator[Frame, None, None]:
        linux, mjpeg = sys.platform == "linux", cv2.VideoWriter.fourcc(*"MJPG")
        capture = webcams.capture(device)
        try:
            capture.set(cv2.CAP_PROP_FOURCC, mjpeg)  # USB is too slow for raw 1080p
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WIDTH)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _HEIGHT)
            if linux and capture.get(cv2.CAP_PROP_FOURCC) == mjpeg:
                capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # frames come undecoded, as one row
            started = False
            while not self._stopped and capture.isOpened():
                if not capture.grab():
                    if linux and started:  # it has been unplugged
                        return
                    time.sleep(0.1)  # it may be slow to wake, and macOS waits only a second
                    continue
                started = True
                whole, picture = capture.retrieve()
                if whole and len(picture) > 1:
                    yield picture
                elif whole and (data := picture.tobytes()).startswith(JPEG_START):
                    yield Jpeg(data)
        finally:
            capture.release()  # at once, or a replugged camera cannot have its old number


class PiCamera(LiveCamera):
    """The Pi camera module, piped from rpicam-vid. OpenCV opens it, but gets no frames."""

    def __init__(self, program: str) -> None:
        options = f"-t 0 -n --codec mjpeg --framerate {FRAMES_A_SECOND}"
        self._process = subprocess.Popen(
            [program, *options.split(), *picture_options(program), "--flush", "-o", "-"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        super().__init__(msg("Pi camera module"), self._frames())

    def _frames(self) -> Generator[Frame, None, None]:
        assert self._process.stdout
        pending = bytearray()
        with self._process.stdout as pipe:
            while data := os.read(pipe.fileno(), 1 << 16):
                searched = max(0, len(pending) - 1)
                pending += data
                if (end := pending.rfind(_JPEG_END, searched)) >= 0:
                    end += len(_JPEG_END)
                    if (start := pending.rfind(JPEG_START, 0, end)) >= 0:
                        yield Jpeg(bytes(pending[start:end]))
                    del pending[:end]
                elif len(pending) > _LARGEST_JPEG:
                    pending.clear()

    def close(self) -> None:
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in the driver
            self._process.wait(_CLOSING_SECONDS)
        super().close()
