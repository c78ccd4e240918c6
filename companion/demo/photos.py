"""Simulated photos of cards, each with the true corners of its cards."""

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
PHONE_SIZE = (4000, 3000)
_TABLE_COLOURS = {"light": (205, 214, 220), "dark": (48, 42, 40), "wood": (70, 115, 165)}


@dataclass(frozen=True)
class Conditions:
    """The ranges from which each picture draws its tilt, light and blemishes."""

    tilt: float  # the most, in degrees
    light: tuple[float, float]  # 1 makes paper white
    blur: tuple[float, float]  # sigma, in pixels
    noise: tuple[float, float]  # sigma, in grey levels
    glare: tuple[float, float]  # grey levels added at the middle of a patch on one card


PHONE = Conditions(tilt=12, light=(0.75, 1), blur=(0.7, 1.6), noise=(1, 4), glare=(0, 60))


@dataclass(frozen=True, eq=False)
class Shot:
    """A picture, and where its cards truly are."""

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
    view = tilted(chance, PHONE.tilt, max(size))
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
    return Shot(Lens(size, PHONE, chance, corners[0]).capture(scene), corners)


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
