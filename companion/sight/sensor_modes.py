"""How to ask a Pi camera module for all that it can see.

Asked for 1080p, Modules 1 and 2 send the middle of the sensor: 1,920 of Module 2's 3,280 columns.
"""

import math
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

FRAMES_A_SECOND = 15
_WIDTH, _HEIGHT = 1920, 1080  # more pixels than these cost a Pi more than they are worth
_NEARLY = 0.95
_LISTING_SECONDS = 8.0
# As in: 'SRGGB10_CSI2P' : 1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
_MODE = re.compile(
    r"(?:'[A-Z]+(\d+)\w*' *: *)?(\d+)x(\d+) +\[([\d.]+) fps - \(\d+, \d+\)/(\d+)x(\d+) crop]"
)


@dataclass(frozen=True)
class _Mode:
    width: int
    height: int
    bits: int
    rate: float
    view: int  # how many of the sensor's pixels it covers

    @property
    def pixels(self) -> int:
        return self.width * self.height


def picture_options(program: str) -> list[str]:
    """The options for rpicam-vid, with the first camera that it lists."""
    if not (modes := list(_modes(_listing(program)))):
        return ["--width", str(_WIDTH), "--height", str(_HEIGHT)]
    mode = _best(modes)
    scale = min(1.0, math.sqrt(_WIDTH * _HEIGHT / mode.pixels))
    # The picture keeps the mode's shape, since any other would be cut out of it.
    width, height = (2 * round(side * scale / 2) for side in (mode.width, mode.height))
    return (
        f"--mode {mode.width}:{mode.height}:{mode.bits} --width {width} --height {height}".split()
    )


def _best(modes: list[_Mode]) -> _Mode:
    """The smallest whole view that is sharp enough. Its merged pixels do best in poor light."""
    modes = [mode for mode in modes if mode.rate >= _NEARLY * FRAMES_A_SECOND] or modes
    widest = max(mode.view for mode in modes)
    whole = [mode for mode in modes if mode.view >= _NEARLY * widest]
    enough = min(_NEARLY * _WIDTH * _HEIGHT, max(mode.pixels for mode in whole))
    return min((m for m in whole if m.pixels >= enough), key=lambda m: (m.pixels, -m.bits))


def _listing(program: str) -> str:
    try:
        return subprocess.run(
            [program, "--list-cameras"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_LISTING_SECONDS,
        ).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired:
        return ""


def _modes(listing: str) -> Iterator[_Mode]:
    bits = 10
    for depth, width, height, rate, across, down in _MODE.findall(listing.partition("\n1 : ")[0]):
        bits = int(depth or bits)  # it is given only with the first mode of each format
        yield _Mode(int(width), int(height), bits, float(rate), int(across) * int(down))
