"""Made-up cards, in the many ways that publishers lay out their figures."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

NAMES = [
    "Rock Python", "Sea Krait", "Green Keelback", "King Cobra", "Sand Boa", "Cat Snake",
    "Pit Viper", "Wolf Snake", "Vine Snake", "Bronzeback", "Shieldtail", "Trinket",
]  # fmt: skip
HABITATS = ["Forest", "Desert", "Rivers and lakes", "Grassland", "Coral reefs"]
STORIES = [
    ("It hunts frogs among the leaves", "and sleeps through the dry season."),
    ("Farmers welcome it, as it eats", "the rats that raid their barns."),
    ("When it is alarmed it hisses loudly", "and flattens its neck."),
    ("Its young are brightly banded", "but they fade as they grow."),
]
PLAIN = {"Height": (2, 99), "Weight": (100, 999), "Speed": (1, 9), "Cunning": (10, 99)}


@dataclass
class Drawn:
    name: str
    values: dict[str, float | None]
    picture: np.ndarray
    clues: dict[str, str]


class Sketch:
    def __init__(self, number: int, size: tuple[int, int] = (620, 960)) -> None:
        self.number, self.chance = number, Random(number)
        self.name, self.values, self.clues = NAMES[number], {}, {}
        self.image = Image.new("RGB", size, "#f3ecd8")
        self.pen = ImageDraw.Draw(self.image)

    def write(self, x, y, text, size=30, anchor="lm"):
        self.pen.text((x, y), str(text), "#202030", ImageFont.load_default(size), anchor)

    def heading(self, box=(40, 110, 580, 480)):
        self.write((box[0] + box[2]) / 2, 60, self.name, 46, "mm")
        self.art(box)

    def art(self, box):
        size = box[2] - box[0], box[3] - box[1]
        wash = Image.frombytes("RGB", (5, 5), self.chance.randbytes(75))
        self.image.paste(wash.resize(size, Image.Resampling.BICUBIC), box[:2])

    def figure(self, label, low, high, decimals=0):
        self.values[label] = value = round(self.chance.uniform(low, high), decimals)
        return f"{value:.{decimals}f}"

    def plain(self):
        return [(n, label, self.figure(label, *PLAIN[label])) for n, label in enumerate(PLAIN)]


def value_above(card):
    card.heading()
    for n, label, figure in card.plain():
        card.write(310, 540 + 105 * n, figure, 40, "mm")
        card.write(310, 578 + 105 * n, label, 24, "mm")


def value_first(card):
    card.heading()
    for n, label, figure in card.plain():
        card.write(170, 560 + 80 * n, figure, 34, "rm")
        card.write(190, 560 + 80 * n, label)


def two_columns(card):
    card.heading()
    for n, label, figure in card.plain():
        x, y = 40 + 290 * (n % 2), 600 + 70 * (n // 2)
        card.write(x, y, label)
        card.write(x + 245, y, figure, 30, "rm")


def two_line_labels(card):
    card.heading()
    labels = ["Top speed", "Killer rating", "Fear rating", "Year found"]
    for n, (label, span) in enumerate(
        zip(labels, [(5, 90), (1, 99), (1, 99), (1750, 1990)], strict=True)
    ):
        for line, word in enumerate(label.split()):
            card.write(60, 535 + 100 * n + 30 * line, word, 26)
        card.write(560, 550 + 100 * n, card.figure(label, *span), 40, "rm")


def icons(card):
    card.heading()
    for n, span in enumerate(PLAIN.values()):
        card.pen.regular_polygon((120, 560 + 90 * n, 30), n + 3, fill="#b04030")
        card.write(200, 560 + 90 * n, card.figure(f"Figure {n + 1}", *span), 40)
    card.write(50, 915, f"B{card.number % 4 + 1} {NAMES[card.number + 5]}", 36)  # one of its set
    card.write(580, 930, f"{card.number + 1}/30", 22, "rm")


def decimal_commas(card):
    card.heading()
    rows = [
        ("Hubraum", f"{float(card.figure('Hubraum', 1000, 6000)):,.0f} ccm".replace(",", ".")),
        ("0-100 km/h", card.figure("0-100 km/h", 3, 15, 1).replace(".", ",") + " s"),
        ("Breite", card.figure("Breite", 1, 3, 2).replace(".", ",") + " m"),
        ("Leistung", card.figure("Leistung", 60, 700) + " PS"),
    ]
    for n, (label, figure) in enumerate(rows):
        card.write(50, 560 + 70 * n, f"{label}: {figure}")
    card.write(30, 40, f"{'ABC'[card.number // 4]}{card.number % 4 + 1}", 36)


def moving_panel(card):
    """The figures make room for the picture, and the name runs up the side."""
    x, y = [(130, 600), (250, 100), (260, 640)][card.number % 3]
    card.art((110, 440, 590, 920) if y < 300 else (110, 40, 590, 540))
    for n, label, figure in card.plain():
        card.write(x, y + 60 * n, label)
        card.write(x + 300, y + 60 * n, figure, 30, "rm")
    card.image = card.image.rotate(-90, expand=True)
    card.pen = ImageDraw.Draw(card.image)
    card.write(60, 55, card.name, 50)
    card.image = card.image.rotate(90, expand=True)


def dashes(card):
    """Centred rows, where each dash could be a minus sign."""
    card.heading()
    for n, label, figure in card.plain():
        card.write(310, 560 + 55 * n, f"{label.upper()} - {figure}", 32, "mm")


def landscape(card):
    card.image = card.image.resize((960, 620))
    card.pen = ImageDraw.Draw(card.image)
    card.heading((40, 120, 500, 580))
    for n, label, figure in card.plain():
        card.write(540, 180 + 90 * n, f"{label} {'.' * (22 - len(label))} {figure}")


def field_guide(card):
    """Figures among words, as on the Snakes of India cards. One card lacks a figure."""
    card.heading((40, 110, 580, 400))
    card.clues = {
        "Active during": card.chance.choice(["Day", "Night", "Dusk"]),
        "Habitat": card.chance.choice(HABITATS),
        "Description": " ".join(story := STORIES[card.number % 4]),
    }
    rows = {
        "Length": card.figure("Length", 30, 550) + " cm",
        "Girth": card.figure("Girth", 2, 40) + " cm",
        "Active during": card.clues["Active during"],
        "Habitat": card.clues["Habitat"],
        "Venom toxicity": card.figure("Venom toxicity", 1, 10) + "/10",
    }
    if card.number == 2:
        rows["Girth"], card.values["Girth"] = "N/A", None
    for n, (label, text) in enumerate(rows.items()):
        card.write(50, 450 + 60 * n, label, 28)
        card.write(320, 450 + 60 * n, text, 28)
    for n, line in enumerate(story):
        card.write(50, 810 + 32 * n, line, 26)


LAYOUTS = [
    value_above, value_first, two_columns, two_line_labels, icons, decimal_commas, moving_panel,
    dashes, landscape, field_guide,
]  # fmt: skip


def drawn(layout: Callable[[Sketch], None], count: int) -> list[Drawn]:
    cards = [Sketch(number) for number in range(count)]
    for card in cards:
        layout(card)
    return [Drawn(c.name, c.values, np.array(c.image)[..., ::-1].copy(), c.clues) for c in cards]
