"""Writes the judges of companion/learning/weighing.py, and shows how far their chances hold."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from companion.learning.weighing import OUTPUT, PRIOR, WEIGHTS, Chances, weights

_BANDS = (0, 0.01, 0.05, 0.2, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 1)
Network = tuple[Chances, Chances]  # the weights of its two layers, each with the biases first


def averaged(names: Sequence[str], networks: Sequence[Network]) -> dict[str, Chances]:
    """The mean of several networks, which is one wider network, and steadier than any of them."""
    hidden, outputs = zip(*networks, strict=True)
    output = np.concatenate([[sum(e[0] for e in outputs)], *(e[1:] for e in outputs)])
    rows = dict(zip([PRIOR, *names], np.hstack(hidden), strict=True))
    return rows | {OUTPUT: output / len(networks)}


def keep(judge: str) -> None:
    lines = (
        f" {json.dumps(name)}: {np.round(np.float64(each), 4).tolist()}"
        for name, each in weights()[judge].items()
    )
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    (WEIGHTS / f"{judge.replace(' ', '-')}.json").write_text(text, encoding="utf-8")


def report(title: str, chances: ArrayLike, right: ArrayLike) -> None:
    bands, are_right = np.digitize(np.asarray(chances), _BANDS[1:-1]), np.asarray(right)
    parts = (
        f"{_BANDS[n]}+: {are_right[bands == n].sum():.0f}/{np.sum(bands == n)}"
        for n in np.unique(bands)
    )
    print(f"{title}: right, by the chance given: {', '.join(parts)}")
