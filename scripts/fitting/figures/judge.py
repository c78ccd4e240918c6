"""Fits the weights of companion/learning/figure_odds.py, and checks them on packs left out."""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from companion.learning import figure_odds
from companion.learning.columns import KEPT, SURE
from companion.learning.figure_candidates import digits_in
from companion.learning.figure_evidence import Features, evidence
from companion.learning.figure_odds import chances
from companion.learning.ocr import Ocr
from scripts.fitting.figures.cases import KnownFigures

_FOLDS, _HIDDEN, _STEPS, _BATCH, _DECAY = 4, 24, 900, 512, 3e-4
_NETWORKS = 3
_WORTH = {"photos": 3.0, "scans": 3.0}  # the rest have far more mistakes than real cards give
_BANDS = (0, 0.01, 0.1, 0.3, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 1)


class Case(NamedTuple):
    pack: str
    kind: str
    candidates: dict[str, Features]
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
    report(cases, left_out(cases))
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in weights_for(cases).items())
    figure_odds.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def left_out(cases: Sequence[Case]) -> list[dict[str, float]]:
    """Each case's chances, by a judge that never saw its pack."""
    folds = [zlib.crc32(each.pack.encode()) % _FOLDS for each in cases]
    judges = [
        weights_for([each for each, own in zip(cases, folds, strict=True) if own != fold])
        for fold in range(_FOLDS)
    ]
    arrays = [{name: np.array(each) for name, each in judge.items()} for judge in judges]
    return [chances(each.candidates, arrays[fold]) for each, fold in zip(cases, folds, strict=True)]


def weights_for(cases: Sequence[Case]) -> dict[str, Any]:
    """The mean of several networks, which is one wider network, and steadier than any of them."""
    networks = [_network(cases, seed) for seed in range(_NETWORKS)]
    parts = {name: [each[name] for each in networks] for name in networks[0]}
    joined = {
        "direct": np.mean(parts["direct"], axis=0),
        "bias": np.mean(parts["bias"]),
        "hidden": np.hstack(parts["hidden"]),
        "hidden bias": np.hstack(parts["hidden bias"]),
        "output": np.hstack(parts["output"]) / _NETWORKS,
    }
    rounded = {name: np.round(np.float64(each), 4).tolist() for name, each in joined.items()}
    return {"features": parts["features"][0]} | rounded


def _network(cases: Sequence[Case], seed: int) -> dict[str, Any]:
    names, most = (
        list(next(iter(cases[0].candidates.values()))),
        max(len(each.candidates) for each in cases),
    )
    table = np.full((len(cases), most, len(names)), np.nan, np.float32)
    for row, each in zip(table, cases, strict=True):
        row[: len(each.candidates)] = [list(own.values()) for own in each.candidates.values()]
    middle, spread = np.nanmean(table, (0, 1)), np.nanstd(table, (0, 1)) + 1e-6
    inputs = torch.from_numpy(np.nan_to_num((table - middle) / spread))
    absent = torch.from_numpy(np.isnan(table[..., 0]))
    # The first choice is that the card says something else.
    truths = torch.tensor(
        [list(e.candidates).index(e.truth) + 1 if e.truth in e.candidates else 0 for e in cases]
    )
    torch.manual_seed(seed)
    direct, hidden = torch.nn.Linear(len(names), 1), torch.nn.Linear(len(names), _HIDDEN)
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
    straight, bent = (each.weight.detach().numpy() / spread for each in (direct, hidden))
    return {
        "features": names,
        "direct": straight[0],
        "bias": direct.bias.item() - straight[0] @ middle,
        "hidden": bent.T,
        "hidden bias": hidden.bias.detach().numpy() - bent @ middle,
        "output": output.weight.detach().numpy()[0],
    }


def report(cases: Sequence[Case], judged: Sequence[dict[str, float]]) -> None:
    for kind in dict.fromkeys(each.kind for each in cases):
        own = [(e.truth, odds) for e, odds in zip(cases, judged, strict=True) if e.kind == kind]
        sure = [odds.get(truth, 0) >= SURE for truth, odds in own if max(odds.values()) >= SURE]
        kept = sum(odds.get(truth, 0) >= KEPT for truth, odds in own)
        print(
            f"{kind}: of {len(own)} figures, {sum(sure) / len(own):.1%} sure and right, "
            f"{sure.count(False)} sure and wrong; the truth is a rival in {kept / len(own):.1%}"
        )
        _print_bands((c, digits == truth) for truth, odds in own for digits, c in odds.items())


def _print_bands(candidates: Iterable[tuple[float, bool]]) -> None:
    given, right = np.array(list(candidates)).T
    bands = np.digitize(given, _BANDS[1:-1])
    parts = (
        f"{_BANDS[band]}+: {right[bands == band].sum():.0f}/{np.sum(bands == band)}"
        for band in np.unique(bands)
    )
    print("  right, by the chance given:", ", ".join(parts))
