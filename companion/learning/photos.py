"""One picture's cards, read, with what to do if it is not good enough."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.base.pictures import FilePage
from companion.learning.advice import Advice, Fault
from companion.learning.finding import Found
from companion.learning.grids import find_on_page
from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent, rectangle
from companion.learning.perspective import Floats, shared_area, true_sizes
from companion.learning.text import Rect
from companion.learning.views import CARD_SIZE, CardView, view_of

Progress = Callable[[int, int], None]  # so many done, of so many
_SMALLEST = 330  # pixels along a card
_BLURRED = 0.11  # see CardView.sharpness
_FEWEST_STRAYS = 4


def read_photo(
    picture: Image, page: FilePage | None, ocr: Ocr, progress: Progress
) -> tuple[list[Corners], list[CardView], list[Advice]]:
    """Finds and reads a picture's cards. `page` is where it came from, unless that was a camera."""
    found = find_on_page(page, picture, ocr)
    views = _views(picture, found, [None] * len(found.cards), ocr, progress)
    if found.is_scan and not views[0].lines:  # a bare table, whose grain looked like text
        found, views = replace(found, cards=[]), []
    progress(len(views), len(views))
    return found.cards, views, list(_advice_on(found, views, is_pdf=bool(page and page.is_pdf)))


def read_outlined(
    picture: Image, outlines: list[Corners], views: Sequence[CardView | None], ocr: Ocr
) -> tuple[list[CardView], list[Advice]]:
    """Reads the cards that have no view yet, from just the corners given, and advises on all."""
    found = Found(outlines)
    read = _views(picture, found, views, ocr, lambda *_: None)
    return read, list(_advice_on(found, read))


def card_at(picture: Image, point: tuple[float, float], others: Sequence[Corners]) -> Corners:
    """An outline round a tap, for its corners to be dragged."""
    if others:
        nearest = min(others, key=lambda each: np.linalg.norm(each.mean(axis=0) - point))
    else:
        nearest = rectangle(0, 0, 2, 3) * min(picture.shape[:2]) / 8
    return np.asarray(nearest - nearest.mean(axis=0) + point, np.float32)


def _views(
    picture: Image, found: Found, known: Sequence[CardView | None], ocr: Ocr, progress: Progress
) -> list[CardView]:
    if not found.cards:
        return []
    views: list[CardView] = []
    sizes = true_sizes(np.array(found.cards), picture.shape[1::-1])
    for corners, size, view in zip(found.cards, sizes, known, strict=True):
        progress(len(views), len(known))
        view = view or view_of(picture if found.is_scan else _flat(picture, corners, size), ocr)
        view.hidden = [] if found.is_grid else _overlaps(view, corners, found.cards)
        views.append(view)
    return views


def _flat(picture: Image, corners: Corners, size: Floats) -> Image:
    width, height = size * min(1, 2 * CARD_SIZE / size.max())
    return cut_out(picture, corners, (width, height))


def _overlaps(view: CardView, corners: Corners, others: list[Corners]) -> list[Rect]:
    # There is no telling which card is on top, so neither is trusted where they overlap.
    own = rectangle(0, 0, view.width, view.height)
    onto = cv2.getPerspectiveTransform(np.roll(corners, view.quarter_turns, axis=0), own)
    boxes = []
    for other in others:
        area, shared = cv2.intersectConvexConvex(corners, other)
        if other is not corners and area > 0.005 * cv2.contourArea(corners):
            points = cv2.perspectiveTransform(shared, onto).reshape(-1, 2)
            boxes.append(Rect(*map(float, (*points.min(axis=0), *points.max(axis=0)))))
    return boxes


def _advice_on(
    found: Found, views: Sequence[CardView], *, is_pdf: bool = False
) -> Iterator[Advice]:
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
