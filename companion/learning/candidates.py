"""Where cards may be in a picture: windows that are moved until they come to rest on something."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from companion.learning.edges import on_edges
from companion.learning.ocr import Image, rectangle, resized
from companion.learning.perspective import (
    SQUARE,
    Floats,
    are_convex,
    areas,
    mapped,
    mappings,
    oddities,
    on_end,
    relative_sizes,
    shares,
    within,
)
from companion.learning.windows import STEP, Pyramid

Limit = tuple[int, float]  # how many windows go on, and how near two may be, in sizes of a card
_WORKING_SIZE = 1440
_FINEST_SWEEP = 3  # the level at which a window is a sixth of the picture's length
_MOVES = (200, 0.2), (120, 0.12), (80, 0.08), (60, 0.08)
_KEPT, _KEPT_LATER = (32, 0.1), (14, 0.1)
_FEW_MOVES, _FEW_KEPT = ((40, 0.2), (20, 0.12), (12, 0.08), (8, 0.08)), (5, 0.1)
_MODELS, _ROUNDS = 5, 2  # cards that suggest others, and how often
_BESIDE = [
    SQUARE + np.multiply((x, y), pitch)
    for x, y in product((-1, 0, 1), repeat=2)
    for pitch in (1, 1.15)
    if x or y
]
# The card of which it would be a panel, lying across it.
_ROUND_A_PANEL = [(SQUARE * (2.4, 1) - (x, 0))[[3, 0, 1, 2]] for x in (0, 0.45, 0.95, 1.4)]
_HOPELESS = 0.05
_SAME = 0.93  # of each that is in the other
_WAYS = np.array([(0, 1, 2, 3), (2, 3, 0, 1), (1, 0, 3, 2), (3, 2, 1, 0)])  # each undoes itself


@dataclass(frozen=True, eq=False)
class Proposal:
    """An outline, with the network's chances for it, as in `Guesses`."""

    corners: Floats
    near: float
    fits: float
    framed: float
    bare: float
    misfit: float  # how far it would still move the corners, in sizes of the card
    sureness: Floats  # of each side
    window: Image

    @property
    def worth(self) -> float:
        return float(self.fits * self.sureness.mean())


