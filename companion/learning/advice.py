"""Finds what is wrong with a photo."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.learning.choosing import shared_area
from companion.learning.finding import Found
from companion.learning.ocr import Image, extent
from companion.learning.review import Advice, Fault
from companion.learning.views import CardView

_SMALLEST = 330  # pixels along a card
_BLURRED = 0.11  # see CardView.sharpness
_FEWEST_STRAYS = 4


def advice_on(found: Found, views: Sequence[CardView], *, is_pdf: bool = False) -> Iterator[Advice]:
    if not views:
        yield Advice("empty page" if is_pdf else "no cards")
        return
    cards, numbers = found.cards, range(len(views))
    small = [] if found.is_scan else [n for n in numbers if max(extent(cards[n])) < _SMALLEST]
    overlapping = [
        n
        for n in numbers
        if not found.is_grid
        and any(
            shared_area(cards[n], c) > 0.015 * cv2.contourArea(c)
            for c in cards
            if c is not cards[n]
        )
    ]
    blurred = [n for n in numbers if n not in small and 0 < views[n].sharpness < _BLURRED]
    is_flat = found.is_scan or found.is_grid
    glaring = [] if is_flat else [n for n in numbers if _has_glare(views[n].image())]
    if found.strays >= _FEWEST_STRAYS:
        yield Advice("missed")
    faults: dict[Fault, list[int]] = {
        "overlap": overlapping,
        "small": small,
        "blur": blurred,
        "glare": glaring,
    }
    for kind, faulty in faults.items():
        if faulty:
            yield Advice(kind, tuple(faulty), len(views) == 1)


def _has_glare(card: Image) -> bool:
    # A patch of pure white that fades away at its rim, where white print would end sharply.
    pale = cv2.resize(card, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA).min(axis=2)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
    patch = cv2.morphologyEx((pale > 245).astype(np.uint8), cv2.MORPH_OPEN, disc)
    if not 0.004 < patch.mean() < 0.4 or (pale > 245).mean() > 3 * patch.mean():
        return False
    rim = cv2.dilate(patch, np.ones((5, 5), np.uint8)) > patch
    return bool(np.percentile(pale[rim], 25) > 215)
