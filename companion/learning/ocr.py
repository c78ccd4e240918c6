"""RapidOCR's two networks, run straight from its wheel.

Its own pipeline hides where each character is and how sure, pads every figure to the cost of a
sentence, and downloads a model that it misses.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.base.networks import network
from companion.learning.spellings import Spellings, spellings
from companion.storage.downloads import ocr_network

Image = NDArray[Any]
Corners = NDArray[np.float32]  # clockwise from the top left

STRIP_HEIGHT = 48  # what the recogniser takes
_INKED, _SURELY_INKED = 0.2, 0.3
_MARGIN = 1.3  # the detector marks only the core of a line
_FIRST_IDEOGRAPH = 0x2E80
_NEVER = 1e-5  # a chance
_TWINS = {"0", "O", "o"}, {"1", "I", "l"}


class Lattice(NamedTuple):
    """What a network made of a strip: from left to right, the chance of each character."""

    steps: Image  # a row for each step, and a column for each character
    alphabet: list[str]  # the first is "", for a step at which nothing begins


@dataclass(frozen=True)
class OcrText:
    text: str
    places: tuple[float, ...]  # of each character, as a part of the strip's width
    chances: tuple[float, ...]
    spellings: Spellings = ()  # of a figure

    @property
    def least(self) -> float:
        pairs = zip(self.text, self.chances, strict=True)
        return min((chance for letter, chance in pairs if letter != " "), default=0)

    @property
    def weight(self) -> float:
        """How much was read well, which tells which way up a strip is."""
        pairs = zip(self.text, self.chances, strict=True)
        return sum(chance**4 for letter, chance in pairs if letter.isalnum())


class Ocr:
    """Finds and reads text. Each network loads when first needed: for a reopened draft, seldom."""

    def __init__(self, before_each_run: Callable[[], None] = lambda: None) -> None:
        self._files = ocr_network("detector"), ocr_network("recogniser")
        self._before_each_run = before_each_run

    def load(self) -> None:
        _ = self._detector, self.read

    @cached_property
    def _detector(self) -> Any:
        return network(self._files[0])

    @cached_property
    def read(self) -> "_Recogniser":
        return _Recogniser(self._files[1], self._before_each_run)

    def find(self, image: Image, longest: int) -> list[Corners]:
        """The lines of text, looked for with the picture's longer side at that size."""
        self._before_each_run()
        height, width = image.shape[:2]
        size = [
            max(1, round(side * longest / max(height, width) / 32)) * 32 for side in (width, height)
        ]
        # On soft or faint print it misses a quarter of all figures, and a tenth once sharpened.
        heat = _run(self._detector, sharpened(resized(image, *size), 1.6, 2), contrast=1.6)[0]
        inked = cv2.dilate((heat > _INKED).astype(np.uint8), np.ones((2, 2), np.uint8))
        found = []
        for contour in cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            middle, (across, down), angle = cv2.minAreaRect(contour)
            x, y, wide, tall = cv2.boundingRect(contour)
            patch = heat[y : y + tall, x : x + wide]
            if min(across, down) < 2 or patch[patch > _INKED].mean() < _SURELY_INKED:
                continue
            if max(across, down) < 2.5 * min(across, down):  # too short to show a slant
                middle, across, down, angle = (
                    (x + wide / 2 - 0.5, y + tall / 2 - 0.5),
                    wide - 1,
                    tall - 1,
                    0,
                )
            margin = _MARGIN * across * down / (across + down)
            corners = cv2.boxPoints((middle, (across + margin, down + margin), angle))
            found.append(clockwise(corners * (width / size[0], height / size[1])))
        return found


