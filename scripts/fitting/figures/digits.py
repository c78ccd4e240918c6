"""Fits companion/learning/digits.onnx, on made-up figures alone."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from companion.learning import digits
from companion.learning.digits import FOREIGN, HIDDEN, SIGNS, STEP
from companion.learning.ocr import Image, cut_out, rectangle
from scripts.fitting.figures.painting import RowDesign, painted
from scripts.fitting.figures.prints import Chance, RowForm, one_of
from scripts.fitting.figures.typefaces import ZEROS, Typefaces

_STRIPS, _ROUNDS, _BATCH = 90_000, 4, 48
_WIDTHS = (48, 64, 80, 112, 160)
_WORDS = "Unknown N/A SIZE Bold None Skill Level GOOD Ill ZOO Big Top Low High Yes No ? - x"
_UNMARKED = -100  # a step that may show its sign or none


class DigitStrip(NamedTuple):
    strip: Image
    signs: list[int]
    steps: Image  # the sign at each


def examples(faces: Typefaces, count: int, seed: int) -> list[DigitStrip]:
    chance = np.random.default_rng(seed)
    found: list[DigitStrip] = []
    while len(found) < count:
        zero = one_of(ZEROS + ZEROS[2:4] * 3, chance) if chance.random() < 0.07 else "0"
        look, form = RowDesign.any(faces, chance, zero), RowForm.any(chance)
        for _ in range(2):
            text = form.text(chance)
            if chance.random() < 0.5:  # so that no digit is likelier than another
                text = re.sub(r"\d", lambda _: str(chance.integers(10)), text)
            if zero != "0":
                text = look.spelt(re.sub(r"\D", "", text)[:3])
            elif chance.random() < 0.05:
                text = one_of([*_WORDS.split(), "", "", ""], chance)
            found += filter(None, [_example(look, text, chance)])
    return found


def _example(look: RowDesign, text: str, chance: Chance) -> DigitStrip | None:
    widest = look.width(text) + 20 * one_of((0, 0, 1), chance)
    seen = painted(look, text, widest, chance, chance.uniform(0.2, 1))
    tall = seen.ink.height / chance.uniform(0.45, 0.85)
    top = seen.ink.y - tall / 2 + (tall - seen.ink.height) * chance.normal(0, 0.2)
    scale = digits.ACROSS / tall
    needed = (seen.ink.width + tall * chance.uniform(0.3, 1)) * scale
    if not (width := next((each for each in _WIDTHS if each >= needed), 0)):
        return None
    left = seen.ink.left - (width / scale - seen.ink.width) * chance.uniform(0.1, 0.9)
    strip = cut_out(seen.picture, rectangle(left, top, left + width / scale, top + tall))
    steps, signs = np.zeros(width // STEP, np.int8), []
    marked = []
    for index, character in enumerate(text):
        if character.isdecimal():
            sign = HIDDEN if seen.hidden[index] else character if character.isascii() else FOREIGN
        elif character in ".,-" and text[index + 1 : index + 2].isdecimal():
            sign = character.replace(",", ".")
        else:
            continue
        step = int(np.clip((seen.middles[index] - left) * scale / STEP, 0, len(steps) - 1))
        steps[max(0, step - 1) : step + 2] = _UNMARKED
        marked.append(step)
        signs.append(SIGNS.index(sign))
    steps[marked] = signs
    return DigitStrip(digits.prepared(strip, width).astype(np.float16), signs, steps)


def _layer(inputs: int, outputs: int, size: tuple[int, int], **more: tuple[int, int]) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, bias=False, **more)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


class DigitNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            _layer(1, 16, (4, 4), stride=(2, 2), padding=(1, 1)),
            _layer(16, 32, (3, 3), stride=(2, 1), padding=(1, 1)),
            _layer(32, 48, (3, 4), stride=(1, 2), padding=(1, 1)),
            _layer(48, 64, (3, 3), stride=(2, 1), padding=(1, 1)),
            _layer(64, 96, (3, 1)),
        )
        self.near = _layer(96, 96, (1, 3), padding=(0, 1))
        self.far = _layer(96, 96, (1, 3), padding=(0, 3), dilation=(1, 3))
        self.signs = nn.Conv2d(96, len(SIGNS), 1)

    def forward(self, strips: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        shapes = self.shapes(strips)
        seen = shapes + self.near(shapes)
        signs = self.signs(seen + self.far(seen))
        return signs[:, :, 0].log_softmax(1).transpose(1, 2), shapes[:, :, 0].transpose(1, 2)


def fit(faces: Typefaces) -> None:
    export(trained(examples(faces, _STRIPS, 0), _ROUNDS), digits.NETWORK)


def trained(found: list[DigitStrip], rounds: int) -> DigitNetwork:
    torch.manual_seed(0)
    chance, by_width = np.random.default_rng(0), defaultdict(list)
    for each in found:
        by_width[len(each.steps)].append(each)
    batches = []
    for _ in range(rounds):
        own = [
            [alike[n] for n in part]
            for alike in by_width.values()
            for part in np.array_split(chance.permutation(len(alike)), len(alike) // _BATCH)
        ]
        batches += [own[n] for n in chance.permutation(len(own))]
    network = DigitNetwork().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, len(batches), pct_start=0.1)
    losses = []
    for batch in batches:
        strips = torch.from_numpy(np.stack([each.strip for each in batch])).float()[:, None]
        steps = torch.from_numpy(np.stack([each.steps for each in batch])).long()
        signs = network(strips)[0]
        spelling = nn.functional.ctc_loss(
            signs.transpose(0, 1),
            torch.tensor([sign for each in batch for sign in each.signs]),
            [steps.shape[1]] * len(batch),
            [len(each.signs) for each in batch],
            reduction="sum",
            zero_infinity=True,
        )
        # Being told where each sign is makes it learn sooner, and puts a sign at its middle.
        placing = nn.functional.nll_loss(signs.transpose(1, 2), steps, reduction="sum")
        optimiser.zero_grad()
        ((spelling + 0.3 * placing) / len(batch)).backward()
        optimiser.step()
        pace.step()
        losses.append(spelling.item() / len(batch))
        if len(losses) % 500 == 0:
            print(f"{len(losses)} of {len(batches)}: loss {np.mean(losses[-500:]):.3f}", flush=True)
    return network.eval()  # type: ignore[no-any-return]


def export(network: DigitNetwork, file: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, 1, digits.HEIGHT, _WIDTHS[0]),),
        file,
        input_names=["strip"],
        dynamic_axes={"strip": {3: "width"}},
        dynamo=False,
    )
