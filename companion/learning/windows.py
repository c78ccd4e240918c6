"""A small network that looks through a window onto a picture, and says where the card in it is.

A window is an outline, made upright and rectangular, with a margin. The network says where to move
each corner, and whether the window already fits a card. scripts/fitting/finding trains it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.base.networks import network
from companion.learning.ocr import Image, rectangle
from companion.learning.perspective import SQUARE, Floats, areas, mapped, mappings, turned
from companion.learning.weighing import logistic

NETWORK = Path(__file__).with_suffix(".onnx")
CARD, MARGIN = np.array([40, 56]), 12  # pixels of a window
WINDOW = CARD + 2 * MARGIN
STEP = 2**0.5  # from one level of a pyramid to the next
_STRIDE = 8  # the network's
_TURNS = np.arange(6) * np.pi / 6
_TO_SQUARE = np.linalg.inv(mappings((SQUARE * CARD + MARGIN - 0.5)[None])[0])
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_FAINT_RAISED = (64 + 191 * np.arange(256) / (np.arange(256) + 24)).astype(np.uint8)
_loaded = cache(network)


@dataclass(frozen=True)
class Guesses:
    """What the network says of some windows. All but the first are chances."""

    moved: Floats  # the outline of the card that is nearest to each
    near: Floats  # that there is one
    fits: Floats  # that the window was its outline already
    framed: Floats  # that it is all in the picture
    bare: Floats  # that nothing lies over it


class Pyramid:
    """A picture at ever smaller sizes. A fourth channel has its edges, and is 0 only beyond it."""

    def __init__(self, picture: Image, longest: float) -> None:
        self.size = picture.shape[1::-1]
        self.scales: list[float] = []
        self._levels: list[Image] = []
        finer = self._at(picture, longest * STEP)
        while longest > CARD[0]:
            steps = cv2.morphologyEx(finer, cv2.MORPH_GRADIENT, _CROSS)
            edges = cv2.LUT(cv2.cvtColor(steps, cv2.COLOR_BGR2GRAY), _FAINT_RAISED)
            finer = self._at(finer, longest)
            self._levels.append(cv2.merge([finer, self._at(edges, longest)]))
            self.scales.append(longest / max(self.size))
            longest /= STEP

    def seen_through(
        self, outlines: Floats, to_square: Floats, size: tuple[int, ...], finer: int = 0
    ) -> Image:
        """The same part of each outline, from the level that has it at a window's size or finer."""
        shrunk = self.scales[0] * np.sqrt(np.abs(areas(outlines)) / CARD.prod())
        levels = np.round(np.log(shrunk) / np.log(STEP) - 0.25).astype(int) - finer
        pairs = zip(levels.clip(0, len(self.scales) - 1), mappings(outlines), strict=True)
        return np.array([self._seen(level, onto @ to_square, size) for level, onto in pairs])

    def windows(self, outlines: Floats) -> Image:
        return self.seen_through(outlines, _TO_SQUARE, tuple(WINDOW))

    def look(self, outlines: Floats) -> Guesses:
        return _guesses(outlines, said(NETWORK, self.windows(outlines))[:, 0, 0])

    def sweep(self, level: int) -> Guesses:
        """Looks through windows of one size, at every place and turn."""
        outlines, grids = [], []
        for turn in _TURNS:
            frame = turned(rectangle(0, 0, *self.size), -turn) * self.scales[level]
            size = np.maximum(np.ptp(frame, axis=0) + 2 * (MARGIN + _STRIDE), WINDOW).astype(int)
            canvas = (
                turned(SQUARE * size + frame.mean(axis=0) - size / 2, turn) / self.scales[level]
            )
            onto = mappings(canvas[None])[0] @ np.diag([*1 / size, 1])
            grid = said(NETWORK, self._seen(level, onto, tuple(size))[None])[0]
            places = np.indices(grid.shape[:2]).reshape(2, -1).T[:, None, ::-1] * _STRIDE
            outlines.append(mapped(onto, places + SQUARE * CARD + MARGIN - 0.5))
            grids.append(grid.reshape(len(places), -1))
        return _guesses(np.concatenate(outlines), np.concatenate(grids))

    def _at(self, image: Image, longest: float) -> Image:
        width, height = (max(1, round(side * longest / max(self.size))) for side in self.size)
        how = cv2.INTER_AREA if max(image.shape) > 1.5 * longest else cv2.INTER_LINEAR
        return cv2.resize(image, (width, height), interpolation=how)

    def _seen(self, level: int, onto: Floats, size: tuple[int, ...]) -> Image:
        image = self._levels[level]
        x, y = image.shape[1] / self.size[0], image.shape[0] / self.size[1]
        matrix = np.array([(x, 0, -0.5), (0, y, -0.5), (0, 0, 1)]) @ onto
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(image, matrix, size, flags=flags)


def as_input(windows: Image) -> Floats:
    return np.asarray(windows.transpose(0, 3, 1, 2).astype(np.float32) / 64 - 2)


def said(network: Path, pictures: Image) -> Floats:
    """A network's outputs, indexed as the pictures are."""
    [outputs] = _loaded(network).run(None, {"pictures": as_input(pictures)})
    return np.asarray(outputs.transpose(0, 2, 3, 1))


def _guesses(outlines: Floats, outputs: Floats) -> Guesses:
    shifts, logits = outputs[:, :8].reshape(-1, 4, 2), outputs[:, 8:].T
    return Guesses(mapped(mappings(outlines), SQUARE + shifts), *logistic(logits))
