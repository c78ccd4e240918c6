"""Opening a camera, or its twin, a video file."""

import contextlib
import shutil
import sys
import threading
import time
from pathlib import Path

import cv2

from companion.base.errors import BadInput, DeviceMissing
from companion.base.messages import Words, msg, sentences
from companion.sight import webcams
from companion.sight.frames import JPEG_START, Frame, Jpeg
from companion.sight.live import LiveCamera, PiCamera, Webcam

_PI_PROGRAMS = ("rpicam-vid", "libcamera-vid")
_STARTING_SECONDS = 8.0
_RETRY_SECONDS = 2.0
_SEARCH_SECONDS = 12.0  # no further webcam is tried after this long

_chosen_models: dict[str, str] = {}
_last_opened: dict[int | str, Webcam] = {}


class PluggedCamera:
    """The chosen camera, whenever it is plugged in."""

    def __init__(self, choice: str) -> None:
        self.name: Words = choice
        self.fault: Words = ""
        self._choice = choice
        self._camera: LiveCamera | None = None
        self._closed = threading.Event()
        self._connect()

    @property
    def alive(self) -> bool:
        return self._camera is not None

    def read(self) -> Frame | None:
        if not self._camera and not self._closed.wait(_RETRY_SECONDS):
            self._connect()
        frame = camera.read() if (camera := self._camera) else None
        if camera and (frame is None or self._closed.is_set()):
            self._camera = None
            camera.close()
        return frame

    def close(self) -> None:
        self._closed.set()
        if camera := self._camera:
            camera.close()

    def _connect(self) -> None:
        try:
            self._camera = open_camera(self._choice)
            self.name = self._camera.name
        except DeviceMissing as missing:
            self.fault = missing.words


class VideoFile:
    alive, fault = True, ""

    def __init__(self, path: str) -> None:
        self.name = path
        if not Path(path).is_file():
            raise BadInput(msg("There is no video file {path}. Check the path.", path=path))
        # An absolute path, so that FFmpeg cannot take the name for a network address.
        absolute = str(Path(path).resolve())
        self._undecoded = _is_plain_mjpeg(absolute)
        self._capture = cv2.VideoCapture(absolute)
        if self._undecoded:
            self._capture.set(cv2.CAP_PROP_FORMAT, -1)
        if not self._capture.grab():
            raise BadInput(
                msg("{path} is not a video that can be read. Use MP4, AVI or MKV.", path=path)
            )
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._frame_seconds = 1 / rate if 0 < rate <= 240 else 1 / 30
        self.next_at: float | None = 0.0  # the time of the frame that `read` returns next

    def read(self) -> Frame | None:
        if self.next_at is None:
            return None
        ok, frame = self._capture.retrieve()
        if self._capture.grab():
            # Phones record at a varying rate, so a frame's own time stamp is the better guide.
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self.next_at = stamp if stamp > self.next_at else self.next_at + self._frame_seconds
        else:
            self.next_at = None
        if not ok:
            return None
        return Jpeg(frame.tobytes()) if self._undecoded else frame

    def close(self) -> None:
        self._capture.release()


def _is_plain_mjpeg(path: str) -> bool:
    """Whether each packet is a whole picture, the right way up."""
    capture = cv2.VideoCapture(path)
    size = capture.get(cv2.CAP_PROP_FRAME_HEIGHT), capture.get(cv2.CAP_PROP_FRAME_WIDTH)
    turned = capture.get(cv2.CAP_PROP_ORIENTATION_META) > 0
    ok, packet = capture.read() if capture.set(cv2.CAP_PROP_FORMAT, -1) else (False, None)
    capture.release()
    data = packet.tobytes() if ok and packet is not None else b""
    picture = Jpeg(data).decoded() if data.startswith(JPEG_START) else None
    return picture is not None and picture.shape == size and not turned


def names_a_device(choice: str) -> bool:
    return choice in ("auto", "default", "pi") or choice.isdecimal() or choice.startswith("/dev/")


def open_frames(choice: str) -> PluggedCamera | VideoFile:
    return PluggedCamera(choice) if names_a_device(choice) else VideoFile(choice)


def open_camera(choice: str) -> LiveCamera:
    """The first camera that really sends a frame. Call it again to pick up a replugged one."""
    anything = choice in ("auto", "default")
    if anything or choice == "pi":
        program = next(filter(None, map(shutil.which, _PI_PROGRAMS)), None)
        with contextlib.suppress(OSError):
            if program and _works(module := PiCamera(program)):
                return module
        if not anything:
            cure = (
                msg("Check its ribbon cable.")
                if program
                else msg("Run: sudo apt install rpicam-apps")
            )
            raise DeviceMissing(sentences(msg("The Pi camera module sends no pictures."), cure))
    deadline = time.monotonic() + _SEARCH_SECONDS
    for device in webcams.candidates() if anything else _places_of(choice):
        stuck = device in _last_opened and _last_opened[device].holds_device
        if not stuck and time.monotonic() < deadline:
            camera = _last_opened[device] = Webcam(device)
            if _works(camera):
                _chosen_models[choice] = webcams.model(device)
                return camera
    cause = (
        msg("No camera was found.")
        if anything
        else msg("The camera {name} sends no pictures.", name=choice)
    )
    cure = msg("Plug one in, close other programs that use it, and allow this one to use it.")
    if sys.platform == "darwin":
        webcams.ask_macos_for_the_camera()
        cure = msg(
            "If macOS asks, allow the camera. Otherwise plug one in, or allow this terminal "
            "in System Settings, under Privacy & Security, Camera."
        )
    raise DeviceMissing(sentences(cause, cure))


def _places_of(choice: str) -> list[int | str]:
    """Where the camera may be. Replugged, it may have a new number, and another its old one."""
    named = int(choice) if choice.isdecimal() else choice
    if not (model := _chosen_models.get(choice)) or webcams.model(named) == model:
        return [named]
    return [device for device in webcams.candidates() if webcams.model(device) == model]


def _works(camera: LiveCamera) -> bool:
    if not (working := camera.sends_within(_STARTING_SECONDS)):
        camera.close()
    return working
