"""The second reader of figures: a small network of our own, which sees digits and no letters.

It shares no weights and no examples with the recogniser, so their mistakes differ. It was also
taught what that one never was: rules, leaders, a digit under glare, and other scripts' digits.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from companion.base.networks import network
from companion.learning.ocr import Image, resized
from companion.learning.spellings import Spellings, spellings

NETWORK = Path(__file__).with_name("digits.onnx")
FOREIGN, HIDDEN = "?", "#"  # a digit of another script, and one that is covered
SIGNS = ("", *"0123456789", ".", "-", FOREIGN, HIDDEN)  # a comma is a point
HEIGHT, ACROSS = 24, 32  # what a square of a strip becomes: narrow print needs the width
STEP = 4


class DigitSteps(NamedTuple):
    """A strip from left to right, a row for each step."""

    signs: Image  # the logarithm of each one's chance
    shapes: Image  # of unit length, so that like shapes have a product near 1
    edges: Image  # how much ink begins or ends there

    def spellings(self) -> Spellings:
        """Of what can be seen. A bare stretch of card may pass for a hidden digit."""
        steps = np.exp(self.signs)
        steps[:, 0] += steps[:, -1]
        return spellings(steps[:, :-1], SIGNS)

    @property
    def legible(self) -> float:
        """About the number of digits that are plain to see."""
        chances = np.exp(self.signs[:, 1:11]).max(axis=1)
        peaks = (chances > np.roll(chances, 1)) & (chances >= np.roll(chances, -1))
        return float((chances[peaks] ** 4).sum())

    def chance_of(self, sign: str) -> float:
        """That the strip has that sign anywhere."""
        return float(np.exp(self.signs[:, SIGNS.index(sign)].max()))

    def places(self, digits: str) -> list[int]:
        """The steps at which those digits would most likely be, if the strip had them."""
        totals, before = [], np.zeros(len(self.signs))
        for digit in digits:
            totals.append(before + self.signs[:, SIGNS.index(digit)])
            before = np.append(-1e6, np.maximum.accumulate(totals[-1])[:-1])
        places = [len(self.signs)]
        for total in reversed(totals):
            places.append(int(total[: max(1, places[-1])].argmax()))
        return places[:0:-1]


def read_digits(strip: Image, stretch: float) -> DigitSteps:
    steps = max(4, round(stretch * ACROSS * strip.shape[1] / len(strip) / STEP))
    grey = prepared(strip, steps * STEP)
    signs, shapes = (each[0] for each in _network().run(None, {"strip": grey[None, None]}))
    edges = np.abs(cv2.Sobel(grey, -1, 1, 0))[HEIGHT // 4 : -HEIGHT // 4].mean(axis=0)
    lengths = np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6
    return DigitSteps(signs, shapes / lengths, edges.reshape(steps, STEP).mean(axis=1))


def prepared(strip: Image, width: int) -> Image:
    """The strip in the one mix of colours that shows its fine detail best, at a standard depth."""
    colours = resized(strip, width, HEIGHT).astype(np.float32)
    middle = slice(HEIGHT // 4, -HEIGHT // 4)
    detail = (colours - cv2.blur(colours, (ACROSS // 2, 1)))[middle].reshape(-1, 3)
    mix = np.linalg.eigh(detail.T @ detail)[1][:, -1]
    grey, depths = colours @ mix, detail @ mix
    sign = 1 if (depths**3).sum() > 0 else -1  # ink is rarer than its ground
    return np.asarray(np.tanh(sign * (grey - grey[middle].mean()) / (4 * depths.std() + 4)) * 2)


@cache
def _network() -> Any:
    return network(NETWORK)
