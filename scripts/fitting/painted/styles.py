"""The type and colours of each part of a made-up card."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.learning.ocr import Image
from scripts.fitting.figures.designs import Layer, colour_unlike
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.typefaces import Typefaces, characters_of, font_of, glyph
from scripts.fitting.painted.canvas import Type


def any_face(faces: Typefaces, chance: Chance, *, odd: bool = False) -> Path:
    """One that has every character, and is bold enough for a card."""
    while True:
        face = faces.any("0", chance)
        is_bold = glyph(face, "0", "8").ink.sum() / 255 > chance.uniform(150, 300)
        is_whole = set(" £%" if odd else " äöß£%()") <= characters_of(face)
        is_whole &= not any(font_of(face, "0").getmask(" "))
        if is_bold and is_whole and ("aenigma" in str(face)) == odd:
            return face


def any_type(face: Path, size: float, chance: Chance, outlined: float) -> Type:
    """Its layers have no colours yet."""
    layers = [Layer(np.zeros(3), one_of((0, 0, 0.4, 0.8), chance))]
    if chance.random() < outlined:
        layers.insert(0, Layer(np.zeros(3), layers[0].growth + chance.uniform(1.8, 4)))
    if chance.random() < outlined / 2:
        layers.insert(0, Layer(np.zeros(3), layers[0].growth, (3, 3), chance.uniform(0, 2)))
    lean = chance.uniform(0.1, 0.28) * (chance.random() < 0.15)
    return Type(face, size, layers, float(np.exp(chance.normal(-0.05, 0.13))), lean)


def on(kind: Type, ground: Image, chance: Chance) -> Type:
    """The type in colours that can be read on that ground."""
    least, layers = chance.uniform(85, 125), list[Layer]()
    for layer in kind.layers[::-1]:
        if not layers:
            colour = colour_unlike(ground, least * (len(kind.layers) == 1), chance)
        else:
            colour = colour_unlike(layers[-1].colour, 120, chance)
        layers.insert(0, layer._replace(colour=colour))
    return replace(kind, layers=layers)
