"""A logistic model of choices among options, fitted by the likelihood of the right ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize  # type: ignore[import-untyped]

from companion.learning.weighing import PRIOR, Features


@dataclass(frozen=True)
class Choice:
    features: Features  # of each option
    right: ArrayLike  # of each option, whether it is
    worth: float = 1


def fitted(
    choices: Sequence[Choice], *, may_be_none: bool, restraint: float, odd: float = 0
) -> dict[str, float]:
    """The weights. A yes or no is a choice of one option, or none.

    `odd` is the share of cases that follow no rule, and so should not bend the weights.
    """
    names = [PRIOR] * may_be_none + list(choices[0].features)
    tables, rights = [], []
    for choice in choices:
        right = np.atleast_1d(choice.right).astype(bool)
        amounts = {PRIOR: np.ones(len(right)), **choice.features}
        table = np.column_stack([amounts[name] for name in names]).astype(float)
        tables.append(
            np.vstack([table, np.zeros(len(names))]) if may_be_none else table - table.mean(axis=0)
        )
        rights.append(np.append(right, not right.any()) if may_be_none else right)
    counts = [len(each) for each in rights]
    starts, table, right = np.cumsum([0, *counts[:-1]]), np.vstack(tables), np.concatenate(rights)
    worth = np.array([choice.worth for choice in choices])
    spread = table[table.any(axis=1)].std(axis=0)
    spread[spread == 0] = 0.1
    table /= spread

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), counts)) + 1e-200
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        likely = (1 - odd) * good / every + odd / np.array(counts)
        ruled = worth * (1 - odd) * good / every / likely
        pull = odds * (np.repeat(ruled / every, counts) - right * np.repeat(ruled / good, counts))
        penalty = restraint * weights @ weights / 2
        return penalty - worth @ np.log(likely), pull @ table + restraint * weights

    # No odd pack may teach that a line belongs in a title for being unlike it, or recurring.
    limits = [(None, 0 if name.startswith(("unlike", "recurs")) else None) for name in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, bounds=limits, tol=1e-7).x / spread
    return {name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)}
