"""Puts a lighthouse's picture together."""

from companion.decks.model import Card
from scripts.art import plants
from scripts.art.atlas import Atlas, locator
from scripts.art.brush import Brush, Fade, Point, across, blob, box, curve, down, lit, oval, polygon
from scripts.art.land import hills, rock, surf, water
from scripts.art.lighthouses.sights import paint_rain, paint_visitor, paint_weather
from scripts.art.lighthouses.tower import lamp_height, paint_house, paint_tower
from scripts.art.measures import staff
from scripts.art.recalled import Look, figure, look_of
from scripts.art.sketches import paint_sketch
from scripts.art.skies import Sky, birds, paint_sky

_SHORE = 540


def tower_pixels(metres: float) -> float:
    """A taller tower is always drawn taller, though a short one is seen from nearer."""
    return 195 + 4.9 * metres


def paint(brush: Brush, card: Card, atlas: Atlas) -> None:
    look, metres = look_of("lighthouses", card), figure(card, "Tower height")
    high, x = tower_pixels(metres), look["x"]
    # The ground's height is foreshortened, or a tower on a high cliff would be a speck.
    cliff = 22 + 1.75 * max(0, figure(card, "Light height") - metres)
    foot = max(_SHORE - cliff, high + 58)
    sky = paint_sky(brush, look["sky"], 400, 510 if x < 380 else 200)
    paint_weather(brush, look["weather"])
    if look["site"] == "island":
        with brush.inside(box(0, 0, 800, 402)):
            hills(brush, 408, 46, sky.haze("#4f7a6a", 0.5))
    water(brush, sky, 400)
    if look["chalk_behind"]:
        _cliff(brush, sky, {**look, "site": "headland"}, (10, 150), 130, 440)
    lamp = x, foot - high * lamp_height(look) / 100
    _beams(brush, lamp, figure(card, "Range"), 0.4 + sky.dark)
    paint_visitor(brush, look["visitor"])
    if look["site"] in ("headland", "island"):
        _cliff(brush, sky, look, (x, foot), 150 + high * 0.12, _SHORE + 20)
    elif look["site"] != "reef":
        _shore(brush, sky, look, foot)
    with brush.at(x, foot, high / 100):
        for left, wide, tall in look["houses"]:
            paint_house(brush, left, wide, tall, look)
        paint_tower(brush, look)
    brush.glow(*lamp, 75, "#fff0a8", 0.65)
    if look["site"] == "reef":
        for dx in (-95, 90, -45, 40, 0, 150):
            rock(
                brush,
                x + dx,
                foot + brush.between(18, 30),
                brush.between(30, 48),
                sky.tint("#55504c"),
            )
        for dx in (-105, 115):
            surf(brush, x + dx - 45, x + dx + 45, foot + 22, 95 if look["sky"] == "storm" else 35)
        surf(brush, x - 190, x + 220, foot + 34)
    if look["puffins"]:
        for dx, size in ((118, 0.6), (160, 0.48)):
            with brush.at(x + dx, foot + 22, size):
                paint_sketch(brush, "landmarks", "puffin")
    if look["sky"] == "storm":
        paint_rain(brush)
    elif look["sky"] != "night":
        birds(brush, brush.between(480, 640), 310, "#ffffff")
    staff(brush, (106, foot), metres, high / metres, upright=True)
    locator(brush, atlas, "lighthouses", card.name)


def _beams(brush: Brush, lamp: Point, miles: float, strength: float) -> None:
    x, y = lamp
    for reach in (-miles * 22, miles * 22):
        beam = polygon([(x, y - 5), (x + reach, y - 75), (x + reach, y + 50), (x, y + 5)])
        brush.fill(
            beam, Fade(lamp, (x + reach, y), ("#fff6c0", "#fff0a0/0.5", "#fff0a0/0")), strength, 2
        )


def _cliff(brush: Brush, sky: Sky, look: Look, top: Point, reach: float, shore: float) -> None:
    (x, y), between, stone = top, brush.between, sky.tint(look["rock"])
    drop = shore - y

    def edge(side: int) -> list[Point]:
        return [
            (x + side * (reach + n * (9 + drop / 40) + between(-9, 9)), y + 8 + drop * n / 7)
            for n in range(8)
        ]

    right = edge(1)
    left = edge(-1) if look["site"] == "island" else [(-30, y - 6), (-30, shore + 50)]
    face = polygon([*left[::-1], (x, y), *right, (x, shore + 25)])
    brush.fill(face, down(y, shore, lit(stone, 0.2), lit(stone, -0.2)))
    with brush.inside(face):
        for _ in range(60):
            a, b, wide = between(left[-1][0], right[-1][0]), between(y - 20, shore), between(10, 32)
            slab = [
                (a, b),
                (a + wide, b + 12),
                (a + wide * 1.2, b + between(50, 110)),
                (a + 5, b + 60),
            ]
            brush.fill(polygon(slab), lit(stone, between(-0.4, 0.3)), 0.6)
        brush.fill(face, across(x, right[-1][0], "#141530/0", "#141530/0.35"))
    grass, start, end = sky.tint(look["grass"]), left[0][0] - 10, right[0][0] + 10
    fringe = [(end + (start - end) * n / 10, y + between(16, 24 + drop / 7)) for n in range(11)]
    turf = blob(
        (start, y + 4), (start + 50, y - 6), (x, y - 7), (end - 50, y - 4), (end, y + 6), *fringe
    )
    brush.fill(turf, down(y, y + 40, lit(grass, 0.2), lit(grass, -0.15)))
    for a, b in fringe[1:-1]:
        plants.tuft(brush, a, b - 4, 16, grass)
        plants.flower(brush, a + 14, b - 9, 4.5, "#f9b4d0")
    for n in range(3):
        rock(
            brush,
            right[-1][0] + n * 42 - 10,
            shore + between(-8, 14),
            38 - n * 10,
            lit(stone, -0.2),
        )
    surf(brush, left[-1][0] - 20, right[-1][0] + 110, shore + 15, 22)


def _shore(brush: Brush, sky: Sky, look: Look, foot: float) -> None:
    if look["site"] == "town":
        for n, colour in enumerate(
            ("#b8573c", "#f0dcb0", "#c9784f", "#a9c7d4", "#b8573c", "#f0c9c0")
        ):
            with brush.at(n * 98 - 10, foot - 6, 2.6):
                walls = {**look, "walls": sky.tint(colour), "roof": "#6b4440"}
                paint_house(brush, 0, 36, brush.between(19, 28), walls)
    ground = sky.tint(look["grass"])
    hills(brush, foot + 4, 10, lit(ground, 0.15), lit(ground, -0.25))
    plants.meadow(brush, foot + 10, sky.tint("#6f9a48"), "#fff0a0")
    for n, colour in enumerate(("#e0482f", "#f7c531", "#3f86b8") * (look["site"] == "town")):
        brush.fill(box(620 + n * 54, foot - 26, 42, 40), colour)
        brush.fill(box(634 + n * 54, foot - 14, 14, 28), "#ffffff")
        brush.stroke(
            polygon(
                [(617 + n * 54, foot - 24), (641 + n * 54, foot - 38), (665 + n * 54, foot - 24)]
            ),
            "#ffffff",
            8,
        )
    brush.fill(oval(look["x"] + 40, foot + 4, 110, 6), "#141530", 0.25, 2)
    brush.stroke(
        curve((look["x"] - 8, foot + 10), (look["x"] + 30, foot + 40), (look["x"] - 40, 610)),
        "#f0e2bc",
        15,
        0.8,
    )
