"""Outlines that the owner draws on a photo, in parts of its size."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.learning.ocr import Corners
from companion.learning.perspective import agreement, shared_area
from companion.learning.review import Outline

_NARROWEST = 16  # pixels
_ANY_SIZE = 1000, 1000  # shares of an area do not depend on it


def as_outline(corners: Corners, size: tuple[int, int]) -> Outline:
    return tuple((x, y) for x, y in (corners / size).clip(0, 1).round(4).tolist())


def in_pixels(outline: Outline, size: tuple[int, int]) -> Corners:
    """Its corners, clockwise."""
    corners = np.multiply(outline, size).astype(np.float32)
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1].copy()


def check_outline(outline: Outline, size: tuple[int, int]) -> None:
    if np.shape(outline) != (4, 2) or not all(0 <= part <= 1 for part in np.ravel(outline)):
        raise BadInput(msg("An outline needs four corners, all on the photo."))
    corners = in_pixels(outline, size)
    longest = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).max()
    if not cv2.isContourConvex(corners) or cv2.contourArea(corners) <= _NARROWEST * longest:
        raise BadInput(
            msg("That is not the shape of a card. Put each corner on one of the card's.")
        )


def place_of(outline: Outline, among: Sequence[Outline]) -> int | None:
    """Which of them it is. They need not agree exactly, as another phone may have moved it."""
    likeness = [agreement(*(in_pixels(e, _ANY_SIZE) for e in (outline, each))) for each in among]
    return int(np.argmax(likeness)) if max(likeness, default=0) > 0.5 else None


def takes_in(new: Outline, old: Outline) -> bool:
    """Whether it shows the old one's card: as all does a half's, but as one does not a pair's."""
    both = [in_pixels(each, _ANY_SIZE) for each in (new, old)]
    return 3 * shared_area(*both) > 2 * cv2.contourArea(both[1])
