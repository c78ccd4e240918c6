"""Small made photos of cards, quick to draw, with where each card is and how much of it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from companion.learning.ocr import Image
from companion.learning.perspective import (
    SQUARE,
    Floats,
    are_convex,
    areas,
    mapped,
    mappings,
    turned,
)
from scripts.fitting.finding.faces import HEIGHT, WIDTH, any_colour, artwork, made_up_face
from scripts.fitting.finding.tables import SIDE, any_table, clouds

MOST_CARDS = 12
Place = tuple[float, float, float]  # across and down in widths of a card, and its turn in radians


@dataclass(frozen=True)
class Scene:
    picture: Image
    cards: Floats
    framed: Floats  # the part of each that is in the picture
    bare: Floats  # the part of that with nothing over it
    decoys: Floats  # the outlines of other things


class Studio:
    """Makes scenes from packs of scanned cards, and from as many made-up ones again."""

    def __init__(self, packs: Sequence[Sequence[Image]], seed: int, designs: int = 700) -> None:
        self._chance = chance = Random(seed)
        self._packs = [
            [cv2.resize(c, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA) for c in pack]
            for pack in packs
        ]
        self._scans = [card for pack in self._packs for card in pack]
        self._made_up = [
            [made_up_face(self._scans, design, chance) for _ in range(3)]
            for design in chance.sample(range(10**6), designs)
        ]
        self._tables = [any_table(self._scans, chance) for _ in range(designs)]

    def scene(self) -> Scene:
        chance = self._chance
        pack = chance.choice(self._packs if chance.random() < 0.4 else self._made_up)
        if chance.random() < 0.25:
            pack = [chance.choice(each) for each in chance.sample(self._made_up, MOST_CARDS)]
        kind = chance.choices(["rows", "strewn", "fan", "one", "scan", "page"], [8, 2, 4, 4, 2, 1])[
            0
        ]
        tall = chance.uniform(1.36, 1.68)
        if kind == "scan":
            return self._scan(chance.choice(pack), tall)
        places = _places(kind, tall, chance)
        flat = np.array([_placed(place, 1, tall) for place in places])
        size = chance.choice([(640, 480), (640, 480), (640, 360), (480, 640)])
        size = size if len(places) > 5 else (size[0] * 3 // 5, size[1] * 3 // 5)
        while True:
            camera = _camera(flat, size, chance, is_flat=kind == "page")
            if are_convex(cards := mapped(camera, flat)).all():
                break
        picture, owners = self._table(camera, size), np.zeros(size[::-1], np.uint8)
        decoys = [self._clutter(picture, camera, flat) for _ in range(3)]
        if kind == "page":
            picture[:] = 250
        sleeve = (
            chance.choice([0.02, 0.03, 0.045, 0.045, 0.12])
            if chance.random() < 0.35 and kind != "page"
            else 0
        )
        sleeve_colour = chance.choice([(20, 20, 20), any_colour(chance)])
        sleeve_cover = chance.choice([40, 255]) if sleeve < 0.1 else chance.randint(20, 90)
        radius, shade = chance.choice([0, 6, 8, 10, 13]), chance.choice([0, 40, 80, 140])
        fall, order = (
            np.array([chance.gauss(0, 1.2), chance.gauss(0, 1.2)]),
            chance.choice([[0, 1, 2], chance.sample(range(3), 3)]),
        )
        for number, (place, corners) in enumerate(zip(places, cards, strict=True), 1):
            outer = mapped(
                camera, _placed(place, 1 + 2 * sleeve, tall + chance.uniform(2, 3) * sleeve)
            )
            if shade and kind != "page":
                _lay(picture, np.full((24, 16, 3), 0, np.uint8), outer + fall, 1, shade)
            if sleeve:
                _lay(picture, np.full((60, 40, 3), sleeve_colour, np.uint8), outer, 0, sleeve_cover)
            face = np.ascontiguousarray(chance.choice(pack)[..., order])
            haze = chance.random() ** 3 * (0.6 if sleeve else 0.25)
            _lay(picture, cv2.convertScaleAbs(face, None, 1 - haze, 230 * haze), corners, radius)
            cv2.fillConvexPoly(owners, corners.round().astype(np.int32), number)
        if chance.random() < 0.2:  # a thumb, or dice
            for corners in cards[: chance.randint(1, 4)]:
                x, y = mapped(
                    mappings(corners[None])[0],
                    np.array([[chance.choice([0, 1, chance.random()]), chance.random()]]),
                )[0]
                across = areas(corners[None])[0] ** 0.5 * chance.uniform(0.15, 0.3)
                shape = (x, y), (across, across * chance.uniform(1, 2.5)), chance.uniform(0, 180)
                cv2.ellipse(
                    picture,
                    shape,
                    chance.choice([(110, 140, 200), any_colour(chance)]),
                    -1,
                    cv2.LINE_AA,
                )
                cv2.ellipse(owners, shape, 0, -1)
        frame = (SQUARE * size).astype(np.float32)
        inside = np.array(
            [cv2.intersectConvexConvex(frame, each.astype(np.float32))[0] for each in cards]
        )
        shown = np.bincount(owners.ravel(), minlength=len(cards) + 1)[1:]
        bare = (shown / np.maximum(inside, 1)).clip(0, 1)
        return Scene(_lit(picture, chance), cards, inside / areas(cards), bare, np.array(decoys))

    def _scan(self, face: Image, tall: float) -> Scene:
        chance, size = self._chance, (WIDTH, round(WIDTH * tall))
        picture = np.full((*size[::-1], 3), chance.choice([255, 255, 0, 200]), np.uint8)
        inset = chance.choice([0, 0, 0.01, 0.03]) * np.array(
            [chance.uniform(-1, 2) for _ in range(4)]
        )
        corners = (SQUARE + (1 - 2 * SQUARE) * inset[[[0, 1], [2, 1], [2, 3], [0, 3]]]) * size
        _lay(picture, face, corners, chance.choice([0, 8, 12]))
        panels = np.array([SQUARE * (0.9, 0.45) + (0.05, top) for top in (0.08, 0.52)]) * size
        return Scene(picture, corners[None], np.ones(1), np.ones(1), panels)

    def _table(self, camera: Floats, size: tuple[int, int]) -> Image:
        chance = self._chance
        place = (
            chance.uniform(-2, 2),
            chance.uniform(-2, 2),
            chance.choice([0, np.pi / 2, chance.uniform(0, 6)]),
        )
        side = chance.uniform(3, 9)
        onto = (
            camera
            @ mappings(_placed(place, side, side)[None])[0]
            @ np.diag([1 / SIDE, 1 / SIDE, 1])
        )
        return cv2.warpPerspective(
            chance.choice(self._tables), onto, size, borderMode=cv2.BORDER_REFLECT
        )

    def _clutter(self, picture: Image, camera: Floats, flat: Floats) -> Floats:
        """A mat, a sheet or a box, under the cards or beside them; or else a bare patch."""
        chance, reach = self._chance, np.abs(flat).max() + 0.5
        turn, wide = (
            chance.choice([chance.gauss(0, 0.1), chance.uniform(0, 3)]),
            chance.uniform(0.35, 1.5),
        )
        place = chance.uniform(-reach, reach), chance.uniform(-reach, reach), turn
        if chance.random() < 0.3:
            place, wide = (
                (chance.gauss(0, 0.3), chance.gauss(0, 0.3), turn),
                reach * chance.uniform(1, 2),
            )
        corners = mapped(camera, _placed(place, wide, wide * chance.uniform(1, 1.9)))
        if not are_convex(corners[None])[0] or np.abs(corners).max() > 2000:
            return np.asarray(SQUARE * picture.shape[1::-1])
        if chance.random() < 0.45:
            plain = np.full((HEIGHT, WIDTH, 3), any_colour(chance), np.uint8)
            cv2.rectangle(
                plain, (0, 0), (WIDTH, HEIGHT), any_colour(chance), chance.choice([1, 12, 24])
            )
            for _ in range(chance.choice([0, 0, 3])):
                spot = chance.randrange(WIDTH), chance.randrange(HEIGHT)
                cv2.circle(plain, spot, chance.randint(4, 16), any_colour(chance), -1)
            table = chance.choice(self._tables)[:HEIGHT, :WIDTH]
            _lay(
                picture,
                chance.choice(
                    [
                        plain,
                        plain,
                        table,
                        table,
                        artwork(self._scans, (WIDTH, HEIGHT), chance) if wide > 1.6 else plain,
                    ]
                ),
                corners,
                chance.choice([0, 0, 10, 36]),
            )
        return corners


def _places(kind: str, tall: float, chance: Random) -> list[Place]:
    if kind == "one":
        return [(0, 0, 0)]
    if kind == "strewn":
        return [
            (chance.uniform(-2, 2), chance.uniform(-1.5, 1.5), chance.uniform(0, 6.3))
            for _ in range(chance.randint(3, 7))
        ]
    if kind == "fan":
        count, bearing, far = (
            chance.randint(2, 5),
            chance.uniform(0, 6.3),
            chance.uniform(0.15, 0.7),
        )
        spread = chance.choice([0, chance.gauss(0, 0.3)])
        steps = np.arange(count) - count / 2 + 0.5
        return [
            (
                n * far * np.cos(bearing),
                n * far * np.sin(bearing),
                n * spread + chance.gauss(0, 0.05),
            )
            for n in steps
        ]
    columns, rows = chance.choice(
        [(2, 1), (3, 1), (2, 2), (3, 2), (3, 2), (4, 2), (5, 2), (3, 3), (4, 3)]
    )
    gap = chance.choice([0, 0.05] if kind == "page" else [0, 0.03, 0.1, 0.15, 0.25, 0.4])
    loose = 0 if kind == "page" else 0.004 + gap / 5
    return [
        (
            (x - columns / 2 + 0.5) * (1 + gap) + chance.gauss(0, loose),
            (y - rows / 2 + 0.5) * (tall + gap) + chance.gauss(0, loose),
            chance.gauss(0, loose),
        )
        for x in range(columns)
        for y in range(rows)
    ]


def _placed(place: Place, wide: float, tall: float) -> Floats:
    return np.asarray(turned((SQUARE - 0.5) * (wide, tall), place[2]) + place[:2])


def _camera(flat: Floats, size: tuple[int, int], chance: Random, *, is_flat: bool) -> Floats:
    """The homography from the table to a photo that holds the cards, or most of them."""
    tilt = (
        0 if is_flat else np.radians(chance.choice([chance.uniform(0, 20), chance.uniform(0, 56)]))
    )
    spin = (
        0
        if is_flat
        else chance.choice(
            [chance.gauss(0, 0.1), chance.gauss(0, 0.1), np.pi / 2, chance.uniform(0, 6.3)]
        )
    )
    distance = np.abs(flat).max() * chance.uniform(2.2, 5)
    camera = np.array([(1, 0, 0), (0, np.cos(tilt), 0), (0, -np.sin(tilt) / distance, 1)])
    camera[:, :2] = turned(camera[:, :2], -spin)
    seen = mapped(camera, flat).reshape(-1, 2)
    zoom = (size / np.ptp(seen, axis=0)).min() * (
        chance.uniform(0.6, 0.98) if chance.random() < 0.8 else chance.uniform(1, 1.6)
    )
    slack = np.abs(size - zoom * np.ptp(seen, axis=0)) * [
        chance.uniform(-0.55, 0.55) for _ in range(2)
    ]
    x, y = np.divide(size, 2) + slack - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
    return np.asarray(np.array([(zoom, 0, x), (0, zoom, y), (0, 0, 1)]) @ camera)


def _lay(picture: Image, face: Image, corners: Floats, radius: int, cover: int = 255) -> None:
    low = np.maximum(corners.min(axis=0) - 2, 0).astype(int)
    high = np.minimum(corners.max(axis=0) + 3, picture.shape[1::-1]).astype(int)
    if (high <= low).any():
        return
    if len(face) == HEIGHT and areas(corners[None])[0] < WIDTH * HEIGHT / 3:
        face, radius = (
            cv2.resize(face, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
            radius // 2,
        )
    height, width = face.shape[:2]
    mask = np.zeros((height, width), np.uint8)
    ends = radius, radius, width - 1 - radius, height - 1 - radius
    cv2.rectangle(mask, ends[:2], ends[2:], cover, -1)
    cv2.rectangle(mask, ends[:2], ends[2:], cover, 2 * radius + 1)
    source = (SQUARE * (width, height) - 0.5).astype(np.float32)
    onto = cv2.getPerspectiveTransform(source, (corners - low - 0.5).astype(np.float32))
    part, size = picture[low[1] : high[1], low[0] : high[0]], tuple(high - low)
    share = cv2.warpPerspective(mask, onto, size).astype(np.float32) / 255
    laid = cv2.warpPerspective(face, onto, size, borderMode=cv2.BORDER_REPLICATE)
    part[:] = cv2.blendLinear(laid, part, share, 1 - share)


def _lit(picture: Image, chance: Random) -> Image:
    size = picture.shape[1::-1]
    small = size[0] // 4, size[1] // 4
    light = np.exp(clouds((3, 3), small, chance) * chance.uniform(0, 0.25)) * chance.uniform(
        0.6, 1.2
    )
    if chance.random() < 0.3:
        light *= 1 - chance.uniform(0.2, 0.6) * (
            clouds((3, 3), small, chance) * chance.uniform(2, 20)
        ).clip(0, 1)
    glare: Image = np.zeros_like(light) + chance.random() ** 2 * 25
    if chance.random() < 0.35:
        glare += (clouds((chance.randint(3, 7),) * 2, small, chance) - 0.4).clip(
            0, 1.5
        ) ** 2 * chance.uniform(30, 130)
    tint = [chance.uniform(0.78, 1.08), 1, chance.uniform(0.9, 1.12)]
    picture = cv2.multiply(
        picture, cv2.resize(cv2.merge([light * each for each in tint]), size), dtype=cv2.CV_8U
    )
    glare = cv2.resize(glare, size)
    glare = glare + np.random.default_rng(chance.getrandbits(32)).random(
        glare.shape, np.float32
    ) * chance.uniform(0, 8)
    picture = cv2.add(picture, cv2.cvtColor(cv2.convertScaleAbs(glare), cv2.COLOR_GRAY2BGR))
    return (
        cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.4, 1.4))
        if chance.random() < 0.3
        else picture
    )
