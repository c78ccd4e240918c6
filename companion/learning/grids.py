"""Cards as a print-and-play page has them: square to the paper, and often edge to edge."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.base import pdfs
from companion.base.pictures import FilePage
from companion.learning.finding import SHAPES, Found, find_cards, in_rows
from companion.learning.ocr import Corners, Image, Ocr, extent, rectangle
from companion.learning.perspective import shared_area, within

_CARD_LENGTHS = 55, 130  # millimetres, from a mini card to a tarot card with its bleed
_PAPERS = 297 / 210, 11 / 8.5
_TEXT_SIZE = 1024  # the detector takes 250 MB a megapixel


def find_on_page(page: FilePage | None, picture: Image, ocr: Ocr) -> Found:
    """Finds the cards. A PDF may say where they are."""
    if page and page.is_pdf:
        areas = pdfs.drawn_areas(page.file, page.index or 0, *_CARD_LENGTHS)
        if cards := _drawn_cards(areas, picture, ocr):
            return Found(in_rows(cards), is_grid=True)
    found = find_cards(picture)
    short, long = sorted(picture.shape[:2])
    is_paper = page and (page.is_pdf or np.isclose(long / short, _PAPERS, rtol=0.01).any())
    if is_paper and len(found.cards) > 1 and all(map(_is_square_on, found.cards)):
        return replace(found, is_grid=True)
    return found


def _is_square_on(card: Corners) -> bool:
    return bool(cv2.contourArea(card) > 0.95 * np.ptp(card, axis=0).prod())


def _is_card_shaped(width: float, height: float) -> bool:
    return SHAPES[0] * min(width, height) < max(width, height) < SHAPES[1] * min(width, height)


def _drawn_cards(areas: Sequence[pdfs.Area], picture: Image, ocr: Ocr) -> list[Corners]:
    """The boxes of one size that cover most, if the only text outside them is in the margins."""
    size = np.array(picture.shape[1::-1], np.float32)
    boxes = [
        box
        for area in dict.fromkeys(areas)
        if min(area) > -0.01 and max(area) < 1.01
        if _is_card_shaped(*extent(box := rectangle(*area) * size))
        and cv2.contourArea(box) < size.prod() / 2  # or it is the page's own picture
    ]
    groups: dict[tuple[float, ...], list[Corners]] = {}
    for box in sorted(boxes, key=cv2.contourArea, reverse=True):
        sides = tuple(sorted(extent(box)))
        like = next((each for each in groups if np.allclose(each, sides, rtol=0.03)), sides)
        group = groups.setdefault(like, [])
        if all(shared_area(box, each) < 0.05 * cv2.contourArea(box) for each in group):
            group.append(box)
    if not groups:
        return []
    cards = max(groups.values(), key=lambda group: sum(map(cv2.contourArea, group)))
    middles = np.reshape(ocr.find(picture, _TEXT_SIZE), (-1, 4, 2)).mean(axis=1)
    inside = np.any([within(card, middles) for card in cards], axis=0)
    points = np.concatenate(cards)
    among = within(rectangle(*points.min(axis=0), *points.max(axis=0)), middles)
    is_all_held = (among & ~inside).sum() <= 0.05 * inside.sum()
    return cards if is_all_held and (~inside).sum() <= 1 + inside.sum() / 3 else []
