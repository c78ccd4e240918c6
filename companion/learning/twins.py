"""Whether two sights are of one card. Cards of a pack can differ only in a few small words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from rapidfuzz import fuzz

from companion.base.text import key
from companion.learning.labels import squeezed
from companion.learning.ocr import Image
from companion.learning.weighing import chance
from companion.sight.faces import Face
from companion.sight.likeness import face_of, same_card

_NUMBER = re.compile(r"\d+|\b[ivx]+\b")
SURELY, _WORTH_A_CLOSE_LOOK = 0.99, 0.1


@dataclass(frozen=True)
class Traits:
    name: str
    values: Mapping[str, float]  # those that are sure
    picture: bytes


def are_twins(one: Traits, other: Traits) -> bool:
    """Whether they are one card: by what they say if that is enough, or else by their pictures."""
    signs = evidence(one, other)
    if signs["figures differ"] > 1:  # one may be a misreading
        return False
    likely = chance("twins", signs)
    if _WORTH_A_CLOSE_LOOK < likely <= SURELY:
        return same_card(_face(one.picture), _face(other.picture))
    return likely > SURELY


def evidence(one: Traits, other: Traits) -> dict[str, float]:
    shared = one.values.keys() & other.values.keys()
    differ = sum(one.values[each] != other.values[each] for each in shared)
    names = squeezed(one.name), squeezed(other.name)
    whole, middle = _pattern(one.picture), _pattern(other.picture)[4:-4, 3:-3]
    alike = float(middle.any() and cv2.matchTemplate(whole, middle, cv2.TM_CCOEFF_NORMED).max())
    same_name = all(names) and names[0] == names[1]
    numbers = [_NUMBER.findall(key(each.name)) for each in (one, other)]
    return {
        "figures agree": len(shared) - differ,
        "figures differ": differ,
        "a name is missing": not all(names),
        "same name": same_name,
        "like names": fuzz.ratio(*names) / 100 * all(names),
        "other numbers in the names": all(names) and not same_name and numbers[0] != numbers[1],
        "like pictures": alike,
        "like pictures and one name": alike * same_name,
    }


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
