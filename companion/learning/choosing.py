"""Which of the shapes in a photo are its cards: those of one size that stand out from the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.learning.edges import Floats, card_shapes
from companion.learning.ocr import Corners, Image, clockwise, cut_out, extent
from companion.learning.perspective import shared_area, within

_PLAIN, _LIKELY = 0.68, 0.45  # the quality of a shape that counts alone, and of one among its like
_MOST_OF_A_SIZE = 250
_MOST_BLOCKS = 4  # of cards laid edge to edge
_MOST_SHARED = 0.06
_SIZE_STEP = 0.12  # as a logarithm


@dataclass(frozen=True, eq=False)
class Shape:
    corners: Corners
    quality: float  # about 1 for a clear edge all round, and more with the table beyond it
    lines: frozenset[int]  # of text
    image: Image

    @cached_property
    def area(self) -> float:
        return cv2.contourArea(self.corners)

    @cached_property
    def sides(self) -> Floats:
        return np.sort(extent(self.corners))

    @property
    def turn(self) -> float:
        """Degrees off the picture's own edges."""
        across, down = self.corners[1] + self.corners[2] - self.corners[0] - self.corners[3]
        return float(np.degrees(np.arctan2(down, across)))

    @cached_property
    def pattern(self) -> Floats:
        """Its pattern of light and colour, on end but either way up."""
        wide, tall = extent(self.corners)
        small = cut_out(self.image, np.roll(self.corners, int(wide > tall), axis=0), (48, 72))
        coarse = cv2.resize(small, (16, 24), interpolation=cv2.INTER_AREA).astype(np.float32)
        coarse -= coarse.mean(axis=(0, 1))
        return np.asarray(coarse / max(float(np.linalg.norm(coarse)), 1))

    @cached_property
    def both_ways_up(self) -> Floats:
        return np.array([self.pattern.ravel(), self.pattern[::-1, ::-1].ravel()])

    def resemblance(self, other: "Shape") -> float:
        return float(max(other.both_ways_up @ self.pattern.ravel()))


def chosen_shapes(image: Image, lines: Floats) -> list[Shape]:
    """The cards' shapes. `lines` are the corners of whatever text could be made out."""
    shapes = _shapes(image, lines)
    cards = _best_size(shapes)
    if len(cards) <= _MOST_BLOCKS:
        held = [_cards_within(block, shapes) for block in cards]
        if 2 * sum(map(bool, held)) > len(cards):  # one card's panels may look so by chance
            cards = [card for group in held for card in group]
    return _with_their_like(cards, shapes) if cards else []


def _like_the_table(image: Image) -> Image:
    # Going by the colours round the picture's edge, in any light.
    soft = np.log(cv2.GaussianBlur(image, (0, 0), 0.8).astype(np.float32) + 20)
    blue, green, red = cv2.split(soft)
    measures = [(green - 3) / 0.14, (red - green) / 0.05 + 32, (blue - green) / 0.05 + 32]
    bins = np.ravel_multi_index([each.astype(int) for each in measures], (20, 64, 64), mode="clip")
    rim = np.ones(bins.shape, bool)
    depth = max(2, min(bins.shape) // 25)
    rim[depth:-depth, depth:-depth] = False
    counts = np.bincount(bins[rim], minlength=20 * 64 * 64).reshape(20, 64, 64) / rim.sum()
    for axis in range(3):
        counts = counts + (np.roll(counts, 1, axis) + np.roll(counts, -1, axis)) / 6
    return np.asarray(np.clip(counts / 0.015, 0, 1).ravel()[bins], np.float32)


def _shapes(image: Image, lines: Floats) -> list[Shape]:
    """The best of each size. No card's edge runs through a line of text."""
    table = _like_the_table(image)
    found = card_shapes(image, table)
    sides = np.linalg.norm(np.roll(found.corners, -1, axis=1) - found.corners, axis=2)
    long, short = sides[:, ::2].sum(axis=1), sides[:, 1::2].sum(axis=1)
    skew = np.abs(np.log(sides[:, :2] / sides[:, 2:])).sum(axis=1)
    bare = _mean_within(table, found.corners)
    quality = (
        0.7 * found.drawn.mean(axis=1)
        + 0.3 * found.drawn.min(axis=1, initial=1)
        + 0.3 * found.on_table.mean(axis=1)
        - 0.3 * found.overrun.mean(axis=1)
        - 0.6 * np.maximum(0, bare - 0.5)
        - np.maximum(0, np.abs(np.log(long / short / 1.56)) - 0.1)
        - np.maximum(0, skew - 0.1)
    )
    middles = lines.mean(axis=1, keepdims=True)
    cores = middles + 0.6 * (lines - middles)
    sizes = (np.log(long * short) / 2 / _SIZE_STEP).astype(int)
    shapes = []
    for size in np.unique(sizes):
        alike = np.flatnonzero((sizes == size) & (quality > _LIKELY))
        for index in _distinct(alike[np.argsort(-quality[alike])], found.corners):
            corners = clockwise(found.corners[index])
            inside = within(corners, cores).sum(axis=1)
            held, cut = np.flatnonzero(inside == 4), np.count_nonzero(inside % 4)
            worth = quality[index] - 0.5 * cut / (len(held) + 3)
            shapes.append(Shape(corners, worth, frozenset(held.tolist()), image))
    return shapes


def _distinct(order: Floats, corners: Floats) -> list[int]:
    # So that the many near copies of one card's shape leave room for other cards.
    places = (corners[order].mean(axis=1) // 12).astype(int).tolist()
    counts: dict[tuple[int, ...], int] = {}
    kept = []
    for index, place in zip(order.tolist(), map(tuple, places), strict=True):
        counts[place] = counts.get(place, 0) + 1
        kept += [index] * (counts[place] <= 3)
    return kept[:_MOST_OF_A_SIZE]


def _mean_within(plane: Image, corners: Floats) -> Floats:
    u, v = (each.ravel() for each in np.meshgrid(*[np.linspace(0.1, 0.9, 6)] * 2))
    weights = np.column_stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v])
    points = (weights @ corners).astype(int).clip(0, np.subtract(plane.shape[::-1], 1))
    return np.asarray(plane[points[..., 1], points[..., 0]].mean(axis=1))


