"""Made-up cards whose ratings are stars, pips or bars."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from tests.learning.layouts import Drawn, Sketch

LABELS = ("Stealth", "Venom", "Cunning", "Appetite")
FINE = 3  # symbols are drawn so many times larger, for smooth edges


@dataclass(frozen=True)
class Look:
    shape: str  # star, pip, block, or bar: one piece, with ticks if it is out of anything
    out_of: int
    fill: str
    empty: str | None = None  # the colour inside an empty symbol
    outline: str | None = None
    step: float = 1
    size: int = 36
    pitch: int = 44
    side: str = "right"  # of its label; or "flush", against the right edge; or "below", centred
    ground: str = "#f3ecd8"
    figures: int = 2  # rows in digits


LOOKS = {
    "stars in outlines": Look("star", 5, "#202030", outline="#202030"),
    "half stars": Look("star", 5, "#e8a000", outline="#604000", step=0.5, size=42, pitch=48),
    "stars alone": Look("star", 6, "#c02020", side="flush", figures=0),
    "stars beneath": Look("star", 5, "#1050a0", side="below", step=0.5, figures=0),
    "grey pips": Look("pip", 10, "#207030", "#c4c4bc", size=22, pitch=29),
    "pips on a band": Look("pip", 5, "#ffd840", "#101828", size=30, ground="#7090c0"),
    "blocks": Look("block", 10, "#d04010", outline="#303030", size=26, pitch=30, figures=0),
    "bar with ticks": Look("bar", 10, "#3070d0", "#ffffff", "#202020", size=24, pitch=30),
}
PLAIN_BAR = Look("bar", 0, "#3070d0", "#d0d0d0", size=24, pitch=30)


def _symbol(look, inside):
    wide = look.pitch if look.shape == "bar" else look.size
    image = Image.new("RGBA", (FINE * wide, FINE * look.size))
    pen, box, line = ImageDraw.Draw(image), (0, 0, *image.size), 2 * FINE
    if look.shape == "star":
        half = image.width / 2
        turns = [(half * (0.45 if n % 2 else 1), n * math.pi / 5) for n in range(10)]
        points = [(half + far * math.sin(by), half - far * math.cos(by)) for far, by in turns]
        pen.polygon(points, inside, look.outline, line)
    elif look.shape == "pip":
        pen.ellipse(box, inside, look.outline, line)
    else:
        pen.rectangle(box, inside, look.outline, FINE if look.shape == "bar" else line)
    return image.resize((wide, look.size), Image.Resampling.LANCZOS)


def rating_of(look, value):
    shown = look.empty or look.outline
    count = (look.out_of or 10) if shown else math.ceil(value)
    row = Image.new("RGBA", (max(1, count * look.pitch), look.size))
    full, empty = _symbol(look, look.fill), _symbol(look, look.empty)
    for n in range(count):
        if shown:
            row.paste(empty, (n * look.pitch, 0))
        part = round(full.width * min(max(value - n, 0), 1))
        row.paste(full.crop((0, 0, part, look.size)), (n * look.pitch, 0))
    return row


def rated(look, number):
    card = Sketch(number)
    card.heading()
    for n, label in enumerate(LABELS):
        y = 545 + 100 * n if look.side == "below" else 560 + 75 * n
        card.pen.rectangle((30, y - 32, 590, y + 32), look.ground)
        card.write(*((310, y, label, 30, "mm") if look.side == "below" else (50, y, label)))
        if n < look.figures:
            card.write(560, y, card.figure(label, 10, 99), 32, "rm")
            continue
        least = 0 if look.empty or look.outline else 1
        steps = card.chance.randint(least, round(look.out_of / look.step))
        value = steps * look.step if look.out_of else card.chance.uniform(1, 10)
        card.values[label], row = value, rating_of(look, value)
        x = {"right": 260, "flush": 570 - row.width, "below": 310 - row.width // 2}[look.side]
        card.image.paste(row, (x, y - look.size // 2 + 44 * (look.side == "below")), row)
    return Drawn(card.name, card.values, np.array(card.image)[..., ::-1].copy(), {})
