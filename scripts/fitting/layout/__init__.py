"""Fits the judges of a pack's layout, and checks them on packs left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from companion.learning.arranging import as_cards, second_lines
from companion.learning.labelled_places import LabelledPlace
from companion.learning.labels import recurring, squeezed
from companion.learning.layout import Layout, LayoutRow
from companion.learning.ocr import Ocr
from companion.learning.pairing_evidence import among_others
from companion.learning.pairings import pairings
from companion.learning.weighing import Case, weights
from scripts.benchmarks.samples import FITTED, pack_folders
from scripts.fitting.judges import Network, averaged, keep, report
from scripts.fitting.layout import shop_bought
from scripts.fitting.layout.made_up import made_up
from scripts.fitting.layout.truth import KnownPack, TrueRow
from scripts.fitting.painted.sights import SeenPack, painted_packs
from scripts.fitting.sights import sights_of

MADE_UP = (*range(250), *range(560, 655))
# Rows of words in the shop-bought packs, whose labels list only figures. They teach nothing.
_CLUES = ("culture", "species", "actor", "realname")

Answered = tuple[Case, bool]


@dataclass
class Lessons:
    """What one handful of cards teaches."""

    pack: str
    pairings: list[LabelledPlace]
    are_right: list[bool | None]
    second_lines: list[Answered]
    cards: list[Answered]


def fit(data: Path) -> None:
    ocr = Ocr()
    real = [
        shop_bought.known(folder.name, {each.view: each.sample.printed for each in seen})
        for folder in pack_folders(data, FITTED)
        for seen in reversed(sights_of(folder, ocr))
    ]
    painted = (each for pack in painted_packs(data, ocr) for each in as_known(pack))
    packs = (*handfuls(real), *painted, *map(made_up, MADE_UP))
    fit_on([lessons_of(pack, Layout(*recurring(pack.views))) for pack in packs])


def as_known(pack: SeenPack) -> Iterator[KnownPack]:
    """Whole, and as a few of its cards."""
    views = list(pack.samples)
    labels = next((list(each.values) for each in pack.samples.values()), [])
    rows = [
        TrueRow(label, pack.side, {view: pack.boxes[view][n] for view in views})
        for n, label in enumerate(labels)
    ]
    for cards in filter(None, (views, views[-3:])):
        yield KnownPack(pack.name, cards, rows, dict.fromkeys(cards, True))


def handfuls(packs: Sequence[KnownPack]) -> Iterator[KnownPack]:
    chance = Random(0)
    for pack in packs:
        yield pack
        for count, is_harder in ((6, False), (6, True), (chance.randint(1, 4), False), (5, True)):
            yield shop_bought.handful(pack, count, chance, is_harder=is_harder)


def lessons_of(pack: KnownPack, layout: Layout) -> Lessons:
    found = pairings(layout)
    are_right: list[bool | None] = []
    rows: dict[TrueRow, LayoutRow] = {}
    for each in found:
        row = LayoutRow([each.label] if each.label else [], each.side, each.home)
        true = pack.row_at(layout, row)
        if not true:
            is_right = False
        elif each.label:
            is_right = true.is_called(each.label) and each.side == true.side
        else:
            is_right = true.kind == "figure" and not any(map(true.is_called, layout.labels))
        if true and is_right:
            rows.setdefault(true, row)
        is_clue = each.label and squeezed(each.label.text) in _CLUES and each.side == "right"
        are_right.append(None if is_clue else is_right)
    layout = replace(layout, rows=list(rows.values()))
    owners = {row: true for true, row in rows.items()}
    lines = [
        (features, owners[row].is_called(label)) for row, label, features in second_lines(layout)
    ]
    cards = zip(pack.views, as_cards(layout, pack.views), strict=True) if rows else ()
    known = [(features, pack.is_a_card[view]) for view, features in cards if view in pack.is_a_card]
    return Lessons(pack.name, found, are_right, lines, known)


def fit_on(lessons: Sequence[Lessons]) -> None:
    def judge(question: str, cases: Sequence[Sequence[tuple[Case, bool | None]]]) -> np.ndarray:
        """Fits it, and gives each case's chance by a judge that never saw its pack."""
        packs = np.array([each.pack for each, own in zip(lessons, cases, strict=True) for _ in own])
        features, answers = zip(*(case for own in cases for case in own), strict=True)
        names = list(features[0])
        table = np.array([[each[name] for name in names] for each in features], np.float32)
        is_known, right = np.array([e is not None for e in answers]), np.array(answers, bool)
        chances = np.zeros(len(table))
        for taught, held in GroupKFold(3).split(table, groups=packs):
            taught = taught[is_known[taught]]
            chances[held] = _network(table[taught], right[taught], 0).predict_proba(table[held])[
                :, 1
            ]
        kinds = {kind: np.char.startswith(packs, kind) for kind in ("made-up", "painted")}
        for title, part in (("shop-bought", ~np.any([*kinds.values()], 0)), *kinds.items()):
            report(f"{question}, {title}", chances[is_known & part], right[is_known & part])
        several = [_network(table[is_known], right[is_known], seed) for seed in range(3)]
        weights()[question] = averaged(names, list(map(_layers, several)))
        keep(question)
        return chances

    alone = judge(
        "pairing",
        [list(zip((p.features for p in e.pairings), e.are_right, strict=True)) for e in lessons],
    )
    parts = np.split(alone, np.cumsum([len(each.pairings) for each in lessons])[:-1])
    judge(
        "pairing among others",
        [
            list(zip(among_others(e.pairings, own), e.are_right, strict=True))
            for e, own in zip(lessons, parts, strict=True)
        ],
    )
    judge("second line", [each.second_lines for each in lessons])
    judge("playing card", [each.cards for each in lessons])


def _layers(network: MLPClassifier) -> Network:
    hidden, output = map(np.vstack, zip(network.intercepts_, network.coefs_, strict=True))
    return hidden, output[:, 0]


def _network(table: np.ndarray, right: np.ndarray, seed: int) -> MLPClassifier:
    batch = min(256, len(table) // 20)
    network = MLPClassifier(
        (40,),
        alpha=0.01,
        batch_size=batch,
        learning_rate_init=0.005,
        tol=1e-3,
        n_iter_no_change=8,
        random_state=seed,
    )
    return network.fit(table, right)
