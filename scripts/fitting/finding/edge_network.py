"""The network of companion/learning/edges.py, and its training."""

import numpy as np
import torch
from torch import nn

from companion.learning import edges
from companion.learning.edges import ALONG, COLUMNS, REACH, ROW, SIDES, STRIP
from companion.learning.ocr import Image
from companion.learning.perspective import SQUARE, Floats, areas, mapped, mappings
from companion.learning.windows import Pyramid
from scripts.fitting.finding.scenes import Scene, Studio
from scripts.fitting.finding.training import export, layer, tensor, train

_SCENES_AT_ONCE, _SCENES_KEPT = 20, 500
_SMALLEST = 65**2  # pixels in a card


class EdgeNetwork(nn.Module):
    """Looks at each place along a strip, and then again knowing what all the strip is like."""

    def __init__(self) -> None:
        super().__init__()
        self.places = nn.Sequential(
            *layer(4, 16, 3, (1, 3), (1, 0)),
            *layer(16, 16, (3, 2), (1, 2), (1, 0)),
            *layer(16, 16, (3, 1), 1, (1, 0)),
        )
        self.rows = nn.Sequential(*layer(16, 24, (1, COLUMNS)))
        self.position = nn.Parameter(torch.zeros(24, STRIP, 1))
        self.across = nn.Sequential(
            *layer(24, 24, (9, 1), 1, (4, 0)), *layer(24, 24, (9, 1), 1, (4, 0))
        )
        self.back = nn.Conv2d(48, 16, (3, 1), 1, (1, 0))
        self.last = nn.Conv2d(16, 1, (3, 1), 1, (1, 0))

    def forward(self, strips: torch.Tensor) -> torch.Tensor:
        places = self.places(strips)
        rows = self.rows(places) + 5 * self.position
        context = self.back(torch.cat([rows, self.across(rows)], dim=1))
        return self.last((places + context).relu()).log_softmax(dim=2)


def fit(studio: Studio, steps: int) -> None:
    torch.manual_seed(0)
    network, chance = EdgeNetwork(), np.random.default_rng(0)
    staged = [_staged(studio) for _ in range(_SCENES_KEPT // 4)]

    def loss() -> torch.Tensor:
        staged[:] = [*staged[-_SCENES_KEPT:], _staged(studio)]
        chosen = chance.integers(len(staged), size=_SCENES_AT_ONCE)
        made = [_examples(staged[n][0], staged[n][1], chance) for n in chosen]
        strips, rows = map(np.concatenate, zip(*made, strict=True))
        wanted = np.exp(-(((np.arange(STRIP)[:, None] - rows[:, None]) / 0.6) ** 2) / 2)
        wanted = torch.from_numpy(wanted / (wanted.sum(axis=1, keepdims=True) + 1e-3)).float()
        return -(wanted * network(tensor(strips))[:, 0]).sum(dim=1).mean()

    train(network, loss, steps)
    export(network, (STRIP, STRIP), edges.NETWORK)


def _staged(studio: Studio) -> tuple[Floats, Pyramid]:
    while True:
        scene: Scene = studio.scene()
        cards = scene.cards[(scene.bare * scene.framed > 0.85) & (areas(scene.cards) > _SMALLEST)]
        if len(cards):
            return cards, Pyramid(scene.picture, max(scene.picture.shape))


def _examples(cards: Floats, pyramid: Pyramid, chance: np.random.Generator) -> tuple[Image, Floats]:
    """The strips of a rough outline of one card, and the row of its edge at each column."""
    card = cards[chance.integers(len(cards))][SIDES]
    spread = np.exp(chance.uniform(-4.4, -2.6, (4, 1, 1)))
    slips = chance.normal(size=(4, 1, 2)) + chance.normal(0, 0.35, (4, 4, 2))
    rough = mapped(mappings(card), SQUARE + (spread * slips).clip(-0.15, 0.15))
    (x0, y0), (x1, y1) = mapped(np.linalg.inv(mappings(rough)), card[:, :2]).transpose(1, 2, 0)[
        ..., None
    ]
    rows = (y0 + (y1 - y0) * (ALONG - x0) / (x1 - x0) + REACH) / ROW - 0.5
    strips = edges.strips(pyramid, rough)
    return (strips[:, :, ::-1], rows[:, ::-1]) if chance.random() < 0.5 else (strips, rows)
