"""Six printed cards on a 50 cm table, seen at 1080p in poor conditions."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.code_recogniser import CodeRecogniser
from companion.sight.frames import Jpeg
from companion.sight.sightings import Sighting
from scripts.benchmarks.filming import SIZE

PIXELS_A_MM = 4  # of the card pictures
_TABLE_MM = 500
_FOCAL_PIXELS = 1400


@dataclass(frozen=True)
class Conditions:
    """Each scene draws its own values from these ranges."""

    light: tuple[float, float]  # 1 makes paper white
    blur: tuple[float, float]  # sigma, in pixels
    shake: int  # the longest smear, in pixels
    noise: tuple[float, float]  # sigma, in grey levels
    glare: tuple[float, float]  # grey levels added at the middle of a patch


HARD = Conditions(light=(0.25, 0.6), blur=(0.6, 1.5), shake=3, noise=(2, 7), glare=(60, 150))
HARSH = Conditions(light=(0.15, 0.4), blur=(1.3, 2.0), shake=5, noise=(4, 9), glare=(100, 200))


def scenes(
    pictures: Mapping[str, MatLike], conditions: Conditions, count: int, seed: int = 1
) -> Iterator[tuple[Jpeg, set[str]]]:
    """Each frame, with the keys of the pictures that are in it."""
    chance = np.random.default_rng(seed)
    for _ in range(count):
        shown = [str(key) for key in chance.choice(list(pictures), 6, replace=False)]
        view, scene, turn = _view_of_table(chance), _cloth(chance), chance.uniform(0, math.tau)
        places = [
            cmath.rect(chance.uniform(140, 185), turn + math.tau * seat / 6) for seat in range(6)
        ]
        for key, place in zip(shown, places, strict=True):
            _lay(scene, pictures[key], view, place, chance.uniform(0, 360))
        x, y, depth = view @ (places[0].real, places[0].imag, 1)
        glare_at = complex(x / depth, y / depth) + complex(*chance.normal(0, 40, 2))
        yield _photograph(scene, conditions, glare_at, chance), set(shown)


def seen_in_play(frame: Jpeg, payloads: Iterable[str] = ()) -> list[Sighting]:
    """What one look reads when it is not the first, which tries harder."""
    eye = CodeRecogniser(payloads)
    eye.look(Jpeg(cv2.imencode(".jpg", np.zeros((8, 8), np.uint8))[1].tobytes()), 0)
    return eye.look(frame, 1)


def _view_of_table(chance: np.random.Generator) -> MatLike:
    """From millimetres on the table to pixels. The table's width fills the picture's height."""
    tilt, towards = math.radians(chance.uniform(0, 30)), chance.uniform(0, math.tau)
    pose = cv2.Rodrigues(tilt * np.array([math.cos(towards), math.sin(towards), 0]))[0]
    pose[:, 2] = 0, 0, _FOCAL_PIXELS * _TABLE_MM / SIZE[1]
    lens = np.array([[_FOCAL_PIXELS, 0, SIZE[0] / 2], [0, _FOCAL_PIXELS, SIZE[1] / 2], [0, 0, 1]])
    return np.asarray(lens @ pose)


def _cloth(chance: np.random.Generator) -> MatLike:
    weave = chance.normal(
        chance.uniform(50, 200), chance.uniform(3, 20), chance.integers(8, 200, 2)
    )
    return cv2.resize(weave.astype(np.float32), SIZE, interpolation=cv2.INTER_CUBIC)


def _lay(scene: MatLike, card: MatLike, view: MatLike, place: complex, degrees: float) -> None:
    grey = cv2.cvtColor(card, cv2.COLOR_BGR2GRAY).astype(np.float32)
    inked = cv2.blur(25 + grey * (220 / 255), (2, 2))  # no ink is black, and no paper white
    middle = card.shape[1] / 2, card.shape[0] / 2
    onto_table = np.vstack([cv2.getRotationMatrix2D(middle, degrees, 1 / PIXELS_A_MM), (0, 0, 1)])
    onto_table[:2, 2] += place.real - middle[0], place.imag - middle[1]
    cv2.warpPerspective(inked, view @ onto_table, SIZE, scene, borderMode=cv2.BORDER_TRANSPARENT)


def _photograph(
    scene: MatLike, conditions: Conditions, glare_at: complex, chance: np.random.Generator
) -> Jpeg:
    x, y = np.arange(SIZE[0], dtype=np.float32), np.arange(SIZE[1], dtype=np.float32)[:, None]
    light = chance.uniform(*conditions.light) * (
        1 + chance.uniform(-0.5, 0.5) * (x / SIZE[0] - 0.5)
    )
    spread = 2 * chance.uniform(40, 200) ** 2
    glare = np.exp(-((x - glare_at.real) ** 2) / spread) * np.exp(
        -((y - glare_at.imag) ** 2) / spread
    )
    lit = scene * light + chance.uniform(*conditions.glare) * glare
    smear = [1, int(chance.integers(1, conditions.shake + 1))]
    chance.shuffle(smear)
    soft = cv2.GaussianBlur(cv2.blur(lit, smear), (0, 0), chance.uniform(*conditions.blur))
    soft += chance.uniform(*conditions.noise) * chance.standard_normal(soft.shape, np.float32)
    quality = cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(60, 91))
    return Jpeg(cv2.imencode(".jpg", soft.clip(0, 255).astype(np.uint8), quality)[1].tobytes())
