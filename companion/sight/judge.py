"""The judge of whether a view is of a face: a small network over the maps of their evidence.

`scripts/fitting/sight` fits it, and checks its probabilities on packs that were left out.
"""

import json
import math
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np

from companion.base.networks import network
from companion.sight.frames import Array

WEIGHTS = Path(__file__).with_name("judge.onnx")
TWIN_WEIGHTS = Path(__file__).with_name("twins.json")
SURE = 0.97
_loaded = cache(network)


class Identity(IntEnum):
    SAME = 0
    ANOTHER = 1  # of the pack, and in plain view
    UNCLEAR = 2  # a card of the pack, but it cannot be told which
    NOTHING = 3  # no card lies just there


def chances(evidence: Array) -> Array:
    """The probability of each answer."""
    scores = _loaded(WEIGHTS).run(None, {"evidence": evidence[None]})[0][0].astype(float)
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def twin_terms(odds: float, margin: float) -> dict[str, float]:
    return {
        "before any evidence": 1,
        "log odds": math.log(odds + 1e-9),
        "margin": math.sqrt(margin),
    }


def odds_among_twins(odds: float, margin: float) -> float:
    """The odds that a view is of the likeliest of many near twins, given its margin as well."""
    weights = _twin_weights()
    return math.exp(sum(weights[name] * term for name, term in twin_terms(odds, margin).items()))


@cache
def _twin_weights() -> dict[str, float]:
    return dict(json.loads(TWIN_WEIGHTS.read_bytes()))
