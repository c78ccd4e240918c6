"""Simulated photos and camera frames of cards, each with the true corners of its cards."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from cv2.typing import MatLike

Size = tuple[int, int]  # width, height
Table = Literal["light", "dark", "wood"]
TABLES: tuple[Table, ...] = ("light", "dark", "wood")
HD, FULL_HD, PHONE_SIZE = (1280, 720), (1920, 1080), (4000, 3000)
_TABLE_COLOURS = {"light": (205, 214, 220), "dark": (48, 42, 40), "wood": (70, 115, 165)}


@dataclass(frozen=True)
class Conditions:
    """Each picture draws its own values from these ranges."""

    tilt: float  # the most, in degrees
    light: tuple[float, float]  # 1 makes paper white
    blur: tuple[float, float]  # sigma, in pixels
    noise: tuple[float, float]  # sigma, in grey levels
    glare: tuple[float, float]  # grey levels added at the middle of a patch on one card


PHONE = Conditions(tilt=12, light=(0.75, 1), blur=(0.7, 1.6), noise=(1, 4), glare=(0, 60))
WEBCAM = Conditions(tilt=25, light=(0.45, 1), blur=(0.5, 1.2), noise=(2, 5), glare=(0, 110))


@dataclass(frozen=True, eq=False)
class Shot:
    picture: MatLike  # blue first
    corners: list[MatLike]  # of each card given, in pixels, clockwise from its own top left

    def jpeg(self, quality: int = 85) -> bytes:
        return cv2.imencode(".jpg", self.picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def table_photo(
    cards: Sequence[MatLike],
    seed: int = 0,
    table: Table = "wood",
    *,
    size: Size = PHONE_SIZE,
    quarter_turns: int = 0,
    any_way_up: bool = False,
    conditions: Conditions = PHONE,
) -> Shot:
    """Cards in rows, each a little turned. With `any_way_up`, some are upside down as well."""
    chance = np.random.default_rng(seed)
    width, height = size[::-1] if quarter_turns % 2 else size
    shape = max(card.shape[1] / card.shape[0] for card in cards) + 0.2, 1.14  # a card's room

    def tallest(columns: int) -> float:
        rows = math.ceil(len(cards) / columns)
        return float(0.86 * min(width / columns / shape[0], height / rows / shape[1]))

    columns = max(range(1, len(cards) + 1), key=tallest)
    tall, rows = tallest(columns), math.ceil(len(cards) / columns)
    view = tilted(chance, conditions.tilt, max(size))
    scene, corners = tabletop(table, size, chance), []
    for index, card in enumerate(cards):
        x, y = index % columns - (columns - 1) / 2, index // columns - (rows - 1) / 2
        place = tall * (
            complex(x * shape[0], y * shape[1]) + complex(*chance.uniform(-1, 1, 2)) / 90
        )
        degrees = chance.uniform(-7, 7) + 180 * any_way_up * int(chance.integers(2))
        flat = outline(card, tall, degrees + 90 * quarter_turns, place * 1j**quarter_turns)
        corners.append(seen_through(view, flat, complex(*size) / 2))
        lay(scene, card, corners[-1])
    return Shot(Lens(size, conditions, chance, corners[0]).capture(scene), corners)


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


def outline(card: MatLike, tall: float, degrees: float, place: complex = 0j) -> MatLike:
    wide = tall * card.shape[1] / card.shape[0]
    corners = np.array([-wide - tall * 1j, wide - tall * 1j, wide + tall * 1j, -wide + tall * 1j])
    corners = corners / 2 * cmath.rect(1, math.radians(degrees)) + place
    return np.column_stack([corners.real, corners.imag])


def tilted(chance: np.random.Generator, most_degrees: float, distance: float) -> MatLike:
    """The perspective of a plane that is `distance` pixels away, and leans some way."""
    tilt, towards = math.radians(chance.uniform(0, most_degrees)), chance.uniform(0, math.tau)
    pose = cv2.Rodrigues(tilt * np.array([math.cos(towards), math.sin(towards), 0]))[0]
    pose[:, 2] = 0, 0, distance
    return np.asarray(np.diag([distance, distance, 1]) @ pose)


def seen_through(view: MatLike, flat: MatLike, middle: complex) -> MatLike:
    corners = cv2.perspectiveTransform(flat[None], view)[0]
    return np.asarray(corners + np.array([middle.real, middle.imag]), np.float32)


def tabletop(table: Table, size: Size, chance: np.random.Generator) -> MatLike:
    streaks, depth = ((160, 5), 14) if table == "wood" else ((60, 80), 3)
    grain = chance.normal(0, depth, (*streaks, 1)) + chance.normal(_TABLE_COLOURS[table], 5)
    return cv2.resize(grain.clip(0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)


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
    """It reaches about a third of the way across, from one side or from the foot."""
    tall, wide = card.shape[:2]
    side = int(chance.integers(3))
    x = (0.04, 0.96, chance.uniform(0.2, 0.8))[side]
    y = 0.98 if side == 2 else chance.uniform(0.4, 0.9)
    degrees = chance.uniform(-35, 35) + 90 * (side == 2)
    skin = (np.array([120, 150, 205]) * chance.uniform(0.45, 1.1)).tolist()
    thumb = (x * wide, y * tall), (0.55 * min(wide, tall), 0.28 * min(wide, tall)), degrees
    return cv2.ellipse(card.copy(), thumb, skin, -1, cv2.LINE_AA)


def lay(scene: MatLike, card: MatLike, corners: MatLike) -> None:
    """Draws the card, with rounded corners and a slight shadow."""
    x, y, width, height = cv2.boundingRect(corners)
    left, top = max(x - 12, 0), max(y - 12, 0)
    patch = scene[top : max(y + height + 12, 0), left : max(x + width + 12, 0)]
    if not patch.size:
        return
    if (scale := 1.3 * math.dist(corners[0], corners[3]) / card.shape[0]) < 1:
        card = cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    tall, wide = card.shape[:2]
    radius = max(1, min(wide, tall) // 20)
    shape = np.zeros((tall, wide), np.uint8)
    inner = (radius, radius, wide - 2 * radius, tall - 2 * radius)
    cv2.rectangle(shape, inner, 255, -1)
    cv2.rectangle(shape, inner, 255, 2 * radius)
    own = np.array([(0, 0), (wide, 0), (wide, tall), (0, tall)], np.float32) - 0.5
    onto = cv2.getPerspectiveTransform(own, corners - np.array([left, top], np.float32))
    size = patch.shape[1], patch.shape[0]
    cover = cv2.warpPerspective(shape, onto, size).astype(np.float32) / 255
    face = cv2.warpPerspective(card, onto, size, borderMode=cv2.BORDER_REPLICATE)
    shadow = cv2.blur(cover, (3 + height // 120,) * 2, anchor=(2, 2))
    shaded = cv2.multiply(patch, cv2.merge([1 - 0.45 * shadow] * 3), dtype=cv2.CV_8U)
    patch[:] = cv2.blendLinear(face, shaded, cover, 1 - cover)


class Lens:
    """Uneven, tinted light, a patch of glare somewhere within `shiny`, blur and noise."""

    def __init__(
        self, size: Size, conditions: Conditions, chance: np.random.Generator, shiny: MatLike
    ) -> None:
        self._chance, self._blur = chance, chance.uniform(*conditions.blur)
        light = chance.uniform(0.72, 1, (3, 3, 1)) * chance.uniform(0.88, 1, 3)
        light *= 235 * chance.uniform(*conditions.light) / light.max()
        self._light = cv2.resize(light.astype(np.uint8), size)
        spot = chance.dirichlet(np.ones(4)) @ shiny
        spread = math.dist(shiny[0], shiny[2]) * chance.uniform(0.06, 0.2)
        x, y = (
            np.exp(-(((np.arange(0, n, 4) - at) / spread) ** 2) / 2)
            for n, at in zip(size, spot, strict=True)
        )
        haze = 12 + chance.uniform(*conditions.glare) * np.outer(y, x)  # no ink is quite black
        self._glare = cv2.cvtColor(cv2.resize(haze.astype(np.uint8), size), cv2.COLOR_GRAY2BGR)
        grain = chance.normal(128, chance.uniform(*conditions.noise), (331, 337, 1))
        tiles = size[1] // 331 + 2, size[0] // 337 + 2, 1
        self._grain = np.tile(np.repeat(grain.round().astype(np.uint8), 3, axis=2), tiles)

    def capture(self, scene: MatLike) -> MatLike:
        lit = cv2.add(cv2.multiply(scene, self._light, scale=1 / 255), self._glare)
        x, y = self._chance.integers(0, 331, 2)
        grain = self._grain[y : y + scene.shape[0], x : x + scene.shape[1]]
        return cv2.addWeighted(cv2.GaussianBlur(lit, (0, 0), self._blur), 1, grain, 1, -128)


def as_learnt(cards: Sequence[MatLike], seed: int = 0, size: Size = PHONE_SIZE) -> list[bytes]:
    """JPEGs such as learning keeps: cut from photos of a dozen, with each corner a little out."""
    chance, pictures = np.random.default_rng(seed), []
    for start in range(0, len(cards), 12):
        shot = table_photo(
            cards[start : start + 12], seed + start, TABLES[(seed + start // 12) % 3], size=size
        )
        for corners in shot.corners:
            wide, tall = math.dist(corners[0], corners[1]), math.dist(corners[0], corners[3])
            found = corners + chance.normal(0, 0.004 * tall, (4, 2)).astype(np.float32)
            own = np.array([(0, 0), (wide, 0), (wide, tall), (0, tall)], np.float32)
            flatten = cv2.getPerspectiveTransform(found, own)
            flat = cv2.warpPerspective(shot.picture, flatten, (round(wide), round(tall)))
            pictures.append(Shot(flat, []).jpeg())
    return pictures
