"""Help with aiming the camera, fit to be spoken."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.frames import Frame, in_grey
from companion.sight.sightings import Sighting

GOOD = "The camera is well aimed."
_DARK = "It is too dark. Switch on a light, and check that nothing covers the lens."
_BRIGHT = "It is too bright. Turn the camera or the card away from the light."
_BLURRED = (
    "The picture is blurred. Wipe the lens, and hold the card still and a little further off."
)
_SMALL = "The code looks too small. Bring the camera and the card closer together."
_NO_CODE = "I see no code. Show me the front of a card."
_DAMAGED = "The camera's picture is damaged. Check its cable."

_SMALLEST_PIXELS = 50  # across a code: under 2.5 a module, reading fails in poor light
_EDGE = 0.03  # of the picture's width or height


def advice(frame: Frame, codes: Sequence[Sighting]) -> str:
    """The one thing that would help most, or GOOD."""
    if (grey := in_grey(frame)) is None:
        return _DAMAGED
    if not codes:
        return _why_no_code(grey)
    if max(code.size for code in codes) * min(grey.shape) < _SMALLEST_PIXELS:
        return _SMALL
    x, y = np.array([corner for code in codes for corner in code.outline] or [(0.5, 0.5)]).T
    room = {"left": x.min(), "right": 1 - x.max(), "top": y.min(), "bottom": 1 - y.max()}
    edge = min(room, key=lambda name: room[name])
    if room[edge] < _EDGE:
        return f"A card is at the {edge} edge of the picture. Point the camera more towards it."
    return GOOD


def _why_no_code(grey: MatLike) -> str:
    smooth = cv2.blur(grey, (3, 3))
    if np.percentile(smooth[::4, ::4], 99) < 45:
        return _DARK
    if np.mean(smooth[::4, ::4] > 248) > 0.3:
        return _BRIGHT
    # In focus, the strongest edges make much of their change within a few pixels.
    near, far = (_strongest_change(smooth, pixels) for pixels in (3, 25))
    return _BLURRED if far > 40 and near < 0.25 * far else _NO_CODE


def _strongest_change(grey: MatLike, pixels: int) -> float:
    change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((pixels, pixels), np.uint8))
    return float(np.percentile(change[::3, ::3], 99.9))
