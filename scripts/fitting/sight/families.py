"""Families: a few cards that could be taken for each other, all of one size and in register."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.demo.made_up_packs import made_up_pack
from companion.sight.comparing import GRID
from companion.sight.faces import Face, width_of
from companion.sight.fitting import fitted
from companion.sight.frames import Array
from scripts.benchmarks.pack_designs import DESIGNS
from scripts.benchmarks.staging import Chance

SIZE = 5


@dataclass(frozen=True)
class Family:
    kind: str
    cards: list[Array]
    forged: Sequence[Array] = ()  # for each card, a twin that the pack gives no hint of


def of_scans(scans: Sequence[Array], chance: Chance) -> Family:
    """Cards of a bought pack: as they are, or all given one picture, or all given one text."""
    width = width_of(scans[0])
    first, *rest = (Face.of(scans[n], width) for n in chance.permutation(len(scans)))
    cards = [first.picture]
    for face in rest:
        fit = fitted(first, face.picture, np.eye(3), face)
        is_near = fit and np.abs(fit.corners - fit.corners[0] - _outline(face)).max() < 20
        cards.append(fit.flat.picture if fit and is_near else face.picture)
        if len(cards) == SIZE:
            break
    kind = str(chance.choice(["bought", "one picture", "one text"], p=(0.76, 0.16, 0.08)))
    if kind == "bought":
        parts = chance.choice(["text", "text", "figures", "picture", "band"], SIZE)
        pairs = zip(cards, cards[1:] + cards[:1], parts, strict=True)
        return Family(kind, cards, [_with_part(a, b, part, chance) for a, b, part in pairs])
    part = "picture" if kind == "one text" else str(chance.choice(["text", "figures"]))
    return Family(kind, [cards[0], *(_with_part(cards[0], b, part, chance) for b in cards[1:])])


def made_up(chance: Chance, count: int = SIZE) -> Family:
    """Cards that differ only in their text, with one picture or a blank."""
    design = list(DESIGNS.values())[chance.integers(len(DESIGNS))]
    design = replace(
        design,
        key=str(chance.integers(1 << 30)),
        one_picture=True,
        name_size=int(chance.integers(24, 50)),
        text_size=int(chance.integers(22, 40)),
    )
    cards = [card.picture for card in made_up_pack(design, count).cards]
    if chance.random() < 0.5:
        left, top, right, bottom = design.picture
        shade = chance.integers(0, 255, 3)
        for card in cards:
            card[top + 20 : bottom - 20, left + 20 : right - 20] = shade
    channels = chance.permutation(3)
    faces = (Face.of(card[..., channels].copy(), width_of(card)) for card in cards)
    return Family("text only", [face.picture for face in faces])


def playing_cards(chance: Chance) -> Family:
    """Neighbouring ranks of two suits."""
    lowest, radius = int(chance.integers(2, 9)), chance.uniform(20, 32)
    suits, inset = chance.permutation(4)[:2], chance.uniform(70, 88)
    kinds = [(rank, suit) for rank in range(lowest, lowest + 3) for suit in suits]
    chosen = (kinds[n] for n in chance.permutation(len(kinds))[:SIZE])
    return Family(
        "playing cards", [_playing_card(rank, suit, radius, inset) for rank, suit in chosen]
    )


def difference(one: Array, other: Array) -> Array:
    """For each cell, from 0 to 1: how plainly two cards of a family differ there."""
    if one is other:
        return np.zeros(GRID[::-1], np.float32)
    a, b = (cv2.GaussianBlur(each, (0, 0), 1) for each in (one, other))
    step = np.ones((3, 3), np.uint8)  # scans are never quite in register
    beyond: Array = np.zeros_like(a)
    for x, y in ((a, b), (b, a)):
        beyond |= cv2.subtract(x, cv2.dilate(y, step)) > 22
        beyond |= cv2.subtract(cv2.erode(y, step), x) > 22
    differs = np.maximum.reduce(cv2.split(beyond)).astype(np.float32)
    return np.asarray(4 * cv2.resize(differs, GRID, interpolation=cv2.INTER_AREA)).clip(0, 1)


def _outline(face: Face) -> Array:
    return np.multiply([(0, 0), (1, 0), (1, 1), (0, 1)], face.size)


def _with_part(card: Array, donor: Array, part: str, chance: Chance) -> Array:
    """The card with a part of the donor. The picture is the largest solid blot of difference."""
    differs = (difference(card, donor) > 0.3).view(np.uint8)
    solid: Array = cv2.morphologyEx(differs, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    count, blots = cv2.connectedComponents(solid)
    largest = 1 + np.bincount(blots.ravel(), minlength=count + 1)[1:].argmax()
    picture = np.zeros_like(solid)
    cv2.rectangle(picture, cv2.boundingRect((blots == largest).view(np.uint8)), 1, -1)
    if part == "band":
        top = int(chance.integers(-8, GRID[1] - 12))
        taken = np.zeros_like(solid)
        taken[max(top, 0) : top + int(chance.integers(18, 30))] = 1
    elif part == "figures":
        taken = 1 - cv2.dilate(np.asarray(picture | solid, np.uint8), np.ones((3, 3), np.uint8))
    else:
        taken = picture if part == "picture" else 1 - picture
    share = cv2.resize(taken.astype(np.float32), card.shape[1::-1])
    return cv2.blendLinear(donor, card, share, 1 - share)


def _playing_card(rank: int, suit: int, radius: float, inset: float) -> Array:
    card: Array = np.full((384, 272, 3), 245, np.uint8)
    ink = ((20, 20, 20), (40, 30, 205))[suit % 2]
    turn = np.linspace(0, 2 * np.pi, 60)
    heart = np.sin(turn) ** 3 + 1j * (0.3 * np.cos(2 * turn) - 0.9 * np.cos(turn))
    club = 1j * np.exp(1j * turn) * (0.3 + 0.7 * np.abs(np.sin(1.5 * turn)))
    shape = (-heart, heart, club, np.array([0.75, 1.1j, -0.75, -1.1j]))[suit]

    def pip(x: float, y: float, size: float) -> None:
        points = complex(x, y) + size * shape * (-1 if y > 192 else 1)
        outline = np.column_stack([points.real, points.imag]).round().astype(np.int32)
        cv2.fillPoly(card, [outline], ink, cv2.LINE_AA)

    for _ in range(2):
        cv2.putText(card, str(rank), (10, 46), cv2.FONT_HERSHEY_SIMPLEX, 1.2, ink, 3, cv2.LINE_AA)
        pip(24, 68, 12)
        card = cv2.rotate(card, cv2.ROTATE_180)
    rows = 0 if rank < 4 else 2 if rank < 6 else 3 if rank < 9 else 4
    for y in np.linspace(72, 312, rows):
        pip(inset, y, radius)
        pip(272 - inset, y, radius)
    middles = {2: (72, 312), 3: (72, 192, 312), 5: (192,), 7: (132,), 8: (132, 252), 9: (192,)}
    for y in (middles | {10: (112, 272)}).get(rank, ()):
        pip(136, y, radius)
    return card
