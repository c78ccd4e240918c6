"""One picture's cards, read, with what to do if it is not good enough."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from companion.base.pictures import Page
from companion.learning.advice import advice_on
from companion.learning.grids import find_on_page
from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent, rectangle
from companion.learning.review import Advice
from companion.learning.text import Rect
from companion.learning.views import CARD_SIZE, CardView, view_of

Progress = Callable[[int, int], None]  # so many done, of so many


def read_photo(
    picture: Image, page: Page | None, ocr: Ocr, progress: Progress
) -> tuple[list[Corners], list[CardView], list[Advice]]:
    """Finds and reads a picture's cards. `page` is where it came from, unless that was a camera."""
    found = find_on_page(page, picture, ocr)
    views = []
    for number, corners in enumerate(found.cards):
        progress(number, len(found.cards))
        views.append(view_of(picture if found.is_scan else _straightened(picture, corners), ocr))
        if not found.is_grid:
            views[-1].hidden = _overlaps(views[-1], corners, found.cards)
    if found.is_scan and not views[0].lines:  # a bare table, whose grain looked like text
        found, views = replace(found, cards=[]), []
    progress(len(views), len(views))
    return found.cards, views, list(advice_on(found, views, is_pdf=bool(page and page.is_pdf)))


def _straightened(picture: Image, corners: Corners) -> Image:
    size = np.array(extent(corners))
    size *= min(1, 2 * CARD_SIZE / size.max())
    return cut_out(picture, corners, (size[0], size[1]))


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
