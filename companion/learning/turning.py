"""Which way up a card is: by the look of the pack's other cards, and by its own text."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent, resized

_LINES_THAT_VOTE = 12
_CLEAR_LEAD = 15  # in characters that are read well
_CLEARLY_LIKER = 0.1


def turned_by(image: Image, quarters: int) -> Image:
    return np.ascontiguousarray(np.rot90(image, -quarters))


def turns_to_match(card: Image, others: Sequence[bytes]) -> int | None:
    """The quarter turns that make it look most like those upright JPEGs, if that is clear."""
    if not others:
        return None
    size = (-(-side // 4) for side in card.shape[1::-1])
    grey = resized(cv2.cvtColor(card, cv2.COLOR_BGR2GRAY), *size)
    theirs = [grain_of(each) for each in others]

    def likeness(turns: int) -> float:
        own = _grain(turned_by(grey, turns))
        return float(np.median([np.vdot(own, e) if e.shape == own.shape else -1 for e in theirs]))

    (second, _), (best, turns) = sorted((likeness(n), n) for n in range(4))[-2:]
    return turns if best - max(second, 0) > _CLEARLY_LIKER else None


@lru_cache(maxsize=32)
def grain_of(jpeg: bytes) -> Image:
    return _grain(
        np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_4))
    )


def _grain(grey: Image) -> Image:
    """Where edges run across and where down, which tells a panel from a picture in any light."""
    size = (20, 32) if len(grey) >= grey.shape[1] else (32, 20)
    steps = np.dstack([np.abs(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x)) for x in (0, 1)])
    cells = np.log(cv2.resize(steps, size, interpolation=cv2.INTER_AREA) + 4)[1:-1, 1:-1]
    cells = cv2.GaussianBlur(cells - cells.mean(axis=(0, 1)), (0, 0), 0.6)
    return np.asarray(cells / (np.linalg.norm(cells) + 1e-6))


def runs_downwards(found: list[Corners]) -> bool:
    # Lines are counted, not measured: a name or a credit often runs up the whole side.
    sizes = [extent(corners) for corners in found]
    return sum(tall > 2 * wide for wide, tall in sizes) > sum(
        wide > 2 * tall for wide, tall in sizes
    )


def is_upside_down(card: Image, found: list[Corners], ocr: Ocr, *, looks_upright: bool) -> bool:
    wordy = [corners for corners in found if extent(corners)[0] > 2 * extent(corners)[1]]
    lead = -_CLEAR_LEAD / 2 * looks_upright
    for corners in sorted(wordy, key=lambda each: -extent(each)[1])[:_LINES_THAT_VOTE]:
        strip = cut_out(card, corners)
        strip = strip[:, : 8 * len(strip)]
        lead += ocr.read(cv2.rotate(strip, cv2.ROTATE_180)).weight - ocr.read(strip).weight
        if abs(lead) > _CLEAR_LEAD:
            break
    return lead > 0
