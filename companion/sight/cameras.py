"""Webcams, the Pi camera module, and their twin, a video file."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Protocol

os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # failures are reported in our own words
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.errors import BadInput, DeviceMissing

_WIDTH, _HEIGHT = 1920, 1080
_PI_PROGRAMS = ("rpicam-vid", "libcamera-vid")
_PI_PATIENCE_SECONDS = 8.0
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"


class Camera(Protocol):
    name: str

    def read(self) -> MatLike | None:
        """The newest frame, waiting for one if need be. None once the camera has stopped."""

    def close(self) -> None: ...


class Webcam:
    def __init__(self, device: int | str) -> None:
        self.name = f"webcam {device}"
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        self._capture = cv2.VideoCapture(device, backend)
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw video is slow
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WIDTH)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _HEIGHT)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # or frames queue up and go stale

    def read(self) -> MatLike | None:
        ok, frame = self._capture.read()
        return frame if ok else None

    def close(self) -> None:
        self._capture.release()


class PiCamera:
    """OpenCV opens the camera module but gets no frames, so they are piped from rpicam-vid."""

    name = "Pi camera module"

    def __init__(self, program: str) -> None:
        options = f"-t 0 -n --codec mjpeg --width {_WIDTH} --height {_HEIGHT} --framerate 15"
        self._process = subprocess.Popen(
            [program, *options.split(), "--flush", "-o", "-"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._buffer = b""

    def read(self) -> MatLike | None:
        while jpeg := self._newest_jpeg():
            frame = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
            if frame is not None:
                return frame
        return None

    def _newest_jpeg(self) -> bytes | None:
        assert self._process.stdout
        pipe = self._process.stdout.fileno()
        while select.select([pipe], [], [], 0 if self._has_frame else _PI_PATIENCE_SECONDS)[0]:
            if not (data := os.read(pipe, 1 << 20)):
                break
            self._buffer += data
            if len(self._buffer) > 1 << 22 and self._has_frame:
                break
        if not self._has_frame:
            return None
        complete, end, self._buffer = self._buffer.rpartition(_JPEG_END)
        return complete[max(0, complete.rfind(_JPEG_START)) :] + end

    @property
    def _has_frame(self) -> bool:
        return _JPEG_END in self._buffer

    def close(self) -> None:
        with self._process:
            self._process.kill()


class VideoFile:
    def __init__(self, path: str) -> None:
        self.name = path
        if not Path(path).is_file():
            raise BadInput(f"There is no video file {path}. Check the path.")
        # An absolute path, so that FFmpeg cannot take the name for a network address.
        self._capture = cv2.VideoCapture(str(Path(path).resolve()))
        if not self._capture.grab():
            raise BadInput(f"{path} is not a video that can be read. Use MP4, AVI or MKV.")
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._frame_seconds = 1 / rate if 0 < rate <= 240 else 1 / 30
        self.next_at: float | None = 0.0  # the time of the frame that `read` returns next

    def read(self) -> MatLike | None:
        if self.next_at is None:
            return None
        ok, frame = self._capture.retrieve()
        if self._capture.grab():
            # Phones record at a varying rate, so a frame's own time stamp is the better guide.
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self.next_at = stamp if stamp > self.next_at else self.next_at + self._frame_seconds
        else:
            self.next_at = None
        return frame if ok else None

    def close(self) -> None:
        self._capture.release()


def names_a_device(choice: str) -> bool:
    return choice in ("auto", "default", "pi") or choice.isdecimal() or choice.startswith("/dev/")


def open_camera(choice: str) -> Camera:
    """The first camera that really sends a frame."""
    anything = choice in ("auto", "default")
    if anything or choice == "pi":
        program = next(filter(None, map(shutil.which, _PI_PROGRAMS)), None)
        if program and (camera := _if_working(PiCamera(program))):
            return camera
        if not anything:
            cure = "Check its ribbon cable." if program else "Run: sudo apt install rpicam-apps"
            raise DeviceMissing(f"The Pi camera module sends no pictures. {cure}")
    devices: list[int | str] = [int(choice) if choice.isdecimal() else choice]
    for device in range(4) if anything else devices:
        if camera := _if_working(Webcam(device)):
            return camera
    raise DeviceMissing(
        ("No camera was found." if anything else f"The camera {choice} sends no pictures.")
        + " Plug one in, close other programs that use it, and allow this one to use it."
    )


def _if_working(camera: Camera) -> Camera | None:
    if camera.read() is not None:
        return camera
    camera.close()
    return None


def read_picture(path: str) -> MatLike:
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    picture = cv2.imdecode(data, cv2.IMREAD_UNCHANGED) if len(data) else None
    if picture is None:
        raise BadInput(f"{path} is not a picture that can be read. Use JPEG or PNG.")
    if picture.dtype != np.uint8:
        picture = cv2.convertScaleAbs(picture, alpha=255 / max(float(picture.max()), 1e-6))
    if picture.ndim == 3 and picture.shape[2] == 4:  # what is transparent is white paper
        opacity = picture[..., 3:] / 255
        return np.asarray(picture[..., :3] * opacity + 255 * (1 - opacity), np.uint8)
    return picture
