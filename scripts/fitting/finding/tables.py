"""What cards lie on in made scenes: wood, cloth, paper and printed mats."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from companion.learning.ocr import Image
from scripts.fitting.finding.faces import any_colour, artwork, write

SIDE = 384


def clouds(cells: tuple[int, int], size: tuple[int, ...], chance: Random) -> Image:
    """Smooth noise about 0, with that many bumps across and down."""
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC)


def any_table(scans: Sequence[Image], chance: Random) -> Image:
    table: Image = np.full((SIDE, SIDE, 3), any_colour(chance), np.uint8)
    kind = chance.choices(
        ["plain", "wood", "checks", "paper", "motifs", "art"], [3, 3, 2, 1, 3, 6]
    )[0]
    grain = (
        clouds((chance.choice([40, 150, SIDE]),) * 2, (SIDE, SIDE), chance)
        * chance.uniform(0, 0.3) ** 2
    )
    if kind == "wood":
        table[:] = np.multiply((0.45, 0.72, 1), chance.uniform(50, 240))
        grain += clouds(
            (chance.randint(3, 12), chance.randint(30, 250)), (SIDE, SIDE), chance
        ) * chance.uniform(0.03, 0.15)
        grain[:: chance.randint(40, SIDE)] -= chance.uniform(0, 0.6)
    elif kind == "checks":
        dye = any_colour(chance)
        for view in [table, table.swapaxes(0, 1)][: chance.choice([1, 2, 2])]:
            pitch = chance.randint(6, 70)
            stripe = np.arange(SIDE) % pitch < chance.choice([2, pitch / 2])
            view[stripe] = view[stripe] // 2 + np.array(dye, np.uint8) // 2
    elif kind == "paper":
        table[:] = chance.randint(200, 250)
        table[:: chance.randint(6, 16)] = chance.randint(130, 220)
        for _ in range(chance.randrange(4)):
            x, y = chance.randrange(SIDE - 60), chance.randrange(SIDE - 60)
            write(
                table,
                (x, y, min(SIDE, x + 200), min(SIDE, y + 150)),
                chance.randint(8, 30),
                any_colour(chance),
                chance,
            )
    elif kind == "art":
        table = artwork(scans, (SIDE, SIDE), chance)
        grain += clouds((12, 30), (SIDE, SIDE), chance) * chance.uniform(0, 0.2)
        table = cv2.addWeighted(
            table,
            chance.uniform(0.2, 0.8),
            artwork(scans, (SIDE, SIDE), chance),
            chance.uniform(0, 0.3),
            0,
        )
    if kind == "motifs" or chance.random() < 0.15:
        colours, largest = [any_colour(chance) for _ in range(4)], chance.randint(8, 60)
        for _ in range(chance.randint(5, 150 if kind == "motifs" else 15)):
            middle = chance.randrange(SIDE), chance.randrange(SIDE)
            shape = (
                middle,
                (chance.uniform(3, largest), chance.uniform(3, largest)),
                chance.uniform(0, 180),
            )
            if chance.random() < 0.6:
                cv2.ellipse(
                    table, shape, chance.choice(colours), chance.choice([-1, -1, 2]), cv2.LINE_AA
                )
            else:
                cv2.fillPoly(
                    table,
                    [cv2.boxPoints(shape).astype(np.int32)],
                    chance.choice(colours),
                    cv2.LINE_AA,
                )
    return cv2.multiply(table, cv2.merge([1 + grain] * 3), dtype=cv2.CV_8U)
