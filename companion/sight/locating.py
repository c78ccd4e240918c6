"""Finds where cards of a pack lie in a frame, from keypoints that match those of its faces.

Cards of a pack share their frame and labels, so this proves the pack and the pose, not the card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sight.faces import HEIGHT, Face, Pose, plausible
from companion.sight.frames import Array
from companion.sight.keypoints import Describer, Keypoints, Orb

_FEWEST_MATCHES, _MOST_MATCHES = 7, 1500


@dataclass(frozen=True, eq=False)
class Lead:
    pose: Pose
    votes: Array  # for each face, how many of the matching keypoints were its own


class Locator:
    def __init__(
        self, faces: Sequence[Face], describer: Describer, earlier: "Locator | None" = None
    ) -> None:
        """`earlier` is the locator of the first of these faces, if there is one."""
        self._size, self._count, self._describer = faces[0].size, len(faces), describer
        described = list(earlier._described) if earlier else []
        described += map(describer.of_face, faces[len(described) :])
        # Stronger keypoints are too large to keep twice.
        self._described: list[Keypoints] = list(described) if isinstance(describer, Orb) else []
        known = Keypoints.joined(described)
        self._places, self._arrows = known.places, known.arrows
        self._owners = np.repeat(np.arange(len(faces)), [len(each.places) for each in described])
        self._index = None
        described.clear()  # the index makes yet another copy
        if len(self._owners) >= _FEWEST_MATCHES:
            cv2.setRNGSeed(0)  # the index is drawn at random
            self._index = cv2.flann.Index(known.descriptions, dict(describer.indexing))

    def leads(self, grey: Array, wanted: Array, effort: int, taken: list[Array]) -> Iterator[Lead]:
        """The likeliest first, from the wanted cells, with an effort in the describer's own unit.

        The caller adds the outline of each card that it accepts to `taken`.
        """
        seen = self._describer.of_frame(grey, wanted, effort)
        if self._index is None or len(seen.places) < _FEWEST_MATCHES:
            return
        close, nearest = (
            each[:_MOST_MATCHES] for each in self._describer.matches(self._index, seen)
        )
        there, here = self._places[nearest], seen.places[close]
        # Each match tells how its card is turned and scaled, and so where its middle is.
        turns = (seen.arrows[close] / self._arrows[nearest]).astype(np.complex64)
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


def _points(places: Array) -> Array:
    return np.column_stack([places.real, places.imag]).astype(np.float32)


def _inside(places: Array, outline: Array) -> Array:
    corners = outline @ np.array([1, 1j])
    sides = np.roll(corners, -1) - corners
    return np.asarray((((places[:, None] - corners) * sides.conj()).imag > 0).all(axis=1))
