"""Cards of a scanned pack as the reader sees them: on their scans, and in simulated photos."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from companion.learning.ocr import Ocr, cut_out
from companion.learning.views import CardView, decoded, view_of
from scripts.benchmarks.samples import Sample, scanned
from scripts.benchmarks.staging import ABOVE, CHAIR, rows_photo

_CARDS, _FROM_ABOVE = 13, 6  # of a pack, with all that are labelled among them
_LONG_SIDE = 1100


@dataclass(frozen=True)
class SeenCard:
    sample: Sample
    view: CardView


def sights_of(folder: Path, ocr: Ocr) -> tuple[list[SeenCard], list[SeenCard]]:
    """The same cards in photos and on scans."""
    cards = scanned(folder)
    chosen = sorted(cards, key=lambda card: not card.name)[:_CARDS]
    chosen.sort(key=cards.index)
    photographed = _photographed(chosen, zlib.crc32(folder.name.encode()) % 10_000)
    return (
        [SeenCard(card, view_of(picture, ocr)) for card, picture in photographed],
        [SeenCard(card, view_of(card.picture, ocr)) for card in chosen],
    )


def _photographed(cards: list[Sample], seed: int) -> Iterator[tuple[Sample, MatLike]]:
    """Each card, cut out by corners that are a little astray."""
    chance = np.random.default_rng(seed)
    cards = [cards[n] for n in chance.permutation(len(cards))]
    photos = (cards[:_FROM_ABOVE], ABOVE), (cards[_FROM_ABOVE:], CHAIR)
    for number, (shown, setting) in enumerate(photos):
        shot = rows_photo([card.picture for card in shown], seed + number, setting)
        photo = decoded(shot.jpeg())
        for card, true in zip(shown, shot.corners, strict=True):
            astray = chance.normal(0, 0.005 * math.dist(true[0], true[3]), (4, 2))
            corners = np.asarray(true + astray, np.float32)
            corners = np.roll(corners, 2 * (corners[0, 1] > corners[3, 1]), axis=0)
            height, width = np.multiply(card.picture.shape[:2], _LONG_SIDE) / max(
                card.picture.shape
            )
            yield card, cut_out(photo, corners, (width * chance.normal(1, 0.015), height))
