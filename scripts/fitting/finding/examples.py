"""Windows onto made scenes, each with what the network should say of it."""

from dataclasses import dataclass

import numpy as np

from companion.learning.ocr import Image
from companion.learning.perspective import (
    SQUARE,
    Floats,
    are_convex,
    areas,
    mapped,
    mappings,
    on_end,
    turned,
)
from companion.learning.windows import CARD, STEP, Pyramid
from scripts.fitting.finding.scenes import Scene, Studio

_KINDS = {
    "close": 0.28,
    "swept": 0.18,
    "part": 0.11,
    "several": 0.07,
    "beside": 0.14,
    "decoy": 0.1,
    "any": 0.12,
}
_RIGHT_FOLLOWED, _WRONG_FOLLOWED = 14, 26
_SCENES_AT_ONCE, _WINDOWS_A_SCENE, _SCENES_KEPT = 22, 4, 800


@dataclass(frozen=True)
class Batch:
    scenes: list[tuple[Scene, Pyramid]]
    outlines: Floats
    windows: Image
    shifts: Floats  # of each corner to the nearest card's, in parts of the outline
    framed: Floats  # of that card
    bare: Floats


class Examples:
    def __init__(self, studio: Studio, seed: int) -> None:
        self._studio, self._chance = studio, np.random.default_rng(seed)
        self._scenes = [self._new() for _ in range(_SCENES_KEPT // 4)]
        self._followed: list[tuple[tuple[Scene, Pyramid], Floats]] = []

    def _new(self) -> tuple[Scene, Pyramid]:
        scene = self._studio.scene()
        return scene, Pyramid(scene.picture, max(scene.picture.shape) / STEP)

    def follow(self, batch: Batch, shifts: Floats, chances: Floats) -> None:
        """Takes the network's next guesses into later batches, above all where it was fooled."""
        moved = mapped(mappings(batch.outlines), SQUARE + shifts)
        is_right = (np.abs(batch.shifts - shifts).max(axis=(1, 2)) < 0.12) & (batch.bare > 0.6)
        self._followed = []
        for among, count in ((is_right, _RIGHT_FOLLOWED), (~is_right, _WRONG_FOLLOWED)):
            odds = (chances + 1e-3) * (among & are_convex(moved)) + 1e-9
            for n in self._chance.choice(len(odds), count, replace=False, p=odds / odds.sum()):
                staged = batch.scenes[n]
                self._followed.append((staged, on_end(moved[n : n + 1], staged[1].size)[0]))

    def batch(self) -> Batch:
        self._scenes = [*self._scenes[-_SCENES_KEPT:], self._new()]
        pairs = list(self._followed)
        for index in self._chance.integers(len(self._scenes), size=_SCENES_AT_ONCE):
            staged = self._scenes[index]
            kinds = self._chance.choice(list(_KINDS), _WINDOWS_A_SCENE, p=list(_KINDS.values()))
            pairs += [(staged, self._outline(staged[0], kind)) for kind in kinds]
        outlines = np.array([outline for _, outline in pairs])
        usable = are_convex(outlines) & (areas(outlines) > CARD.prod() / 2)
        scenes, outlines = (
            [each for (each, _), ok in zip(pairs, usable, strict=True) if ok],
            outlines[usable],
        )
        windows, truths = [], []
        for (scene, pyramid), outline, back in zip(
            scenes, outlines, np.linalg.inv(mappings(outlines)), strict=True
        ):
            windows.append(pyramid.windows(outline[None])[0])
            shifts = mapped(back, scene.cards)[:, _ROLLS] - SQUARE
            far = (shifts**2).mean(axis=(2, 3)) ** 0.5 + 0.15 * (1 - scene.bare[:, None])
            card, roll = divmod(far.argmin(), 4)
            truths.append((shifts[card, roll].clip(-2, 2), scene.framed[card], scene.bare[card]))
        return Batch(scenes, outlines, np.array(windows), *map(np.array, zip(*truths, strict=True)))

    def _outline(self, scene: Scene, kind: str) -> Floats:
        chance, size = self._chance, scene.picture.shape[1::-1]
        card = scene.cards[
            np.argmax(chance.random(len(scene.cards)) * (scene.bare * scene.framed) ** 2)
        ]
        if kind in ("swept", "any"):
            if kind == "swept":
                along = card[2] + card[3] - card[0] - card[1]
                scale = (areas(card[None])[0] / CARD.prod()) ** 0.5 * np.exp(chance.normal(0, 0.15))
                middle = card.mean(axis=0) + chance.normal(0, 6 * scale, 2)
                turn = np.arctan2(-along[0], along[1]) + chance.normal(0, 0.2)
            else:
                scale = max(size) / CARD[1] * np.exp(chance.uniform(-2.1, 0))
                middle, turn = chance.uniform(0.1, 0.9, 2) * size, chance.uniform(0, 6.3)
            return np.asarray(turned((SQUARE - 0.5) * CARD * scale, turn) + middle)
        ends = np.array([0.0, 0, 1, 1])
        if kind == "part":
            tall, inset = chance.uniform(0.35, 0.85), chance.uniform(0, 0.1)
            top = chance.choice([inset, 1 - inset - tall, chance.uniform(0, 1 - tall)])
            ends = np.array([inset, top, 1 - inset, top + tall])
        elif kind == "several":
            ends[2:] = [(2, 1), (2, 1), (2, 2), (3, 2), (1.3, 1.3)][
                chance.integers(5)
            ] * chance.uniform(1, 1.1, 2)
            card = np.roll(card, 2 * chance.integers(2), axis=0)
        elif kind == "beside":
            near, far = chance.choice([0, 0, 0, -0.3]), np.exp(chance.uniform(-1.8, 0.2))
            ends = np.array([1 + near, 0, 1 + far, 1])
            card = np.roll(card, chance.integers(4), axis=0)
        elif kind == "decoy":
            card = chance.choice(scene.decoys) if chance.random() < 0.75 else SQUARE * size
        spread = np.exp(chance.uniform(-4.8, -2.3 if kind == "close" else -3.5))
        ends += spread * (chance.normal(size=4) + chance.normal(0, 0.7) * np.array([1, 1, -1, -1]))
        corners = ends[[[0, 1], [2, 1], [2, 3], [0, 3]]] + chance.normal(0, 0.6 * spread, (4, 2))
        upright: Floats = on_end(mapped(mappings(card[None]), corners), size)[0]
        return np.roll(upright, 2 * int(chance.integers(2)), axis=0)


_ROLLS = (np.arange(4) + np.arange(4)[:, None]) % 4
