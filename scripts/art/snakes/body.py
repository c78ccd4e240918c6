"""A snake's shape: the line of its spine, and how thick it is all the way along."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scripts.art.brush import Point, spline
from scripts.art.recalled import Look

Floats = NDArray[np.floating]

# Half-widths from neck to snout, and the length, in head sizes.
HEADS = {
    "round": ((0.78, 0.93, 1.0, 0.99, 0.92, 0.8, 0.62), 3.0),
    "blunt": ((0.95, 0.98, 0.98, 0.95, 0.88, 0.76, 0.58), 2.4),
    "arrow": ((0.52, 1.3, 1.27, 1.08, 0.88, 0.66, 0.42), 3.2),
    "long": ((0.7, 0.98, 1.05, 0.96, 0.82, 0.7, 0.58), 3.4),
    "needle": ((0.6, 0.88, 0.95, 0.82, 0.58, 0.33, 0.1), 4.6),
    "wedge": ((0.95, 0.95, 0.9, 0.82, 0.7, 0.54, 0.34), 2.7),
}
# Places along the body, and the share of its full thickness at each.
_TAILS = {
    "whip": ((0, 0.1, 0.25, 0.45), (0.07, 0.38, 0.76, 1)),
    "short": ((0, 0.05, 0.13, 0.35), (0.1, 0.45, 0.8, 1)),
    "blunt": ((0, 0.006, 0.02, 0.3), (0.1, 0.5, 0.72, 1)),
    "cut": ((0, 0.02, 0.03, 0.3), (0.25, 0.88, 0.92, 1)),
    "paddle": ((0, 0.012, 0.05, 0.1, 0.2, 0.42), (0.05, 0.6, 1.15, 1.15, 0.62, 1)),
}


@dataclass(frozen=True)
class Body:
    """Sampled at every pixel of its length, from the tail to the snout."""

    spine: Floats
    heading: Floats
    radii: Floats
    girth: float
    neck: int  # the sample at which the head begins
    head_size: float
    hood: int  # the sample at the middle of the hood


def body_along(pose: list[Point], girth: float, look: Look) -> Body:
    path = spline(pose, 16)
    run = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
    even = np.arange(run[-1])
    spine = _smooth(np.stack([np.interp(even, run, path[:, n]) for n in (0, 1)], axis=1), 14)
    neck, size = len(spine), (13 + girth * 0.68) * look["head_size"]
    widths, length = HEADS[look["head"]]
    way = spine[-1] - spine[-12]
    steps = np.arange(1, round(length * size))
    spine = np.vstack([spine, spine[-1] + steps[:, None] * way / np.hypot(*way)])

    places, shares = _TAILS[look["tail"]]
    at_neck = min(1, widths[0] * size / girth)
    radii = girth * np.interp(even / neck, (*places, 0.72, 0.96), (*shares, 1, at_neck))
    hood = neck - 135
    radii += (
        look["hood"]
        * np.cos(np.clip((even - hood) / np.where(even > hood, 82, 135), -1, 1) * np.pi / 2) ** 1.4
    )
    head = size * np.interp(steps / steps[-1], np.linspace(0, 1, len(widths)), widths)
    radii = _smooth(np.concatenate([radii, head])[:, None], 4)[:, 0]
    to_snout = np.arange(len(radii))[::-1] / (widths[-1] * size * 1.1)
    radii *= np.sqrt(1.001 - np.clip(1 - to_snout, 0, 1) ** 2)
    heading = np.gradient(spine, axis=0)
    return Body(spine, heading / np.hypot(*heading.T)[:, None], radii, girth, neck, size, hood)


def _smooth(values: Floats, spread: int) -> Floats:
    reach = 3 * spread
    padded = np.pad(values, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    return np.asarray(cv2.GaussianBlur(padded, (1, 2 * reach + 1), 0, sigmaY=spread), float)[
        reach:-reach
    ]
