"""Which row is which, from one reading of a pack to the next, so that corrections stay put."""

import math
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from companion.learning.labels import squeezed
from companion.learning.pack import ReadRow
from companion.learning.review import Point

# Each key's printed label, and the middle of its figures unless it was only typed.
KnownRows = dict[str, tuple[str, Point | None]]

_SAME_LABEL = 75  # of 100
_REACH = 80, 20  # pixels across and down: a box may take in a unit, but not the next line


def keys_of(rows: Sequence[ReadRow], known: KnownRows) -> list[str]:
    """The rows' keys, which stay while labels and boxes are read anew. Adds to `known`.

    A key goes with the figures that its owner saw, which may have been under a neighbour's label.
    But rows can change places, so it never takes one that another key has the label of.
    """
    pairs = [(number, row, key) for number, row in enumerate(rows) for key in known]
    labels = [
        (_likeness(row.printed, known[key][0]), number, key)
        for number, row, key in pairs
        if row.printed and same_label(row.printed, known[key][0])
    ]
    by_label = _best(labels)
    places = [
        (101 - apart, number, key)
        for number, row, key in pairs
        if (middle := known[key][1]) and by_label.get(number, key) == key
        if (apart := _apart(row.middle, middle)) < 1
    ]
    keys = _best([*places, *labels])
    for number, row in enumerate(rows):
        known[keys.setdefault(number, new_key(known))] = row.printed, row.middle
    return [keys[number] for number in range(len(rows))]


def new_key(known: KnownRows) -> str:
    return f"row-{len(known) + 1}"


def same_label(one: str, other: str) -> bool:
    return _likeness(one, other) >= _SAME_LABEL


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(squeezed(one), squeezed(other))


def _apart(one: Point, other: Point) -> float:
    return math.hypot(*((a - b) / reach for a, b, reach in zip(one, other, _REACH, strict=True)))


def _best(scores: Iterable[tuple[float, int, str]]) -> dict[int, str]:
    keys: dict[int, str] = {}
    for _, number, key in sorted(scores, reverse=True):
        if number not in keys and key not in keys.values():
            keys[number] = key
    return keys
