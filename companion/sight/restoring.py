"""Works out the modules of a card's code that is too blurred or faint to be read directly.

Every card has a version 1 code, so part of the pattern is known. That part places the grid. The
rest is the pattern which, blurred and unevenly lit, best matches the picture. A guess still has to
pass the code's own error correction, or be clearly one of the deck's codes.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.frames import halved

_MODULES, _MARGIN, _FINE = 21, 2, 3  # _FINE samples are taken across a module
_CELLS = _MODULES + 2 * _MARGIN
_SAMPLES = _CELLS * _FINE
_NEAR, _FAR = _MARGIN * _FINE - 0.5, (_MARGIN + _MODULES) * _FINE - 0.5
_CORNERS = np.array([(_NEAR, _NEAR), (_FAR, _NEAR), (_FAR, _FAR), (_NEAR, _FAR)], np.float32)
_USUAL_BLUR, _BLURS = 0.5, (0.3, 0.4, 0.5, 0.6, 0.7, 0.85)  # sigma, in modules
_LEAST_LIKENESS = 0.55  # codes come to about 0.85, and other things to about 0.4
_ALIGNING = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 3e-3


def _bounds() -> tuple[MatLike, MatLike]:
    """The darkest and lightest that each cell can be, from 0 for ink to 1 for paper."""
    known = np.full((_MODULES, _MODULES), np.nan, np.float32)
    known[6, :] = known[:, 6] = np.arange(_MODULES) % 2
    ring = np.abs(np.mgrid[-3:5, -3:5]).max(axis=0)
    finder = (ring == 2) | (ring == 4)
    known[:8, :8], known[:8, -8:], known[-8:, :8] = finder, finder[:, ::-1], finder[::-1]
    known = np.pad(known, _MARGIN, constant_values=1)
    return np.nan_to_num(known, nan=0), np.nan_to_num(known, nan=1)


_DARKEST, _LIGHTEST = _bounds()
ANY_CODE = (_DARKEST + _LIGHTEST) / 2
_Y, _X = (2 * axis.ravel() / _SAMPLES - 1 for axis in np.indices((_SAMPLES, _SAMPLES)))
_CURVES = np.array([_X**0, _X, _Y, _X * _X, _X * _Y, _Y * _Y], np.float32)
_SLOPES = _CURVES[:3]


def as_cells(modules: Sequence[bytearray]) -> MatLike:
    return np.pad(1 - np.array(modules, np.float32), _MARGIN, constant_values=1)


def restorations(
    grey: MatLike,
    corners: MatLike,
    turns: int,
    passes: int,
    match: Callable[[MatLike], MatLike | None] | None = None,
) -> Iterator[tuple[MatLike, MatLike]]:
    """Guesses at the code near `corners`: a clean picture of it, and its true corners.

    The likeliest `turns` of the four ways up are tried, and each is refined `passes` times. Where
    `match` knows a guess for an expected pattern, that pattern is the next guess.
    """
    crop, to_crop = _cropped(grey, corners)
    near = cv2.perspectiveTransform(corners[None], to_crop)[0]
    likeness = _likeness_to_finders(_flattened(crop, cv2.getPerspectiveTransform(_CORNERS, near)))
    for bare in np.argsort(likeness)[:turns]:  # the bottom right corner has no finder
        if (sum(likeness) - likeness[bare]) / 3 < _LEAST_LIKENESS:
            return
        start = cv2.getPerspectiveTransform(_CORNERS, np.roll(near, 2 - bare, axis=0))
        for cells, grid in _refinements(crop, start, passes):
            place = cv2.perspectiveTransform(_CORNERS[None], np.linalg.inv(to_crop) @ grid)[0]
            yield _clean(cells), place
            if match and (known := match(cells)) is not None:
                yield _clean(known), place


def _clean(cells: MatLike) -> MatLike:
    return np.where(cells > 0.5, 255, 0).astype(np.uint8).repeat(2, 0).repeat(2, 1)


def _refinements(crop: MatLike, grid: MatLike, passes: int) -> Iterator[tuple[MatLike, MatLike]]:
    cells, blur = ANY_CODE, _USUAL_BLUR
    for number in range(passes):
        expected = _seen(cells, blur)
        even, _ = _evenly_lit(_flattened(crop, grid), expected)
        nudge = np.eye(3, dtype=np.float32)
        try:
            grid = (
                grid
                @ cv2.findTransformECC(expected, even, nudge, cv2.MOTION_HOMOGRAPHY, _ALIGNING)[1]
            )
        except cv2.error:  # nothing like a code is there
            return
        flat = _flattened(crop, grid)
        pattern, blurs = (cells.round(), _BLURS) if number else (cells, (blur,))
        fits = {each: _evenly_lit(flat, _seen(pattern, each)) for each in blurs}
        blur, (even, _) = min(fits.items(), key=lambda fit: fit[1][1])
        cells = _sharpened(even, blur, cells)
        yield cells, grid


def _cropped(grey: MatLike, corners: MatLike) -> tuple[MatLike, MatLike]:
    """The code and its margin, shrunk to a few pixels a module; and the transform to there."""
    x, y, width, height = cv2.boundingRect(corners)
    room = max(width, height) // 4
    left, top = max(0, x - room), max(0, y - room)
    crop, scale = grey[top : y + height + room, left : x + width + room], 1.0
    while scale**2 * cv2.contourArea(corners) > (1.7 * _FINE * _MODULES) ** 2:
        crop, scale = halved(crop), scale / 2
    across, down = (0.5 - left) * scale - 0.5, (0.5 - top) * scale - 0.5
    to_crop = np.array([[scale, 0, across], [0, scale, down], [0, 0, 1]])
    return crop.astype(np.float32), to_crop


def _flattened(crop: MatLike, grid: MatLike) -> MatLike:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = _SAMPLES, _SAMPLES
    return cv2.warpPerspective(crop, grid, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _likeness_to_finders(flat: MatLike) -> list[float]:
    # Clockwise from the top left. A finder may be a module away from where it is expected.
    finder = _seen(ANY_CODE, _USUAL_BLUR)[_FINE : 10 * _FINE, _FINE : 10 * _FINE]
    corners = (np.rot90(flat, turn)[: 11 * _FINE, : 11 * _FINE] for turn in range(4))
    return [float(cv2.matchTemplate(each, finder, cv2.TM_CCOEFF_NORMED).max()) for each in corners]


@cache
def _spread(blur: float) -> MatLike:
    """How much each cell of a row adds to each sample of it."""
    samples = np.arange(_SAMPLES)
    weights = np.exp(-0.5 * ((samples[:, None] - samples) / (blur * _FINE)) ** 2)
    weights[weights < 1e-4] = 0  # numbers that are almost zero are slow to multiply
    by_cell = weights.reshape(_SAMPLES, _CELLS, _FINE).sum(axis=2)
    return np.asarray(by_cell / by_cell.sum(axis=1, keepdims=True), np.float32)


def _seen(cells: MatLike, blur: float) -> MatLike:
    return _spread(blur) @ cells @ _spread(blur).T


def _evenly_lit(flat: MatLike, expected: MatLike) -> tuple[MatLike, float]:
    """The samples from 0 to 1 with glare and shadow taken out, and how ill they fit."""
    terms = np.vstack([_CURVES, _SLOPES * expected.ravel()])
    weights = np.linalg.lstsq(terms @ terms.T, terms @ flat.ravel(), rcond=None)[0]
    ink, contrast = weights[: len(_CURVES)] @ _CURVES, weights[len(_CURVES) :] @ _SLOPES
    even = (flat.ravel() - ink) / np.maximum(contrast, max(1, 0.3 * contrast.mean()))
    return even.reshape(flat.shape), float(np.std(weights @ terms - flat.ravel()))


def _sharpened(even: MatLike, blur: float, start: MatLike) -> MatLike:
    """Least squares within the bounds, by projected gradient descent with momentum."""
    spread = _spread(blur)
    overlap, target = spread.T @ spread / _FINE, spread.T @ even @ spread / _FINE**2
    cells = previous = start
    for _ in range(25):
        ahead = cells + 0.7 * (cells - previous)
        step = ahead + target - overlap @ ahead @ overlap
        previous, cells = cells, np.minimum(np.maximum(step, _DARKEST), _LIGHTEST)
    return cells
