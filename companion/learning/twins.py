"""Whether two sights are of one card. Cards of a pack can differ only in a few small words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from rapidfuzz import fuzz

from companion.learning.labels import squeezed
from companion.learning.ocr import Image


@dataclass(frozen=True)
class Traits:
    name: str
    values: Mapping[str, float]  # those that are sure
    thumbnail: Image | None


@lru_cache(maxsize=256)
def thumbnail(jpeg: bytes) -> Image:
    """The card's pattern of light and dark, whatever light it lay in."""
    grey = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_4))
    small = cv2.resize(grey, (40, 60), interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.GaussianBlur(small, (0, 0), 0.8) - cv2.GaussianBlur(small, (0, 0), 5)


def look_alike(one: Image | None, other: Image | None) -> bool:
    if one is None or other is None:
        return False
    return bool(cv2.matchTemplate(one, other[4:-4, 3:-3], cv2.TM_CCOEFF_NORMED).max() > 0.75)


def are_twins(one: Traits, other: Traits) -> bool:
    shared = one.values.keys() & other.values.keys()
    differ = sum(one.values[each] != other.values[each] for each in shared)
    agree = len(shared) - differ
    names = squeezed(one.name), squeezed(other.name)
    likeness = fuzz.ratio(*names) if all(names) else None
    if differ:  # a misreading, perhaps
        return (
            differ == 1
            and agree > 2
            and likeness == 100
            and look_alike(one.thumbnail, other.thumbnail)
        )
    if likeness == 100 and agree > 1:
        return True
    enough = likeness == 100 or agree > 3 or (agree > 1 and (likeness is None or likeness > 80))
    return enough and look_alike(one.thumbnail, other.thumbnail)
