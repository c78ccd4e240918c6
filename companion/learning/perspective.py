"""The geometry of rectangles that lie flat and are seen from an angle."""

from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[Any]  # outlines are indexed by outline, corner, and x or y

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
# A lens is a focal length and the offset of its axis in a cropped photo, in lengths of the picture.
_OFFSETS = np.arange(-6, 7) * 0.025
_LENSES = np.array(list(product(np.geomspace(0.4, 4, 60), _OFFSETS, _OFFSETS)))
_CENTRED = ~_LENSES[:, 1:].any(axis=1)
_LENS_SURPRISE = (np.log(_LENSES[:, 0] / 0.9) / 0.5) ** 2  # most are near a phone's main camera
_LENS_SURPRISE += 2 * np.log1p((_LENSES[:, 1:] ** 2).sum(axis=1) / 0.05**2)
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


def sides_in_space(outlines: Floats, size: tuple[int, ...], lens: ArrayLike = (1, 0, 0)) -> Floats:
    """Each one's first and last side, to scale, for a lens or for each of several."""
    sides = mappings((outlines - np.divide(size, 2)) / max(size))[..., :2].transpose(2, 0, 1)
    lens = np.asarray(lens)[..., None, None, :]
    flat = (sides[..., :2] - lens[..., 1:] * sides[..., 2:]) / lens[..., :1]
    return np.concatenate([flat, np.broadcast_to(sides[..., 2:], (*flat.shape[:-1], 1))], axis=-1)


def on_end(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """The outlines, each beginning with a side that is short on the card itself."""
    across, down = np.linalg.norm(sides_in_space(outlines, size), axis=2)
    return np.where((across > down)[:, None, None], np.roll(outlines, 1, axis=1), outlines)


def oddities(outlines: Floats, size: tuple[int, ...]) -> tuple[Floats, Floats]:
    """How far each is from a card's shape and from square corners, with the lens that suits it."""
    shapes, slants = _oddities(outlines, size, _LENSES[_CENTRED])
    best = (
        (_surprise(shapes, slants) + _LENS_SURPRISE[_CENTRED, None]).argmin(axis=0),
        range(len(outlines)),
    )
    return shapes[best], slants[best]


def true_sizes(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """Each card's width and height, in its true proportions and with all the picture's detail."""
    true = np.linalg.norm(sides_in_space(outlines, size, _lens(outlines, size)), axis=2).T
    seen = np.linalg.norm(np.roll(outlines, -1, axis=1) - outlines, axis=2)
    return np.asarray(true * ((seen[:, :2] + seen[:, 2:]) / 2 / true).max(axis=1, keepdims=True))


def relative_sizes(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """The logarithm of each one's width and height over each other's, if they lie on one table."""
    own = np.linalg.norm(sides_in_space(outlines, size), axis=2).T
    flat = mapped(np.linalg.inv(mappings(outlines)), outlines[:, None]) * own[:, None]
    sides = np.linalg.norm(np.roll(flat, -1, axis=2) - flat, axis=3)
    return np.asarray(np.log((sides[..., :2] + sides[..., 2:]) / 2 / own + 1e-9))


def tilts(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """The degrees by which each card faces away from the camera."""
    lens = _lens(outlines, size)
    facing = np.cross(*sides_in_space(outlines, size, lens))
    sights = np.insert(
        (outlines.mean(axis=1) - np.divide(size, 2)) / max(size) - lens[1:], 2, lens[0], axis=1
    )
    aside = np.linalg.norm(np.cross(facing, sights), axis=1)
    return np.asarray(np.degrees(np.arctan2(aside, np.abs((facing * sights).sum(axis=1)))))


def _lens(outlines: Floats, size: tuple[int, ...]) -> Floats:
    """The likeliest lens: a common one that makes the corners square and the shapes usual.

    Corners alone would not do. Those of a card that faces a chair are square with any lens.
    """
    shapes, slants = _oddities(outlines, size, _LENSES)
    surprise = _surprise(shapes / np.sqrt(len(outlines)), slants)  # they all have one shape
    return np.asarray(_LENSES[np.argmin(surprise.sum(axis=1) + _LENS_SURPRISE)])


def _oddities(outlines: Floats, size: tuple[int, ...], lenses: Floats) -> tuple[Floats, Floats]:
    across, down = sides_in_space(outlines, size, lenses).swapaxes(0, 1)
    wide, tall = np.linalg.norm([across, down], axis=3)
    shapes = np.abs(np.log(wide / tall)) - np.log(_USUAL_SHAPE)
    return np.abs(shapes), np.abs((across * down).sum(axis=2) / wide / tall)


def _surprise(shapes: Floats, slants: Floats) -> Floats:
    return np.asarray((shapes / _SHAPE_SPREAD) ** 2 + 2 * np.log1p((slants / _SLANT_ERROR) ** 2))


def within(corners: Floats, points: Floats) -> Floats:
    """Whether each point is in the outline, or the point in each outline."""
    sides = np.roll(corners, -1, axis=-2) - corners
    return np.asarray((cross(sides, points[..., None, :] - corners) > 0).all(axis=-1))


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


def turned(points: Floats, radians: float) -> Floats:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.asarray(points @ np.array([(cos, sin), (-sin, cos)]))


def shares(outlines: Floats) -> Floats:
    """The part of each that is in each other."""
    shared = np.zeros((len(outlines), len(outlines)))
    low, high = outlines.min(axis=1), outlines.max(axis=1)
    may_meet = ((low[:, None] < high) & (low < high[:, None])).all(axis=2)
    for one, other in np.argwhere(np.tril(may_meet, -1)):
        shared[one, other] = shared[other, one] = shared_area(outlines[one], outlines[other])
    return np.asarray(shared / areas(outlines)[:, None]).clip(0, 1)
