"""Every four straight edges in a picture that could be the sides of a card."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.learning.ocr import Image

Floats = NDArray[Any]

SHAPES = 1.22, 1.95  # long side over short, with room for perspective
_SHORTEST, _NARROWEST = 0.025, 0.055  # of an edge and of a card, as parts of the picture's length
_MOST_EDGES = 500
_AT_ONCE = 50_000  # shapes, of the million that a checked cloth can make
_PARALLEL, _SQUARE = np.cos(np.radians(14)), np.sin(np.radians(18))
_ROUNDED = 0.06  # of the short side, at each corner
_WEAKEST_SIDE = 0.45


@dataclass(frozen=True)
class Shapes:
    corners: Floats  # shape, corner, x and y
    drawn: Floats  # shape, side: the part of it along which there is an edge
    on_table: Floats  # shape, side: how much more like the table its outside is than its inside
    overrun: Floats  # shape, side: how much the edge runs on past the corners, as a pattern's does


class _Edges:
    """Edges, each followed right across the picture, so that any stretch is scored at once."""

    def __init__(self, lab: Image, segments: Floats, table: Image) -> None:
        self.middles = segments.mean(axis=1)
        runs = segments[:, 1] - segments[:, 0]
        self.lengths = np.linalg.norm(runs, axis=1)
        self.along = runs / self.lengths[:, None]
        self.normals = self.along[:, ::-1] * (-1, 1)
        self.reach = max(lab.shape[:2])
        steps = np.arange(-self.reach, self.reach, 2)
        points = self.middles[:, None] + steps[None, :, None] * self.along[:, None]

        def beside(image: Image, across: float, onwards: float = 0) -> Floats:
            where = points + (across * self.normals + onwards * self.along)[:, None]
            return cv2.remap(
                image, where.astype(np.float32), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
            )

        def change(one: Floats, other: Floats) -> Floats:
            difference = one - other
            return np.asarray(np.sqrt(np.einsum("ijk,ijk->ij", difference, difference)))

        near = [beside(lab, across) for across in (-2.5, -1.25, 0, 1.25, 2.5)]
        across = np.max([change(near[index], near[index + 2]) for index in range(3)], axis=0)
        onwards = change(beside(lab, 0, 1.25), beside(lab, 0, -1.25))
        step = across - 1.5 * onwards
        drawn = 0.8 * np.clip((step - 1) / 3, 0, 1) + 0.2 * np.clip(step / 15, 0, 1)
        self._drawn = np.cumsum(drawn, axis=1)
        self._table = np.cumsum(beside(table, 5) - beside(table, -3), axis=1)
        self._table_behind = np.cumsum(beside(table, -5) - beside(table, 3), axis=1)

    def crossing(self, one: Floats, other: Floats) -> Floats:
        gap = ((self.middles[other] - self.middles[one]) * self.normals[other]).sum(axis=-1)
        rate = (self.along[one] * self.normals[other]).sum(axis=-1)
        return np.asarray(self.middles[one] + (gap / rate)[..., None] * self.along[one])

    def scores(self, edge: Floats, ends: list[Floats], trim: Floats, inside: Floats) -> Floats:
        middle = self.middles[edge]
        low, high = np.sort([((end - middle) * self.along[edge]).sum(axis=-1) for end in ends], 0)

        def mean(sums: Floats, start: Floats = low + trim, end: Floats = high - trim) -> Floats:
            a, b = (
                np.clip((at + self.reach) / 2, 0, self.reach - 1).astype(int) for at in (start, end)
            )
            return np.asarray((sums[edge, b] - sums[edge, a]) / np.maximum(b - a, 1))

        faces_in = ((inside - middle) * self.normals[edge]).sum(axis=-1) > 0
        table = np.where(faces_in, mean(self._table_behind), mean(self._table))
        before = mean(self._drawn, low - 3 * trim, low - trim / 2)
        after = mean(self._drawn, high + trim / 2, high + 3 * trim)
        return np.array([mean(self._drawn), table, (before + after) / 2])


def card_shapes(image: Image, table: Image) -> Shapes:
    """Every shape that may be a card. `table` says how like the table each pixel is, up to 1."""
    lab = cv2.cvtColor(cv2.GaussianBlur(image, (0, 0), 0.7), cv2.COLOR_BGR2Lab)
    segments = _joined(_segments(lab), max(image.shape[:2]))
    if len(segments) < 4:
        return Shapes(np.zeros((0, 4, 2)), *np.zeros((3, 0, 4)))
    edges = _Edges(lab.astype(np.float32), segments, table)
    fours = _fours(edges)
    batches = np.array_split(fours, 1 + len(fours) // _AT_ONCE)
    found = zip(*(_scored(edges, batch, image.shape[1::-1]) for batch in batches), strict=True)
    return Shapes(*map(np.concatenate, found))


def _scored(edges: _Edges, sides: Floats, size: tuple[int, ...]) -> tuple[Floats, ...]:
    corners = edges.crossing(np.roll(sides, 1, axis=1), sides)
    lengths = np.linalg.norm(np.roll(corners, -1, axis=1) - corners, axis=2)
    long, short = lengths[:, ::2].mean(axis=1), lengths[:, 1::2].mean(axis=1)
    slack = 0.02 * edges.reach
    within = ((corners > -slack) & (corners < np.add(size, slack))).all(axis=(1, 2))
    keep = within & (SHAPES[0] * short < long) & (long < SHAPES[1] * short)
    sides, corners, short = sides[keep], corners[keep], short[keep]
    drawn, on_table, overrun = edges.scores(
        sides,
        [corners, np.roll(corners, -1, axis=1)],
        _ROUNDED * short[:, None],
        corners.mean(axis=1, keepdims=True),
    )
    keep = drawn.min(axis=1) > _WEAKEST_SIDE
    return corners[keep], drawn[keep], on_table[keep], overrun[keep]


def _segments(lab: Image) -> Floats:
    # In lightness, and in each colour, with faint steps made larger.
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.8, 0.6, 0.8)
    light, *colours = cv2.split(lab)
    planes = [light, *(cv2.GaussianBlur(each, (0, 0), 0.8) for each in colours)]
    found = [detector.detect(plane)[0] for plane in planes]
    return np.concatenate(
        [np.zeros((0, 2, 2)), *(f.reshape(-1, 2, 2) for f in found if f is not None)]
    )


def _joined(segments: Floats, size: int) -> Floats:
    """Pieces of one edge made one, longest first."""
    lengths = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1)
    order = np.argsort(-lengths)[: np.count_nonzero(lengths > 0.012 * size)][:4000]
    segments, lengths = segments[order], lengths[order]
    free, middles = np.ones(len(segments), bool), segments.mean(axis=1)
    joined = []
    for index in range(len(segments)):
        if not free[index] or lengths[index] < 0.7 * _SHORTEST * size:
            continue
        ends, group, free[index] = segments[index], [index], False
        for _ in range(4):
            length = np.linalg.norm(ends[1] - ends[0])
            along = (ends[1] - ends[0]) / length
            normal = np.array([along[1], -along[0]])
            near = np.flatnonzero(free & (np.abs(middles @ normal - ends[0] @ normal) < 1.6))
            offsets = segments[near] - ends[0]
            off, at = np.abs(offsets @ normal).max(axis=1), offsets @ along
            gap = np.maximum(at.min(axis=1) - length, -at.max(axis=1))
            if not len(more := near[(off < 1.6) & (gap < 0.025 * size)]):
                break
            free[more] = False
            group += more.tolist()
            ends = _through(segments[group], lengths[group])
        joined.append(ends)
    joined.sort(key=lambda ends: -float(np.linalg.norm(ends[1] - ends[0])))
    long = [ends for ends in joined if np.linalg.norm(ends[1] - ends[0]) > _SHORTEST * size]
    return np.array(long[:_MOST_EDGES])


def _through(segments: Floats, lengths: Floats) -> Floats:
    points, weights = segments.reshape(-1, 2), np.repeat(lengths, 2)
    middle = weights @ points / weights.sum()
    runs = segments[:, 1] - segments[:, 0]
    spread = ((points - middle).T * weights) @ (points - middle) + (runs.T * lengths) @ runs
    along = np.linalg.eigh(spread)[1][:, 1]
    at = (points - middle) @ along
    return np.array([middle + at.min() * along, middle + at.max() * along])


def _fours(edges: _Edges) -> Floats:
    """The edges of each shape in turn, beginning with a long side."""
    offsets = edges.middles[None] - edges.middles[:, None]
    across = np.einsum("ijk,ik->ij", offsets, edges.normals)
    onwards = np.einsum("ijk,ik->ij", offsets, edges.along)
    alike, apart = np.abs(edges.along @ edges.along.T), np.abs(across)
    facing = (
        (alike > _PARALLEL)
        & (apart > _NARROWEST * edges.reach)
        & (edges.lengths[:, None] > 0.6 * apart)
        & (edges.lengths[None] > 0.3 * apart)
        & (np.abs(onwards) < np.maximum(0.7 * apart, edges.lengths[:, None] / 2))
    )
    fours = [np.zeros((0, 4), int)]
    for one, other in zip(*np.nonzero(np.triu(facing)), strict=True):
        width, half = apart[one, other], edges.lengths / 2
        at = across[one] * np.sign(across[one, other])
        between = np.minimum(at + half, width) - np.maximum(at - half, 0)
        close = np.abs(onwards[one] - onwards[one, other]) < 1.7 * width + half[other]
        ends = np.flatnonzero((alike[one] < _SQUARE) & (between > 0.3 * width) & close)
        if len(ends) < 2:
            continue
        ends = ends[:40]
        span = (onwards[one, ends][None] - onwards[one, ends][:, None]) / width
        fits = (span > 0.9 * SHAPES[0]) & (span < 1.1 * SHAPES[1])
        first, last = np.nonzero(fits & (alike[np.ix_(ends, ends)] > _PARALLEL))
        four = np.empty((len(first), 4), int)
        four[:, 0], four[:, 1], four[:, 2], four[:, 3] = one, ends[first], other, ends[last]
        fours.append(four)
    return np.concatenate(fours)
