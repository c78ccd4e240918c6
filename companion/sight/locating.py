"""Finds where cards of a pack lie in a frame, from corners that match those of its faces.

Cards of a pack share their frame and labels, so this proves the pack and the pose, not the card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sight.faces import HEIGHT, Face, Pose, plausible
from companion.sight.frames import CELL, Array, halved

# Faces are described at sizes that span an octave, so a frame need only be halved again and again.
_HEIGHTS = (140, 166, 197, 234, 278, 330)
_CORNERS_A_SIZE = 0.5  # for each pixel of height
_PATCH, _RIM = 25, 14  # pixels
_SQUARE, _CORNERS_A_SQUARE = 24, 4  # so that bold clutter cannot take every corner
_FURTHEST = 62  # bits in which two descriptions of a corner may differ
_FEWEST_MATCHES = 7
_LEAST_AREA, _FULL_AREA, _LONGEST_SIDE = 90**2, 3_000_000, 3000  # of what is searched, in pixels
_HASHING = {"algorithm": 6, "table_number": 8, "key_size": 18, "multi_probe_level": 0}


@dataclass(frozen=True)
class _Corners:
    places: Array  # complex
    arrows: Array  # complex: which way each points, and how large its pixels are
    descriptions: Array

    @classmethod
    def joined(cls, parts: Sequence["_Corners"]) -> "_Corners":
        return cls(
            np.concatenate([part.places for part in parts]),
            np.concatenate([part.arrows for part in parts]),
            np.concatenate([part.descriptions for part in parts]),
        )


_NONE = _Corners(np.zeros(0, complex), np.zeros(0, complex), np.zeros((0, 32), np.uint8))


@dataclass(frozen=True, eq=False)
class Lead:
    pose: Pose
    votes: Array  # for each face, how many of the matching corners were its own


class Locator:
    def __init__(self, faces: Sequence[Face]) -> None:
        self._size, self._count = faces[0].size, len(faces)
        described = [_corners_of_face(face) for face in faces]
        self._known = _Corners.joined(described)
        self._owners = np.repeat(np.arange(len(faces)), [len(each.places) for each in described])
        self._index = None
        if len(self._owners) >= _FEWEST_MATCHES:
            cv2.setRNGSeed(0)  # the hashing is drawn at random
            self._index = cv2.flann.Index(self._known.descriptions, _HASHING)  # type: ignore[arg-type]

    def leads(self, grey: Array, wanted: Array, density: int, taken: list[Array]) -> Iterator[Lead]:
        """The likeliest first, from the wanted cells: about `density` corners in a megapixel.

        The caller adds the outline of each card that it accepts to `taken`.
        """
        seen = _corners_of_frame(grey, wanted, density)
        if self._index is None or len(seen.places) < _FEWEST_MATCHES:
            return
        nearest, bits = (
            np.asarray(each, int).ravel() for each in self._index.knnSearch(seen.descriptions, 1)
        )
        close = np.flatnonzero((nearest >= 0) & (bits <= _FURTHEST))
        close = close[np.argsort(bits[close], kind="stable")[:1500]]
        nearest = nearest[close]
        there, here = self._known.places[nearest], seen.places[close]
        # Each match tells how its card is turned and scaled, and so where its middle is.
        turns = (seen.arrows[close] / self._known.arrows[nearest]).astype(np.complex64)
        middles = (here + turns * (complex(*self._size) / 2 - there)).astype(np.complex64)
        scales = np.abs(turns)
        agree = np.abs(turns - turns[:, None]) < 0.36 * scales[:, None]
        agree &= np.abs(middles - middles[:, None]) < 0.17 * HEIGHT * scales[:, None]
        free, heeded = np.ones(len(here), bool), 0
        while True:
            for outline in taken[heeded:]:
                free &= ~_inside(here, outline)
            heeded = len(taken)
            support = np.count_nonzero(agree & free, axis=1) * free
            if not free.any() or support[best := support.argmax()] < _FEWEST_MATCHES:
                return
            group = np.flatnonzero(agree[best] & free)
            pose, fitting = self._fit(there[group], here[group], float(scales[best]))
            free[best] = free[group if pose is None else group[fitting]] = False
            if pose is not None:
                owners = self._owners[nearest[group[fitting]]]
                yield Lead(pose, np.bincount(owners, minlength=self._count))

    def _fit(self, there: Array, here: Array, scale: float) -> tuple[Pose | None, Array]:
        start, end, slip = _points(there), _points(here), 7 * scale
        flat, fitting = cv2.estimateAffine2D(start, end, None, cv2.RANSAC, slip, 200)
        if flat is None or fitting.sum() < _FEWEST_MATCHES - 1:
            return None, fitting
        pose: Pose = np.vstack([flat, (0, 0, 1)])
        if fitting.sum() >= 25:  # enough to tell the perspective too
            slanted, more = cv2.findHomography(start, end, cv2.RANSAC, slip, maxIters=200)
            if (
                slanted is not None
                and more.sum() > fitting.sum()
                and plausible(slanted, self._size)
            ):
                pose, fitting = slanted, more
        return pose if plausible(pose, self._size) else None, fitting.ravel() == 1


def _corners_of_face(face: Face) -> _Corners:
    parts = []
    for height in _HEIGHTS:
        scale = height / HEIGHT
        small = cv2.resize(face.grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        small = cv2.copyMakeBorder(small, 8, 8, 8, 8, cv2.BORDER_REPLICATE)
        small = cv2.GaussianBlur(small, (3, 3), 0.6)  # as soft as a camera shows it
        parts.append(_corners(small, None, int(_CORNERS_A_SIZE * height), 1 / scale, -8 - 8j))
    return _Corners.joined(parts)


def _corners_of_frame(grey: Array, wanted: Array, density: int) -> _Corners:
    near = cv2.dilate(wanted, np.ones((9, 9), np.uint8))  # a corner needs its surroundings
    parts, sides = [_NONE], np.array(grey.shape)
    for blot in cv2.findContours(near, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(blot)
        cells = wanted[y : y + height, x : x + width]
        part = grey[y * CELL : (y + height) * CELL, x * CELL : (x + width) * CELL]
        if (area := np.count_nonzero(cells) * CELL**2) < _LEAST_AREA:
            continue
        # A small part is searched closely, and a whole frame more lightly.
        most, scale = density * (min(int(area), _FULL_AREA) / 1e6) ** 0.6, 1
        while min(part.shape) > 4 * _RIM and sides.min() / scale > 0.6 * _HEIGHTS[0]:
            if sides.max() / scale <= _LONGEST_SIDE:
                mask = cv2.resize(cells, part.shape[::-1], interpolation=cv2.INTER_NEAREST)
                origin = complex(x, y) * CELL / scale
                parts.append(_corners(part, mask, int(0.55 * most) + 1, scale, origin))
                most /= 2
            part, scale = halved(part), 2 * scale
    return _Corners.joined(parts)


def _corners(grey: Array, mask: Array | None, most: int, scale: float, origin: complex) -> _Corners:
    orb = cv2.ORB.create(5 * most, 1.2, 1, _RIM, 0, 2, cv2.ORB_FAST_SCORE, _PATCH, 9)
    if not (found := orb.detect(grey, mask)):
        return _NONE
    points = np.asarray(cv2.KeyPoint.convert(found))
    strengths = np.array([corner.response for corner in found])
    squares = (points // _SQUARE) @ (1, 4096)
    order = np.lexsort((-strengths, squares))
    ranks = np.arange(len(order)) - np.searchsorted(squares[order], squares[order])
    worth = np.where(ranks < _CORNERS_A_SQUARE, strengths[order] / (1 + ranks), 0)
    chosen = order[np.argsort(-worth, kind="stable")[: min(most, np.count_nonzero(worth))]]
    found, descriptions = orb.compute(grey, [found[index] for index in chosen])
    places = np.asarray(cv2.KeyPoint.convert(found)) @ (1, 1j)
    arrows = scale * np.exp(1j * np.radians([corner.angle for corner in found]))
    return _Corners((places + origin + 0.5 + 0.5j) * scale - 0.5 - 0.5j, arrows, descriptions)


def _points(places: Array) -> Array:
    return np.column_stack([places.real, places.imag]).astype(np.float32)


def _inside(places: Array, outline: Array) -> Array:
    corners = outline @ np.array([1, 1j])
    sides = np.roll(corners, -1) - corners
    return np.asarray((((places[:, None] - corners) * sides.conj()).imag > 0).all(axis=1))
