"""Made-up packs in the manner of shop-bought ones, for the demo, the tests and the benchmarks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from random import Random

import numpy as np
from cv2.typing import MatLike
from PIL import Image, ImageDraw, ImageFont

from companion.decks.model import Category, Wins

Box = tuple[int, int, int, int]  # left, top, right, bottom
SIZE = WIDTH, HEIGHT = 620, 1000
_FIRST_WORDS = "Amber Silver Golden Crimson Royal Northern Desert Midnight Thunder Winter"


@dataclass(frozen=True)
class Row:
    """A category, with the span of its figures."""

    label: str
    span: tuple[float, float]
    unit: str = ""
    decimals: int = 0
    wins: Wins = "high"


@dataclass(frozen=True)
class PackDesign:
    """How a made-up pack looks. Places are in pixels of its cards."""

    key: str  # it seeds the names, figures and pictures
    title: str
    nouns: str  # the last words of its cards' names
    rows: tuple[Row, ...]
    border: str
    paper: str
    band: str
    ink: str
    accent: str
    name: Box
    picture: Box
    table: Box
    name_size: int = 52
    text_size: int = 38
    columns: int = 1
    stacked: bool = False  # each label stands over its figure
    capitals: bool = False
    corner_codes: bool = False
    one_picture: bool = False  # its cards differ only in their text


MEADOW = PackDesign(
    "meadow", "Meadow Beasts", "Badger Falcon Otter Rabbit Beetle Fox",
    (Row("Speed", (5, 120), "km/h"), Row("Weight", (1, 90), "kg", 1),
     Row("Length", (10, 250), "cm"), Row("Cunning", (1, 10)), Row("Lifespan", (2, 40))),
    "#ffffff", "#f6f1dc", "#dfe8c4", "#20281a", "#2f6b34",
    name=(40, 40, 580, 130), picture=(40, 145, 580, 545), table=(40, 560, 580, 935),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class MadeUpCard:
    name: str
    picture: MatLike  # upright, blue first
    values: Mapping[str, float]
    printed: Mapping[str, str]  # each figure as it stands on the card
    corner_code: str  # such as 1A, or empty


@dataclass(frozen=True, eq=False)
class MadeUpPack:
    title: str
    categories: tuple[Category, ...]
    cards: tuple[MadeUpCard, ...]
    title_card: MatLike


def made_up_pack(look: PackDesign = MEADOW, count: int = 30, seed: int = 0) -> MadeUpPack:
    """Up to 60 cards. A larger count begins with the same cards."""
    chance = Random(f"{look.key} {seed}")
    names = [" ".join(words) for words in product(_FIRST_WORDS.split(), look.nouns.split())]
    chance.shuffle(names)
    cards = []
    for index, name in enumerate(names[:count]):
        values = {row.label: round(chance.uniform(*row.span), row.decimals) for row in look.rows}
        printed = {r.label: f"{values[r.label]:.{r.decimals}f} {r.unit}".strip() for r in look.rows}
        code = f"{index // 4 + 1}{'ABCD'[index % 4]}" if look.corner_codes else ""
        art = Random(look.key if look.one_picture else f"{look.key} {seed} {name}")
        cards.append(MadeUpCard(name, _face(look, name, printed, code, art), values, printed, code))
    categories = tuple(
        Category(row.label, row.wins, "year" if row.label == "Year" else "number", row.unit)
        for row in look.rows
    )
    return MadeUpPack(look.title, categories, tuple(cards), _title_card(look))


def _face(
    look: PackDesign, name: str, printed: Mapping[str, str], code: str, art: Random
) -> MatLike:
    card, pen = _blank(look)
    card.paste(_scene(look.picture, art), look.picture[:2])
    pen.rectangle(look.picture, outline=look.accent, width=4)
    left, top, right, bottom = look.name
    pen.rounded_rectangle(look.name, 12, look.accent)
    shown = name.upper() if look.capitals else name
    middle = (left + right) // 2, (top + bottom) // 2
    _write(pen, middle, shown, look.name_size, look.paper, "mm", bold=True, room=right - left - 24)
    if code:
        pen.ellipse((34, 34, 124, 124), look.ink)
        _write(pen, (79, 79), code, 44, look.paper, "mm", bold=True)
    left, top, right, bottom = look.table
    deep = -(-len(printed) // look.columns)
    width, step = (right - left) // look.columns, (bottom - top) // deep
    for index, (label, figure) in enumerate(printed.items()):
        x, y = left + index // deep * width, top + index % deep * step
        pen.rounded_rectangle((x + 3, y + 3, x + width - 3, y + step - 3), 8, look.band)
        label, size = label.upper() if look.capitals else label, look.text_size
        if look.stacked:
            _write(pen, (x + width // 2, y + step // 4 + 2), label, size * 3 // 4, look.ink, "mm")
            _write(
                pen, (x + width // 2, y + step * 2 // 3), figure, size, look.ink, "mm", bold=True
            )
        else:
            _write(pen, (x + 16, y + step // 2), label, size, look.ink, "lm")
            _write(pen, (x + width - 16, y + step // 2), figure, size, look.ink, "rm", bold=True)
    _write(pen, (WIDTH // 2, HEIGHT - 42), look.title, 20, look.ink, "mm")
    return np.array(card)[..., ::-1].copy()


def _title_card(look: PackDesign) -> MatLike:
    card, pen = _blank(look)
    card.paste(_scene((50, 330, 570, 830), Random(look.title)), (50, 330))
    _write(pen, (WIDTH // 2, 170), look.title.upper(), 72, look.ink, "mm", bold=True, room=520)
    _write(pen, (WIDTH // 2, 900), "A game for 2 to 6 players", 32, look.ink, "mm")
    return np.array(card)[..., ::-1].copy()


def _blank(look: PackDesign) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    card = Image.new("RGB", SIZE, look.border)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((20, 20, WIDTH - 20, HEIGHT - 20), 18, look.paper)
    return card, pen


def _scene(box: Box, art: Random) -> Image.Image:
    """Soft colours, with a heap of shapes in front."""
    width, height = box[2] - box[0], box[3] - box[1]
    wash = Image.frombytes("RGB", (4, 4), art.randbytes(48))
    scene = wash.resize((width, height), Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(scene)
    for number in range(36):
        x, y = art.gauss(width / 2, width / 4), art.gauss(height / 2, height / 4)
        reach, colour = art.uniform(10, 110 - 2.5 * number), tuple(art.randbytes(3))
        points = [(x + art.uniform(-reach, reach), y + art.uniform(-reach, reach)) for _ in "1234"]
        if number % 3 == 0:
            pen.ellipse((x - reach, y - reach / 2, x + reach, y + reach / 2), colour)
        elif number % 3 == 1:
            pen.polygon(points, colour, "black")
        else:
            pen.line(points, colour, 5)
    return scene


def _write(
    pen: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    colour: str,
    anchor: str,
    *,
    bold: bool = False,
    room: int = WIDTH,
) -> None:
    while (font := _font(size)).getlength(text) > room:
        size -= 2
    pen.text(at, text, colour, font, anchor, stroke_width=size / 60 * bold)


@lru_cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # Pillow's own, so that cards are alike on every machine