class Outliner:
    def __init__(self, picture: Image, longest: float = _WORKING_SIZE) -> None:
        """Looks at the picture with its longer side at that size."""
        self._scale = longest / max(picture.shape[:2])
        small = resized(picture, *(max(1, round(n * self._scale)) for n in picture.shape[1::-1]))
        brightest = max(float(np.percentile(small[::8, ::8], 99.5)), 40)
        small = cv2.convertScaleAbs(small, alpha=max(1, 220 / brightest))
        self._pyramid = Pyramid(small, longest / STEP)

    def filling(self) -> Proposal:
        """The card that the picture would be, if it were a scan."""
        size = self._pyramid.size
        return self._finished(on_end(rectangle(0, 0, *size)[None], size))[0]

    def candidates(
        self, point: tuple[float, float] | None = None, finer: int = 0
    ) -> list[Proposal]:
        """All of them, or those round a point. Each level `finer` doubles the cost."""
        levels = range(_FINEST_SWEEP - finer, len(self._pyramid.scales))
        swept = [self._pyramid.sweep(level) for level in levels]
        outlines = np.concatenate([each.moved for each in swept])
        chances = np.concatenate([each.near for each in swept])
        if point:
            chances *= within(outlines, np.multiply(point, self._scale))
        found = distinct(self._finished(self._settled(outlines, chances, _MOVES, _KEPT)))
        tried = np.zeros((0, 4, 2))
        for _ in range(_ROUNDS * bool(found)):
            known = np.array([each.corners for each in found]) * self._scale
            ideas = self._suggested(known, np.array([each.worth for each in found]))
            ideas = ideas[_apart(ideas, np.concatenate([known, tried])) > _MOVES[-1][1] / 2]
            tried = np.concatenate([tried, ideas])
            if len(ideas):
                near = self._pyramid.look(ideas).near
                # Among cards that touch, the idea is often better than where a window takes it.
                ways = (
                    self._settled(ideas, near, moves, _KEPT_LATER) for moves in ((), _MOVES[2:])
                )
                found = distinct(found + self._finished(np.concatenate(list(ways))))
        return found

    def plainest(self) -> list[Proposal]:
        """The few that a tenth of the time will find: cards that lie by themselves."""
        swept = [self._pyramid.sweep(n) for n in range(_FINEST_SWEEP, len(self._pyramid.scales))]
        outlines = np.concatenate([each.moved for each in swept])
        chances = np.concatenate([each.near for each in swept])
        return distinct(self._finished(self._settled(outlines, chances, _FEW_MOVES, _FEW_KEPT)))

    def near(self, outline: Floats) -> list[Proposal]:
        """The card that was at this outline a moment ago."""
        start = outline[None] * self._scale
        return self._finished(self._settled(start, np.ones(1), _MOVES[1:], _FEW_KEPT))

    def _suggested(self, outlines: Floats, worth: Floats) -> Floats:
        """Where else cards may be, since a pack's cards are of one size and often lie in rows."""
        size = self._pyramid.size
        models = np.argsort(-worth * (1 - oddities(outlines, size)[0]))[:_MODELS]
        around = mapped(mappings(outlines[models])[:, None], np.array(_BESIDE + _ROUND_A_PANEL))
        # And each of the better ones at the models' size, keeping one corner or another.
        ratios = np.exp(-np.median(relative_sizes(outlines, size)[:, models], axis=1)).clip(0.5, 2)
        scaled = SQUARE[:, None] + (SQUARE - SQUARE[:, None]) * ratios[:, None, None]
        mended = mapped(mappings(outlines)[:, None], scaled)[: _KEPT_LATER[0]]
        # And the models with one corner put where the other three would have it, as under a thumb.
        best = outlines[models]
        fourth = np.roll(best, 1, axis=1) + np.roll(best, -1, axis=1) - np.roll(best, 2, axis=1)
        squared = np.where(np.eye(4, dtype=bool)[..., None], fourth[:, None], best[:, None])
        ideas = np.concatenate([each.reshape(-1, 4, 2) for each in (around, mended, squared)])
        return np.asarray(
            ideas[are_convex(ideas) & within(rectangle(0, 0, *size), ideas.mean(axis=1))]
        )

    def _settled(
        self, outlines: Floats, chances: Floats, moves: Sequence[Limit], kept: Limit
    ) -> Floats:
        for limit in moves:
            if not len(outlines := self._likeliest(outlines, chances, *limit)):
                return outlines
            guesses = self._pyramid.look(outlines)
            outlines, chances = guesses.moved, (guesses.near + guesses.fits) / 2
        return self._likeliest(outlines, chances, *kept)

    def _finished(self, outlines: Floats) -> list[Proposal]:
        if not len(outlines):
            return []
        for _ in range(2):
            exact, sureness = on_edges(self._pyramid, outlines)
            outlines = np.where(are_convex(exact)[:, None, None], exact, outlines)
        outlines = on_end(outlines, self._pyramid.size)
        # As it is, upside down, and mirrored each way, since the network's errors differ.
        guesses = self._pyramid.look(outlines[:, _WAYS].reshape(-1, 4, 2))
        said = np.array([guesses.near, guesses.fits, guesses.framed, guesses.bare])
        means = said.reshape(4, -1, len(_WAYS)).mean(axis=2)
        moved = guesses.moved.reshape(-1, len(_WAYS), 4, 2)[:, np.arange(4)[:, None], _WAYS]
        misfits = np.sqrt(
            ((moved.mean(axis=1) - outlines) ** 2).mean(axis=(1, 2)) / areas(outlines)
        )
        windows = self._pyramid.windows(outlines)
        return list(map(Proposal, outlines / self._scale, *means, misfits, sureness, windows))

    def _likeliest(self, outlines: Floats, chances: Floats, count: int, alike: float) -> Floats:
        usable = are_convex(outlines) & (chances > _HOPELESS)
        outlines = on_end(outlines[usable][np.argsort(-chances[usable])], self._pyramid.size)
        kept: list[Floats] = []
        while len(outlines) and len(kept) < count:
            kept.append(outlines[0])
            outlines = outlines[_apart(outlines, outlines[:1]) > alike]
        return np.reshape(kept, (-1, 4, 2))


def distinct(candidates: Sequence[Proposal]) -> list[Proposal]:
    """The best first, less those that came to the same outline."""
    ranked = sorted(candidates, key=lambda each: -each.worth)
    parts = shares(np.reshape([each.corners for each in ranked], (-1, 4, 2)))
    copies = np.flatnonzero(np.tril(np.minimum(parts, parts.T) > _SAME, -1).sum(axis=1))
    return [each for number, each in enumerate(ranked) if number not in copies]


def _apart(outlines: Floats, others: Floats) -> Floats:
    """How far each one's corners are from those of the nearest other, in sizes of that."""
    gaps = outlines[:, None, None] - others[:, _WAYS[:2]]
    squares = (gaps**2).sum(axis=(3, 4)).min(axis=2) / 4 / areas(others)
    return np.asarray(np.sqrt(squares.min(axis=1)))
