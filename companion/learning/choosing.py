"""The judge of a picture's outlines: which are whole cards, and which are cards cut off or covered.

It weighs what the networks said of each, its shape, and how it agrees with the others. The weights
come from scripts/fitting/finding.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.learning.candidates import Proposal
from companion.learning.perspective import (
    Floats,
    areas,
    oddities,
    relative_sizes,
    shares,
    sides_in_space,
)
from companion.learning.weighing import log_odds
from companion.learning.windows import MARGIN

KINDS = "whole", "cut off", "covered", "no card"
COPY = 0.75  # of their area, that two outlines of one card share


def judged(candidates: Sequence[Proposal], size: tuple[int, ...]) -> tuple[Floats, Floats]:
    """For each candidate, the chance of each of `KINDS`, and how exact it is beside its copies."""
    if not candidates:
        return np.zeros((0, len(KINDS))), np.zeros(0)
    sums = log_odds("outline", evidence(candidates, size))
    odds = np.exp(sums[:, :-1] - sums[:, :-1].max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True), sums[:, -1]


def evidence(candidates: Sequence[Proposal], size: tuple[int, ...]) -> dict[str, Floats]:
    outlines = np.array([each.corners for each in candidates])
    said = {
        name: np.array([getattr(each, name) for each in candidates]).clip(0.002, 0.998)
        for name in ("near", "fits", "framed", "bare")
    }
    sureness = np.array([each.sureness for each in candidates]).clip(0.01, 1)
    worth = said["fits"] * sureness.mean(axis=1)
    shape, slant = oddities(outlines, size)
    room = np.minimum(outlines, size - outlines).min(axis=(1, 2)) / np.sqrt(areas(outlines))
    # Tables of each candidate against each other.
    inside, unlike = shares(outlines), np.abs(relative_sizes(outlines, size)).sum(axis=2)
    apart = (1 - np.maximum(inside, inside.T)) ** 4 * worth * (1 - np.eye(len(worth)))
    better = np.tri(len(worth), k=-1) * worth
    leaders = apart**4 / ((apart**4).sum(axis=1, keepdims=True) + 0.01)
    peers = apart / (1 + (unlike / 0.1) ** 2)
    holding = inside.T**4 * (inside < 0.7)
    standing = worth * np.log1p(peers.sum(axis=1) + 1)
    copies = (inside * inside.T) ** 3 * worth**2
    copies /= copies.sum(axis=1, keepdims=True) + worth[:, None] ** 2
    growth = (copies * np.log(areas(outlines)[:, None] / areas(outlines))).sum(axis=1)
    wide, tall = np.linalg.norm(sides_in_space(outlines, size), axis=2)
    return {
        **{name: np.log(chance / (1 - chance)) for name, chance in said.items()},
        "misfit": np.log([each.misfit + 0.005 for each in candidates]),
        "squat": np.log(1.5 * wide / tall).clip(0, 0.4),
        "larger than its copies": growth.clip(0),
        "smaller than its copies": -growth.clip(max=0),
        "agrees with its copies": (copies * inside * inside.T).sum(axis=1),
        "sure sides": np.log(sureness).mean(axis=1),
        "least sure side": np.log(sureness).min(axis=1),
        "surest side": np.log(sureness).max(axis=1),
        "odd shape": shape.clip(0.1, 0.6),
        "slanting corners": slant.clip(0, 0.3),
        "room to the frame": room.clip(0, 0.1),
        "beyond the frame": -room.clip(-0.1, 0),
        "behind the best": np.log(worth.max() / worth).clip(0, 3),
        "under a better": (inside * better).max(axis=1),
        "within a better": (inside**4 * better).max(axis=1),
        "round a better": (inside.T**2 * better).max(axis=1),
        "outdone by a rival": (np.maximum(inside, inside.T) * (standing - standing[:, None])).max(
            axis=1
        ),
        "holds cards": np.log1p(holding @ worth**2),
        "is a panel": (holding.T * standing).max(axis=1),
        "unlike in size": (unlike.clip(0, 1) * leaders).sum(axis=1),
        "peers": np.log1p(peers.sum(axis=1)),
        "best peer": peers.max(axis=1),
        "alike in design": (_likeness(candidates) * leaders).sum(axis=1),
        "has company": leaders.sum(axis=1),
    }


def _likeness(candidates: Sequence[Proposal]) -> Floats:
    """The correlation of each pair's colours and edges, whichever way up suits them."""
    faces = [each.window[MARGIN:-MARGIN, MARGIN:-MARGIN] for each in candidates]
    coarse = np.array([cv2.blur(face, (2, 2)) for face in faces], np.float32)
    coarse -= coarse.mean(axis=(1, 2), keepdims=True)
    upright, upturned = (each.reshape(len(faces), -1) for each in (coarse, coarse[:, ::-1, ::-1]))
    lengths = np.linalg.norm(upright, axis=1) + 1
    return np.asarray(
        np.maximum(upright @ upright.T, upright @ upturned.T) / np.outer(lengths, lengths)
    )
