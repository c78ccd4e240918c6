"""Which video devices are worth trying, which of them was seen before, and opening one."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import cv2

DEVICES = Path("/dev")
DESCRIPTIONS = Path("/sys/class/video4linux")
# A Pi has a score of video devices of its own, and OpenCV waits in vain for frames from some.
_PI_PARTS = ("bcm2835", "unicam", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc")
_C_STDERR = "__stderrp"  # on macOS


def candidates() -> list[int | str]:
    if sys.platform != "linux":
        return list(range(4))
    nodes = sorted(DEVICES.glob("video[0-9]*"), key=lambda node: (len(node.name), node.name))
    return [str(node) for node in nodes if not model(str(node)).startswith(_PI_PARTS)]


def model(device: int | str) -> str:
    """What the device calls itself, or nothing where the system does not say."""
    node = f"video{device}" if isinstance(device, int) else Path(device).resolve().name
    try:
        return (DESCRIPTIONS / node / "name").read_text(errors="replace").strip()
    except OSError:
        return ""


def capture(device: int | str, *, asking: bool = False) -> cv2.VideoCapture:
    """Opens a device quietly. OpenCV's complaints would litter the live view at every retry."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if sys.platform != "darwin":
        return cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
    os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "0" if asking else "1"
    with _c_stderr_hushed():
        return cv2.VideoCapture(device, cv2.CAP_ANY)


@cache
def ask_macos_for_the_camera() -> None:
    """Has macOS ask, which only the main thread can. The opening fails, and waits for no yes."""
    capture(0, asking=True).release()


@contextmanager
def _c_stderr_hushed() -> Iterator[None]:
    # C's stream is swapped, not the descriptor, so what Python prints meanwhile is not lost.
    stream, usual, nowhere = _c_streams()
    stream.value = nowhere
    try:
        yield
    finally:
        stream.value = usual


@cache
def _c_streams() -> tuple[ctypes.c_void_p, int | None, int]:
    library = ctypes.CDLL(None)
    library.fopen.restype = ctypes.c_void_p
    stream = ctypes.c_void_p.in_dll(library, _C_STDERR)
    return stream, stream.value, library.fopen(os.devnull.encode(), b"w")
