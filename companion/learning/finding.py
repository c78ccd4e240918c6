"""Where the cards are in a photo or a scan."""

from dataclasses import dataclass

import numpy as np

from companion.learning.choosing import Shape, chosen_shapes
from companion.learning.edges import SHAPES, Floats
from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent, rectangle, resized

_WORKING_SIZE = 1000
TEXT_SIZE, _SCAN_TEXT_SIZE = 1024, 640  # the detector takes 250 MB a megapixel
_MOST_STRAYS = 16
_LONGEST_SCAN = 2.3  # over its width
_CAMERA_SHAPES = 4 / 3, 16 / 9, 297 / 210, 11 / 8.5  # and a scanner's glass


@dataclass(frozen=True)
class Found:
    cards: list[Corners]
    strays: int = 0  # lines of text that are on none of them
    is_scan: bool = False
    is_grid: bool = False  # printed side by side, so none lies over another


def find_cards(picture: Image, ocr: Ocr) -> Found:
    height, width = picture.shape[:2]
    scale = _WORKING_SIZE / max(height, width)
    small = resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))
    text = ocr.find(picture, TEXT_SIZE if max(height, width) > _WORKING_SIZE else _SCAN_TEXT_SIZE)
    lines = np.array(text, np.float32).reshape(-1, 4, 2) * scale
    is_scan = _is_plainly_a_scan(small, lines)
    cards = [] if is_scan else chosen_shapes(small, lines)
    if is_scan or _is_a_scan(small, cards, lines):
        return Found([rectangle(0, 0, width, height)], is_scan=True)
    strays = sorted(set(range(len(lines))).difference(*(card.lines for card in cards)))
    outlines = [(corners + 0.5) / scale for corners in in_rows([card.corners for card in cards])]
    return Found(outlines, sum(_is_text(picture, text[n], ocr) for n in strays[:_MOST_STRAYS]))


def _is_text(picture: Image, corners: Corners, ocr: Ocr) -> bool:
    # The detector also marks the grain of a table.
    wide, tall = extent(corners)
    ways = (np.roll(corners, turns + (tall > wide), axis=0) for turns in (0, 2))
    return any(ocr.read(cut_out(picture, way)).weight > 3 for way in ways)


def _is_as_a_camera(image: Image) -> bool:
    short, long = sorted(image.shape[:2])
    return any(abs(long / short / shape - 1) < 0.004 for shape in _CAMERA_SHAPES)


def _is_plainly_a_scan(image: Image, lines: Floats) -> bool:
    # Shaped like a card, with large text running squarely across it.
    if image.shape[1] > image.shape[0]:
        image, lines = image.swapaxes(0, 1), lines[:, [0, 3, 2, 1], ::-1]
    height, width = image.shape[:2]
    level = [line for line in lines if extent(line)[0] > 2.5 * extent(line)[1]]
    if len(level) < 3 or not 1.4 < height / width < SHAPES[1] or _is_as_a_camera(image):
        return False
    slopes = [abs(line[1, 1] - line[0, 1]) / extent(line)[0] for line in level]
    large = np.percentile([extent(line)[1] for line in level], 75) > 0.024 * height
    return bool(large and np.median(slopes) < 0.025 and np.ptp(lines[..., 0]) > 0.7 * width)


def _is_a_scan(image: Image, cards: list[Shape], lines: Floats) -> bool:
    """Whether the picture is all one card, and any shapes in it are panels of that card."""
    short, long = sorted(image.shape[:2])
    heights = [min(extent(line)) for line in lines]
    if long / short > _LONGEST_SCAN or not heights or len(cards) > 2:
        return False
    if not cards:
        return bool(np.percentile(heights, 75) > 0.024 * long) and len(lines) < 70
    card = max(cards, key=lambda each: each.area)
    held = sum(len(each.lines) for each in cards) / len(lines)
    part = card.area / (short * long)
    square_on = abs(card.turn) < 2.5
    crosswise = (np.diff(extent(card.corners)) > 0) != (image.shape[0] > image.shape[1])
    spans = bool(crosswise and card.sides[1] > 0.7 * short and len(cards) == 1)
    if _is_as_a_camera(image):
        return square_on and (part > 0.85 or (spans and held < 0.9))
    large_text = np.percentile(heights, 75) > 0.02 * long
    return square_on and (part > 0.72 or spans or (held < 0.9 and bool(large_text)))


def in_rows(cards: list[Corners]) -> list[Corners]:
    """The cards in the order in which one would read them."""
    rows: list[list[Corners]] = []
    for card in sorted(cards, key=lambda each: each[:, 1].mean()):
        if not rows or card[:, 1].mean() > rows[-1][0][:, 1].max():
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda each: each[:, 0].mean())]
