"""Sweeps the digit reader round each label, since the detector misses short and pale figures."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from companion.learning.digits import SeenDigit, read_digits
from companion.learning.labels import Label
from companion.learning.ocr import Image, cut_out
from companion.learning.text import Rect, TextLine, around, is_among
from companion.learning.views import CardView

# In heights of the label: how far below it each sweep is, how tall, and how far past its ends.
_SWEEPS = (0, 1.3, math.inf), (-1, 1.3, 2), (1, 1.3, 2), (-1.6, 2, 2), (1.6, 2, 2)
_LIKELY, _CLEAR = 0.6, 0.85  # each digit of a figure, and one at least: a pattern passes for a few
_MARGIN = 0.28  # that the detector leaves round print, in heights of a digit
# A pack is read afresh after each photo.
_swept: WeakKeyDictionary[CardView, dict[tuple[float, Rect], list[TextLine]]] = WeakKeyDictionary()


def spotted(view: CardView, labels: Sequence[Label], known: Sequence[Rect]) -> list[TextLine]:
    """The figures near those labels, other than in the `known` print."""
    swept, card = _swept.setdefault(view, {}), view.image()
    seen = []
    for label in (each for each in labels if view in each.found):
        box = label.found[view].box
        earlier = (e for e in swept if e[0] == view.slant and e[1].likeness(box) > 0.7)
        if (key := next(earlier, (view.slant, box))) not in swept:
            swept[key] = list(_round(box, label.slope, view, card))
        seen += swept[key]
    found: list[TextLine] = []
    for line in sorted(seen, key=lambda each: -sum(each.chances)):
        taken = [*known, *(each.box for each in found)]
        if not is_among(line.box, taken) and not any(is_among(box, [line.box]) for box in taken):
            found.append(line)
    return found


def _round(label: Rect, slope: float, view: CardView, card: Image) -> Iterator[TextLine]:
    size = label.height
    for lower, height, reach in _SWEEPS:
        left, right = max(0, label.left - reach * size), min(view.width, label.right + reach * size)
        crop = (
            Rect(left, label.y, right, label.y).moved(0, lower * size).grown(0, height * size / 2)
        )
        if crop.width < crop.height:
            continue
        corners = view.corners(crop)
        corners[:, 1] += slope * (np.array([left, right, right, left]) - label.x)
        seen = read_digits(cut_out(card, corners), 1).seen_in(crop)
        for digits in _figures([each for each in seen if each.chance > _LIKELY]):
            text, boxes, chances = zip(*digits, strict=True)
            box = around(boxes)
            if max(chances) > _CLEAR and abs(box.y - crop.y) < crop.height / 4:
                box = box.moved(0, slope * (box.x - label.x)).grown(*[_MARGIN * box.height] * 2)
                middles = tuple(each.x for each in boxes)
                yield TextLine("".join(text), box, middles, chances, box.height)


def _figures(digits: Sequence[SeenDigit]) -> Iterator[Sequence[SeenDigit]]:
    gaps = enumerate(pairwise(each.box for each in digits), 1)
    cuts = [n for n, (one, other) in gaps if other.left - one.right > 0.7 * one.height]
    yield from (digits[a:b] for a, b in pairwise([0, *cuts, len(digits)]) if digits)
