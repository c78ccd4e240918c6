"""Simulated photos with what real ones have: a view from a chair, mats, sleeves, gloss, shadows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.demo.photos import PHONE_SIZE, Shot, Size, Table, lay, outline, tabletop

Chance = np.random.Generator
_CARDS_A_PHOTO = (9, 6, 8, 7)


@dataclass(frozen=True)
class Setting:
    """The ranges and chances from which a photo is drawn."""

    tilt: tuple[float, float]  # degrees from straight above
    sheen: tuple[float, float] = (0, 0.3)  # the most that a mirrored lamp whitens a card
    blur: tuple[float, float] = (0.7, 1.6)  # sigma, in pixels
    noise: tuple[float, float] = (1.5, 5)  # sigma, in grey levels
    light: tuple[float, float] = (0.6, 1.05)  # 1 makes paper white
    sleeves: float = 0.25
    foil: float = 0.08
    shadow: float = 0.5
    touching: float = 0.25


ABOVE, CHAIR = Setting(tilt=(0, 12)), Setting(tilt=(30, 50))


def pack_photos(cards: Sequence[MatLike], seed: int, size: Size = PHONE_SIZE) -> Iterator[Shot]:
    """A whole pack in order, as its owner might take it: every other photo is from a chair."""
    start, number = 0, 0
    while start < len(cards):
        count = _CARDS_A_PHOTO[(seed + number) % len(_CARDS_A_PHOTO)]
        setting = (ABOVE, CHAIR)[(seed // 4 + seed + number) % 2]
        yield rows_photo(cards[start : start + count], 100 * seed + number, setting, size)
        start, number = start + count, number + 1


def rows_photo(
    cards: Sequence[MatLike], seed: int, setting: Setting, size: Size = PHONE_SIZE
) -> Shot:
    """Cards in rows that fill the frame. Some are upside down, and in some photos they touch."""
    chance = np.random.default_rng(seed)
    gap, askew = (0.005, 0.4) if chance.random() < setting.touching else (0.17, 6)
    pitch = max(card.shape[1] / card.shape[0] for card in cards) + gap, 1 + gap
    columns = min(len(cards), math.ceil(math.sqrt(len(cards) * 1.2 * pitch[1] / pitch[0])))
    flats = [
        outline(
            card,
            1,
            chance.uniform(-askew, askew) + 180 * (chance.random() < 0.2),
            complex(index % columns * pitch[0], index // columns * pitch[1]),
        )
        for index, card in enumerate(cards)
    ]
    if gap < 0.1:  # sleeves would lie over one another
        setting = replace(setting, sleeves=0)
    return staged(cards, flats, setting, size, chance, fill=chance.uniform(0.8, 0.94))


def staged(
    cards: Sequence[MatLike],
    flats: Sequence[MatLike],
    setting: Setting,
    size: Size,
    chance: Chance,
    fill: float,
) -> Shot:
    """Cards at those outlines on a table, in any unit, spanning `fill` of the frame.

    Later cards lie over earlier ones.
    """
    view = _view(np.concatenate(flats), setting, size, chance, fill)
    corners = [cv2.perspectiveTransform(flat[None], view)[0].astype(np.float32) for flat in flats]
    scene = mat(size, chance)
    sleeve = chance.integers(10, 200, 3) if chance.random() < setting.sleeves else None
    for card, flat, place in zip(cards, flats, corners, strict=True):
        if sleeve is not None:
            wider = flat + (flat - flat.mean(axis=0)) * 0.06
            round_it = cv2.perspectiveTransform(wider[None], view)[0].astype(np.float32)
            lay(scene, np.full((140, 100, 3), sleeve, np.uint8), round_it)
        lay(scene, handled(card, setting, chance, is_sleeved=sleeve is not None), place)
    return Shot(exposed(scene, setting, chance), corners)


def _view(points: MatLike, setting: Setting, size: Size, chance: Chance, fill: float) -> MatLike:
    """A phone's camera, aimed at the points and just far enough off."""
    tilt, turn = math.radians(chance.uniform(*setting.tilt)), chance.normal(0, 0.15)
    lean = cv2.Rodrigues(np.array([-tilt, 0, 0]))[0] @ cv2.Rodrigues(np.array([0, 0, turn]))[0]
    focus, middle = 0.8 * max(size), (points.min(axis=0) + points.max(axis=0)) / 2
    lens = np.array([[focus, 0, size[0] / 2], [0, focus, size[1] / 2], [0, 0, 1]])
    distance = 0.6 * float(np.ptp(points, axis=0).max())
    while True:
        shift = np.array([0, 0, distance]) - lean[:, :2] @ middle
        view = lens @ np.column_stack([lean[:, :2], shift])
        seen = cv2.perspectiveTransform(points[None], view)[0]
        if (np.ptp(seen, axis=0) < np.multiply(size, fill)).all():
            x, y = np.divide(size, 2) - (seen.min(axis=0) + seen.max(axis=0)) / 2
            return np.asarray(np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ view)
        distance *= 1.03


