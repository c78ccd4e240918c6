"""Simulated video of cards with no codes: in perspective, under uneven light, with glare."""

import cmath
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.demo import photos
from companion.demo.photos import HD, WEBCAM, Conditions, Shot, Size
from companion.demo.video import FRAMES_A_SECOND, Appearance, write_frames

_MOVING_SECONDS = 0.25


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
    empty = photos.room(size, chance) if held else photos.tabletop("wood", size, chance)
    table = photos.tilted(chance, conditions.tilt / 2, width)
    views = [photos.tilted(chance, conditions.tilt, width) if held else table for _ in appearances]
    faces = [photos.with_thumb(a.picture, chance) if a.in_hand else a.picture for a in appearances]

    def corners_of(index: int, shift: complex = 0j, sway: float = 0) -> cv2.typing.MatLike:
        card = appearances[index]
        place = (card.place + shift) * height
        flat = photos.outline(card.picture, card.height * height, sway - card.degrees, place)
        return photos.seen_through(views[index], flat, complex(*size) / 2)

    lens = photos.Lens(size, conditions, chance, corners_of(0))
    for number in range(round(seconds * FRAMES_A_SECOND)):
        t, scene, corners = number / FRAMES_A_SECOND, empty.copy(), []
        for index, card in enumerate(appearances):
            if card.start <= t < card.end:
                away = max(0.0, 1 - min(t - card.start, card.end - t) / _MOVING_SECONDS)
                tremble = cmath.exp(7j * t) * card.in_hand
                shift = 0.3j * away * card.height + 0.012 * tremble
                corners.append(corners_of(index, shift, 2 * tremble.real))
                smear = 1, 1 + int(away * card.picture.shape[0] / 12)
                photos.lay(scene, cv2.blur(faces[index], smear), corners[-1])
        yield Shot(lens.capture(scene), corners)


def write_footage(
    path: Path, appearances: Sequence[Appearance], seconds: float, size: Size = HD, seed: int = 0
) -> None:
    write_frames(path, (shot.picture for shot in footage(appearances, seconds, size, seed)), size)
