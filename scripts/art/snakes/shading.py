"""Turns a body into pixels: round, scaly, lit from the upper left, and shading its own coils."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scripts.art.brush import HEIGHT, WIDTH
from scripts.art.recalled import Look
from scripts.art.snakes.body import Body, Floats
from scripts.art.snakes.markings import Skin, coloured

_FINE = 1.5  # drawn larger, then reduced, for smooth edges
_LIGHT = np.array([-0.35, -0.6, 0.72])


def shaded(body: Body, look: Look) -> NDArray[np.uint8]:
    """RGBA, with its colours multiplied by its alpha."""
    sideways = body.heading[:, ::-1] * (-1, 1)
    uppermost = _uppermost(body, sideways)
    rows, columns = np.nonzero(uppermost >= 0)
    n = uppermost[rows, columns]
    offset = np.stack([columns, rows], axis=1) / _FINE - body.spine[n]
    run = n + (offset * body.heading[n]).sum(axis=1)
    edge = np.clip((offset * sideways[n]).sum(axis=1) / body.radii[n], -1, 1)

    # The back turns towards the top of the picture, so that the belly shows below.
    on_head = np.clip((run - body.neck) / body.head_size + 0.6, 0, 1)
    roll = 0.36 + on_head * (-0.36 if look["from_above"] else 0.3)
    around = np.arcsin(edge * 0.96) / (np.pi / 2) + roll * sideways[n, 1]
    skin, rim, tip = _scales(body, run, around, look)
    colours = coloured(skin, look)

    slope = edge * np.clip(skin.share * 8 - 0.8, 0.1, 1) if look["tail"] == "paddle" else edge
    facing = np.sqrt(1 - slope**2)
    light = slope * (sideways[n] @ _LIGHT[:2]) + facing * _LIGHT[2]
    relief = 1 - 0.8 * on_head
    texture = 1 + relief * (0.14 * tip - 0.3 * rim**5 + 0.14 * (skin.luck - 0.3))
    outline = 1 - 0.75 * np.clip(1 - (1 - np.abs(edge)) * body.radii[n] / 2.8, 0, 1)
    brightness = (0.6 + 0.55 * np.clip(light, -0.2, 1)) * texture * outline
    brightness *= 1 - 0.6 * _overshadowed(uppermost)[rows, columns]
    gleam = np.clip(light, 0, 1) ** 22 * look["gloss"] * (1 - relief * rim**2) * 150
    colours = colours * brightness[:, None] + gleam[:, None] * (1, 1, 0.95)

    pixels = np.zeros((*uppermost.shape, 4), np.uint8)
    pixels[rows, columns, :3], pixels[rows, columns, 3] = np.clip(colours, 0, 255), 255
    return np.asarray(cv2.resize(pixels, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA), np.uint8)


def shadow_of(snake: NDArray[np.uint8], horizon: float) -> NDArray[np.uint8]:
    """It falls only on what is below the horizon."""
    shadow, drop = np.zeros_like(snake), 12
    depth = 0.65 * np.clip((np.arange(drop, HEIGHT)[:, None] - horizon) / 40, 0, 1)
    shadow[drop:, 6:, 3] = cv2.GaussianBlur(snake[:-drop, :-6, 3], (0, 0), drop / 2) * depth
    return shadow


def halo_of(snake: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Light behind a dark snake and dark behind a light one, so that it stands out in greyscale."""
    is_dark = (snake[snake[..., 3] > 0][:, :3] @ (0.3, 0.59, 0.11)).mean() < 105
    cover = cv2.GaussianBlur(snake[::4, ::4, 3], (0, 0), 5)
    colour = (0.5, 0.48, 0.4, 0.5) if is_dark else (0, 0.03, 0.06, 0.45)
    return np.asarray(cv2.resize(cover, (WIDTH, HEIGHT))[..., None] * colour, np.uint8)


def _uppermost(body: Body, sideways: Floats) -> NDArray[np.int32]:
    """The sample that shows at each pixel, or -1. What is nearer the head lies on top."""
    samples = np.full((round(HEIGHT * _FINE), round(WIDTH * _FINE)), -1, np.int32)
    left, right = (
        np.rint((body.spine + side * sideways * body.radii[:, None]) * _FINE * 16).astype(np.int32)
        for side in (-1, 1)
    )
    for n in range(len(left) - 1):
        strip = np.array([left[n], left[n + 1], right[n + 1], right[n]])
        cv2.fillPoly(samples, [strip], (n,), shift=4)
    return samples


def _scales(body: Body, run: Floats, around: Floats, look: Look) -> tuple[Skin, Floats, Floats]:
    """The skin, and how near each pixel is to its scale's rim and to its tip."""
    long, wide = 8 + body.girth * 0.2, min(0.42, 7.5 / body.girth + 0.04)
    one, two = run / long + around / wide, run / long - around / wide
    a, b = np.rint(one), np.rint(two)
    rim = np.minimum(1, ((2 * (one - a)) ** 4 + (2 * (two - b)) ** 4) ** 0.25)
    # Patterns lean towards whole scales, as real ones do.
    run = run + 0.55 * ((a + b) / 2 * long - run)
    around = around + 0.4 * ((a - b) / 2 * wide - around)
    luck = np.abs(np.sin(a * 12.9898 + b * 78.233) * 43758.5453) % 1
    return Skin(run / body.girth, run / body.neck, around, luck), rim, a - one + b - two


def _overshadowed(uppermost: NDArray[np.int32]) -> Floats:
    samples, darkness = uppermost[::2, ::2], []
    for step in (2, 5, 8):
        for down, right in ((step, step // 2), (-step // 2, 0), (0, step), (0, -step // 2)):
            darkness.append(np.roll(samples, (down, right), (0, 1)) > samples + 110)
    soft = cv2.GaussianBlur(np.mean(darkness, axis=0, dtype=np.float32), (0, 0), 2)
    return np.asarray(np.clip(1.8 * cv2.resize(soft, uppermost.shape[::-1]), 0, 1), np.float32)
