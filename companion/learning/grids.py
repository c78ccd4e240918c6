"""Cards as a print-and-play page has them: square to the paper, and often edge to edge."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

import cv2
import numpy as np

from companion.base import pdfs
from companion.base.pictures import FilePage
from companion.learning.choosing import COPY
from companion.learning.finding import SHAPES, Found, find_cards, in_rows
from companion.learning.labels import squeezed
from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent, rectangle
from companion.learning.perspective import Floats, agreement, shared_area, within

_CARD_LENGTHS = 55, 130  # millimetres, from a mini card to a tarot card with its bleed
_PAPERS = 297 / 210, 11 / 8.5
_PAPER_WHITE = 225
_SMALLEST_BLOCK = 0.13  # of a page: one and a half cards on A4
_MOST_IN_A_ROW = 6
_BORDERS = np.arange(4) * 0.015  # of the print: a card's white border cannot be told from paper
_SAME_PLACE = 0.04  # of a card
_FEWEST_LABELS = 2
_TEXT_SIZE = 1024  # the detector takes 250 MB a megapixel


def find_on_page(page: FilePage | None, picture: Image, ocr: Ocr) -> Found:
    """Finds the cards. A PDF may say where they are, and a page's labels may show its grid."""
    if page and page.is_pdf:
        areas = pdfs.drawn_areas(page.file, page.index or 0, *_CARD_LENGTHS)
        if cards := _drawn_cards(areas, picture, ocr):
            return Found(in_rows(cards), is_grid=True)
    found = find_cards(picture)
    short, long = sorted(picture.shape[:2])
    if not page or not (page.is_pdf or np.isclose(long / short, _PAPERS, rtol=0.01).any()):
        return found
    if len(cells := _cells(picture, ocr)) < 2:
        return found
    # Outlines are more exact, where there is one for each cell and it fills most of that.
    is_outlined = len(found.cards) == len(cells) and all(
        any(agreement(cell, card) > COPY for card in found.cards) for cell in cells
    )
    return Found(found.cards if is_outlined else in_rows(cells), is_grid=True)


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


def _cells(picture: Image, ocr: Ocr) -> list[Corners]:
    """A page's print, cut into the grid that puts the same labels in the same places.

    Cards that are printed edge to edge may have no line between them to go by.
    """
    inked = (picture.min(axis=2) < _PAPER_WHITE).astype(np.uint8)
    bold = np.ones((1 + max(inked.shape) // 250,) * 2, np.uint8)  # unlike crop marks and captions
    x, y, width, height = cv2.boundingRect(cv2.morphologyEx(inked, cv2.MORPH_OPEN, bold))
    if width * height < _SMALLEST_BLOCK * inked.size:
        return []
    lines = np.reshape(ocr.find(picture, _TEXT_SIZE), (-1, 4, 2))
    middles, block = lines.mean(axis=1), rectangle(x, y, x + width, y + height)

    @cache
    def text(line: int) -> str:
        wide, tall = extent(lines[line])
        read = ocr.read(cut_out(picture, np.roll(lines[line], int(tall > wide), axis=0)))
        return "".join(filter(str.isalpha, squeezed(read.text)))

    def recurring(grid: tuple[Floats, Floats, Floats]) -> int:
        cells, places = np.divmod((middles - grid[0]) / grid[1], 1)
        pairs = np.triu((_apart(places) < _SAME_PLACE) & (_apart(cells) > 0))
        labels = Counter(text(a) for a, b in np.argwhere(pairs) if text(a) == text(b))
        counts = [count for label, count in labels.items() if len(label) > 3]
        return sum(counts) if len(counts) >= _FEWEST_LABELS else 0

    grids = [
        (points.min(axis=0) - border, pitch, np.array(counts))
        for points in (block, np.concatenate([block, *lines]))  # text beyond it may be the cards'
        for border in _BORDERS * min(width, height)
        for counts in product(range(1, _MOST_IN_A_ROW + 1), repeat=2)
        if _is_card_shaped(*(pitch := (np.ptp(points, axis=0) + 2 * border) / counts))
    ]
    if not len(lines) or not any(scores := list(map(recurring, grids))):
        return []
    # Half cards put the labels in the same places too, so the fewer cells the better.
    start, pitch, counts = grids[np.argmax(scores / np.sqrt([grid[2].prod() for grid in grids]))]
    cells = np.unique((middles - start) // pitch, axis=0)
    cells = cells[((cells >= 0) & (cells < counts)).all(axis=1)]
    return [rectangle(*corner, *corner + pitch) for corner in start + cells * pitch]


def _apart(points: Floats) -> Floats:
    return np.asarray(np.abs(points[:, None] - points).max(axis=2))
