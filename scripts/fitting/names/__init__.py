"""Fits the judges of titles, spelling, prose and twins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from companion.learning.arranging import lay_out
from companion.learning.ocr import Ocr
from companion.learning.titles import Print
from companion.learning.weighing import weights
from companion.learning.words import loose_lines
from scripts.benchmarks.samples import FITTED, pack_folders
from scripts.fitting.judges import keep
from scripts.fitting.names.judges import fit_names, fit_prose
from scripts.fitting.names.titles import Labelled
from scripts.fitting.names.twins import fit_twins
from scripts.fitting.painted.sights import SeenPack, painted_packs
from scripts.fitting.sights import SeenCard, sights_of

_WORTH_OF_PAINTED = 0.4


def fit(data: Path) -> None:
    ocr = Ocr()
    real = {folder.name: sights_of(folder, ocr) for folder in pack_folders(data, FITTED)}
    fit_on(real, painted_packs(data, ocr), ocr)


def fit_on(
    packs: Mapping[str, tuple[list[SeenCard], list[SeenCard]]],
    painted: Iterable[SeenPack],
    ocr: Ocr,
) -> None:
    """Each pack is given in photos and on scans."""
    photos, scans = ([_labelled(name, both[n]) for name, both in packs.items()] for n in (0, 1))
    before = dict(weights())
    made_up = [_painted(each) for each in painted if each.samples]
    read = fit_names([*photos, *scans], made_up, ocr)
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


def _painted(pack: SeenPack) -> Labelled:
    cards = [SeenCard(sample, view) for view, sample in pack.samples.items()]
    return replace(_labelled(pack.name, cards), worth=_WORTH_OF_PAINTED)
