"""Painted packs as the reader sees them, for the judges to learn from."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.learning.ocr import Ocr
from companion.learning.text import Rect
from companion.learning.views import CardView, view_of
from scripts.benchmarks.samples import Sample
from scripts.fitting.figures.designs import artwork
from scripts.fitting.figures.typefaces import Typefaces
from scripts.fitting.painted import PaintedCard, PaintedPack, wordless

FITTED_SEEDS, _CARDS = range(1000, 1200), 6


class SeenPack(NamedTuple):
    name: str
    side: str  # of their labels, on which its figures are
    samples: dict[CardView, Sample]
    boxes: dict[CardView, list[Rect]]  # of the figures


def painted_packs(data: Path, ocr: Ocr) -> Iterator[SeenPack]:
    faces, art = Typefaces(ocr, unseen=True), wordless(artwork(data), ocr)
    for seed in FITTED_SEEDS:
        pack, views = PaintedPack(faces, art, seed), list[CardView]()
        cards = [pack.card() for _ in range(_CARDS)]
        for card in cards:
            views.append(view_of(card.sample.picture, ocr, seen=views))
        yield seen_pack(seed, pack.table.side, dict(zip(views, cards, strict=True)))


def seen_pack(seed: int, side: str, cards: dict[CardView, PaintedCard]) -> SeenPack:
    upright = {view: card for view, card in cards.items() if not view.quarter_turns}
    return SeenPack(
        f"painted {seed}",
        side,
        {view: card.sample for view, card in upright.items()},
        {view: [_levelled(box, view) for box in card.boxes] for view, card in upright.items()},
    )


def _levelled(box: Rect, view: CardView) -> Rect:
    turn = cv2.getRotationMatrix2D((view.width / 2, view.height / 2), view.slant, 1)
    x, y = map(float, turn @ (box.x, box.y, 1))
    return box.moved(x - box.x, y - box.y)
