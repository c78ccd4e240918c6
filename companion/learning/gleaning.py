"""A closer search round a pack's rows, for pale or small print that the first one missed."""

from collections.abc import Iterator
from statistics import median
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from companion.learning.layout import Layout
from companion.learning.ocr import Image, Ocr, extent
from companion.learning.text import Rect, TextLine, around, bounds, from_the_top, in_place, is_among
from companion.learning.views import CARD_SIZE, CardView, lines_at

_TRIED = 4  # cards, which tell whether the rest are worth searching
_ROUND = 3  # in heights of a row: how far from the known ones another may be
_CLEAR = 0.8
_NEARBY = 61, 61  # pixels, over which contrast is evened out
# A pack is read afresh after each photo.
_missed: WeakKeyDictionary[CardView, dict[tuple[float, int], list[TextLine]]] = WeakKeyDictionary()


def glean(layout: Layout, ocr: Ocr) -> bool:
    """Adds what it finds to the cards' lines, and says so, if any of it recurs in one place."""
    cards = layout.cards or layout.overlay.models
    if len(cards) < 2:
        return False
    tried = [
        [layout.on_typical(line.box, view) for line in _missed_on(view, layout, ocr)]
        for view in cards[:_TRIED]
    ]
    counts = (
        sum(any(in_place(other, box) for other in boxes) for boxes in tried)
        for own in tried
        for box in own
    )
    if max(counts, default=0) < 2:
        return False
    for view in cards:
        view.lines = from_the_top(dict.fromkeys([*view.lines, *_missed_on(view, layout, ocr)]))
    return True


def _missed_on(view: CardView, layout: Layout, ocr: Ocr) -> list[TextLine]:
    found, way_up = _missed.setdefault(view, {}), (view.slant, view.quarter_turns)
    if way_up not in found:
        found[way_up] = list(_searched(view, layout, ocr))
    return found[way_up]


def _searched(view: CardView, layout: Layout, ocr: Ocr) -> Iterator[TextLine]:
    rows = [layout.place(row, view) for row in layout.rows]
    rows += filter(None, (layout.label_place(row, view) for row in layout.rows))
    size = median(box.height for box in rows) if rows else CARD_SIZE / 30
    area = around(rows).grown(0, _ROUND * size) if rows else Rect(0, 0, view.width, view.height)
    card, top = view.image(), max(0, round(area.top))
    if len(part := card[top : max(0, round(area.bottom))]) < size:
        return
    known = [bounds(view.corners(box)) for box in (*rows, *(e.box for e in view.lines))]
    found = [
        each + np.array([0, top], np.float32) for each in ocr.find(_evened(part), max(part.shape))
    ]
    fresh = [
        corners
        for corners in found
        if extent(corners)[1] > size / 2 and not is_among(bounds(corners), known)
    ]
    lines = lines_at(view, card, fresh, ocr)
    # A shape in the picture passes for a character.
    yield from (line for line in lines if len(line.text) > 1 and line.confidence > _CLEAR)


def _evened(picture: Image) -> Image:
    detail = picture - cv2.blur(picture.astype(np.float32), _NEARBY)
    depth = np.sqrt(cv2.blur((detail**2).mean(axis=2), _NEARBY) + 1)[..., None]
    return np.asarray((128 + 30 * detail / (depth + 8)).clip(0, 255), np.uint8)
