"""Says which learnt card lies at a pose, if that is beyond doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.sight.comparing import Fellow, evidence
from companion.sight.faces import Face, Pose, seen_at
from companion.sight.fitting import Fit, fitted
from companion.sight.frames import Array
from companion.sight.judge import SURE, Identity, chances, odds_among_twins
from companion.sight.ranking import Ranking

_FELLOWS = 2  # the cards most like a card, which show what print is not its own
_STILL_LIKE = 0.92  # as a share of what it was: far more than another card would be


@dataclass(frozen=True, eq=False)
class BestMatch:
    """A card of the pack, and the learnt card that is most like it."""

    card: int
    fit: Fit
    chance: float  # that it is this card
    is_stranger: bool  # it is in plain view, and none of the learnt cards
    likeness: float  # of the fit, when it was last judged
    hasty: bool = False  # it has been followed since then, by its likeness alone

    @property
    def known(self) -> bool:
        return self.chance >= SURE


class Gallery:
    def __init__(self, faces: Sequence[Face], earlier: "Gallery | None" = None) -> None:
        """`earlier` is the gallery of the first of these faces, if there is one."""
        self.ranking: Ranking = Ranking(faces, earlier.ranking if earlier else None)
        self.faces = self.ranking.faces
        self.size = faces[0].size
        self._rough_sketches = np.array([face.rough_sketch for face in self.faces])
        self._fellows: dict[int, list[Fellow]] = {}

    def identify(
        self, frame: Array, pose: Pose, votes: Array, *, quickly: bool = False
    ) -> BestMatch | None:
        """The learnt card most like what is near this pose, or None if no card of the pack is.

        `votes` gives, for each face, how many spots of its print are thought to be there.
        `quickly` leaves out the faces that were cut out differently, which cost most of the time.
        """
        seen = seen_at(frame, pose, self.size)
        likely = self._rough_sketches @ seen.rough_sketch
        card = int(np.argmax(likely + votes / (votes.sum() + 5)))
        if not (fit := fitted(self.faces[card], frame, pose, seen)):
            return None
        match = self._judged(card, fit, frame)
        if quickly or (match and match.known):
            return match
        for other, placing in self.ranking.out_of_line(card, fit.seen):
            refit = fitted(self.faces[other], frame, fit.pose @ placing)
            second = refit and self._judged(other, refit, frame)
            if second and second.chance > max(1 - SURE, match.chance if match else 0):
                match = second
            if match and match.known:
                break
        return match

    def follow(self, grey: Array, pose: Pose, earlier: BestMatch) -> BestMatch | None:
        """The same known card, if it looks as it did and has no rival. It is not judged again."""
        fit = fitted(self.faces[earlier.card], grey, pose)
        if not fit or fit.likeness < _STILL_LIKE * earlier.likeness:
            return None
        is_alone = self.ranking.shortlist(fit.seen).cards == [earlier.card]
        return replace(earlier, fit=fit, hasty=True) if is_alone else None

    def _judged(self, first: int, fit: Fit, frame: Array) -> BestMatch | None:
        shortlist = self.ranking.shortlist(fit.flat)
        fits = {
            card: fit if card == first else fitted(self.faces[card], frame, fit.pose, fit.seen)
            for card in shortlist.cards
        }
        tried = {card: each for card, each in fits.items() if each}
        answers = {card: self.chances(card, each) for card, each in tried.items()}
        # A rival's picture may be better cut, so the card that the keypoints chose has its turn.
        is_open = shortlist.margin is None and all(
            a[Identity.SAME] < SURE for a in answers.values()
        )
        if first not in tried and is_open:
            tried[first], answers[first] = fit, self.chances(first, fit)
        if all(each[Identity.NOTHING] > 0.5 for each in answers.values()):
            return None
        odds = {card: each[Identity.SAME] / each[1:].sum() for card, each in answers.items()}
        card = max(odds, key=odds.__getitem__)
        if shortlist.margin is not None:
            odds[card] = odds_among_twins(odds[card], shortlist.margin)
        chance = odds[card] / (1 + sum(odds.values()))  # it is one of them at most
        is_stranger = answers[card][Identity.ANOTHER] > 0.5 and chance < 1 - SURE
        return BestMatch(card, tried[card], chance, is_stranger, tried[card].likeness)

    def chances(self, card: int, fit: Fit) -> Array:
        """The judge's probabilities for this one card, with no heed to its rivals."""
        if card not in self._fellows:
            own = self._rough_sketches[card]
            likeness = np.maximum(self._rough_sketches @ own, self._rough_sketches @ own[::-1])
            fellows = [self.faces[each] for each in np.argsort(-likeness) if each != card]
            self._fellows[card] = [Fellow.of(self.faces[card], each) for each in fellows[:_FELLOWS]]
        return chances(evidence(fit, self._fellows[card]))
