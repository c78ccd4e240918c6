"""Laying one face over what is seen near a pose."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.sight.faces import Face, Pose, aligned, corners_of, flattened, seen_at
from companion.sight.frames import Array

_SETTLED = 4  # pixels of the face: after a smaller move, another try would gain nothing
_PLAY = 3  # pixels of a rough relief
_WHOLE = 0.75  # of its landmarks


@dataclass(frozen=True, eq=False)
class Fit:
    face: Face
    pose: Pose
    seen: Face
    found: Array  # those of the face's landmarks that were found in their places
    frame_size: tuple[int, int]

    @cached_property
    def corners(self) -> Array:
        return corners_of(self.pose, self.face.size)

    @property
    def share(self) -> float:
        return len(self.found) / len(self.face.landmarks)

    @cached_property
    def uncovered(self) -> Array:
        """The outline of the part that shows. Another card may lie over the rest."""
        if self.share > _WHOLE:
            return self.corners
        return np.asarray(cv2.perspectiveTransform(cv2.convexHull(self.found), self.pose)[:, 0])

    @cached_property
    def coarseness(self) -> float:
        """The size of the camera's pixels, in the face's."""
        return math.sqrt(self.face.grey.size / cv2.contourArea(self.corners))

    @cached_property
    def likeness(self) -> float:
        return float(self.face.sketch @ self.seen.sketch)

    @cached_property
    def flat(self) -> Face:
        return flattened(self.face, self.seen)


def fitted(face: Face, frame: Array, pose: Pose, seen: Face | None = None) -> Fit | None:
    """The face laid over what is at the pose, if alike. `seen` is that part, if it is known."""
    seen, own = seen or seen_at(frame, pose, face.size), corners_of(np.eye(3), face.size)
    for reach in (2, 1, 1):
        if not (found := aligned(face, seen, pose, reach)):
            return None
        moved = corners_of(np.linalg.solve(pose, found[0]), face.size) - own
        pose, landmarks = found
        seen = seen_at(frame, pose, face.size)
        if np.abs(moved).max() < _SETTLED:
            break
    return Fit(face, pose, seen, landmarks, (frame.shape[1], frame.shape[0]))


def laid_over(face: Face, other: Face) -> Fit | None:
    """One straightened card on another, whichever way up that is."""
    ways = ((*rough_placing(face, way), way) for way in (other, other.turned()))
    _, pose, other = max(ways, key=lambda way: way[0])
    return fitted(face, other.picture, pose)


def rough_placing(face: Face, other: Face) -> tuple[float, Pose]:
    """How alike two straightened cards are, and where: they are seldom cut out just alike."""
    middle = face.rough_relief[_PLAY:-_PLAY, _PLAY:-_PLAY]
    scores = cv2.matchTemplate(other.rough_relief, middle, cv2.TM_CCOEFF_NORMED)
    _, likeness, _, at = cv2.minMaxLoc(scores)
    pose = np.eye(3)
    pose[:2, 2] = np.subtract(at, _PLAY) * len(face.picture) / len(face.rough_relief)
    return likeness, pose