def mat(size: Size, chance: Chance) -> MatLike:
    """A bare table, a checked cloth, planks, or a mat with a painted pattern."""
    tables: tuple[Table, ...] = get_args(Table)
    if (kind := int(chance.integers(len(tables) + 3)) - len(tables)) < 0:
        return tabletop(tables[kind], size, chance)
    small = 1000, 1000 * size[1] // size[0]
    y, x = np.mgrid[: small[1], : small[0]].astype(np.float32)
    turn, step = chance.uniform(0, math.pi), chance.uniform(18, 70)
    along, across = ((x * math.cos(a) + y * math.sin(a)) / step for a in (turn, turn + math.pi / 2))
    if kind == 0:
        depth = (along // 1 % 2 + across // 1 % 2)[..., None] / 2
        cloth = 225 - depth * (225 - chance.uniform(20, 190, 3))
    elif kind == 1:
        grain = np.sin(30 * along + 9 * _clouds(small, 6, chance)) * 0.07 + 1
        planks = grain * (0.8 + 0.2 * np.sin(along // 3 * 7)) * (0.45 + 0.55 * (along % 3 > 0.08))
        cloth = planks[..., None] * chance.normal((70, 115, 165), 15)
    else:
        swirls = np.sum([_clouds(small, n, chance) / n**0.6 for n in (4, 9, 22, 60)], axis=0)
        paints = chance.uniform(15, 215, (7, 3))
        cloth = paints[(swirls * 9).astype(int) % 7] * (0.7 + 0.3 * (swirls * 9 % 1))[..., None]
    return cv2.resize(np.asarray(cloth.clip(0, 255), np.uint8), size)


def handled(card: MatLike, setting: Setting, chance: Chance, *, is_sleeved: bool) -> MatLike:
    """The card a little bowed, with a lamp mirrored in it; a sleeve veils it and foil tints it."""
    tall, wide = card.shape[:2]
    y, x = np.mgrid[:tall, :wide].astype(np.float32)
    bow = float(chance.uniform(-0.012, 0.012)) * tall * (1 - (2 * x / wide - 1) ** 2)
    card = cv2.remap(card, x, y + bow, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    ink = card.astype(np.float32)
    if chance.random() < setting.foil:
        hue = 5 * _clouds((wide, tall), 3, chance)
        ink *= 0.8 + 0.25 * np.sin(hue[..., None] + np.array([0, 2.1, 4.2], np.float32))
    lamp = _clouds((wide, tall), 5 if is_sleeved else 3, chance).clip(0, 1) ** 3
    veil = lamp * chance.uniform(*setting.sheen) * (1 + is_sleeved) + 0.1 * is_sleeved
    return np.asarray((ink + (255 - ink) * veil[..., None]).clip(0, 255), np.uint8)


def exposed(scene: MatLike, setting: Setting, chance: Chance) -> MatLike:
    """The scene in uneven, tinted light with a shadow across it, through a phone's processing."""
    size, small = scene.shape[1::-1], (200, 150)
    light = (0.7 + 0.3 * _clouds(small, 3, chance))[..., None] * chance.uniform(0.75, 1, 3)
    if chance.random() < setting.shadow:
        sharp = (_clouds(small, 3, chance) > 0.6).astype(np.float32)
        shape = cv2.GaussianBlur(sharp, (0, 0), chance.uniform(0.6, 5))
        light *= 1 - chance.uniform(0.25, 0.6) * shape[..., None]
    lit = cv2.resize((255 * light / light.max()).astype(np.uint8), size)
    blur = chance.uniform(*setting.blur)
    picture = cv2.GaussianBlur(cv2.multiply(scene, lit, scale=1 / 255), (0, 0), blur)
    grain = chance.normal(128, chance.uniform(*setting.noise), (331, 337, 3)).astype(np.uint8)
    grain = np.tile(grain, (size[1] // 331 + 1, size[0] // 337 + 1, 1))[: size[1], : size[0]]
    picture = cv2.addWeighted(picture, 1, grain, 1, -128)
    sharpening = chance.uniform(0, 0.8)
    halo = cv2.blur(picture, (5, 5))
    picture = cv2.addWeighted(picture, 1 + sharpening, halo, -sharpening, 0)
    tones = np.linspace(0, chance.uniform(*setting.light), 256) ** chance.uniform(0.75, 1.3)
    return cv2.LUT(picture, (8 + 255 * tones).clip(0, 255).astype(np.uint8))


def _clouds(size: Size, cells: int, chance: Chance) -> MatLike:
    """A smooth field, from about 0 to 1."""
    spots = chance.random((cells, cells), np.float32)
    return cv2.resize(spots, size, interpolation=cv2.INTER_CUBIC)
