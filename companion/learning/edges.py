"""Moves the sides of rough outlines onto their cards' edges.

A second small network looks at a strip along each side. It tells the card's own edge from those of
its frame, its sleeve and its neighbour, by giving each place across the strip a chance.
"""

from pathlib import Path

import numpy as np

from companion.learning.ocr import Image
from companion.learning.perspective import SQUARE, Floats, cross, mapped, mappings
from companion.learning.windows import Pyramid, said

NETWORK = Path(__file__).with_suffix(".onnx")
STRIP, COLUMNS = 48, 8  # a strip's pixels each way, and the places along it that get chances
REACH, _BEYOND = 0.16, 0.1  # parts of the card: to each side of a side, and past its ends
ROW = 2 * REACH / STRIP
ALONG = (np.arange(COLUMNS) + 0.5) / COLUMNS * (1 + 2 * _BEYOND) - _BEYOND
SIDES = (np.arange(4) + np.arange(4)[:, None]) % 4  # the corners' order with each side on top
_FINER = 3  # levels of the pyramid, than a window's
_IN_CARD = mappings((SQUARE * (1 + 2 * _BEYOND, 2 * REACH) - (_BEYOND, REACH))[None])[0]
_TO_SQUARE = _IN_CARD @ np.linalg.inv(mappings(SQUARE[None] * STRIP - 0.5)[0])
_SLOPES = np.arange(-14, 14.1, 0.5)  # rows, from one end of a side to the other


def strips(pyramid: Pyramid, outlines: Floats) -> Image:
    """The strip along each outline's first side, with the outside uppermost."""
    return pyramid.seen_through(outlines, _TO_SQUARE, (STRIP, STRIP), _FINER)


def on_edges(pyramid: Pyramid, outlines: Floats) -> tuple[Floats, Floats]:
    """The exact outlines, and how sure each side is, from 0 to 1."""
    logs = said(NETWORK, strips(pyramid, outlines[:, SIDES].reshape(-1, 4, 2)))[..., 0]
    offsets, slopes, sureness = (each.reshape(-1, 4) for each in _best_lines(logs))
    runs = np.roll(SQUARE, -1, axis=0) - SQUARE
    inwards = runs[:, ::-1] * (-1, 1)
    starts = SQUARE + (offsets - slopes / 2)[..., None] * inwards
    runs = runs + slopes[..., None] * inwards
    before, run_before = np.roll(starts, 1, axis=1), np.roll(runs, 1, axis=1)
    along = cross(before - starts, run_before) / cross(runs, run_before)
    return mapped(mappings(outlines), starts + along[..., None] * runs), sureness


def _best_lines(logs: Floats) -> tuple[Floats, Floats, Floats]:
    """For each strip, the straight line through the likeliest places."""
    rows = np.arange(STRIP)[:, None, None] + _SLOPES[:, None] * (ALONG - 0.5)
    shares = np.maximum(0, 1 - np.abs(rows.clip(0, STRIP - 1)[..., None] - np.arange(STRIP)))
    lines = shares.swapaxes(2, 3).reshape(-1, STRIP * COLUMNS).astype(np.float32) / COLUMNS
    chances = np.exp(logs.reshape(len(logs), -1) @ lines.T).reshape(len(logs), STRIP, -1)
    row, slope = np.divmod(chances.reshape(len(logs), -1).argmax(axis=1), len(_SLOPES))
    # The mean of the peak is finer than a row.
    close = np.abs(np.arange(STRIP) - row[:, None]) <= 1
    alike = np.abs(_SLOPES - _SLOPES[slope, None]) <= 1
    peak = chances * close[..., None] * alike[:, None]
    total = peak.sum(axis=(1, 2))
    offsets = (peak.sum(axis=2) @ np.arange(STRIP) / total + 0.5) * ROW - REACH
    sureness = peak[np.arange(len(logs)), :, slope].sum(axis=1)
    return offsets, peak.sum(axis=1) @ _SLOPES / total * ROW, sureness
