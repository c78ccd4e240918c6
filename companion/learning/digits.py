"""The second reader of figures: a small network of our own, which sees digits and no letters.

It shares no weights and no examples with the recogniser, so their mistakes differ. It was also
taught what that one never was: just where each digit lies, outlines, rules, leaders, a digit under
glare, and other scripts' digits.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from companion.base.networks import network
from companion.learning.ocr import Image, resized
from companion.learning.spellings import Spellings, spellings
from companion.learning.text import Rect

NETWORK = Path(__file__).with_name("digits.onnx")
FOREIGN, HIDDEN = "?", "#"  # a digit of another script, and one that is covered
SIGNS = ("", *"0123456789", ".", "-", FOREIGN, HIDDEN)  # a comma is a point
HEIGHT, ACROSS = 32, 40  # what a square of a strip becomes: narrow print needs the width
FILL = 0.58  # of a strip's height, by the digits that it reads best
STEP = 4
_DIGITS = [SIGNS.index(each) for each in (*"0123456789", FOREIGN)]
_PERHAPS = 0.25
_OPPONENTS = np.array([(0.11, 0.59, 0.3), (0, -0.4, 0.4), (-0.4, 0.2, 0.2)], np.float32)


class SeenDigit(NamedTuple):
    text: str
    box: Rect
    chance: float  # that it is any digit


@dataclass(frozen=True, eq=False)
class DigitSteps:
    """A strip from left to right, a row for each step."""

    signs: Image  # the logarithm of each one's chance
    boxes: Image  # the level of a digit's middle, its height and its width, in the strip's heights
    shapes: Image  # of unit length, so that like shapes have a product near 1
    edges: Image  # how much ink begins or ends there

    @cached_property
    def spellings(self) -> Spellings:
        """In our own digits, of what can be seen. A bare stretch may pass for a hidden digit."""
        steps = np.exp(self.signs)
        steps[:, 0] += steps[:, -1]
        ours, share = steps[:, :-2] + 1e-12, 1 - self.foreign
        found = spellings(ours / ours.sum(axis=1, keepdims=True), SIGNS)
        return tuple((text, chance * share) for text, chance in found)

    @cached_property
    def foreign(self) -> float:
        """The chance that its digits are another script's. No figure mixes two scripts."""
        steps = np.exp(self.signs.astype(float))
        ours, theirs = steps[:, _DIGITS[:-1]].sum(axis=1), steps[:, _DIGITS[-1]]
        rest = (1 - ours - theirs).clip(1e-9)
        native, neither = (rest + ours).prod(), rest.prod()
        other = (rest + theirs).prod() - neither
        return float(other / (other + native + 1e-300))

    def seen_in(self, crop: Rect) -> list[SeenDigit]:
        """Whatever may be a digit, where the strip was cut from that crop."""
        chances, found = np.exp(self.signs[:, _DIGITS]), []
        for step in np.flatnonzero(chances.sum(axis=1) > _PERHAPS).tolist():
            level, height, width = (self.boxes[step] * crop.height).tolist()
            x, y = crop.left + crop.width * (step + 0.5) / len(self.signs), crop.top + level
            box = Rect(x, y, x, y).grown(width / 2, height / 2)
            likeliest = str(chances[step, :-1].argmax())
            found.append(SeenDigit(likeliest, box, float(chances[step].sum())))
        return found

    def boxes_in(self, crop: Rect) -> list[Rect]:
        return [each.box for each in self.seen_in(crop)]

    def chance_of(self, sign: str, weights: Image | float = 1) -> float:
        """That the strip has that sign anywhere. Each step may be given a weight."""
        return float((np.exp(self.signs[:, SIGNS.index(sign)]) * weights).max())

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
    colours = prepared(strip, steps * STEP).transpose(2, 0, 1)
    signs, boxes, shapes = (each[0] for each in _network().run(None, {"strip": colours[None]}))
    edges = np.abs(np.gradient(colours[:, HEIGHT // 4 : -HEIGHT // 4], axis=2)).mean(axis=(0, 1))
    lengths = np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6
    return DigitSteps(signs, boxes, shapes / lengths, 24 * edges.reshape(steps, STEP).mean(axis=1))


def prepared(strip: Image, width: int) -> Image:
    """The strip as lightness and two hues, at one depth all along: a leader is as bold as art."""
    colours = cv2.transform(resized(strip, width, HEIGHT).astype(np.float32), _OPPONENTS)
    middle, near = slice(HEIGHT // 5, -HEIGHT // 5), (3 * ACROSS // 2 + 1, 1)
    colours -= cv2.blur(colours[middle].mean(axis=0, keepdims=True), near)
    energy = cv2.blur(np.einsum("yxc,yxc->x", colours[middle], colours[middle])[None], near)
    depth = np.sqrt((energy + 0.2 * energy.mean()) / len(colours[middle]) + 4)
    return np.asarray(2 * np.tanh(colours / (2 * depth[..., None])), np.float32)


@cache
def _network() -> Any:
    return network(NETWORK)
