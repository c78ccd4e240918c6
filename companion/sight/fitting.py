"""Laying one face over what is seen near a pose."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.sight.comparing import Comparison, compare
from companion.sight.faces import Face, Pose, aligned, corners_of, flattened, seen_at
from companion.sight.frames import Array

_SETTLED = 4  # pixels of the face: after a smaller move, another try would gain nothing


@dataclass(frozen=True, eq=False)
class Fit:
    face: Face
    pose: Pose
    seen: Face
    share: float  # of the face's landmarks that were found in their places

    @cached_property
    def corners(self) -> Array:
        return corners_of(self.pose, self.face.size)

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

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self.face.grey, self.flat.grey, self.coarseness)

    @cached_property
    def against(self) -> float:
        return self.comparison.against(self.comparison.covered)

    def in_frame(self, grey: Array) -> float:
        """The share of the card that is in the frame."""
        frame = corners_of(np.eye(3), (grey.shape[1], grey.shape[0]))
        return cv2.intersectConvexConvex(self.corners, frame)[0] / cv2.contourArea(self.corners)

    def instead(self, face: Face, grey: Array) -> "Fit":
        """Another face in the same place, however ill it fits."""
        return fitted(face, grey, self.pose, self.seen) or Fit(face, self.pose, self.seen, 0)


def fitted(face: Face, grey: Array, pose: Pose, seen: Face | None = None) -> Fit | None:
    """The face laid over what is at the pose, if alike. `seen` is that part, if it is known."""
    seen, own = seen or seen_at(grey, pose, face.size), corners_of(np.eye(3), face.size)
    for reach in (2, 1, 1):
        if not (found := aligned(face, seen, pose, reach)):
            return None
        moved = corners_of(np.linalg.solve(pose, found[0]), face.size) - own
        pose, share = found
        seen = seen_at(grey, pose, face.size)
        if np.abs(moved).max() < _SETTLED:
            break
    return Fit(face, pose, seen, share)
