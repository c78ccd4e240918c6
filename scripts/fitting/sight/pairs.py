"""Pairs of a learnt face and a view, as the judge's evidence with the right answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.sight.comparing import GRID, UNEXPLAINED, Fellow, evidence
from companion.sight.faces import Face, Pose, corners_of, half_turned, plausible
from companion.sight.fitting import fitted
from companion.sight.frames import Array
from companion.sight.judge import Identity
from scripts.benchmarks.staging import Chance
from scripts.fitting.sight.families import Family, difference
from scripts.fitting.sight.spoiling import Spoilt, learnt, spoilt

STEPS = 64  # in each unit of evidence, so that it can be kept in a byte
_LEARNT, _VIEWS = 3, 10
_MOST_HIDDEN, _MOST_HIDDEN_OF_A_STRANGER, _MOST_BLUR_OF_A_STRANGER = 0.65, 0.2, 3.0
_PLAIN_DIFFERENCE = 5, 0.15  # in cells, and as a share of those that truly differ


@dataclass(frozen=True, eq=False)
class Pair:
    kind: str
    evidence: Array
    answer: Identity
    cells: Array  # two maps: where other print shows, and where the card is hidden

    @cached_property
    def worth(self) -> float:
        """How much it counts, since the kinds of pair are not made as often as they are met."""
        differs, hidden = self.cells.astype(float)
        if self.kind == "forged":
            return 0.3
        if differs.any():  # of a pack's many near twins, the camera tries the nearest
            return 1.5 if self.kind == "bought" else 2.5
        # It matters little which way the answer goes for a card that is about two thirds hidden.
        return 0.05 if abs(hidden.mean() - _MOST_HIDDEN) < 0.1 else 1.0


@dataclass(frozen=True, eq=False)
class _Learnt:
    card: Array
    face: Face
    cut: Pose
    shown: Spoilt


def pairs_of(
    family: Family, strays: Sequence[Array], chance: Chance, *, learnt_in_glare: bool
) -> Iterator[Pair]:
    """`strays` are cards of other packs. A pair that cannot be aligned never reaches the judge."""
    cards, size = family.cards, family.cards[0].shape[1::-1]
    known = [
        _Learnt(card, *learnt(card, strays, chance, in_glare=learnt_in_glare))
        for card in cards[:_LEARNT]
    ]
    related = [
        [Fellow.of(each.face, other.face) for other in known if other is not each] for each in known
    ]
    unlike = [Fellow.of(known[0].face, Face.of(strays[0], size[0]))]

    def pair(kind: str, index: int, card: Array, view: Spoilt, pose: Pose) -> Iterator[Pair]:
        own = known[index]
        corners = corners_of(pose @ own.cut, size) + chance.normal(0, 1.5, (4, 2))
        start = cv2.getPerspectiveTransform(corners_of(np.eye(3), size), corners.astype("f"))
        if not plausible(start, size) or not (fit := fitted(own.face, view.frame, start)):
            return
        fellows = [related[index], related[index][:1], unlike, []]
        revealed = int(chance.choice(4, p=(0.62, 0.2, 0.12, 0.06)))
        hidden = _in_cells(np.maximum(view.hidden, own.shown.hidden), own.cut)
        differs = _in_cells(cv2.resize(difference(own.card, card), size), own.cut) * (1 - hidden)
        maps = evidence(fit, fellows[revealed])
        if kind == "misplaced":
            answer, differs, hidden = Identity.NOTHING, 0 * differs, 1 + 0 * hidden
        elif card is own.card:
            answer = Identity.SAME if hidden.mean() < _MOST_HIDDEN else Identity.UNCLEAR
        else:
            is_plain = _shows(differs, hidden, maps[UNEXPLAINED])
            # A twin that nothing hints at, and that looks no different, would teach only fear.
            if not is_plain and (kind == "forged" or (not family.forged and revealed > 1)):
                return
            is_clear = (
                hidden.mean() < _MOST_HIDDEN_OF_A_STRANGER and view.blur < _MOST_BLUR_OF_A_STRANGER
            )
            answer = Identity.ANOTHER if is_plain and is_clear else Identity.UNCLEAR
        maps = (STEPS * maps).round().clip(-127, 127)
        yield Pair(kind, maps.astype(np.int8), answer, np.array([differs, hidden], np.float16))

    for number in range(_VIEWS):
        index = number % _LEARNT
        card, others = cards[index], [strays[number % len(strays)], *cards[_LEARNT:]]
        if family.forged and number >= _VIEWS - _LEARNT:
            view = spoilt(family.forged[index], others, chance, with_care=False)
            yield from pair("forged", index, family.forged[index], view, view.pose)
            continue
        view = spoilt(card, others, chance, with_care=False)
        yield from pair(family.kind, index, card, view, view.pose)
        if not family.forged or number % 2 == 0:
            yield from pair(family.kind, (index + 1 + number // 5) % _LEARNT, card, view, view.pose)
        else:
            yield from pair("misplaced", index, card, view, _misplaced(view.pose, size, chance))


def _shows(differs: Array, hidden: Array, unexplained: Array) -> bool:
    """Whether the cells that truly differ stand out from the rest, through the blur and noise."""
    differs, hidden, unexplained = (each[2:-2, 2:-2] for each in (differs, hidden, unexplained))
    alike, unlike = unexplained[differs + hidden < 0.05], unexplained[differs > 0.3]
    if len(unlike) > len(alike) / 2:
        return len(unlike) > 100
    stand_out = np.count_nonzero(unlike > np.quantile(alike, 0.96)) if len(alike) else 0
    return bool(stand_out >= max(_PLAIN_DIFFERENCE[0], _PLAIN_DIFFERENCE[1] * len(unlike)))


def _misplaced(pose: Pose, size: tuple[int, int], chance: Chance) -> Pose:
    shift = np.eye(3)
    shift[1, 2] = chance.choice([-1, 1]) * chance.uniform(50, 120)
    return half_turned(pose, size) if chance.random() < 0.4 else pose @ shift


def _in_cells(values: Array, cut: Pose) -> Array:
    size = values.shape[1], values.shape[0]
    on_face = cv2.warpPerspective(values, cut, size, flags=cv2.WARP_INVERSE_MAP)
    return cv2.resize(on_face, GRID, interpolation=cv2.INTER_AREA)
