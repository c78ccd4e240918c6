"""Finds what looks like a code, however blurred: a square of mottled ink with paper round it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.frames import halved

_SMALLEST, _LARGEST = 13, 60  # the sides, in pixels, that are sought at each halving of the picture
_FAINTEST = 4  # grey levels between a code and the paper round it

_REACH = np.ones((_SMALLEST, _SMALLEST), np.uint8)
_ACROSS_A_SMALL_CODE = np.ones((33, 33), np.uint8)
_INNER = np.array([(2.5, 2.5), (23.5, 2.5), (23.5, 23.5), (2.5, 23.5)], np.float32)
_FLAT = 27


@dataclass(frozen=True)
class Inking:
    """One way of telling ink from paper."""

    share: float = 0.27  # ink is at least this dark, as a share of the darkest ink nearby
    gap: int = 3  # ink that is closer than this many pixels is joined up
    against_glare: bool = False
    solid: bool = False  # a small code blurs into one dark square


USUAL, SOLID = Inking(), Inking(solid=True)
UNUSUAL = (Inking(0.3, 3, True), Inking(0.45, 3), Inking(0.2, 3), Inking(0.4, 5, True))


@dataclass(frozen=True, eq=False)
class Suspect:
    corners: MatLike  # in pixels, clockwise
    boldness: float  # how far its inside stands out from the unevenness of its rim


def find_suspects(grey: MatLike, inking: Inking = USUAL) -> list[Suspect]:
    """What looks like a code, boldest first. One may be found twice, with different corners."""
    found: list[Suspect] = []
    scale = 1
    while min(grey.shape) >= 3 * _SMALLEST:
        grey, scale = halved(grey), 2 * scale
        for corners in _squares(_ink(grey, inking)):
            if boldness := _boldness(grey, corners):
                found.append(Suspect((corners + 0.5) * scale - 0.5, boldness))
    return sorted(found, key=lambda suspect: -suspect.boldness)


def _ink(grey: MatLike, inking: Inking) -> MatLike:
    smooth = cv2.blur(grey, (3, 3))
    if inking.against_glare:
        smooth = cv2.addWeighted(smooth, 1, cv2.blur(smooth, (15, 15)), -1, 128)
    if inking.solid:
        return _solid_ink(smooth, inking)
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _REACH)
    sample = np.sort(depth[::9, ::9], axis=None)
    faintest = min(max(_FAINTEST, 3 * int(sample[len(sample) // 2])), 3 * _FAINTEST)  # above noise
    depth = cv2.threshold(depth, faintest, 0, cv2.THRESH_TOZERO)[1]
    least = cv2.convertScaleAbs(cv2.dilate(depth, _REACH), alpha=inking.share, beta=1)
    ink = cv2.compare(depth, least, cv2.CMP_GT)
    ink = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _REACH[: inking.gap, : inking.gap])
    # Specks and edges are many, and slow to outline, so only what is near thick ink is kept.
    thick = cv2.threshold(cv2.blur(ink, _REACH.shape), 140, 255, cv2.THRESH_BINARY)[1]
    return cv2.bitwise_and(ink, cv2.dilate(thick, _REACH, iterations=2))


def _solid_ink(smooth: MatLike, inking: Inking) -> MatLike:
    # Thin ink is dropped, so that a card's frame and its words do not join the code.
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _ACROSS_A_SMALL_CODE)
    least = cv2.convertScaleAbs(cv2.dilate(depth, _REACH), alpha=inking.share, beta=1)
    ink = cv2.compare(depth, np.maximum(least, _FAINTEST), cv2.CMP_GT)
    ink = cv2.threshold(cv2.blur(ink, (5, 5)), 150, 255, cv2.THRESH_BINARY)[1]
    thick = cv2.threshold(cv2.blur(ink, _REACH.shape), 200, 255, cv2.THRESH_BINARY)[1]
    return cv2.bitwise_and(ink, cv2.dilate(thick, _REACH, iterations=2))


def _squares(ink: MatLike) -> Iterator[MatLike]:
    """The corners of each blot that could be a square seen at a slant."""
    for blot in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # Holes run the other way round, so their area has the other sign.
        area = -cv2.contourArea(blot, oriented=True)
        if not 0.6 * _SMALLEST**2 < area < _LARGEST**2:
            continue
        hull, sides = cv2.convexHull(blot), cv2.minAreaRect(blot)[1]
        box = sides[0] * sides[1]
        if len(hull) < 4 or min(sides) < max(_SMALLEST, 0.55 * max(sides)) or area < 0.45 * box:
            continue
        corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        enclosed = cv2.contourArea(corners, oriented=True)
        if len(corners) == 4 and cv2.contourArea(hull) > 0.85 * abs(enclosed):
            a, b, c, d = corners.tolist()
            lengths = [math.dist(*ends) for ends in ((a, b), (b, c), (c, d), (d, a))]
            if min(lengths) > 0.55 * max(lengths):
                yield corners if enclosed > 0 else corners[::-1].copy()


def _boldness(grey: MatLike, corners: MatLike) -> float:
    # 0 for what is plainly not a code.
    flatten = cv2.getPerspectiveTransform(corners, _INNER)
    flat = cv2.warpPerspective(grey, flatten, (_FLAT, _FLAT), borderMode=cv2.BORDER_REPLICATE)
    # Opposite points of the rim are averaged, so that a slope of light does not count as uneven.
    rim = np.hstack([flat[0], flat[:, 0]]) / 2 + np.hstack([flat[-1, ::-1], flat[::-1, -1]]) / 2
    paper, unevenness = (each.item() for each in cv2.meanStdDev(rim))
    code, mottling = (each.item() for each in cv2.meanStdDev(flat[5:-5, 5:-5]))
    contrast = paper - code
    if contrast < max(_FAINTEST, unevenness) or mottling < 0.12 * contrast:
        return 0.0
    return float(contrast / (unevenness + 2))
