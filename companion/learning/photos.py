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
from companion.learning.perspective import Floats, shared_area, tilts, true_sizes
from companion.learning.text import Rect, bounds
from companion.learning.views import BLURRED, CARD_SIZE, CardView, view_of

Progress = Callable[[int, int], None]  # so many done, of so many
_SMALLEST = 330  # pixels along a card
_OVERLAP = 0.05  # of a card; less is the sleeves of cards that touch
_DARK = 70  # the brightest print of a card, out of 255
_SLANTED, _STEEP = 45, 65  # degrees: enough to be why a card is unclear, and too much for any


def read_photo(
    picture: Image,
    page: FilePage | None,
    ocr: Ocr,
    progress: Progress,
    seen: Sequence[CardView] = (),
) -> tuple[list[Corners], list[CardView], list[Advice]]:
    """Finds and reads a picture's cards. `page` is where it came from, unless that was a camera.

    Views that were `seen` before make it quicker.
    """
    found = find_on_page(page, picture, ocr)
    views = _views(picture, found, [None] * len(found.cards), ocr, progress, seen)
    if found.is_scan and not views[0].lines:  # a bare table, whose grain looked like text
        found, views = replace(found, cards=[]), []
    progress(len(views), len(views))
    return found.cards, views, _advice_on(picture, found, views, is_pdf=bool(page and page.is_pdf))


def read_outlined(
    picture: Image, outlines: list[Corners], views: Sequence[CardView | None], ocr: Ocr
) -> tuple[list[CardView], list[Advice]]:
    """Reads the cards that have no view yet, from just the corners given, and advises on all."""
    found = Found(outlines)
    read = _views(picture, found, views, ocr, lambda *_: None, ())
    return read, _advice_on(picture, found, read)


def _views(
    picture: Image,
    found: Found,
    known: Sequence[CardView | None],
    ocr: Ocr,
    progress: Progress,
    seen: Sequence[CardView],
) -> list[CardView]:
    if not found.cards:
        return []
    views: list[CardView] = []
    sizes = true_sizes(np.array(found.cards), picture.shape[1::-1])
    for corners, size, view in zip(found.cards, sizes, known, strict=True):
        progress(len(views), len(known))
        if not view:
            card = picture if found.is_scan else flattened(picture, corners, size)
            view = view_of(card, ocr, seen=[*seen, *views])
        view.hidden = [] if found.is_grid else _overlaps(view, corners, found.cards)
        views.append(view)
    return views


def flattened(picture: Image, corners: Corners, size: Floats) -> Image:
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
            boxes.append(bounds(points))
    return boxes


def _advice_on(
    picture: Image, found: Found, views: Sequence[CardView], *, is_pdf: bool = False
) -> list[Advice]:
    advice = [Advice(kind) for kind in found.left_out]
    if not views:
        return advice or [
            Advice("empty page" if is_pdf else "dark" if _is_dark(picture) else "no cards")
        ]
    faulty: dict[Fault, list[int]] = {}
    for number, tilt in enumerate(tilts(np.array(found.cards), picture.shape[1::-1])):
        for kind in _faults(found, found.cards[number], views[number], tilt):
            faulty.setdefault(kind, []).append(number)
    return advice + [Advice(kind, tuple(cards), len(views) == 1) for kind, cards in faulty.items()]


def _faults(found: Found, corners: Corners, view: CardView, tilt: float) -> Iterator[Fault]:
    is_small = not found.is_scan and max(extent(corners)) < _SMALLEST
    is_blurred = 0 < view.sharpness < BLURRED
    is_photo = not (found.is_scan or found.is_grid)
    shared = (shared_area(corners, each) for each in found.cards if each is not corners)
    if is_photo and max(shared, default=0) > _OVERLAP * cv2.contourArea(corners):
        yield "overlap"
    # Each of these brings on those after it, so only the first is the cause.
    if is_photo and _is_dark(view.image()):
        yield "dark"
    elif tilt > (_SLANTED if is_small or is_blurred else _STEEP):
        yield "steep"
    elif is_small:
        yield "small"
    elif is_blurred:
        yield "blur"
    if is_photo and _has_glare(view.image()):
        yield "glare"


def _is_dark(image: Image) -> bool:
    return bool(np.percentile(image[::4, ::4].max(axis=2), 99) < _DARK)


def _has_glare(card: Image) -> bool:
    # A patch of pure white that fades away at its rim, where white print would end sharply.
    pale = cv2.resize(card, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA).min(axis=2)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
    patch = cv2.morphologyEx((pale > 245).astype(np.uint8), cv2.MORPH_OPEN, disc)
    if not 0.004 < patch.mean() < 0.4 or (pale > 245).mean() > 3 * patch.mean():
        return False
    rim = cv2.dilate(patch, np.ones((5, 5), np.uint8)) > patch
    return bool(np.percentile(pale[rim], 25) > 215)
