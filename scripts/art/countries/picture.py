"""Puts a country's picture together from its highest point, its coast and its people."""

import math

from companion.base.flags import HOIST
from companion.decks.model import Card
from scripts.art import plants
from scripts.art.boats import sailing_boat
from scripts.art.brush import HEIGHT, WIDTH, Brush, across, blob, box, down, lit, oval
from scripts.art.land import hills, mountain, water
from scripts.art.recalled import figure, look_of
from scripts.art.sketches import paint_sketch
from scripts.art.skies import Sky, paint_sky

_HORIZON = 410
_PLANTS = {"tree": plants.tree, "pine": plants.pine, "palm": plants.palm, "acacia": plants.acacia}


def paint(brush: Brush, card: Card) -> None:
    look, summit = look_of("countries", card), figure(card, "Highest point")
    sky = paint_sky(brush, look["sky"], _HORIZON, 720)
    high, snow = 50 + summit / 29, max(0, 1 - look["snowline"] / summit) * 0.7
    for x, share, distance in (
        (770, 0.62, 0.5),
        (330, 0.5, 0.55),
        (brush.between(490, 530), 1, 0.2),
    ):
        colour = sky.haze(look["mountain"], distance)
        mountain(brush, x, _HORIZON, 290, high * share, colour, snow * share)
    ground = sky.tint(look["ground"])
    if figure(card, "Coastline"):
        water(brush, sky, _HORIZON - 4)
        if look["afloat"]:
            with brush.at(165, 462, 0.95):
                paint_sketch(brush, "sea", look["afloat"])
        else:
            sail = brush.chance.choice(("#e0482f", "#f7c531", "#f08a2c"))
            sailing_boat(brush, brush.between(120, 200), 460, brush.between(55, 80), sail)
        for colour, grow in (("#ffffff", 16), (sky.tint("#f0dca4"), 10), (lit(ground, 0.15), 0)):
            brush.fill(
                blob(
                    (270 - grow * 2, 425),
                    (500, 402),
                    (900, 400),
                    (900, 600),
                    (330 - grow * 3, 500),
                    (340 - grow * 3, 455),
                ),
                colour,
            )
    else:
        hills(brush, _HORIZON + 10, 34, sky.haze(ground, 0.25))
    _village(brush, sky, round(3 * math.log10(figure(card, "Population"))) - 15)
    hills(brush, 508, 30, lit(ground, 0.1), lit(ground, -0.25))
    if plant := _PLANTS.get(look["plant"]):
        for x, y, size in ((790, 480, 190), (742, 470, 110), (335, 505, 105)):
            plant(brush, x, y, size, sky.tint(look["leaves"]))
    if look["flowers"]:
        plants.meadow(brush, 505, lit(ground, -0.15), look["flowers"], 36)
    brush.fill(oval(580, 534, 170, 13), "#141530", 0.3, 5)
    with brush.at(576, 536, 3.2):
        paint_sketch(brush, "landmarks", look["landmark"])
    _flagpole(brush, WIDTH * HOIST[0], HEIGHT * HOIST[1])


def _flagpole(brush: Brush, x: float, y: float) -> None:
    brush.fill(box(x - 9, y, 10, 480, 3), across(x - 9, x + 1, "#ffffff", "#8a92a0"))
    brush.fill(oval(x - 4, y - 4, 10), down(y - 14, y + 6, "#fff0a0", "#c98c14"))
    brush.fill(box(x - 22, y + 470, 36, 14, 4), "#8a8478")


def _village(brush: Brush, sky: Sky, houses: int) -> None:
    for n in range(houses):
        x, y = 345 + n * 17, 424 + n % 3 * 8
        brush.fill(box(x, y - 11, 15, 11), sky.tint("#faf2dc"))
        brush.fill(box(x - 1.5, y - 16, 18, 6, 2), sky.tint("#c4583a"))
        brush.fill(box(x + 5, y - 7, 4, 5), "#5a4a48")
