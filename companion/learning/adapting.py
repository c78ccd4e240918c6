"""Teaches the digit reader a pack's own print: its typeface, and the rules and art beside it.

Its last layer is fitted further on the figures that seem plain. No card teaches its own reading.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.learning.digits import SIGNS, DigitSteps
from companion.learning.ocr import Image

_TURNS = 4  # a card in so many is read by what the rest teach
_RESTRAINT, _ROUNDS = 0.03, 25
_CURVATURE = 0.15  # of the loss, about: it sets the length of a step
_MARKS = [SIGNS.index(each) for each in ".-"]
_UNTAUGHT = -1


class SeenFigure(NamedTuple):
    card: int
    steps: DigitSteps
    digits: str  # alone, if they are plain enough to teach


def adapted(figures: Sequence[SeenFigure]) -> list[DigitSteps]:
    every = [each.steps for each in figures]
    lengths = [len(each.signs) for each in every]
    signs, shapes = np.vstack([e.signs for e in every]), np.vstack([e.shapes for e in every])
    answers = np.concatenate(list(map(_answers, figures)))
    if not (taught := answers != _UNTAUGHT).any():
        return every
    shapes -= shapes[taught].mean(axis=0)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6
    turns, mended = np.repeat([each.card % _TURNS for each in figures], lengths), signs.copy()
    for turn in range(_TURNS):
        own, rest = turns == turn, taught & (turns != turn)
        mended[own] += shapes[own] @ _fitted(shapes[rest], signs[rest], answers[rest])
    parts = np.split(_normalised(mended), np.cumsum(lengths)[:-1])
    return [replace(each, signs=part) for each, part in zip(every, parts, strict=True)]


def _answers(figure: SeenFigure) -> Image:
    """The sign at each step. Bare card that the reader knows for such has nothing to teach."""
    chances = np.exp(figure.steps.signs)
    answers = np.where(chances[:, 0] < 0.995, 0, _UNTAUGHT)
    answers[(chances[:, _MARKS].sum(axis=1) > 0.1) | (not figure.digits)] = _UNTAUGHT
    places = figure.steps.places(figure.digits)
    for step in places:
        answers[max(0, step - 1) : step + 2] = _UNTAUGHT
    answers[places] = list(map(SIGNS.index, figure.digits))
    return answers


def _fitted(shapes: Image, signs: Image, answers: Image) -> Image:
    """The weights of a logistic model of what must be added to the signs."""
    count, wanted = shapes.shape[1], np.eye(len(SIGNS), dtype=np.float32)[answers]
    pace = np.linalg.inv(_CURVATURE * shapes.T @ shapes + _RESTRAINT * np.eye(count, dtype="f"))
    weights = np.zeros((count, len(SIGNS)), np.float32)
    for _ in range(_ROUNDS):
        misses = np.exp(_normalised(signs + shapes @ weights)) - wanted
        weights -= pace @ (shapes.T @ misses + _RESTRAINT * weights)
    return weights


def _normalised(scores: Image) -> Image:
    scores = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))
