"""Fits what a margin over the next card is worth, in packs whose cards differ only in text."""

import json
from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from companion.sight.fitting import fitted
from companion.sight.gallery import Gallery
from companion.sight.judge import SURE, TWIN_WEIGHTS, Identity, twin_terms
from scripts.fitting.sight.families import made_up
from scripts.fitting.sight.spoiling import learnt, spoilt

_PACKS, _CARDS = 36, 24


def fit_twins() -> None:
    found = [(pack, *each) for pack in range(_PACKS) for each in _examples(pack)]
    packs, rows, answers = zip(*found, strict=True)
    table, right = np.array([list(row.values())[1:] for row in rows]), np.array(answers)
    # Most of these views are of cards never learnt, which in play are few.
    regression, chances = LogisticRegression(C=30, class_weight="balanced"), np.zeros(len(right))
    for taught, held in GroupKFold(6).split(table, right, packs):
        chances[held] = regression.fit(table[taught], right[taught]).predict_proba(table[held])[
            :, 1
        ]
    own, other = chances[right] >= SURE, chances[~right] >= SURE
    print(f"Near twins: {own.sum()} of {len(own)} known, {other.sum()} of {len(other)} mistaken")
    regression.fit(table, right)
    weights = np.round([*regression.intercept_, *regression.coef_[0]], 2).tolist()
    TWIN_WEIGHTS.write_text(json.dumps(dict(zip(rows[0], weights, strict=True)), indent=1) + "\n")


def _examples(pack: int) -> Iterator[tuple[dict[str, float], bool]]:
    """A view of each card, with some of them learnt: the terms, and whether the first is right."""
    chance = np.random.default_rng([1, pack])
    cards = made_up(chance, _CARDS).cards
    kept = [learnt(card, cards, chance, in_glare=False) for card in cards[: chance.integers(4, 17)]]
    gallery, cut = Gallery([face for face, _, _ in kept]), kept[0][1]
    for number, card in enumerate(cards):
        view = spoilt(card, cards, chance, with_care=False)
        if not (first := fitted(gallery.faces[0], view.frame, view.pose @ cut)):
            continue
        if (shortlist := gallery.ranking.shortlist(first.flat)).margin is None:
            continue
        best = shortlist.cards[0]
        if fit := fitted(gallery.faces[best], view.frame, first.pose, first.seen):
            answers = gallery.chances(best, fit)
            odds = answers[Identity.SAME] / answers[1:].sum()
            yield twin_terms(odds, shortlist.margin), best == number
