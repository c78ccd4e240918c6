"""How likely each candidate for a figure is: a small network over named features.

scripts/fitting/figures fits the weights.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from companion.learning.figure_evidence import Features

Weights = Mapping[str, Any]

WEIGHTS = Path(__file__).with_name("figure_odds.json")


def chances(candidates: Mapping[str, Features], weights: Weights | None = None) -> dict[str, float]:
    """They sum to less than 1. The rest is the chance that the card says something else."""
    weights = weights or _weights()
    table = np.array([[each[name] for name in weights["features"]] for each in candidates.values()])
    hidden = np.maximum(0, table @ weights["hidden"] + weights["hidden bias"])
    scores = table @ weights["direct"] + hidden @ weights["output"] + weights["bias"]
    shares = np.exp(scores - np.logaddexp.reduce([0, *scores]))
    return dict(zip(candidates, shares.tolist(), strict=True))


@cache
def _weights() -> Weights:
    return {name: np.array(each) for name, each in json.loads(WEIGHTS.read_bytes()).items()}