class _Recogniser:
    def __init__(self, file: Path, before_each_run: Callable[[], None]) -> None:
        self._network, self._before_each_run = network(file), before_each_run
        listed = self._network.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._alphabet = ["", *map(_plain, listed), " "]
        self._twins = [np.flatnonzero([c in each for c in self._alphabet]) for each in _TWINS]
        self._in_figures = np.array(
            [c < "ɐ" or c in "€₹–—−’”′″⁰⁴⁵⁶⁷⁸⁹⁻⅓⅔⅛≈≤≥" for c in self._alphabet], np.float32
        )

    def lattice(self, strip: Image, stretch: float = 1) -> Lattice:
        """The chances of the characters that may be in the strip."""
        steps = self._steps(strip, stretch)
        kept = [0, *np.flatnonzero(steps[:, 1:].max(axis=0) > _NEVER) + 1]
        return Lattice(steps[:, kept], [self._alphabet[index] for index in kept])

    def _steps(self, strip: Image, stretch: float) -> Image:
        self._before_each_run()
        width = round(stretch * STRIP_HEIGHT * strip.shape[1] / strip.shape[0] / 8) * 8
        return _run(self._network, resized(strip, min(max(width, 16), 1600), STRIP_HEIGHT))

    def __call__(self, strip: Image, stretch: float = 1, *, figure: bool = False) -> OcrText:
        """One line of text that fills the strip. A figure is no ideograph, however like one."""
        steps = self._steps(strip, stretch)
        rivals: Spellings = ()
        if figure:
            steps *= self._in_figures
            rivals = spellings(steps / steps.sum(axis=1, keepdims=True), self._alphabet)
        for twins in self._twins:  # to hesitate between O and 0 is not to doubt the shape
            likeliest, total = steps[:, twins].argmax(axis=1), steps[:, twins].sum(axis=1)
            steps[:, twins] = 0
            steps[np.arange(len(steps)), twins[likeliest]] = total
        steps /= steps.sum(axis=1, keepdims=True)
        best, chances = steps.argmax(axis=1), steps.max(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        runs = [(a, b) for a, b in zip(starts, [*starts[1:], len(best)], strict=True) if best[a]]
        text = "".join(self._alphabet[best[start]] for start, _ in runs)
        return OcrText(
            text,
            tuple(float(start + end) / 2 / len(best) for start, end in runs),
            tuple(float(chances[start:end].max()) for start, end in runs),
            rivals,
        )


def _run(session: Any, image: Image, contrast: float = 1) -> NDArray[np.float32]:
    batch = image.transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    result: NDArray[np.float32] = session.run(None, {"x": batch * contrast})[0][0]
    return result


def _plain(character: str) -> str:
    """Full-width digits and punctuation as the ordinary ones."""
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 and ord(character[0]) >= _FIRST_IDEOGRAPH else character[0]


def resized(image: Image, width: int, height: int) -> Image:
    how = cv2.INTER_AREA if height < image.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(image, (width, height), interpolation=how)


def sharpened(image: Image, radius: float, amount: float) -> Image:
    return cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), radius), -amount, 0)


def clockwise(points: NDArray[Any]) -> Corners:
    """Four corners in order, beginning with the side that runs most nearly left to right."""
    offsets = points - points.mean(axis=0)
    ring = points[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    sides = np.roll(ring, -1, axis=0) - ring
    first = np.argmax(sides[:, 0] / np.maximum(np.linalg.norm(sides, axis=1), 1e-6))
    return np.roll(ring, -first, axis=0).astype(np.float32)


def extent(corners: Corners) -> tuple[float, float]:
    """Width and height."""
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    return float(top + bottom) / 2, float(left + right) / 2


def rectangle(left: float, top: float, right: float, bottom: float) -> Corners:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def cut_out(image: Image, corners: Corners, size: tuple[float, float] | None = None) -> Image:
    """What lies between the corners, made rectangular."""
    width, height = (max(2, round(side)) for side in size or extent(corners))
    target = rectangle(0, 0, width, height)
    return cv2.warpPerspective(
        image,
        cv2.getPerspectiveTransform(corners.astype(np.float32) - 0.5, target - 0.5),
        (width, height),
        flags=cv2.INTER_CUBIC,
        borderMode=cv2.BORDER_REPLICATE,
    )