def _apart(shapes: Iterable[Shape]) -> list[Shape]:
    """The first, then the first that is clear of it, and so on."""
    kept: list[Shape] = []
    for shape in shapes:
        if all(
            shared_area(shape.corners, each.corners) < _MOST_SHARED * shape.area for each in kept
        ):
            kept.append(shape)
    return kept


def _best_size(shapes: list[Shape]) -> list[Shape]:
    plain = sorted((each for each in shapes if each.quality > _PLAIN), key=lambda e: -e.quality)
    sizes = np.log([each.area for each in plain]) / 2
    groups = (
        _apart(each for each, size in zip(plain, sizes, strict=True) if abs(size - middle) < 0.17)
        for middle in np.unique(np.round(sizes / 0.08)) * 0.08
    )

    def worth(group: list[Shape]) -> float:
        return sum((e.quality - _PLAIN) * e.area * (1 + min(len(e.lines), 5) / 3) for e in group)

    return max(groups, key=worth, default=[])


def _cards_within(block: Shape, shapes: list[Shape]) -> list[Shape]:
    # Cards laid edge to edge make a larger shape like a card's, and so does a mat.
    inner = _best_size(
        [
            each
            for each in shapes
            if each.area < 0.45 * block.area and len(each.lines) > 3 and each.lines < block.lines
        ]
    )
    alike = [a for a in inner if any(a is not b and a.resemblance(b) > 0.45 for b in inner)]
    held = sum(len(each.lines) for each in alike)
    are_halves = len(alike) == 2 and (held < 12 or sum(e.area for e in alike) > 0.5 * block.area)
    return alike if held > 0.5 * len(block.lines) and not are_halves else []


def _with_their_like(cards: list[Shape], shapes: list[Shape]) -> list[Shape]:
    # Chosen again: one like the clearest in size and design needs less of its edge to show.
    best = max(each.quality for each in cards)
    clear = [each for each in cards if each.quality > best - 0.15]
    usual = np.median([card.sides for card in clear], axis=0)
    scores = {}
    for shape in shapes:
        wide, tall = np.log(shape.sides / usual)
        oddity = max(0, abs(wide + tall) / 2 - 0.06) + max(0, abs(wide - tall) - 0.03)
        if oddity < 0.25:
            others = [
                each for each in clear if shared_area(each.corners, shape.corners) < shape.area / 2
            ]
            likeness = max(map(shape.resemblance, others), default=0)
            text = 0.06 * np.log1p(len(shape.lines))
            scores[shape] = (
                shape.quality + 0.5 * likeness + text - 1.2 * oddity + 0.15 * (wide + tall)
            )
    enough = min(0.95, best - 0.1)
    return (
        _apart(sorted((s for s in scores if scores[s] > enough), key=lambda s: -scores[s])) or clear
    )
