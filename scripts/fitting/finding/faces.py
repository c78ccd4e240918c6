"""Cards to lay in made scenes: scanned ones, and made-up ones of every kind of frame."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from companion.learning.ocr import Image

WIDTH, HEIGHT = 160, 240
Colour = tuple[int, ...]
Box = tuple[int, int, int, int]
_LETTERS = "eeettaaooiinnsshrdlcumwfgypb      "


def any_colour(chance: Random) -> Colour:
    grey = chance.choice([chance.uniform(0, 50), chance.uniform(0, 255), chance.uniform(200, 255)])
    dye = chance.choice([0.05, 0.2, 0.5, 0.9])
    return tuple(int(grey * (1 - dye) + dye * chance.uniform(0, 255)) for _ in range(3))


def artwork(scans: Sequence[Image], size: tuple[int, int], chance: Random) -> Image:
    """A part of some card's picture, at that size."""
    scan = chance.choice(scans)
    wide, tall = chance.randint(40, 125), chance.randint(40, 95)
    x, y = chance.randint(14, WIDTH - 14 - wide), chance.randint(28, 130 - tall)
    part = scan[y : y + tall, x : x + wide, chance.choice([[0, 1, 2], chance.sample(range(3), 3)])]
    return cv2.resize(part, size, interpolation=cv2.INTER_CUBIC)


def write(
    image: Image, box: Box, pitch: int, ink: Colour, chance: Random, kind: str = "prose"
) -> None:
    left, top, right, bottom = box
    for y in range(top + pitch, bottom, pitch):
        row = image[y - pitch : y + 2, left:right]
        if not row.size:
            return
        count = int(
            2.2 * (right - left) / pitch * (1 if kind == "prose" else chance.uniform(0.2, 0.6))
        )
        scale = pitch / chance.uniform(34, 38) * (0.7 if kind == "rows" else 1)
        words = "".join(chance.choices(_LETTERS, k=count + 1)).capitalize()
        cv2.putText(row, words, (2, pitch - 3), cv2.FONT_HERSHEY_SIMPLEX, scale, ink)
        if kind == "rows":
            at = right - left - int(1.3 * pitch), pitch - 3
            cv2.putText(row, str(chance.randrange(400)), at, cv2.FONT_HERSHEY_SIMPLEX, scale, ink)


def made_up_face(scans: Sequence[Image], design: int, chance: Random) -> Image:
    """A card of a pack. The design settles what all the pack's cards share."""
    pack = Random(design)
    kind = pack.choices([_panelled, _reprinted, _with_pips], [7, 2, 1])[0]
    border = pack.choice([0, 4, 6, 7, 8, 9, 10, 12])
    colour = pack.choice([(12, 12, 12), (24, 22, 22), (245, 245, 245), *[any_colour(pack)] * 2])
    if kind is _with_pips:
        colour = (240, 243, 245)
    inner = kind(scans, pack, chance)
    inner = cv2.resize(
        inner, (WIDTH - 2 * border, HEIGHT - 2 * border), interpolation=cv2.INTER_AREA
    )
    return cv2.copyMakeBorder(
        inner, border, border, border, border, cv2.BORDER_CONSTANT, value=colour
    )


def _reprinted(scans: Sequence[Image], pack: Random, chance: Random) -> Image:
    trim = pack.randint(5, 12)
    return np.ascontiguousarray(
        chance.choice(scans)[trim:-trim, trim:-trim, pack.sample(range(3), 3)]
    )


