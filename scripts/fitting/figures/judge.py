"""Fits the judge of a figure's readings, and checks it on packs left out."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from companion.decks.model import SURE_FIGURE
from companion.learning.columns import KEPT, judged
from companion.learning.figure_evidence import Evidence, evidence
from companion.learning.notation import digits_in
from companion.learning.ocr import Image, Ocr
from companion.learning.weighing import weights
from scripts.fitting.figures.cases import KnownFigures
from scripts.fitting.judges import Network, averaged, keep, report

_FOLDS, _HIDDEN, _STEPS, _BATCH, _DECAY = 4, 24, 900, 512, 3e-4
_NETWORKS = 3
_WORTH = {"photos": 3.0, "scans": 3.0}  # the rest have far more mistakes than real cards give


class Case(NamedTuple):
    pack: str
    kind: str
    candidates: dict[str, Evidence]
    truth: str  # its digits


def cases_in(pack: KnownFigures, ocr: Ocr) -> list[Case]:
    columns = pack.columns(ocr)
    return [
        Case(pack.name, pack.kind, candidates, digits_in(text) if pack.kind != "foreign" else text)
        for row, column in enumerate(evidence(columns) if columns else [])
        for candidates, card in zip(column, pack.printed, strict=True)
        if (text := card[row]) is not None
    ]


def fit(cases: Sequence[Case]) -> None:
    folds = [zlib.crc32(each.pack.encode()) % _FOLDS for each in cases]
    odds: dict[int, dict[str, float]] = {}
    for fold in range(_FOLDS):
        _teach([each for each, own in zip(cases, folds, strict=True) if own != fold])
        odds |= {n: judged(each.candidates) for n, each in enumerate(cases) if folds[n] == fold}
    _report(cases, [odds[n] for n in range(len(cases))])
    _teach(cases)
    keep("figure")


def _teach(cases: Sequence[Case]) -> None:
    names = list(next(iter(cases[0].candidates.values())))
    most = max(len(each.candidates) for each in cases)
    table = np.full((len(cases), most, len(names) + 1), np.nan, np.float32)
    for row, each in zip(table, cases, strict=True):
        # Made-up print is often past reading. Being told of that, it is less wary of real print.
        signs, is_made_up = each.candidates.values(), each.kind == "made up"
        row[: len(signs)] = [[*(own[name] for name in names), is_made_up] for own in signs]
    networks = (_network(cases, table, seed) for seed in range(_NETWORKS))
    weights()["figure"] = averaged(names, [(first[:-1], second) for first, second in networks])


def _network(cases: Sequence[Case], table: Image, seed: int) -> Network:
    middle, spread = np.nanmean(table, (0, 1)), np.nanstd(table, (0, 1)) + 1e-6
    inputs = torch.from_numpy(np.nan_to_num((table - middle) / spread))
    absent = torch.from_numpy(np.isnan(table[..., 0]))
    # The first choice is that the card says something else.
    truths = torch.tensor(
        [list(e.candidates).index(e.truth) + 1 if e.truth in e.candidates else 0 for e in cases]
    )
    torch.manual_seed(seed)
    direct, hidden = torch.nn.Linear(len(middle), 1), torch.nn.Linear(len(middle), _HIDDEN)
    output = torch.nn.Linear(_HIDDEN, 1, bias=False)
    optimiser = torch.optim.Adam(torch.nn.ModuleList([direct, hidden, output]).parameters())
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, _STEPS)
    worth = torch.tensor([_WORTH.get(each.kind, 1.0) for each in cases])
    for batch in torch.multinomial(worth, _STEPS * _BATCH, True).reshape(_STEPS, _BATCH):
        own = inputs[batch]
        scores = (direct(own) + output(hidden(own).relu()))[..., 0].masked_fill(absent[batch], -1e4)
        loss = torch.nn.functional.cross_entropy(
            torch.nn.functional.pad(scores, (1, 0)), truths[batch]
        )
        size = sum(each.weight.square().sum() for each in (hidden, hidden, output, output, direct))
        optimiser.zero_grad()
        (loss + _DECAY * size).backward()
        optimiser.step()
        pace.step()
    # The direct path is two more hidden units: one passes what is above 0, and one what is below.
    first = torch.cat([hidden.weight, direct.weight, -direct.weight]).detach().numpy() / spread
    biases = torch.cat([hidden.bias, direct.bias, -direct.bias]).detach().numpy() - first @ middle
    return np.vstack([biases, first.T]), np.array([0, *output.weight[0].tolist(), 1, -1])


def _report(cases: Sequence[Case], chances: Sequence[dict[str, float]]) -> None:
    for kind in dict.fromkeys(each.kind for each in cases):
        own = [(e.truth, odds) for e, odds in zip(cases, chances, strict=True) if e.kind == kind]
        sure = [
            odds.get(truth, 0) >= SURE_FIGURE
            for truth, odds in own
            if max(odds.values()) >= SURE_FIGURE
        ]
        kept = sum(odds.get(truth, 0) >= KEPT for truth, odds in own)
        print(
            f"{kind}: of {len(own)} figures, {sum(sure) / len(own):.1%} sure and right, "
            f"{sure.count(False)} sure and wrong; the truth is a rival in {kept / len(own):.1%}"
        )
        every = [(c, digits == truth) for truth, odds in own for digits, c in odds.items()]
        report(kind, *np.array(every).T)
