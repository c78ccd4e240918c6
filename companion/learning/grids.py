"""Cards as a print-and-play page has them: square to the paper, and often edge to edge."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product

import cv2
import numpy as np

from companion.base import pdfs
from companion.base.pictures import FilePage
from companion.learning.edges import SHAPES, Floats
from companion.learning.finding import TEXT_SIZE, Found, find_cards, in_rows
from companion.learning.labels import squeezed
from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent, rectangle
from companion.learning.perspective import shared_area, within

_CARD_LENGTHS = 55, 130  # millimetres, from a mini card to a tarot card with its bleed
_PAPERS = 297 / 210, 11 / 8.5
_SMALLEST_BLOCK = 0.13  # of a page: one and a half cards on A4
_MOST_IN_A_ROW = 6
_SAME_PLACE = 0.04  # of a card
_FEWEST_LABELS = 2


def find_on_page(page: FilePage | None, picture: Image, ocr: Ocr) -> Found:
    """Finds the cards. A PDF may say where they are. Otherwise a block can look like one card."""
    if page and page.is_pdf:
        areas = pdfs.drawn_areas(page.file, page.index or 0, *_CARD_LENGTHS)
        if cards := _drawn_cards(areas, picture, ocr):
            return Found(in_rows(cards), is_grid=True)
    found = find_cards(picture, ocr)
    short, long = sorted(picture.shape[:2])
    if not page or not (page.is_pdf or np.isclose(long / short, _PAPERS, rtol=0.01).any()):
        return found
    cards = [card for block in found.cards for card in _cut_up(block, picture, ocr)]
    if len(cards) == len(found.cards):
        return found
    return replace(found, cards=in_rows(cards), is_scan=False, is_grid=True)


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
    middles = np.reshape(ocr.find(picture, TEXT_SIZE), (-1, 4, 2)).mean(axis=1)
    inside = np.any([within(card, middles) for card in cards], axis=0)
    points = np.concatenate(cards)
    among = within(rectangle(*points.min(axis=0), *points.max(axis=0)), middles)
    is_all_held = (among & ~inside).sum() <= 0.05 * inside.sum()
    return cards if is_all_held and (~inside).sum() <= 1 + inside.sum() / 3 else []


def _cut_up(block: Corners, picture: Image, ocr: Ocr) -> list[Corners]:
    # Into the grid that puts the same labels in the same places, if there is one.
    if cv2.contourArea(block) < _SMALLEST_BLOCK * picture.shape[0] * picture.shape[1]:
        return [block]
    image = cut_out(picture, block)
    size = np.array(image.shape[1::-1])
    lines = ocr.find(image, TEXT_SIZE)
    middles = np.reshape(lines, (-1, 4, 2)).mean(axis=1) / size

    @cache
    def text(line: int) -> str:
        wide, tall = extent(lines[line])
        read = ocr.read(cut_out(image, np.roll(lines[line], int(tall > wide), axis=0)))
        return "".join(filter(str.isalpha, squeezed(read.text)))

    def recurring(grid: tuple[int, int]) -> int:
        cells, places = np.divmod(middles * grid, 1)
        pairs = np.triu((_apart(places) < _SAME_PLACE) & (_apart(cells) > 0))
        labels = Counter(text(a) for a, b in np.argwhere(pairs) if text(a) == text(b))
        counts = [count for label, count in labels.items() if len(label) > 3]
        return sum(counts) if len(counts) >= _FEWEST_LABELS else 0

    grids = product(range(1, _MOST_IN_A_ROW + 1), range(1, _MOST_IN_A_ROW + 1))
    columns, rows = max(
        ((1, 1), *(grid for grid in grids if _is_card_shaped(*size / grid))), key=recurring
    )
    onto = cv2.getPerspectiveTransform(rectangle(0, 0, columns, rows), block.astype(np.float32))
    cells = [rectangle(x, y, x + 1, y + 1) for y in range(rows) for x in range(columns)]
    return list(np.asarray(cv2.perspectiveTransform(np.array(cells), onto), np.float32))


def _apart(points: Floats) -> Floats:
    return np.asarray(np.abs(points[:, None] - points).max(axis=2))
