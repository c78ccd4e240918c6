"""Says which learnt card lies at a pose, if that is beyond doubt.

A card is known when next to none of its print differs from the view, and much of its nearest
rival's does. The second shows that the view is good enough to tell the pack's cards apart.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.sight.faces import RIM, Face, Pose, seen_at
from companion.sight.fitting import Fit, fitted
from companion.sight.frames import Array

_MOST_TRIED = 4
_LEAST_SHARE = 0.12  # of its landmarks, that even another card of the pack would have
ALIKE = 0.82  # the product of the sketches of two cards that differ only in small ways
_STILL_LIKE = 0.92  # as a share of what it was: far more than another card would be
# Amounts of print are in pixels of a comparison's maps, of which a card has about 19,000.
LEAST_AGREEING = 1200
_LEAST_AGAINST_RIVAL = 40
_MOST_AGAINST, _MOST_AGAINST_IF_ALIKE = 150, 35
_COARSEST_IF_ALIKE = 2.4  # small print cannot be told apart on a card under 160 pixels tall
_MOST_HIDDEN = 0.3
_MOST_COVERED_IF_ALIKE = 0.1  # more than one thumb could hide all the print that differs


@dataclass(frozen=True, eq=False)
class BestMatch:
    """A card of the pack, and the learnt card that is most like it."""

    card: int
    fit: Fit
    against_rival: float
    known: bool
    likeness: float  # of the fit, when the two were last compared in full
    hasty: bool = False  # it has been followed since then, by its likeness alone


class Gallery:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = _in_register(faces)
        self.size = faces[0].size
        self._sketches = np.array([face.sketch for face in self.faces])
        self._rough_sketches = np.array([face.rough_sketch for face in self.faces])
        nearest = (self._sketches @ self._sketches.T - np.eye(len(faces))).max(axis=1)
        # Whether small print may be all that sets each apart. With one card learnt, it may.
        self._alike = (nearest > ALIKE) | (len(faces) == 1)

    def identify(self, grey: Array, pose: Pose, votes: Array | None = None) -> BestMatch | None:
        """The learnt card most like what is near this pose, or None if no card of the pack is."""
        seen = seen_at(grey, pose, self.size)
        likely = self._rough_sketches @ seen.rough_sketch
        card = int(np.argmax(likely if votes is None else likely + votes / (votes.sum() + 5)))
        if not (fit := fitted(self.faces[card], grey, pose, seen)):
            return None
        if fit.share < _LEAST_SHARE or fit.comparison.agreeing.sum() < LEAST_AGREEING / 2:
            return None
        tried = {card: fit}
        while len(tried) < _MOST_TRIED:
            ranking = self.ranking(fit, ~fit.comparison.covered)
            if self._clean(card, fit):
                ranking = ranking[:2]
            elif not self._alike[card]:
                ranking = ranking[:1]
            if (other := next((each for each in ranking if each not in tried), None)) is None:
                break
            tried[other] = fit.instead(self.faces[other], grey)
            card, fit = min(tried.items(), key=lambda each: each[1].comparison.differing.sum())
        if fit.comparison.agreeing.sum() < LEAST_AGREEING:
            return None
        rivals = (each.comparison for each in tried.values() if each is not fit)
        least = min((each.against(fit.comparison.covered) for each in rivals), default=math.inf)
        return BestMatch(card, fit, least, self._sure(card, fit, least, grey), fit.likeness)

    def follow(
        self, grey: Array, pose: Pose, earlier: BestMatch, *, in_full: bool
    ) -> BestMatch | None:
        """The same known card, if it is still plainly there. It is less work than `identify`."""
        card, against_rival = earlier.card, earlier.against_rival
        if not (fit := fitted(self.faces[card], grey, pose)):
            return None
        hasty = not (in_full or self._alike[card]) and fit.likeness > _STILL_LIKE * earlier.likeness
        if hasty and (self._sketches @ fit.seen.sketch).argmax() == card:
            return replace(earlier, fit=fit, hasty=True)
        if not self._sure(card, fit, against_rival, grey):
            return None
        if self._alike[card] and self.ranking(fit, ~fit.comparison.covered)[0] != card:
            return None
        return BestMatch(card, fit, against_rival, True, fit.likeness)

    def ranking(self, fit: Fit, visible: Array) -> list[int]:
        """The cards, likeliest first. Those that look alike are ranked by where they differ."""
        visible = cv2.erode(visible.view(np.uint8), np.ones((9, 9), np.uint8))
        seen = fit.flat.sketch * visible.ravel()
        likeness = self._sketches @ seen
        order = np.argsort(-likeness)
        close = order[likeness[order] > 0.85 * likeness[order[0]]]
        if len(close) > 2:
            own = self._sketches[close] * visible.ravel()
            usual = own.mean(axis=0)
            usual /= np.linalg.norm(usual)
            own -= np.outer(own @ usual, usual)
            spread = np.einsum("ij,ij->j", own, own).reshape(visible.shape)
            weighted = own * cv2.blur(spread, (5, 5)).ravel()
            lengths = np.sqrt(np.einsum("ij,ij->i", weighted, own) + 1e-12)
            scores = weighted @ (seen - usual * (usual @ seen)) / lengths
            order[: len(close)] = close[np.argsort(-scores)]
        return [int(card) for card in order]

    def common_print(self, card: int) -> Array:
        """Where most of the cards that are most like this one have the same print."""
        own, shape = self._sketches[card], (self.size[1] // 2 - 2 * RIM, -1)
        others = self._sketches[np.argsort(-(self._sketches @ own))[1:6]].mean(axis=0)
        shared, energy = (cv2.blur((own * each).reshape(shape), (7, 7)) for each in (others, own))
        return np.asarray((shared > 0.7 * energy) & (energy > 0.5 * energy.mean()))

    def _sure(self, card: int, fit: Fit, against_rival: float, grey: Array) -> bool:
        comparison, margin = fit.comparison, 12 if self._alike[card] else 5
        hidden = comparison.covered.mean() + comparison.washed_out + 1 - fit.in_frame(grey)
        return bool(
            self._clean(card, fit)
            and against_rival >= max(_LEAST_AGAINST_RIVAL, margin * fit.against)
            and comparison.agreeing.sum() >= max(LEAST_AGREEING, 4 * fit.against)
            and hidden < _MOST_HIDDEN
        )

    def _clean(self, card: int, fit: Fit) -> bool:
        """Whether nothing to speak of differs. A smaller view shows less of any difference."""
        shrinking = max(1, fit.coarseness) ** 2
        if not self._alike[card]:
            return fit.comparison.against_but_for_a_patch() * shrinking < _MOST_AGAINST
        legible = fit.coarseness < _COARSEST_IF_ALIKE
        legible &= bool(fit.comparison.covered.mean() < _MOST_COVERED_IF_ALIKE)
        return legible and fit.against * shrinking < _MOST_AGAINST_IF_ALIKE


def _in_register(faces: Sequence[Face]) -> list[Face]:
    # Faces that are much alike are laid over each other, so that their sketches compare.
    leaders: list[Face] = []
    placed = []
    for face in faces:
        likeness = [float(leader.rough_sketch @ face.rough_sketch) for leader in leaders]
        near = max(likeness, default=0) > 0.5
        fit = fitted(leaders[np.argmax(likeness)], face.grey, np.eye(3), face) if near else None
        if fit and fit.share > 0.6:
            placed.append(fit.flat)
        else:
            leaders.append(face)
            placed.append(face)
    return placed
