"""Ratings in stars, pips or a bar, counted from the same strip of every card.

The symbols repeat at one pitch, and a card's first shows what a filled one looks like. Each half
of each is probed, and a count is as likely as it explains the probes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from companion.decks.model import Rival
from companion.decks.units import tidy
from companion.learning.ocr import Image, resized

_HEIGHT = 64  # of a strip, which is two lines of its label
_SMALLEST = 10  # a symbol's height in it: less is a dot of a leader
_SOLID = 0.28  # of a symbol's height: outlines, ticks and letters are thinner
_FAINTEST = 0.12  # contrast, as a difference of logarithms
_REGULAR = 0.3  # the least likeness of a strip's edges to themselves, a pitch further on
_NOISE, _ODD = 0.17, 0.45  # a probe's error, and a squared error as likely to be no rating at all
_PLAUSIBLE = 0.01


@dataclass(frozen=True)
class Ratings:
    rivals: list[tuple[Rival, ...]]  # one a card. A bar with no scale has none.
    out_of: int | None = None


class Symbols(NamedTuple):
    """What one card has in the rows of its strip that the symbols take up."""

    ink: Image  # each pixel's colour, against the ground above and below it
    edges: Image  # from left to right
    ends: Image  # the colours of the first and the last solid ink


def read_ratings(strips: Sequence[Image]) -> Ratings | None:
    """None unless the strips hold symbols or a bar, and more on some cards than on others."""
    width = round(median(each.shape[1] * _HEIGHT / len(each) for each in strips))
    shades = [np.log(resized(each, width, _HEIGHT).astype(np.float32) + 40) for each in strips]
    shades = [cv2.GaussianBlur(each, (0, 0), 0.8) for each in shades]
    spans = [_rows_marked(each) for each in shades]
    height = round(median(bottom - top for top, bottom in spans))
    if not _SMALLEST <= height < _HEIGHT - 8 or width < 3 * height:
        return None
    cards = [_marks(each, sum(span) // 2, height) for each, span in zip(shades, spans, strict=True)]
    fills, is_plain = _fills(cards)
    solids = [_solid(each > 0.5) for each in fills]
    if 2 * sum(each.any() for each in solids) <= len(cards):
        return None
    pitch = _pitch([each.edges for each in cards])
    counted = _counted(cards, fills, solids, pitch) if pitch else None
    if counted and not is_plain:
        return Ratings([()] * len(cards), counted.out_of)
    return counted or (Ratings([()] * len(cards)) if _are_bars(solids) else None)


def _edges(shade: Image) -> Image:
    return np.asarray(np.gradient(shade, axis=1))


def _rows_marked(shade: Image) -> tuple[int, int]:
    """The run of rows, near the middle, with upright edges. Rules and stripes have none."""
    energy = (_edges(shade) ** 2).sum(axis=(1, 2))
    energy = np.sqrt((energy - energy.min()).clip(0))
    peak = int(np.argmax(energy * np.hanning(_HEIGHT) ** 2))
    bare = np.flatnonzero(energy < 0.35 * energy[peak])
    return bare[bare < peak].max(initial=-1) + 1, bare[bare > peak].min(initial=_HEIGHT)


def _marks(shade: Image, middle: int, height: int) -> Symbols:
    top = int(np.clip(middle - height // 2, 4, _HEIGHT - height - 4))
    ground = np.median(shade[np.r_[top - 4 : top - 1, top + height + 1 : top + height + 4]], axis=0)
    ink = shade[top : top + height] - cv2.blur(ground[None], (3, 1))
    solid = _solid(np.linalg.norm(ink, axis=2) > _FAINTEST)
    columns = np.flatnonzero(solid.any(axis=0))
    ends = np.zeros((2, 3), np.float32)
    for end, near in enumerate((columns[: height // 2], columns[-height // 2 :])):
        if near.size:
            ends[end] = np.median(ink[:, near][solid[:, near]], axis=0)
    return Symbols(ink, _edges(ink), ends)


def _solid(mask: Image) -> Image:
    size = round(_SOLID * len(mask)) | 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, disc, borderValue=0) > 0


def _fills(cards: Sequence[Symbols]) -> tuple[list[Image], bool]:
    """How filled each pixel is, from 0 to 1, and whether it is plain that the filled come first.

    Empty symbols may have a colour of their own, but not a stronger and a brighter one.
    """
    first, last = np.array([each.ends for each in cards]).transpose(1, 0, 2)
    usual = np.median(first, axis=0)
    # Glare changes a symbol too, but on few cards.
    unlike = np.minimum(*(np.linalg.norm(last - each, axis=1) for each in (first, usual)))
    differ = unlike > np.linalg.norm(usual) / 2
    empty = np.median(last[differ], axis=0) if 3 * differ.sum() > len(cards) else np.zeros(3)
    fills = []
    for card, own in zip(cards, first, strict=True):
        # Where nothing is filled, the first symbol shows nothing.
        is_filled = np.linalg.norm(own - empty) > np.linalg.norm(usual - empty) / 2
        full = own if is_filled else usual
        ways = (
            ((card.ink - e) @ (full - e)) / max(((full - e) ** 2).sum(), 1e-6) for e in (0, empty)
        )
        fills.append(np.minimum(*ways).clip(0, 1))
    return fills, bool(np.linalg.norm(usual) > np.linalg.norm(empty) or usual.std() > empty.std())


def _pitch(edges: Sequence[Image]) -> float | None:
    """The distance from each symbol to the next."""
    height, width = edges[0].shape[:2]
    power = sum((abs(np.fft.rfft(each, 2 * width, axis=1)) ** 2).sum(axis=(0, 2)) for each in edges)
    likeness = np.fft.irfft(power)[:width]
    likeness /= max(likeness[0], 1e-9)
    pitches = np.arange(0.3 * height, width / 2, 0.1)
    once, twice = (np.interp(n * pitches, np.arange(width), likeness) for n in (1, 2))
    if once.max(initial=0) < _REGULAR:
        return None
    first = pitches[np.argmax(once > 0.7 * once.max())]
    return float(pitches[np.argmax((once + twice) * (abs(pitches / first - 1) < 0.25))])


def _runs(solid: Image) -> Image:
    """The left and right of each stretch of columns with solid ink."""
    return np.flatnonzero(np.diff(solid.any(axis=0), prepend=False, append=False)).reshape(-1, 2)


def _counted(
    cards: Sequence[Symbols], fills: Sequence[Image], solids: Sequence[Image], pitch: float
) -> Ratings | None:
    runs = [_runs(each) for each in solids]
    wide = min(pitch, median(each[0, 1] - each[0, 0] for each in runs if each.size))
    usual_start = median(each[0, 0] for each in runs if each.size)
    starts = [each[0, 0] if each.size else usual_start for each in runs]
    row = median(np.nonzero(each)[0].mean() for each in solids if each.any())
    middles = [np.arange(start + wide / 2, len(fills[0][0]) - wide / 2, pitch) for start in starts]
    if not all(map(len, middles)):
        return None
    probes = [_probes(*each, row, wide) for each in zip(fills, middles, strict=True)]
    pooled = np.concatenate([*probes, [0]])  # symbols at the right edge have no empty place after
    if not (pooled > 0.5).any():
        return None
    full, empty = np.median(pooled[pooled > 0.5]), np.median(pooled[pooled <= 0.5])
    probes = [((each - empty) / (full - empty)).clip(0, 1) for each in probes]
    drawn = [_drawn(card.edges, at, pitch) for card, at in zip(cards, middles, strict=True)]
    total = round(median(drawn))
    framed = 4 * drawn.count(total) >= 3 * len(cards)
    rivals = []
    for own, run, start, slots in zip(probes, runs, starts, drawn, strict=True):
        counts = np.arange(len(own) + 1) / 2
        errors = ((own - (np.arange(len(own)) < 2 * counts[:, None])) ** 2).sum(axis=1)
        # Ink that ends between a whole and a half, or far off, is not explained by either.
        ends = start + np.ceil(counts - 1) * pitch + wide * (1 - counts % 1)
        if run.size:
            gaps = abs(run[-1, 1] - ends)
            gaps[1::2] = np.minimum(gaps[1::2], gaps[:-1:2])  # half a star may be too thin to show
            errors += (gaps / (wide / 2)) ** 2
        # A lost symbol moves the first, or leaves fewer than every other card has.
        whole = slots == total and abs(start - usual_start) < pitch / 2 if framed else run.size > 0
        rivals.append(_rivals(counts, errors, 1 if whole else 0.5))
    values = [each[0].value for each in rivals if each and each[0].chance > 0.5]
    if 2 * len(values) <= len(cards) or len(set(values)) < 2:
        return None
    return Ratings(rivals, total if framed and total >= max(filter(None, values)) else None)


def _probes(fill: Image, middles: Image, row: float, wide: float) -> Image:
    """How filled the left and the right half of each symbol is."""
    reach = len(fill) / 8
    profile = fill[max(0, round(row - reach)) : round(row + reach) + 1].mean(axis=0)
    offsets = np.outer((-1, 1), np.linspace(0.12, 0.28, 4)) * wide - 0.5
    places = middles[:, None, None] + offsets
    return np.ravel(np.interp(places, np.arange(len(profile)), profile).mean(axis=2))


def _drawn(edges: Image, middles: Image, pitch: float) -> int:
    """How many symbols there are, filled or not."""
    profile = np.sqrt((edges**2).sum(axis=(0, 2)))
    halves = [
        [profile[max(0, round(x)) : round(x + pitch / 2)] for x in (m - pitch / 2, m)]
        for m in middles
    ]
    strengths = np.array([min(half.max(initial=0) for half in both) for both in halves])
    noise = np.percentile(profile, 10)
    return int(np.argmin([*(strengths > 2 * noise + 0.08 * strengths.max()), False]))


def _rivals(counts: Image, errors: Image, trust: float) -> tuple[Rival, ...]:
    weights = np.exp(-(np.append(errors, _ODD) - min(errors.min(), _ODD)) / (2 * _NOISE**2))
    chances = trust * (1 - _PLAUSIBLE / 2) * weights[:-1] / weights.sum()
    order = [at for at in np.argsort(-chances) if chances[at] >= _PLAUSIBLE]
    return tuple(Rival(tidy(counts[at].item()), chances[at].item()) for at in order)


def _are_bars(solids: Sequence[Image]) -> bool:
    """Whether most cards have one block, from the same start and of many lengths."""
    height = len(solids[0])
    bars = [
        runs[0]
        for each in solids
        if len(runs := _runs(each)) == 1
        and each[:, slice(*runs[0])].mean() > 0.85 * each.mean(axis=0).max()
    ]
    if len(bars) < 3 or 4 * len(bars) < 3 * len(solids):
        return False
    starts, ends = np.array(bars).T
    return bool(np.ptp(starts) < height and np.median(abs(ends - np.median(ends))) > height / 2)
