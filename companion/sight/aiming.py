"""Help with aiming the camera, fit to be spoken."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.messages import Message, msg
from companion.sight.frames import Frame, in_grey
from companion.sight.sightings import Sighting

GOOD = msg("The camera is well aimed.")
_AT_THE_EDGE = (
    msg("A card is at the left edge of the picture. Point the camera more towards it."),
    msg("A card is at the right edge of the picture. Point the camera more towards it."),
    msg("A card is at the top edge of the picture. Point the camera more towards it."),
    msg("A card is at the bottom edge of the picture. Point the camera more towards it."),
)

_SMALLEST_PIXELS = 50  # across a code: under 2.5 a module, reading fails in poor light
_EDGE = 0.03  # of the picture's width or height


def advice(frame: Frame, codes: Sequence[Sighting]) -> Message:
    """The one thing that would help most, or GOOD."""
    if (grey := in_grey(frame)) is None:
        return msg("The camera's picture is damaged. Check its cable.")
    if not codes:
        return _why_no_code(grey)
    if max(code.size for code in codes) * min(grey.shape) < _SMALLEST_PIXELS:
        return msg("The code looks too small. Bring the camera and the card closer together.")
    x, y = np.array([corner for code in codes for corner in code.outline] or [(0.5, 0.5)]).T
    room = x.min(), 1 - x.max(), y.min(), 1 - y.max()
    return _AT_THE_EDGE[np.argmin(room)] if min(room) < _EDGE else GOOD


def _why_no_code(grey: MatLike) -> Message:
    smooth = cv2.blur(grey, (3, 3))
    if np.percentile(smooth[::4, ::4], 99) < 45:
        return msg("It is too dark. Switch on a light, and check that nothing covers the lens.")
    if np.mean(smooth[::4, ::4] > 248) > 0.3:
        return msg("It is too bright. Turn the camera or the card away from the light.")
    # In focus, the strongest edges make much of their change within a few pixels.
    near, far = (_strongest_change(smooth, pixels) for pixels in (3, 25))
    if far > 40 and near < 0.25 * far:
        return msg(
            "The picture is blurred. Wipe the lens, and hold the card still and a little "
            "further off."
        )
    return msg("I see no code. Show me the front of a card.")


def _strongest_change(grey: MatLike, pixels: int) -> float:
    change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((pixels, pixels), np.uint8))
    return float(np.percentile(change[::3, ::3], 99.9))
