"""Fits the weights of companion/hearing/odds.py, and checks them on speakers held back in turn."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from companion.base.text import words
from companion.hearing import odds
from companion.hearing.evidence import ACT, ACT_WITH_CARE, ASK
from companion.hearing.features import Features
from companion.hearing.gists import reading_of
from scripts.fitting.hearing.gathering import Gathered
from scripts.fitting.hearing.scenes import SHARES_OF_CALLS, SHARES_OF_TALK, Heard

_FREEDOM = 1.0  # scikit-learn's C: less drops more of the terms
_ENGINES_WEIGHT_OF_A_REMARK = 0.5
_BANDS = (0.0, 0.05, 0.2, ASK, ACT, ACT_WITH_CARE, 0.9, 0.97, 1.0)


@dataclass(frozen=True)
class Example:
    heard: Heard
    features: Features
    right: bool


def fit(gathered: Sequence[Gathered]) -> None:
    weights = {}
    model: odds.Model
    for model in ("engine", "whisper", "both"):
        found = list(examples(gathered, model))
        rows = [odds.terms(each.features) for each in found]
        names = [name for name in rows[0] if name != odds.PRIOR]
        table = np.array([[row[name] for name in names] for row in rows], float)
        right = np.array([each.right for each in found])
        regression = LogisticRegression(
            C=_FREEDOM, l1_ratio=1, solver="liblinear", intercept_scaling=10, random_state=0
        )
        speakers = [each.heard.speaker for each in found]
        worth = np.array([_to_the_engine(it.heard) if model == "engine" else 1.0 for it in found])
        chances = np.zeros(len(right))
        for taught, held in GroupKFold(5).split(table, right, speakers):
            regression.fit(table[taught], right[taught], worth[taught])
            chances[held] = regression.predict_proba(table[held])[:, 1]
        _report(model, chances, right)
        regression.fit(table, right, worth)
        fitted = np.round([*regression.intercept_, *regression.coef_[0]], 2)
        weights[model] = {n: w for n, w in zip([odds.PRIOR, *names], fitted, strict=True) if w}
    odds.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")


def _to_the_engine(heard: Heard) -> float:
    """The scenes are thick with clear talk, and with remarks that hold a call's words.

    The engine alone can hardly tell those from calls, so it would learn to doubt a quiet table.
    """
    if heard.line.meant:
        return 1.0
    evenly = SHARES_OF_CALLS[heard.setting] / SHARES_OF_TALK[heard.setting]
    return evenly * (1.0 if heard.real else _ENGINES_WEIGHT_OF_A_REMARK)


def examples(gathered: Sequence[Gathered], model: odds.Model) -> Iterator[Example]:
    for each in gathered:
        heard, evidence = each.heard, getattr(each, model)
        truth = reading_of(" ".join(words(heard.line.text)), evidence.grammar)
        if bool(truth) != heard.line.meant:
            continue  # such as a remark that happens to be a sentence of this deck's
        for reading in evidence.candidates():
            right = bool(truth and truth.gist == reading.gist)
            # Half of "Referee, ... length" is neither right nor wrong. Half a number is wrong.
            if right or reading.value_due or not (truth and reading.heard in truth.heard):
                yield Example(heard, evidence.features(reading), right)


def _report(model: str, chances: np.ndarray, right: np.ndarray) -> None:
    bands = np.digitize(chances, _BANDS[1:-1])
    counts, hits = Counter(bands), Counter(bands[right])
    print(
        f"{model}: of {len(right)} sentences, by the probability given, the share that were right"
    )
    for band in sorted(counts):
        share = hits[band] / counts[band]
        print(f"  {_BANDS[band]:.2f} to {_BANDS[band + 1]:.2f}: {share:.1%} of {counts[band]}")
