"""The geometry of rectangles that lie flat and are seen from an angle."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]  # outlines are indexed by outline, corner, and x or y

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_FOCUSES = np.geomspace(0.4, 4, 60)  # in lengths of the picture
_USUAL_FOCUS, _FOCUS_SPREAD = 0.9, 0.5  # a phone's main camera; spreads are of logarithms
_USUAL_SHAPE, _SHAPE_SPREAD = 1.55, 0.08  # playing cards are 1.4, and most trump cards 1.6
_SLANT_ERROR = 0.015  # radians, in an outline's corner


def mappings(outlines: Floats) -> Floats:
    """For each outline, the homography that takes the unit square to it."""
    a, b, c, d = outlines.astype(float).transpose(1, 0, 2)
    area = cross(b - c, d - c)
    area = np.where(area == 0, 1e-9, area)
    g, h = (
        (cross(a - b + c - d, d - c) / area)[:, None],
        (cross(b - c, a - b + c - d) / area)[:, None],
    )
    top = np.stack([b - a + g * b, d - a + h * d, a], axis=2)
    return np.concatenate([top, np.stack([g, h, np.ones_like(g)], axis=2)], axis=1)


def mapped(homographies: Floats, points: Floats) -> Floats:
    raised = points @ homographies[..., :2].swapaxes(-1, -2) + homographies[..., None, :, 2]
    return np.asarray(raised[..., :2] / np.maximum(raised[..., 2:], 1e-6))


def cross(one: Floats, other: Floats) -> Floats:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def areas(outlines: Floats) -> Floats:
    return cross(outlines[:, 2] - outlines[:, 0], outlines[:, 3] - outlines[:, 1]) / 2


def are_convex(outlines: Floats) -> Floats:
    """Whether each turns clockwise at every corner, and by a fair angle."""
    sides = np.roll(outlines, -1, axis=1) - outlines
    turns = cross(sides, np.roll(sides, -1, axis=1))
    return np.asarray(turns.min(axis=1) > np.abs(areas(outlines)) / 3 + 1)


def sides_in_space(outlines: Floats, size: tuple[int, ...], focus: float = 1) -> Floats:
    """Each one's first and last side, to scale. `focus` is in lengths of the picture."""
    sides = mappings((outlines - np.divide(size, 2)) / (focus * max(size)))
    return sides[..., :2].transpose(2, 0, 1)


def on_end(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """The outlines, each beginning with a side that is short on the card itself."""
    across, down = np.linalg.norm(sides_in_space(outlines, size), axis=2)
    return np.where((across > down)[:, None, None], np.roll(outlines, 1, axis=1), outlines)


def true_sizes(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """Each card's width and height, in its true proportions and with all the picture's detail.

    That depends on the lens. The likeliest is a common one that makes the corners square and the
    shapes usual. Neither test would do alone: a card that faces a chair is square with any lens.
    """
    sides = np.array([sides_in_space(outlines, size, focus) for focus in _FOCUSES])
    lengths = np.linalg.norm(sides, axis=3)
    slants = (sides[:, 0] * sides[:, 1]).sum(axis=2) / lengths.prod(axis=1)
    shapes = np.abs(np.log(lengths[:, 0] / lengths[:, 1]))
    oddity = (
        2 * np.log1p((slants / _SLANT_ERROR) ** 2).sum(axis=1)
        + (((shapes - np.log(_USUAL_SHAPE)) / _SHAPE_SPREAD) ** 2).mean(axis=1)
        + (np.log(_FOCUSES / _USUAL_FOCUS) / _FOCUS_SPREAD) ** 2
    )
    true = lengths[oddity.argmin()].T
    seen = np.linalg.norm(np.roll(outlines, -1, axis=1) - outlines, axis=2)
    return np.asarray(true * ((seen[:, :2] + seen[:, 2:]) / 2 / true).max(axis=1, keepdims=True))


def within(corners: Floats, points: Floats) -> Floats:
    inwards = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (-1, 1)
    return np.asarray((points @ inwards.T > (corners * inwards).sum(axis=1)).all(axis=-1))


def shared_area(one: Floats, other: Floats) -> float:
    """Their overlap. OpenCV can miss it where they share a side, so a middle within settles it."""
    one, other = one.astype(np.float32), other.astype(np.float32)
    shared = float(cv2.intersectConvexConvex(one, other)[0])
    middle = (one[0] + one[2]).tolist()
    if not shared and cv2.pointPolygonTest(other, (middle[0] / 2, middle[1] / 2), False) > 0:
        return min(cv2.contourArea(one), cv2.contourArea(other))
    return shared


def agreement(one: Floats, other: Floats) -> float:
    """The area that two outlines share, over all that they cover."""
    shared = shared_area(one, other)
    return shared / float(np.abs(areas(np.array([one, other]))).sum() - shared)
