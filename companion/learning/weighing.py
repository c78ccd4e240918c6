"""The judges of learning: each weighs named features, by weights that `scripts/fit-packs` gives.

A logistic judge has a weight for each feature. A small network has a row of them, and an `OUTPUT`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Features = Mapping[str, ArrayLike]  # an amount each, or one for each of several things
Case = Mapping[str, float]  # the features of one thing
Chances = NDArray[np.float64]
WEIGHTS = Path(__file__).with_name("judges")
PRIOR, OUTPUT = "before any evidence", "output"


@cache
def weights() -> dict[str, Mapping[str, Any]]:
    return {
        file.stem.replace("-", " "): {
            name: np.array(each) for name, each in json.loads(file.read_bytes()).items()
        }
        for file in WEIGHTS.glob("*.json")
    }


def log_odds(judge: str, features: Features) -> Chances:
    own, amounts = weights()[judge], {PRIOR: 1.0, **features}
    sums = sum(np.multiply.outer(amounts[name], own[name]) for name in own if name != OUTPUT)
    if OUTPUT in own:
        sums = own[OUTPUT][0] + np.maximum(sums, 0) @ own[OUTPUT][1:]
    return np.asarray(sums)


def together(cases: Sequence[Case]) -> Features:
    return {name: np.array([each[name] for each in cases], float) for name in cases[0]}


def logistic(scores: Chances) -> Chances:
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


def chance(judge: str, case: Features) -> float:
    return float(logistic(log_odds(judge, case)))


def chances(judge: str, cases: Sequence[Case]) -> Chances:
    return logistic(log_odds(judge, together(cases))) if cases else np.zeros(0)


def shares(scores: Sequence[float] | Chances) -> Chances:
    """The chances of rivals of which just one is right."""
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))


def shares_or_none(scores: Chances) -> Chances:
    """The same, where it may be that none is. They sum to less than 1."""
    return shares([*scores, 0])[:-1]


def surprise(likelihood: ArrayLike) -> Chances:
    """How unlikely something is, as a feature. Less than one in a thousand is all the same."""
    return np.asarray(-np.log(np.add(likelihood, 1e-3)))
