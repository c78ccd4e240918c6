"""Which of a pack's faces are worth judging against a view that is in line with one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sight.faces import RIM, Face, Pose, half_turned
from companion.sight.fitting import laid_over, rough_placing
from companion.sight.frames import Array

_CLOSE = 0.85  # as a share of the best likeness: such a card is a rival
_MOST_TRIED = 3
_NEAR, _ALIKE = 0.5, 0.6  # a rough likeness, and a share of landmarks in common
_WINDOW = 13, 13  # pixels of a sketch


@dataclass(frozen=True)
class Shortlist:
    cards: list[int]  # the likeliest and its rivals; or the likeliest alone of many near twins,
    margin: float | None = None  # with how much better its own print suits than the next one's


class Ranking:
    def __init__(self, faces: Sequence[Face], earlier: "Ranking | None" = None) -> None:
        """`earlier` is the ranking of the first of these faces, if there is one."""
        known = (earlier.faces, earlier._leaders.tolist()) if earlier else ([], [])
        self.faces: list[Face]
        self._leaders: Array
        self.faces, self._leaders = _in_register(faces, *known)
        self._sketches = np.array([face.sketch for face in self.faces])
        self._twins: dict[int, Twins] = {}

    def shortlist(self, seen: Face) -> Shortlist:
        likeness = self._sketches @ seen.sketch
        leader = self._leaders[likeness.argmax()]
        close = np.flatnonzero(likeness >= _CLOSE * likeness.max())
        alike = np.flatnonzero(self._leaders == leader)
        if min(len(close), len(alike)) <= _MOST_TRIED:
            return Shortlist(close[np.argsort(-likeness[close])[:_MOST_TRIED]].tolist())
        if leader not in self._twins:
            self._twins[leader] = Twins(self._sketches[alike], len(seen.relief) - 2 * RIM)
        likeness = self._twins[leader].likeness(seen)
        second, best = np.sort(likeness)[-2:]
        return Shortlist([int(alike[likeness.argmax()])], float(best - second))

    def out_of_line(self, card: int, seen: Face) -> list[tuple[int, Pose]]:
        """The likeliest faces that a view in line with this card's is not in line with, and where.

        They were cut out differently, or lie the other way up, as a playing card may seem to.
        """
        turned, turn, placings = seen.turned(), half_turned(np.eye(3), seen.size), []
        for number, face in enumerate(self.faces):
            likeness, pose = rough_placing(face, turned)
            placings.append((likeness, number, turn @ pose))
            if self._leaders[number] != self._leaders[card]:
                likeness, pose = rough_placing(face, seen)
                placings.append((likeness, number, pose))
        placings.sort(key=lambda placing: -placing[0])
        least = _CLOSE * rough_placing(self.faces[card], seen)[0]
        return [(n, pose) for likeness, n, pose in placings[:_MOST_TRIED] if likeness > least]


class Twins:
    """Cards that look alike, compared by what is left when their common print is taken away."""

    def __init__(self, sketches: Array, rows: int) -> None:
        usual = sketches.mean(axis=0).reshape(rows, -1)
        blur = cv2.Laplacian(usual, -1)
        blur -= usual * (blur * usual).sum() / ((usual * usual).sum() + 1e-9)
        # That print may be fainter, a little to one side, or more blurred.
        self._common = usual, cv2.Sobel(usual, -1, 0, 1), cv2.Sobel(usual, -1, 1, 0), blur
        self._energies = [
            cv2.blur(each**2, _WINDOW) + 0.02 * (each**2).mean() + 1e-12 for each in self._common
        ]
        self._own = np.array([self._remainder(sketch) for sketch in sketches])

    def likeness(self, seen: Face) -> Array:
        return np.asarray(self._own @ self._remainder(seen.sketch))

    def _remainder(self, sketch: Array) -> Array:
        left = sketch.reshape(self._common[0].shape)
        for common, energy in zip(self._common, self._energies, strict=True):
            left = left - common * cv2.blur(left * common, _WINDOW) / energy
        return np.asarray(left.ravel() / (np.linalg.norm(left) + 1e-9))


def _in_register(
    faces: Sequence[Face], placed: list[Face], leaders: list[int]
) -> tuple[list[Face], Array]:
    """The faces, with each that is much like an earlier one laid over it; and that one's number."""
    placed, leaders = list(placed), list(leaders)
    for number, face in enumerate(faces[len(placed) :], len(placed)):
        ways = face, face.turned()
        likeness = {
            each: max(rough_placing(faces[each], way)[0] for way in ways) for each in set(leaders)
        }
        leader = max(likeness, key=likeness.__getitem__, default=number)
        fit = laid_over(faces[leader], face) if likeness.get(leader, 0) > _NEAR else None
        fit = fit if fit and fit.share > _ALIKE else None
        placed.append(fit.flat if fit else face)
        leaders.append(leader if fit else number)
    return placed, np.array(leaders)
