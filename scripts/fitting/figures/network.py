"""Fits companion/learning/digits.onnx, on made-up figures alone."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.utils.data import DataLoader, IterableDataset

from companion.learning import digits
from companion.learning.digits import SIGNS
from companion.learning.ocr import Image
from scripts.fitting.figures.strips import DigitStrip, strips
from scripts.fitting.figures.typefaces import Typefaces

_BATCHES, _BATCH = 21_000, 40
_SHUFFLED = 25  # batches, so that one figure's strips come apart
Batch = tuple[torch.Tensor, torch.Tensor, list[int], torch.Tensor, torch.Tensor]


def _layer(inputs: int, outputs: int, size: tuple[int, int], **more: tuple[int, int]) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, bias=False, **more)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class DigitNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(
            _layer(3, 24, (4, 4), stride=(2, 2), padding=(1, 1)),
            _layer(24, 48, (3, 3), stride=(2, 1), padding=(1, 1)),
            _layer(48, 64, (3, 4), stride=(1, 2), padding=(1, 1)),
            _layer(64, 80, (3, 3), stride=(2, 1), padding=(1, 1)),
        )
        self.parts = _layer(80, 80, (3, 3), padding=(1, 1))
        self.shapes = _layer(80, 144, (4, 1))
        self.near = _layer(144, 144, (1, 3), padding=(0, 1))
        self.far = _layer(144, 144, (1, 3), padding=(0, 3), dilation=(1, 3))
        self.answers = nn.Conv2d(144, len(SIGNS) + 3, 1)

    def forward(self, strips: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        strokes = self.strokes(strips)
        shapes = self.shapes(strokes + self.parts(strokes))
        seen = shapes + self.near(shapes)
        answers = self.answers(seen + self.far(seen))[:, :, 0].transpose(1, 2)
        boxes = 0.5 + answers[..., -3:] / 10
        return answers[..., :-3].log_softmax(2), boxes, shapes[:, :, 0].transpose(1, 2)


class _Batches(IterableDataset):
    """They are painted in a process of their own."""

    def __init__(self, faces: Typefaces, art: Sequence[Image]) -> None:
        self._faces, self._art = faces, art

    def __iter__(self) -> Iterator[Batch]:
        chance = np.random.default_rng(0)
        waiting: dict[int, list[DigitStrip]] = defaultdict(list)
        for each in strips(self._faces, self._art, 0):
            (alike := waiting[len(each.steps)]).append(each)
            if len(alike) == _SHUFFLED * _BATCH:
                chance.shuffle(alike)
                yield _batch([alike.pop() for _ in range(_BATCH)])


def _batch(found: Sequence[DigitStrip]) -> Batch:
    pictures, signs, steps, boxes = zip(*found, strict=True)
    return (
        torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2),
        torch.tensor([sign for each in signs for sign in each]),
        list(map(len, signs)),
        torch.from_numpy(np.stack(steps)),
        torch.from_numpy(np.stack(boxes)),
    )


def fit(faces: Typefaces, art: Sequence[Image]) -> None:
    export(trained(faces, art, _BATCHES), digits.NETWORK)


def trained(faces: Typefaces, art: Sequence[Image], count: int) -> DigitNetwork:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = DigitNetwork().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, count, pct_start=0.04)
    batches = DataLoader(_Batches(faces, art), None, num_workers=1, prefetch_factor=32)
    losses = []
    for pictures, spelt, lengths, steps, true in itertools.islice(batches, count):
        signs, boxes, _ = network(pictures)
        spelling = nn.functional.ctc_loss(
            signs.transpose(0, 1),
            spelt,
            [steps.shape[1]] * _BATCH,
            lengths,
            reduction="sum",
            zero_infinity=True,
        )
        # Being told where each sign is makes it learn sooner, and puts a sign at its middle.
        placing = nn.functional.nll_loss(signs.transpose(1, 2), steps, reduction="sum")
        framing = (boxes - true.nan_to_num()).abs()[true.isfinite()].sum()
        optimiser.zero_grad()
        ((spelling + 0.3 * placing + 0.5 * framing) / _BATCH).backward()
        optimiser.step()
        pace.step()
        losses.append((spelling.item() / _BATCH, framing.item() / true.isfinite().sum().item()))
        if len(losses) % (count // 20) == 0:
            spelt, framed = np.mean(losses[-count // 20 :], axis=0)
            print(f"{len(losses)} of {count}: loss {spelt:.3f}, boxes {framed:.3f}", flush=True)
    return network.eval()  # type: ignore[no-any-return]


def export(network: DigitNetwork, file: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, digits.HEIGHT, 48),),
        file,
        input_names=["strip"],
        dynamic_axes={"strip": {3: "width"}},
        dynamo=False,
    )
