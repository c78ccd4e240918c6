"""The judges of names, prose and twins: logistic models over named features.

`scripts/fitting/names` fits their weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Features = Mapping[str, ArrayLike]  # an amount each, or one for each of several things
Chances = NDArray[np.float64]
WEIGHTS = Path(__file__).with_name("names.json")
PRIOR = "before any evidence"


@cache
def weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def log_odds(judge: str, features: Features) -> Chances:
    amounts = {PRIOR: 1.0, **features}
    return np.asarray(sum(w * np.asarray(amounts[name]) for name, w in weights()[judge].items()))


def chance(judge: str, features: Features) -> float:
    return float(1 + np.tanh(log_odds(judge, features) / 2)) / 2


def shares(scores: Sequence[float] | Chances) -> Chances:
    """The chances of rivals of which just one is right."""
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))


def surprise(likelihood: ArrayLike) -> Chances:
    """How unlikely something is, as a feature. Less than one in a thousand is all the same."""
    return np.asarray(-np.log(np.add(likelihood, 1e-3)))
