"""How a made-up pack prints one row: its type, outlines, label, leader, panel and rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.ocr import Image
from scripts.benchmarks.samples import FITTED, pack_folders, scanned
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.typefaces import Typefaces, glyph

LABELS = (
    "Speed,Skill Level,POWER,SIZE,Total,Weight,AGE,Rating,Length (m),MAGIC,Tail,COOL,Bonus,Evil,"
    "Top Hero,Mischief,Agility,SKILL,Größe,Fun,STRENGTH,Weight (kg),Humour,Brains,Cargo,Wit,JEDI"
)
_LEADERS = ["", "", "", ":", ":", " -", " ="] + ["dots"] * 4 + ["dashes", "line"]


class Layer(NamedTuple):
    """The type in one colour: grown by so much, moved and softened."""

    colour: Image
    growth: float
    shift: tuple[int, int] = (0, 0)
    blur: float = 0


class Rule(NamedTuple):
    side: int
    gap: float
    reach: int  # beyond the digits, up and down
    width: int
    colour: Image


def artwork(data: Path) -> list[Image]:
    """Real cards' pictures, to lie behind and round the figures."""
    return [
        cv2.resize(card.picture, (750, 1200), interpolation=cv2.INTER_AREA)[170:560]
        for pack in pack_folders(data, FITTED)
        for card in scanned(pack)[::3]
    ]


@dataclass(frozen=True)
class RowDesign:
    """Lengths are in pixels, where a digit is DIGIT_HEIGHT tall."""

    font: Path
    label_font: Path
    zero: str
    layers: Sequence[Layer]  # the ink is last
    fade: Image  # what the ink's colour gains towards the foot of a digit
    label_colour: Image | None  # unless it is printed as the figures are
    ground: Image
    outside: Image | None  # the colour round the panel, unless that is artwork
    art: Sequence[Image]
    show_through: float  # of artwork or a pattern
    spacing: float
    wobble: float  # of hand lettering
    stretch: float
    lean: float
    turn: float
    align: float  # 0 is to the left, and 1 to the right
    label: str
    leader: str
    gap: float  # between the label and the widest figure
    neighbours: str  # what is over and under it
    pitch: int
    panel: str
    margins: tuple[int, int]
    rules: Sequence[Rule]

    @classmethod
    def any(
        cls, faces: Typefaces, art: Sequence[Image], chance: Chance, zero: str = "0"
    ) -> "RowDesign":
        def sometimes(share: float) -> bool:
            return bool(chance.random() < share)

        ground, layers = _colours(chance)
        font, ink = faces.any(zero, chance), layers[-1].colour
        reach = max(layer.growth for layer in layers)
        has_label = zero == "0" and sometimes(0.5)
        leader = one_of(_LEADERS, chance) if has_label else ""
        return cls(
            font,
            font if zero == "0" and sometimes(0.6) else faces.any("0", chance),
            zero,
            layers,
            chance.normal(0, 30, 3) * sometimes(0.15),
            colour_unlike(ground, 60, chance) if sometimes(0.4) else None,
            ground,
            any_colour(chance) if sometimes(0.6) else None,
            art,
            chance.uniform(0, 0.45) * sometimes(0.4),
            chance.uniform(-1.8, 2.5) + 1.6 * layers[-1].growth + 5 * sometimes(0.05),
            chance.uniform(0.5, 1.8) * sometimes(0.15),
            float(np.exp(chance.normal(-0.08, 0.22)).clip(0.52, 1.5)),
            chance.uniform(-0.05, 0.28) * sometimes(0.18),
            chance.normal(0, 0.08) * sometimes(0.15),
            one_of((0, 0.5, 1, 1), chance),
            one_of(LABELS.split(","), chance) * has_label,
            leader,
            chance.uniform(10, 70 if leader.isalpha() else 36) + reach,
            one_of(("rows", "rows", "rows", "rows", "label", "none"), chance),
            int(chance.integers(32, one_of((44, 75), chance)) + reach),
            one_of(("", "", "", "box", "band", "band", "round", "pill", "lines", "lines"), chance),
            (int(chance.integers(4, 26) + reach), int(chance.integers(4, 14) + reach)),
            [
                Rule(
                    side,
                    chance.uniform(3, 28) + reach,
                    int(chance.integers(6, one_of((20, 90), chance))),
                    int(chance.integers(1, one_of((5, 14), chance))),
                    one_of((ink, any_colour(chance)), chance),
                )
                for side in (-1, 1, 1)
                if sometimes(0.2) and not (side < 0 and leader)
            ],
        )

    def width(self, text: str) -> float:
        return sum(glyph(self.font, self.zero, each).advance + self.spacing for each in text)


def any_colour(chance: Chance) -> Image:
    if chance.random() < 0.45:
        return (one_of((15, 245), chance) + chance.normal(0, 12, 3)).clip(0, 255)
    return (chance.uniform(30, 225) + chance.normal(0, 60, 3)).clip(0, 255)


def colour_unlike(other: Image, least: float, chance: Chance) -> Image:
    """A colour that is so much lighter or darker. A difference in hue counts for a little."""
    while True:
        apart = (colour := any_colour(chance)) - other
        if abs(apart @ (0.11, 0.59, 0.3)) + 0.25 * apart.std() > least:
            return colour


def _colours(chance: Chance) -> tuple[Image, list[Layer]]:
    """The ground, and then any shadow or glow, outlines, and the ink."""
    ground, least = any_colour(chance), chance.uniform(30, 120)
    weight = one_of((0, 0, 0, 0, -0.4, 0.5, 1), chance) * chance.uniform(0.5, 1.3)
    outlines = one_of((0, 0, 0, 0, 0, 1, 1, 1, 2), chance)
    layers = [Layer(colour_unlike(ground, least * (not outlines), chance), weight)]
    for _ in range(outlines):
        colour, growth = layers[0].colour, layers[0].growth + chance.uniform(1.2, 4.2 - outlines)
        layers.insert(0, Layer(colour_unlike(colour, max(least, 80), chance), growth))
    if chance.random() < 0.25:
        shift = int(chance.integers(-2, 5)), int(chance.integers(0, 5))
        shade = colour_unlike(layers[0].colour, 70, chance) if not outlines else any_colour(chance)
        growth, blur = layers[0].growth + chance.uniform(0, 1.5), chance.uniform(0, 3)
        layers.insert(0, Layer(shade, growth, shift, blur))
    return ground, layers
