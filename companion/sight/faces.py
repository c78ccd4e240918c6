"""A card's face at a standard size, and how a view of it is brought into line with it."""

import math
from functools import cached_property

import cv2
import numpy as np

from companion.sight.frames import Array, halved

HEIGHT = 384  # of every face, in pixels
RIM = 7  # of a face at half size. The edge of a card shows what is behind it.
_FEWEST_POINTS = 10
_SLIP = 3.0  # pixels by which a point may miss the pose, and still be said to fit it
_FOLLOWING = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03
_GRID = (np.mgrid[:24, :16][::-1].reshape(2, -1).T + 0.5) / (16, 24)

Pose = Array  # a homography, from a face's pixels to a frame's


class Face:
    def __init__(self, picture: Array) -> None:
        self.picture = picture  # in colour, blue first, or in grey
        self.size = picture.shape[1], picture.shape[0]

    @classmethod
    def of(cls, picture: Array, width: int) -> "Face":
        """The face of a straightened card. One that lies on its side is stood up."""
        if picture.shape[1] > picture.shape[0]:
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        way = cv2.INTER_AREA if len(picture) > HEIGHT else cv2.INTER_CUBIC
        return cls(cv2.resize(picture, (width, HEIGHT), interpolation=way))

    @cached_property
    def grey(self) -> Array:
        is_grey = self.picture.ndim == 2
        return self.picture if is_grey else cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)

    def turned(self) -> "Face":
        return Face(cv2.rotate(self.picture, cv2.ROTATE_180))

    @cached_property
    def relief(self) -> Array:
        """The face at half size, with the light and the contrast evened out."""
        return _relief(halved(self.grey))

    @cached_property
    def sketch(self) -> Array:
        """The relief as a unit vector: the product of two says how alike they are."""
        return _unit(self.relief[RIM:-RIM, RIM:-RIM])

    @cached_property
    def rough_relief(self) -> Array:
        return _relief(halved(halved(halved(self.grey))))

    @cached_property
    def rough_sketch(self) -> Array:
        """A sketch that forgives a poor alignment."""
        return _unit(self.rough_relief[2:-2, 2:-2])

    @cached_property
    def landmarks(self) -> Array:
        """Corners from all over the relief."""
        inside = np.zeros_like(self.relief)
        inside[5:-5, 5:-5] = 1
        found = cv2.goodFeaturesToTrack(self.relief, 110, 0.05, 9, mask=inside, blockSize=5)
        return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)


def width_of(picture: Array) -> int:
    """The width of the face that has this picture's shape."""
    return max(8 * round(HEIGHT / 8 * min(picture.shape[:2]) / max(picture.shape[:2])), HEIGHT // 4)


def corners_of(pose: Pose, size: tuple[int, int]) -> Array:
    own = np.array([[(0, 0), (size[0], 0), size, (0, size[1])]], np.float32) - 0.5
    return np.asarray(cv2.perspectiveTransform(own, pose)[0])


def poses_within(corners: Array, size: tuple[int, int]) -> tuple[Pose, Pose]:
    """The two ways up in which a face could fill an outline, whose corners are clockwise."""
    top, side, bottom, other = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    upright = np.roll(corners, int(top + bottom > side + other), axis=0).astype(np.float32)
    pose = cv2.getPerspectiveTransform(corners_of(np.eye(3), size), upright - 0.5)
    return pose, half_turned(pose, size)


def half_turned(pose: Pose, size: tuple[int, int]) -> Pose:
    return np.asarray(pose @ [(-1, 0, size[0] - 1), (0, -1, size[1] - 1), (0, 0, 1)])


def plausible(pose: Pose, size: tuple[int, int]) -> bool:
    """Whether a card could look like this: face up, neither tiny nor seen edge on."""
    corners = corners_of(pose, size)
    if not np.isfinite(corners).all() or not cv2.isContourConvex(corners):
        return False
    scales = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1) / (*size, *size)
    area = cv2.contourArea(corners, oriented=True)
    return bool(area > 50**2 and scales.min() > 0.35 * scales.max())