def _panelled(scans: Sequence[Image], pack: Random, chance: Random) -> Image:
    is_wide = pack.random() < 0.08
    width, height = (HEIGHT, WIDTH) if is_wide else (WIDTH, HEIGHT)
    ground = any_colour(pack.choice([pack, chance]))
    face: Image = np.full((height, width, 3), ground, np.uint8)
    if pack.random() < 0.55:
        share = pack.choice([0.15, 0.3, 0.5, 1])
        face = cv2.addWeighted(face, 1 - share, artwork(scans, (width, height), chance), share, 0)
    parts = [("name", 0.09), ("picture", pack.uniform(0.3, 0.6))]
    parts += [("name", 0.07)] * pack.randrange(2) + [(pack.choice(["rows", "prose"]), 0.36)]
    parts += [("prose", pack.uniform(0.04, 0.15))] * pack.randrange(2)
    if pack.random() < 0.25:
        pack.shuffle(parts)
    inset, gap, total = pack.randint(0, 10), pack.randint(0, 5), sum(share for _, share in parts)
    top, is_ruled, is_flat = pack.randint(0, 6), pack.random() < 0.5, pack.random() < 0.2
    paper, room = (
        pack.choice([(225, 230, 232), any_colour(pack)]),
        height - top - pack.randint(0, 12),
    )
    for part, share in parts:
        bottom = top + int(room * share / total) - gap
        panel = face[top : max(bottom, top + 2), inset : width - inset]
        size = panel.shape[1::-1]
        if part == "picture" and is_flat:
            panel[:] = any_colour(pack)
            _pip(
                panel,
                (size[0] // 2, size[1] // 2),
                min(size) // 3,
                any_colour(chance),
                chance.randint(3, 9),
            )
        elif part == "picture":
            panel[:] = artwork(scans, size, chance) * chance.uniform(0.5, 1)
        else:
            cover = pack.choice([0, 0.6, 1])
            panel[:] = cv2.addWeighted(panel, 1 - cover, np.full_like(panel, paper), cover, 0)
            ink = (20, 20, 20) if panel.mean() > 110 else (240, 240, 240)
            pitch = {
                "name": size[1] - 2,
                "rows": pack.randint(12, 22),
                "prose": pack.randint(7, 11),
            }[part]
            if part == "rows" and pack.random() < 0.6:
                stripe, thick = any_colour(pack), pack.choice([1, 2, pitch - 3])
                for y in range(1, size[1], pitch):
                    panel[y : y + thick] = (
                        panel[y : y + thick] // 2 + np.array(stripe, np.uint8) // 2
                    )
            write(
                panel,
                (
                    3,
                    0,
                    size[0] - 3,
                    int(size[1] * (chance.uniform(0.3, 1) if part == "prose" else 1)),
                ),
                max(pitch, 5),
                ink,
                chance,
                part,
            )
        if is_ruled:
            cv2.rectangle(
                panel, (0, 0), (size[0] - 1, size[1] - 1), any_colour(pack), pack.randint(1, 3)
            )
        top = bottom + gap
    return np.ascontiguousarray(np.rot90(face)) if is_wide else face


def _with_pips(scans: Sequence[Image], pack: Random, chance: Random) -> Image:
    face: Image = np.full((HEIGHT, WIDTH, 3), (240, 243, 245), np.uint8)
    ink = chance.choice([(20, 20, 20), (40, 30, 200), any_colour(chance)])
    if chance.random() < 0.35:
        face[:], ink = any_colour(chance), (245, 245, 245)
        cv2.ellipse(
            face, (80, 120), (60, 100), chance.uniform(0, 30), 0, 360, ink, chance.choice([-1, 5])
        )
        cv2.putText(
            face,
            str(chance.randrange(10)),
            (45, 155),
            cv2.FONT_HERSHEY_SIMPLEX,
            3.5,
            any_colour(chance),
            8,
        )
    elif chance.random() < 0.25:
        face[30:-30, 26:-26] = artwork(scans, (WIDTH - 52, HEIGHT - 60), chance)
    else:
        for x in chance.choice([[80], [48, 112]]):
            for y in np.linspace(45, 195, chance.randint(2, 4)):
                _pip(face, (x, int(y)), pack.randint(14, 20), ink, pack.randint(4, 7))
    for _ in range(2):
        cv2.putText(face, pack.choice("2345789AK"), (4, 26), cv2.FONT_HERSHEY_SIMPLEX, 0.8, ink, 2)
        _pip(face, (12, 38), 7, ink, 4)
        face = cv2.rotate(face, cv2.ROTATE_180)
    return face


def _pip(image: Image, middle: tuple[int, int], radius: int, ink: Colour, points: int) -> None:
    angles = np.arange(points) * 2 * np.pi / points
    ring = middle + radius * np.column_stack([np.sin(angles), -np.cos(angles)])
    cv2.fillPoly(image, [ring.astype(np.int32)], ink, cv2.LINE_AA)
