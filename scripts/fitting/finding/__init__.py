"""Fits the two networks and the judge that find cards, on made scenes. It needs PyTorch."""

from pathlib import Path

from scripts.benchmarks.samples import FITTED, pack_folders, scanned
from scripts.fitting.finding import judge
from scripts.fitting.finding.scenes import Studio

_WINDOW_STEPS, _EDGE_STEPS, _JUDGED_SCENES = 3600, 1600, 400


def fit(data: Path) -> None:
    """It takes about twenty minutes on one core."""
    from scripts.fitting.finding import edge_network, window_network

    packs = [[each.picture for each in scanned(pack)] for pack in pack_folders(data, FITTED)]
    window_network.fit(Studio(packs, seed=1), _WINDOW_STEPS)
    edge_network.fit(Studio(packs, seed=2), _EDGE_STEPS)
    studio = Studio(packs, seed=3)
    judge.fit([judge.outlined(studio.scene()) for _ in range(_JUDGED_SCENES)])
