"""Fits the weights of companion/learning/choosing.py, and checks them on scenes held back."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from companion.learning import choosing
from companion.learning.candidates import Outliner, Proposal
from companion.learning.perspective import SQUARE, Floats, agreement, shared_area
from companion.learning.weighing import PRIOR, weights
from scripts.fitting.finding.scenes import Scene
from scripts.fitting.judges import keep, report

_FRAMED, _BARE = 0.96, 0.8  # of a card that counts as whole
_FREEDOM = 0.05  # scikit-learn's C
Outlined = tuple[Scene, list[Proposal]]


def outlined(scene: Scene) -> Outlined:
    return scene, Outliner(scene.picture).candidates()


def fit(scenes: Sequence[Outlined]) -> None:
    scenes = [each for each in scenes if each[1]]
    terms = [choosing.evidence(found, scene.picture.shape[1::-1]) for scene, found in scenes]
    table = np.concatenate([np.column_stack(list(each.values())) for each in terms])
    kinds = np.array(
        [choosing.KINDS.index(_kind(scene, c)) for scene, found in scenes for c in found]
    )
    groups = [number for number, (_, found) in enumerate(scenes) for _ in found]
    middle, spread = table.mean(axis=0), table.std(axis=0)
    table, regression = (table - middle) / spread, LogisticRegression(C=_FREEDOM, max_iter=500)
    held = cross_val_predict(
        regression, table, kinds, groups=groups, cv=GroupKFold(5), method="predict_proba"
    )
    for number, kind in enumerate(choosing.KINDS[:-1]):
        report(kind, held[:, number], kinds == number)
    slopes = regression.fit(table, kinds).coef_ / spread
    rows = np.vstack([regression.intercept_ - slopes @ middle, slopes.T])
    rows = np.column_stack([rows, [0, *_exactness(scenes, table) / spread]]).round(2).tolist()
    weights()["outline"] = dict(zip([PRIOR, *terms[0]], rows, strict=True))
    keep("outline")


def _exactness(scenes: Sequence[Outlined], table: Floats) -> Floats:
    """The weights that give the log odds of one outline of a card being closer than another."""
    gaps, start = [], 0
    for scene, found in scenes:
        for card in scene.cards[(scene.framed > _FRAMED) & (scene.bare > _BARE)]:
            shares = np.array([agreement(each.corners, card) for each in found])
            pairs = (shares[:, None] > shares + 0.02) & (shares > choosing.COPY)
            gaps += [table[start + one] - table[start + other] for one, other in np.argwhere(pairs)]
        start += len(found)
    regression = LogisticRegression(C=_FREEDOM, fit_intercept=False)
    regression.fit([*gaps, *np.negative(gaps)], np.repeat([True, False], len(gaps)))
    print(f"Of {len(gaps)} pairs, {np.mean(regression.predict(gaps)):.0%} are put in order")
    return np.asarray(regression.coef_[0])


def _kind(scene: Scene, candidate: Proposal) -> str:
    corners = candidate.corners
    shares = [agreement(corners, card) for card in scene.cards]
    nearest = int(np.argmax(shares))
    card, framed, bare = scene.cards[nearest], scene.framed[nearest], scene.bare[nearest]
    if framed > _FRAMED and bare > _BARE:
        return "whole" if shares[nearest] > 0.86 else "no card"
    in_view = shared_area(corners, SQUARE * scene.picture.shape[1::-1])
    if shared_area(corners, card) < 0.8 * in_view or shares[nearest] < 0.75 * framed * max(
        bare, 0.6
    ):
        return "no card"
    return "covered" if framed > _FRAMED else "cut off"
