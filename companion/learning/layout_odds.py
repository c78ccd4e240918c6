"""The judges of a pack's layout: small networks over named features.

`scripts/fitting/layout` fits the weights.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Question = Literal["pairing", "pairing among others", "second line", "playing card"]
Features = Mapping[str, float]
WEIGHTS = Path(__file__).with_name("layout_odds.npz")


def chances(question: Question, cases: Sequence[Features]) -> NDArray[np.float64]:
    if not cases:
        return np.zeros(0)
    names, hidden, output = (_weights()[f"{question}/{e}"] for e in ("names", "hidden", "output"))
    table = np.array([[1, *(case[name] for name in names.tolist())] for case in cases], float)
    logits = output[0] + np.maximum(table @ hidden, 0) @ output[1:]
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


@cache
def _weights() -> Mapping[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as file:
        return dict(file)
