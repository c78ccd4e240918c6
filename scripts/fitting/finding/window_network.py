"""The network of companion/learning/windows.py, and its training."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from companion.learning import windows
from scripts.fitting.finding.examples import Batch, Examples
from scripts.fitting.finding.scenes import Studio
from scripts.fitting.finding.training import export, layer, tensor, train

_UNITS = torch.tensor([0.1] * 8 + [1] * 4)[:, None, None]  # of the shifts, and of the log odds


class WindowNetwork(nn.Module):
    """With no padding, it sees a window just as it sees that part of a whole picture."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *layer(4, 16, 4, 2),
            *layer(16, 32, 3, 2),
            *layer(32, 32, 3),
            *layer(32, 56, 3, 2),
            *layer(56, 64, 3),
            *layer(64, 112, (6, 4)),
            *layer(112, 128, 1),
            nn.Conv2d(128, len(_UNITS), 1),
        )

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return self.layers(pictures) * _UNITS


def fit(studio: Studio, steps: int) -> None:
    torch.manual_seed(0)
    network, examples = WindowNetwork(), Examples(studio, seed=0)

    def loss() -> torch.Tensor:
        batch = examples.batch()
        outputs = network(tensor(batch.windows)).flatten(1)
        shifts, logits = outputs[:, :8].reshape(-1, 4, 2), outputs[:, 8:]
        chances = logits[:, :2].detach().sigmoid().mean(dim=1)
        examples.follow(batch, shifts.detach().numpy(), chances.double().numpy())
        return _loss(batch, shifts, logits)

    train(network, loss, steps)
    export(network, tuple(windows.WINDOW), windows.NETWORK)


def _loss(batch: Batch, shifts: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
    far = (batch.shifts**2).mean(axis=(1, 2)) ** 0.5
    shows = np.interp(batch.framed * batch.bare, (0.35, 0.65), (0, 1))
    near = np.interp(far, (0.17, 0.3), (1, 0)) * shows
    exact = np.interp(far, (0.02, 0.07), (1, 0)) * shows
    framed, bare = (
        np.interp(batch.framed, (0.92, 0.98), (0, 1)),
        np.interp(batch.bare, (0.85, 0.97), (0, 1)),
    )
    wanted = torch.tensor(np.column_stack([near, exact, framed, bare]), dtype=torch.float32)
    close = near * (far < 0.1)
    worth = torch.tensor(
        np.column_stack([np.ones((len(far), 2)), close, close]), dtype=torch.float32
    )
    judged = functional.binary_cross_entropy_with_logits(logits, wanted, worth, reduction="none")
    misses = (shifts - torch.from_numpy(batch.shifts).float()).abs().mean(dim=(1, 2))
    pull = np.interp(far, (0.25, 0.35), (1, 0)) * shows**2 / (far + 0.06)
    return (4 * misses * torch.from_numpy(pull).float()).mean() + judged.mean(dim=0).sum()
