"""The judge's network, and how it is taught, calibrated and checked."""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.sight.frames import Array
from companion.sight.judge import SURE, WEIGHTS, Identity
from scripts.fitting.sight.pairs import STEPS, Pair

_EPOCHS, _BATCH, _RATE = 18, 32, 6e-3
_LEFT_OUT = 6  # one pack in so many teaches nothing, and is for calibrating and checking
_BANDS = (0, 0.03, 0.2, 0.5, 0.8, 0.9, SURE, 0.995, 1)


class JudgeNetwork(nn.Module):
    """Weighs each cell with its neighbours and with the whole card, and then pools the cells."""

    def __init__(self, maps: int) -> None:
        super().__init__()
        self.cell, self.card = nn.Conv2d(maps, 16, 1), nn.Conv2d(maps, 16, 1)
        self.near = nn.Sequential(nn.BatchNorm2d(16), nn.ReLU(inplace=True), _layer(16, 16, 3))
        self.far = nn.Sequential(_layer(16, 16, 2, 2), _layer(16, 32, 3, 2), _layer(32, 16, 3))
        self.whole = nn.Conv2d(16, 16, 1)
        self.both = _layer(32, 16, 1)
        self.cells = nn.Conv2d(16, 2, 1)
        self.answer = nn.Sequential(
            nn.BatchNorm1d(4 * 16 + 2),
            nn.Linear(4 * 16 + 2, 48),
            nn.ReLU(),
            nn.Linear(48, len(Identity)),
        )

    def forward(self, evidence: Tensor) -> Tensor:
        return self.with_cells(evidence)[0]

    def with_cells(self, evidence: Tensor) -> tuple[Tensor, Tensor]:
        """Telling which cells differ and which are hidden teaches far more than the answer does."""
        near = self.near(self.cell(evidence) + self.card(evidence.mean((2, 3), keepdim=True)))
        far = self.far(near)
        around = far + self.whole(far.mean((2, 3), keepdim=True))
        both = self.both(torch.cat([near, functional.interpolate(around, scale_factor=4)], 1))
        cells, patches = self.cells(both), functional.avg_pool2d(both, 2)
        # As logarithms, so that a few cells of other print count against a thousand that agree.
        amounts = torch.cat([both.mean((2, 3)), cells.sigmoid().square().mean((2, 3))], 1)
        pools = (amounts + 1e-4).log(), patches.amax((2, 3)), far.mean((2, 3)), far.amax((2, 3))
        return self.answer(torch.cat(pools, 1)), cells


def fit_judge(packs: Sequence[tuple[int, list[Pair]]]) -> JudgeNetwork:
    torch.manual_seed(0)
    taught = [pair for number, pairs in packs if number % _LEFT_OUT for pair in pairs]
    left_out = [pair for number, pairs in packs if not number % _LEFT_OUT for pair in pairs]
    network = _taught(taught)
    network.eval()
    with torch.no_grad():
        scores = torch.cat(
            [network(_maps(left_out[n : n + 64])) for n in range(0, len(left_out), 64)]
        )
        heat = min(
            np.geomspace(0.5, 3, 40).tolist(),
            key=lambda heat: float(_loss(scores / heat, left_out)),
        )
        for weights in network.answer[-1].parameters():
            weights /= heat
    _report(left_out, (scores / heat).softmax(1).numpy())
    with warnings.catch_warnings(action="ignore"):  # the newer exporter needs another package
        torch.onnx.export(
            network, (_maps(taught[:1]),), WEIGHTS, input_names=["evidence"], dynamo=False
        )
    return network


def _layer(inputs: int, outputs: int, side: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _maps(pairs: Sequence[Pair]) -> Tensor:
    return torch.from_numpy(np.array([pair.evidence for pair in pairs])).float() / STEPS


def _answers(pairs: Sequence[Pair]) -> Tensor:
    return torch.tensor([int(pair.answer) for pair in pairs])


def _loss(scores: Tensor, pairs: Sequence[Pair]) -> Tensor:
    misses = functional.cross_entropy(scores, _answers(pairs), reduction="none")
    return (misses * torch.tensor([pair.worth for pair in pairs])).mean()


def _taught(pairs: Sequence[Pair]) -> JudgeNetwork:
    network, chance = JudgeNetwork(len(pairs[0].evidence)), np.random.default_rng(0)
    batches = len(pairs) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, _EPOCHS * batches, pct_start=0.15)
    for _ in range(_EPOCHS):
        for chosen in np.array_split(chance.permutation(len(pairs)), batches):
            batch = [pairs[n] for n in chosen]
            flips = [axis for axis in (2, 3) if chance.random() < 0.5]
            maps = _maps(batch).flip(flips).contiguous(memory_format=torch.channels_last)
            truth = torch.from_numpy(np.array([pair.cells for pair in batch])).float().flip(flips)
            scores, cells = network.with_cells(maps)
            misses = functional.binary_cross_entropy_with_logits(cells, truth, reduction="none")
            loss = _loss(scores, batch)
            loss += 15 * misses[:, 0].mean() + 2 * misses[:, 1].mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            pace.step()
    return network


def _report(pairs: Sequence[Pair], chances: Array) -> None:
    same, kinds = chances[:, Identity.SAME], np.array([pair.kind for pair in pairs])
    right = _answers(pairs).numpy() == Identity.SAME
    differs = np.array([pair.cells[0].any() for pair in pairs])
    print(f"Of {len(pairs)} pairs from packs left out, by the probability given, the same card:")
    worth = np.array([pair.worth for pair in pairs])
    bands = np.digitize(same, _BANDS[1:-1])
    for band in np.unique(bands):
        there = bands == band
        share = np.average(right[there], weights=worth[there])
        print(f"  {_BANDS[band]:.3f} to {_BANDS[band + 1]:.3f}: {share:.1%} of {there.sum()}")
    for kind in np.unique(kinds[kinds != "misplaced"]):
        own, other = (same[(kinds == kind) & which] >= SURE for which in (right, differs))
        print(f"  {kind}: {own.sum()} of {len(own)} known, {other.sum()} of {len(other)} mistaken")
