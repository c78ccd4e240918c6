"""Which video devices are worth trying, and which of them is a camera seen before."""

import sys
from pathlib import Path

DEVICES = Path("/dev")
DESCRIPTIONS = Path("/sys/class/video4linux")
# A Pi has a score of video devices of its own, and OpenCV waits in vain for frames from some.
_PI_PARTS = ("bcm2835", "unicam", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc")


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
