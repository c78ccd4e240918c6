"""Whether a card that cannot be read is a playing card at all, and one of the pack in play."""

import math
import re
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean, median

import cv2
import numpy as np
from rapidfuzz import fuzz

from companion.learning.labels import squeezed
from companion.learning.text import is_figure, letters
from companion.learning.turning import grain_of
from companion.learning.views import CARD_SIZE, CardView
from companion.learning.weighing import Case, chance
from companion.sight.faces import Face
from companion.sight.fitting import laid_over
from companion.sight.frames import Array
from companion.sight.likeness import face_of

_COMPARED, _LAID_OVER = 4, 2  # of the pack's cards
_SAME_WORDS = 80  # of 100
_USUALLY_ALIKE = 0.45  # two cards of a pack
_FEWEST_KEYPOINTS = 10
_LIKELY, _POSSIBLE = 0.5, 0.2  # the second is enough when one has been turned away already


def is_a_playing_card(view: CardView, rows: int) -> bool:
    """Whether a first card is one, and no back or title card. So many `rows` were found on it."""
    return chance("first card", of_itself(view) | {"rows": math.log1p(rows)}) > _LIKELY


def belongs(view: CardView, others: Sequence[CardView], *, insist: bool) -> bool:
    """Whether it is a playing card of their pack. Its design shows even through a blur."""
    return chance("same pack", beside(view, others)) > (_POSSIBLE if insist else _LIKELY)


def of_itself(view: CardView) -> dict[str, float]:
    level = [line for line in view.lines if not line.sideways]
    sizes = sorted(line.size for line in level if letters(line.text) > 2) or [CARD_SIZE / 30]
    return {
        "figures": math.log1p(sum(map(is_figure, level))),
        "lines": math.log1p(len(view.lines) + len(view.put_off)),
        "largest print": math.log(30 * sizes[-1] / CARD_SIZE),
        "large lines": math.log1p(sum(size > CARD_SIZE / 14 for size in sizes)),
    }


def beside(view: CardView, others: Sequence[CardView]) -> Case:
    others = sorted(others, key=lambda each: -len(each.lines))[:_COMPARED]
    own, *faces = (face_of(each.image()) for each in (view, *others))
    sketches = [face.rough_sketch for face in faces]
    ways = own.rough_sketch, own.rough_sketch[::-1]
    alike = [max(float(way @ each) for way in ways) for each in sketches]
    usual = median([float(a @ b) for a, b in combinations(sketches, 2)] or [_USUALLY_ALIKE])
    fits = [laid_over(faces[n], own) for n in np.argsort(alike)[-_LAID_OVER:]]
    grains = [grain_of(each.jpeg) for each in (view, *others)]
    shared, words = _shared_words(view, others), len(_words(view))
    itself, theirs = of_itself(view), list(map(of_itself, others))
    return {
        **itself,
        "most alike": max(alike),
        "alike": fmean(alike),
        "usually alike": usual,
        "landmarks": max(fit.share if fit else 0 for fit in fits),
        "grain": fmean(
            float(np.vdot(grains[0], e)) if e.shape == grains[0].shape else 0 for e in grains[1:]
        ),
        "keypoints": math.log1p(max(_shared_keypoints(own, each) for each in faces[:_LAID_OVER])),
        "colours": max(_like_in_colour(own, each) for each in faces),
        "shared words": math.log1p(shared),
        "words, none shared": math.log1p(min(words, max(map(len, map(_words, others)))))
        / (1 + shared),
        "larger print": itself["largest print"] - median(each["largest print"] for each in theirs),
        "one other": len(others) == 1,
    }


def _shared_keypoints(one: Face, other: Face) -> int:
    """How many are in the same places on both, however badly either was cut out."""
    orb = cv2.ORB.create(600)
    (ours, own), (theirs, others) = (orb.detectAndCompute(e.grey, None) for e in (one, other))
    if min(len(ours), len(theirs)) < _FEWEST_KEYPOINTS:
        return 0
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(own, others)
    start = np.array([ours[each.queryIdx].pt for each in matches])
    end = np.array([theirs[each.trainIdx].pt for each in matches])
    fitting = cv2.estimateAffinePartial2D(start, end)[1] if len(matches) > 2 else None
    return 0 if fitting is None else int(fitting.sum())


def _like_in_colour(one: Face, other: Face) -> float:
    """The correlation of their colours from top to bottom, whatever the light's own was."""

    def bands(face: Face) -> Array:
        small = np.log1p(
            cv2.resize(face.picture, (3, 16), interpolation=cv2.INTER_AREA), dtype=float
        )
        hues = small - small.mean(axis=2, keepdims=True)
        return np.asarray(hues - np.median(hues, axis=(0, 1))).ravel()

    ours, theirs = bands(one), bands(other)
    return float(ours @ theirs / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1e-6))


def _words(view: CardView) -> set[str]:
    """Its short lines, without their figures."""
    texts = (re.sub(r"\d", "", line.text) for line in view.lines if len(line.text.split()) < 5)
    return {squeezed(text) for text in texts if letters(text) > 3}


def _shared_words(view: CardView, others: Sequence[CardView]) -> int:
    theirs = set().union(*map(_words, others))
    return sum(any(fuzz.ratio(own, each) >= _SAME_WORDS for each in theirs) for own in _words(view))
