"""Fits the judges of titles, spelling, prose and twins."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.learning.arranging import lay_out
from companion.learning.layout import Layout
from companion.learning.ocr import Ocr
from companion.learning.text import Rect
from companion.learning.titles import Print
from companion.learning.views import CardView
from companion.learning.weighing import weights
from companion.learning.words import loose_lines
from scripts.benchmarks.samples import FITTED, pack_folders
from scripts.fitting.judges import keep
from scripts.fitting.names.judges import fit_names, fit_prose
from scripts.fitting.names.made_up import MadeUpPack
from scripts.fitting.names.sights import SeenCard, sights_of
from scripts.fitting.names.titles import Labelled
from scripts.fitting.names.twins import fit_twins

_MADE_UP_PACKS, _THEIR_WORTH = 140, 0.3


class _NoRows(Layout):
    """The layout of made-up cards, which have no figures and lie exactly alike."""

    def __init__(self) -> None:
        self.rows, self.clues = [], []

    def on_typical(self, box: Rect, view: CardView) -> Rect:
        return box


def fit(data: Path) -> None:
    ocr = Ocr()
    fit_on({folder.name: sights_of(folder, ocr) for folder in pack_folders(data, FITTED)}, ocr)


def fit_on(packs: Mapping[str, tuple[list[SeenCard], list[SeenCard]]], ocr: Ocr) -> None:
    """Each pack is given in photos and on scans."""
    photos, scans = ([_labelled(name, both[n]) for name, both in packs.items()] for n in (0, 1))
    before = dict(weights())
    read = fit_names([*photos, *scans], [_made_up(seed) for seed in range(_MADE_UP_PACKS)], ocr)
    fit_prose(photos, scans)
    names = {pack.print.views[card]: name.text for (pack, card), name in read.items()}
    fit_twins(packs, names)
    for judge in (each for each in weights() if weights()[each] is not before.get(each)):
        keep(judge)


def _labelled(design: str, cards: Sequence[SeenCard]) -> Labelled:
    layout = lay_out([card.view for card in cards])
    cards = [card for card in cards if card.sample.name or card.view in layout.cards]
    lines = loose_lines(layout, [card.view for card in cards])
    return Labelled(design, Print(layout, lines), [card.sample.name for card in cards])


def _made_up(seed: int) -> Labelled:
    pack = MadeUpPack(seed)
    views, names = zip(*(pack.card() for _ in range(4 + seed % 4)), strict=True)
    lines = {view: view.lines for view in views}
    return Labelled(f"made-up {seed}", Print(_NoRows(), lines), names, _THEIR_WORTH)