def seen_at(frame: Array, pose: Pose, size: tuple[int, int]) -> Face:
    """What lies at this pose in the frame, straightened."""
    corners = corners_of(pose, size)
    times = min(max(1, round(math.sqrt(cv2.contourArea(corners) / math.prod(size)) + 0.1)), 6)
    larger = np.array([[1, 0, (1 - times) / 2], [0, 1, (1 - times) / 2], [0, 0, times]])
    flat = cv2.warpPerspective(
        frame,
        pose @ larger,
        (size[0] * times, size[1] * times),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return Face(cv2.resize(flat, size, interpolation=cv2.INTER_AREA) if times > 1 else flat)


def aligned(face: Face, seen: Face, pose: Pose, reach: int = 2) -> tuple[Pose, Array] | None:
    """A better pose for what was seen at this one, and the landmarks that fit it."""
    start, end = _followed(face, seen, reach)
    if len(start) < _FEWEST_POINTS:
        return None
    shift, fitting = cv2.findHomography(start, end, cv2.RANSAC, _SLIP, maxIters=60)
    if shift is None or fitting.sum() < _FEWEST_POINTS or not plausible(pose @ shift, face.size):
        return None
    return pose @ shift, start[fitting.ravel() == 1]


def flattened(face: Face, seen: Face) -> Face:
    """What was seen, moved the last little way: cards bow in the hand, and lenses distort."""
    for reach in (1, 0):
        start, end = _followed(face, seen, reach)
        if len(start) < 3 * _FEWEST_POINTS:
            break
        terms, shifts = _terms(start / face.size), end - start
        bend = np.zeros((terms.shape[1], 2))
        for slack in (6, 3, 1.5, 0.8, 0.4, 0.3)[2 - 2 * reach :]:  # ever less heed to stray points
            misses = ((terms @ bend - shifts) ** 2).sum(axis=1, keepdims=True)
            weighted = (terms / (1 + misses / slack**2) ** 2).T
            bend = np.linalg.solve(weighted @ terms + 0.05 * np.eye(len(bend)), weighted @ shifts)
        coarse = (_terms(_GRID) @ bend).astype(np.float32)
        across, down = (cv2.resize(shift.reshape(24, 16), face.size) for shift in coarse.T)
        across += np.arange(face.size[0], dtype=np.float32)
        down += np.arange(face.size[1], dtype=np.float32)[:, None]
        moved = cv2.remap(seen.picture, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        seen = Face(moved)
        if np.abs(terms @ bend).max() < 2:
            break
    return seen


def _terms(points: Array) -> Array:
    x, y = 2 * points.T - 1
    return np.column_stack([x**i * y**j for i in range(4) for j in range(4 - i)])


def _followed(face: Face, seen: Face, reach: int) -> tuple[Array, Array]:
    """Those landmarks that are found in what was seen, and where. Each reach doubles the search."""
    start = face.landmarks
    if not len(start):
        return start, start
    end, found, error = cv2.calcOpticalFlowPyrLK(
        face.relief, seen.relief, start, start.copy(), None, None, (11, 11), reach, _FOLLOWING
    )
    good = (found.ravel() == 1) & (error.ravel() < 26)
    return 2 * start[good] + 0.5, 2 * end[good] + 0.5


def _relief(grey: Array) -> Array:
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (5, 5), 0.8)
    detail = smooth - cv2.blur(smooth, (9, 9))
    return np.asarray(
        cv2.convertScaleAbs(detail / (cv2.blur(np.abs(detail), (13, 13)) + 2), None, 40, 128)
    )


def _unit(relief: Array) -> Array:
    vector = relief.astype(np.float32).ravel() - 128
    return np.asarray(vector / (np.linalg.norm(vector) + 1), np.float32)
