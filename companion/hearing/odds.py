"""How likely it is that a sentence is what was meant: logistic models over named features.

`scripts/fit-hearing` fits the weights. There is a model for each set of recognisers.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import Literal

from companion.hearing.features import Features

Model = Literal["engine", "whisper", "both"]
WEIGHTS = Path(__file__).with_name("odds.json")
PRIOR = "before any evidence"
# What a sign is worth depends on these, so each feature is also weighed multiplied by them.
_CIRCUMSTANCES = ("a value is due", "length")


def terms(features: Features) -> Features:
    crossed = {
        f"{name} * {by}": amount * features[by]
        for by in _CIRCUMSTANCES
        for name, amount in features.items()
        if name not in _CIRCUMSTANCES
    }
    return {PRIOR: 1.0, **features, **crossed}


def probability(model: Model, features: Features) -> float:
    amounts = terms(features)
    logit = sum(weight * amounts[name] for name, weight in _weights()[model].items())
    return 1 / (1 + math.exp(-logit))


@cache
def _weights() -> dict[Model, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))
