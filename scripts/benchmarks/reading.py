"""Learns a pack from its scans or from simulated photos, and scores what was read."""

import itertools
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from cv2.typing import MatLike
from rapidfuzz import fuzz

from companion.base.errors import BadInput
from companion.base.text import key
from companion.decks.model import Deck
from companion.learning.draft import Draft
from companion.learning.perspective import agreement
from companion.learning.review import CardReview, Photo, Review
from scripts.benchmarks.samples import Sample
from scripts.benchmarks.staging import pack_photos

_SAME_LABEL = 75  # of 100
_SAME_OUTLINE = 0.85  # the shared part of the two areas


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[str] = field(default_factory=list)
    deck: Deck | None = None  # as `deck learn --yes` saves it
    truth: dict[str, dict[str, float | None]] = field(default_factory=dict)  # in the deck's words


def from_scans(samples: Sequence[Sample]) -> Score:
    draft = Draft()
    keys = [next(iter(draft.add(sample.picture).keys), "") for sample in samples]
    return _scored(draft, samples, keys)


def from_photos(samples: Sequence[Sample], seed: int) -> Score:
    draft, keys = Draft(), []
    for shot in pack_photos([sample.picture for sample in samples], seed):
        photo = draft.add(shot.jpeg())
        keys += [_key_at(photo, corners) for corners in shot.corners]
    return _scored(draft, samples, keys)


def _key_at(photo: Photo, corners: MatLike) -> str:
    for each, outline in zip(photo.keys, photo.outlines, strict=True):
        if agreement(np.array(outline) * photo.size, np.array(corners, float)) > _SAME_OUTLINE:
            return each
    return ""


def _scored(draft: Draft, samples: Sequence[Sample], keys: Sequence[str]) -> Score:
    review = draft.review()
    score = Score(Counter(packs=1, pictures=len(samples), found=sum(map(bool, keys))))
    score.counts["cards"] = len(review.cards)
    labels = list(dict.fromkeys(label for sample in samples for label in sample.values))
    columns = _columns(review, labels)
    if len(columns) == len(labels) == len(review.categories):
        score.counts["own categories"] = 1
    else:
        read = [each.category.label for each in review.categories]
        score.mistakes.append(f"categories: {read} for {labels}")
    for sample, each in zip(samples, keys, strict=True):
        if sample.name:
            _score_card(score, sample, review.card_for(each), columns)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            score.deck = draft.save(Path(scratch, "pack"))
        except BadInput as error:
            score.mistakes.append(f"not saved: {error}")
            return score
    named = {each.key: each.category.label for each in draft.review().categories}
    for sample, each in zip(samples, keys, strict=True):
        if sample.name and (card := draft.review().card_for(each)):
            score.truth[card.name] = {
                named[column]: value
                for label, column in columns.items()
                if (value := sample.values.get(label)) is not None
            }
    return score


def _columns(review: Review, labels: Iterable[str]) -> dict[str, str]:
    """The key of the category that reads most like each label, if any reads much like it."""
    pairs = [
        (max(_likeness(label, text) for text in (c.printed, c.category.label)), label, c.key)
        for label, c in itertools.product(labels, review.categories)
    ]
    columns: dict[str, str] = {}
    for likeness, label, column in sorted(pairs, reverse=True):
        if likeness >= _SAME_LABEL and label not in columns and column not in columns.values():
            columns[label] = column
    return columns


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(*(key(text).replace(" ", "") for text in (one, other)))


def _score_card(
    score: Score, sample: Sample, card: CardReview | None, columns: Mapping[str, str]
) -> None:
    is_named = card is not None and key(card.name) == key(sample.name)
    score.counts.update({"names": 1, "named": is_named})
    if card and not is_named:
        score.counts["misnamed and flagged"] += card.name_state == "doubtful"
        score.mistakes.append(f"name: {card.name} for {sample.name}")
    for label, truth in sample.values.items():
        if truth is None:
            continue  # the print is not one number, so the label cannot judge a value
        value = card.figures[columns[label]].value if card and label in columns else None
        is_wrong = value is not None and not np.isclose(value, truth)
        score.counts.update(figures=1, right=value is not None and not is_wrong, wrong=is_wrong)
        if is_wrong:
            score.mistakes.append(f"WRONG: {sample.name}, {label}: {value:g} for {truth:g}")
