"""Whether two sights are of one card. Cards of a pack can differ only in a few small words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from rapidfuzz import fuzz

from companion.learning.labels import squeezed
from companion.learning.ocr import Image
from companion.sight.faces import Face
from companion.sight.likeness import face_of, same_card


@dataclass(frozen=True)
class Traits:
    name: str
    values: Mapping[str, float]  # those that are sure
    picture: bytes


def are_twins(one: Traits, other: Traits) -> bool:
    """Whether they are one card: by what they say if that is enough, or else by their pictures."""
    shared = one.values.keys() & other.values.keys()
    differ = sum(one.values[each] != other.values[each] for each in shared)
    agree = len(shared) - differ
    names = squeezed(one.name), squeezed(other.name)
    likeness = fuzz.ratio(*names) if all(names) else None
    if likeness == 100 and agree > 1 and not differ:
        return True
    if differ > 1 or (differ and agree < 2) or not _look_alike(one.picture, other.picture):
        return False
    if differ:  # a misreading, perhaps
        by_text = agree > 2 and likeness == 100
    else:
        by_text = likeness == 100 or (agree > 3 and (likeness is None or likeness > 60))
    return by_text or same_card(_face(one.picture), _face(other.picture))


def _grey(picture: bytes) -> Image:
    # A damaged picture is blank, and so like no other.
    data = np.frombuffer(picture or b"\0", np.uint8)
    grey = cv2.imdecode(data, cv2.IMREAD_REDUCED_GRAYSCALE_2)
    return np.zeros((60, 40), np.uint8) if grey is None else grey


@lru_cache(maxsize=8)
def _face(picture: bytes) -> Face:
    return face_of(_grey(picture))


@lru_cache(maxsize=512)
def _pattern(picture: bytes) -> Image:
    # Of light and dark, whatever light the card lay in.
    small = cv2.resize(_grey(picture), (40, 60), interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.GaussianBlur(small, (0, 0), 0.8) - cv2.GaussianBlur(small, (0, 0), 5)


def _look_alike(one: bytes, other: bytes) -> bool:
    whole, middle = _pattern(one), _pattern(other)[4:-4, 3:-3]
    return bool(middle.any() and cv2.matchTemplate(whole, middle, cv2.TM_CCOEFF_NORMED).max() > 0.7)
