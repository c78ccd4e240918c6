"""Simulated frames and video of cards with no codes: tilted, in uneven light, with glare."""

import cmath
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.demo.photos import (
    PHONE_SIZE,
    Conditions,
    Lens,
    Shot,
    Size,
    Table,
    lay,
    outline,
    seen_through,
    table_photo,
    tabletop,
    tilted,
)
from companion.demo.video import FRAMES_A_SECOND, Appearance, write_frames

TABLES: tuple[Table, ...] = get_args(Table)
HD, FULL_HD = (1280, 720), (1920, 1080)
WEBCAM = Conditions(tilt=25, light=(0.45, 1), blur=(0.5, 1.2), noise=(2, 5), glare=(0, 110))


def held_frame(
    cards: Sequence[MatLike], seed: int = 0, size: Size = HD, conditions: Conditions = WEBCAM
) -> Shot:
    """Up to three cards held up in a room, any way up, each with a thumb over an edge."""
    chance = np.random.default_rng(seed)
    scene, corners = room(size, chance), []
    for index, card in enumerate(cards):
        tall = size[1] * chance.uniform(0.42, 0.75 if len(cards) == 1 else 0.52)
        x = (index + 0.5 + chance.uniform(-0.2, 0.2) / len(cards) ** 2) / len(cards)
        place = complex(x * size[0], chance.uniform(0.45, 0.55) * size[1])
        degrees = chance.uniform(-20, 20) + chance.choice([0, 0, 0, 90, 180, 270])
        view = tilted(chance, conditions.tilt, size[0])
        corners.append(seen_through(view, outline(card, tall, degrees), place))
        lay(scene, with_thumb(card, chance), corners[-1])
    return Shot(Lens(size, conditions, chance, corners[0]).capture(scene), corners)


def overhead_frame(
    cards: Sequence[MatLike], seed: int = 0, size: Size = FULL_HD, conditions: Conditions = WEBCAM
) -> Shot:
    """Up to six cards in a ring on a table, turned anyhow, each about a quarter of its height."""
    chance = np.random.default_rng(seed)
    scene, corners = tabletop(TABLES[seed % 3], size, chance), []
    view, turn = tilted(chance, conditions.tilt, size[0]), chance.uniform(0, math.tau)
    tall = size[1] * chance.uniform(0.22, 0.28)
    for index, card in enumerate(cards):
        seat = cmath.rect(size[1], turn + math.tau * index / len(cards))
        place = complex(0.5 * seat.real, 0.3 * seat.imag)
        flat = outline(card, tall, chance.uniform(0, 360), place)
        corners.append(seen_through(view, flat, complex(*size) / 2))
        lay(scene, card, corners[-1])
    return Shot(Lens(size, conditions, chance, corners[0]).capture(scene), corners)


def room(size: Size, chance: np.random.Generator) -> MatLike:
    """Walls, with furniture and a shelf of books that are a little out of focus."""
    scene = cv2.resize(chance.integers(70, 200, (3, 4, 3), np.uint8), (640, 360))
    for _ in range(25):
        x, y, width, height = chance.integers((0, 0, 8, 8), (620, 340, 130, 130)).tolist()
        cv2.rectangle(scene, (x, y, width, height), chance.integers(20, 220, 3).tolist(), -1)
    x, y = chance.integers(0, (400, 280)).tolist()
    for book in range(24):
        spine = x + 9 * book, y + int(chance.integers(12)), 8, 50
        cv2.rectangle(scene, spine, chance.integers(0, 255, 3).tolist(), -1)
    return cv2.resize(scene, size)


def with_thumb(card: MatLike, chance: np.random.Generator) -> MatLike:
    """The card with a thumb about a third of the way across, from one side or from the foot."""
    tall, wide = card.shape[:2]
    side = int(chance.integers(3))
    x = (0.04, 0.96, chance.uniform(0.2, 0.8))[side]
    y = 0.98 if side == 2 else chance.uniform(0.4, 0.9)
    degrees = chance.uniform(-35, 35) + 90 * (side == 2)
    skin = (np.array([120, 150, 205]) * chance.uniform(0.45, 1.1)).tolist()
    thumb = (x * wide, y * tall), (0.55 * min(wide, tall), 0.28 * min(wide, tall)), degrees
    return cv2.ellipse(card.copy(), thumb, skin, -1, cv2.LINE_AA)


def cut_out(photo: MatLike, corners: MatLike) -> bytes:
    """The JPEG of a card that learning would keep."""
    wide, tall = math.dist(corners[0], corners[1]), math.dist(corners[0], corners[3])
    own = np.array([(0, 0), (wide, 0), (wide, tall), (0, tall)], np.float32)
    flatten = cv2.getPerspectiveTransform(corners.astype(np.float32), own)
    return Shot(cv2.warpPerspective(photo, flatten, (round(wide), round(tall))), []).jpeg()


def as_learnt(cards: Sequence[MatLike], seed: int = 0, size: Size = PHONE_SIZE) -> list[bytes]:
    """JPEGs such as learning keeps: cut from photos of a dozen, with each corner a little out."""
    chance, pictures = np.random.default_rng(seed), []
    for start in range(0, len(cards), 12):
        shot = table_photo(
            cards[start : start + 12], seed + start, TABLES[(seed + start // 12) % 3], size=size
        )
        for corners in shot.corners:
            slips = chance.normal(0, 0.004 * math.dist(corners[0], corners[3]), (4, 2))
            pictures.append(cut_out(shot.picture, corners + slips))
    return pictures


def footage(
    appearances: Sequence[Appearance],
    seconds: float,
    size: Size = HD,
    seed: int = 0,
    conditions: Conditions = WEBCAM,
) -> Iterator[Shot]:
    """Each frame, with the corners of the cards then in view. Held cards tremble and sway."""
    chance, (width, height) = np.random.default_rng(seed), size
    held = any(each.in_hand for each in appearances)
    empty = room(size, chance) if held else tabletop("wood", size, chance)
    table = tilted(chance, conditions.tilt / 2, width)
    views = [tilted(chance, conditions.tilt, width) if held else table for _ in appearances]
    faces = [with_thumb(a.picture, chance) if a.in_hand else a.picture for a in appearances]

    def corners_of(index: int, shift: complex = 0j, sway: float = 0) -> MatLike:
        card = appearances[index]
        place = (card.place + shift) * height
        flat = outline(card.picture, card.height * height, sway - card.degrees, place)
        return seen_through(views[index], flat, complex(*size) / 2)

    lens = Lens(size, conditions, chance, corners_of(0))
    for number in range(round(seconds * FRAMES_A_SECOND)):
        t, scene, corners = number / FRAMES_A_SECOND, empty.copy(), []
        for index, card in enumerate(appearances):
            if card.start <= t < card.end:
                away = card.away(t)
                tremble = cmath.exp(7j * t) * card.in_hand
                shift = 0.3j * away * card.height + 0.012 * tremble
                corners.append(corners_of(index, shift, 2 * tremble.real))
                smear = 1, 1 + int(away * card.picture.shape[0] / 12)
                lay(scene, cv2.blur(faces[index], smear), corners[-1])
        yield Shot(lens.capture(scene), corners)


def write_footage(
    path: Path, appearances: Sequence[Appearance], seconds: float, size: Size = HD, seed: int = 0
) -> None:
    write_frames(path, (shot.picture for shot in footage(appearances, seconds, size, seed)), size)
