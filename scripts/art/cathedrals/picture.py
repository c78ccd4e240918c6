"""Puts a cathedral's picture together."""

from companion.decks.model import Card
from scripts.art import plants
from scripts.art.atlas import Atlas, locator
from scripts.art.boats import sailing_boat
from scripts.art.brush import WIDTH, Brush, across, blob, box, down, lit, oval, polygon
from scripts.art.cathedrals.building import paint_building
from scripts.art.land import hills, water
from scripts.art.measures import staff
from scripts.art.recalled import Look, figure, look_of
from scripts.art.skies import Sky, birds, paint_sky
from scripts.art.streets import terrace

_FLOOR = 474


def pixels_a_metre(length: float, tallest: float, nave: float) -> float:
    """As near as leaves the top in the picture, and the roof below the map."""
    return min((530 + 0.8 * length) / length, 416 / tallest, 165 / nave)


def paint(brush: Brush, card: Card, atlas: Atlas) -> None:
    look = look_of("cathedrals", card)
    length, tallest, nave = (figure(card, c) for c in ("Length", "Tallest point", "Nave height"))
    scale = pixels_a_metre(length, tallest, nave)
    west = (WIDTH - length * scale) / 2
    sky = paint_sky(brush, look["sky"], 440, brush.between(190, 270))
    if sky.dark < 0.2:
        birds(brush, brush.between(500, 530), 110, lit(sky.high, -0.4))
    if look["balloon"]:
        _balloon(brush, look["balloon"])
    hills(brush, 450, 60, sky.haze("#4f8a6a", 0.55))
    if look["setting"] == "town":
        terrace(brush, sky, _FLOOR - 14, 52, 0.35)
    for x in (10, 65, 735, 790):
        plants.tree(brush, x, _FLOOR, brush.between(90, 135), sky.haze(look["leaves"], 0.2))
    grass = sky.tint("#78b848")
    brush.fill(
        box(0, _FLOOR - 4, WIDTH, 140), down(_FLOOR, 600, lit(grass, 0.2), lit(grass, -0.25))
    )
    brush.fill(oval(420, _FLOOR + 2, length * scale / 2, 10), "#141530", 0.35, 4)
    with brush.at(west, _FLOOR, scale, flip=(1, -1)):
        paint_building(
            brush, look, length, tallest, nave, "#ffc94f" if sky.dark > 0.15 else "#35507c"
        )
    _foreground(brush, sky, look)
    staff(brush, (west, 526), length, scale, upright=False)
    locator(brush, atlas, "cathedrals", card.name, 57)


def _foreground(brush: Brush, sky: Sky, look: Look) -> None:
    if look["setting"] == "river":
        water(brush, sky, 500)
        for n in range(14):
            brush.fill(
                oval(400 + brush.between(-40, 40), 504 + n * 7, 270 - n * 15, 2), look["stone"], 0.4
            )
        sailing_boat(brush, brush.between(560, 680), 590, 50)
    elif look["setting"] == "town":
        terrace(brush, sky, 585, 74)
    elif look["setting"] == "fields":
        hills(brush, 510, 16, sky.tint("#ecc858"))
        plants.meadow(brush, 520, sky.tint("#d1a83c"), "#e0382c", 40)
    else:
        brush.fill(
            polygon([(390, _FLOOR), (410, _FLOOR), (490, 600), (330, 600)]), sky.tint("#ecdcb4")
        )
        plants.meadow(brush, 505, sky.tint("#5c9c38"), brush.chance.choice(("#ffffff", "#ffd83c")))
    for x in (-8, 808):
        plants.tree(brush, x, 525, brush.between(110, 140), sky.tint(look["leaves"]))


def _balloon(brush: Brush, colour: str) -> None:
    with brush.at(brush.between(100, 130), 115):
        envelope = blob((0, -46), (36, -28), (36, 10), (9, 46), (-9, 46), (-36, 10), (-36, -28))
        brush.fill(envelope, colour)
        with brush.inside(envelope):
            brush.stroke(oval(0, 0, 20, 50), "#fff4d0", 11)
            brush.fill(envelope, across(-40, 40, "#141530/0", "#141530/0", "#141530/0.35"))
        brush.stroke(polygon([(-8, 46), (-5, 58), (5, 58), (8, 46)]), "#5a3a22", 1.5)
        brush.fill(box(-7, 57, 14, 10, 2), "#8a5c2c")
