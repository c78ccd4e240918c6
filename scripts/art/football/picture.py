"""Puts a club's picture together: its kit, worn or on a line, in a stadium or out of doors."""

from companion.decks.model import Card
from scripts.art import plants
from scripts.art.atlas import Atlas, locator
from scripts.art.boats import sailing_boat
from scripts.art.brush import INK, WIDTH, Brush, box, curve, down, lit, oval, pairs, polygon
from scripts.art.football.kit import paint_ball, paint_cup, paint_shirt, paint_shorts, paint_sock
from scripts.art.football.player import paint_player
from scripts.art.land import hills, water
from scripts.art.recalled import Look, figure, look_of
from scripts.art.skies import Sky, paint_sky
from scripts.art.streets import terrace

_TOUCHLINE = 410


def paint(brush: Brush, card: Card, atlas: Atlas) -> None:
    look = look_of("football", card)
    sky = paint_sky(brush, look["sky"], 380)
    if look["setting"] == "stadium":
        _stands(brush, look, figure(card, "Ground capacity"))
    else:
        _outdoors(brush, sky, look)
    _pitch(brush, sky)
    brush.fill(
        box(0, 0, WIDTH, _TOUCHLINE), down(150, _TOUCHLINE, f"{sky.low}/0", f"{sky.low}/0.3")
    )
    brush.soften(1.4)
    brush.glow(300, 270, 330, "#ffffff", 0.45)
    if look["pose"]:
        brush.fill(oval(310, 540, 150, 11), "#141530", 0.35, 5)
        with brush.at(295, 156, 0.6):
            paint_player(brush, look)
    else:
        _washing(brush, look)
    _cups(brush, int(figure(card, "League titles")), standing=bool(look["pose"]))
    locator(brush, atlas, "football", card.name, 56)


def _cups(brush: Brush, titles: int, standing: bool) -> None:
    """In rows of five below the map, where a player stands, or else in one row."""
    left, top, in_a_row = (582, 268, 5) if standing else (60, 496, 20)
    if titles:
        rows = -(-titles // in_a_row)
        brush.fill(box(left, top, min(titles, in_a_row) * 28 + 16, rows * 44 + 8, 14), INK, 0.85)
    for n in range(titles):
        paint_cup(brush, left + 22 + n % in_a_row * 28, top + 44 + n // in_a_row * 44)


def _washing(brush: Brush, look: Look) -> None:
    brush.stroke(curve((-10, 68), (160, 104), (400, 110), (640, 84), (810, 50)), "#f4ead0", 4)
    with brush.at(290, 84, 1.08, brush.between(-2.5, 2.5)):
        paint_shirt(brush, look)
        for x in (-100, 100):
            _peg(brush, x, 20)
    brush.line((500, 292), (810, 280), "#f4ead0", 4)
    brush.line((500, 286), (500, 470), "#7a5a3a", 7)
    with brush.at(580, 288, 0.88, -2):
        paint_shorts(brush, look)
        for x in (-40, 40):
            _peg(brush, x, 0)
        for x in (104, 152):
            with brush.at(x, 0):
                paint_sock(brush, look)
                _peg(brush, 0, 0)
    paint_ball(brush, brush.between(620, 690), 492, 46)


def _peg(brush: Brush, x: float, y: float) -> None:
    brush.fill(peg := box(x - 4, y - 14, 8, 30, 2), "#e3b56c")
    brush.stroke(peg, "#6b4a2e", 1.4)


def _stands(brush: Brush, look: Look, capacity: float) -> None:
    """A row of the crowd for every 5,000 seats."""
    rows, colour = round(capacity / 5000), look["crowd"] or look["second"] or look["body"]
    top = _TOUCHLINE - 24 - rows * 15
    for x in (70, 520):
        brush.line((x, top), (x, top - 70), "#59606b", 6)
        brush.fill(box(x - 30, top - 96, 60, 32, 5), "#fffbe0")
        brush.glow(x, top - 80, 130, "#fffbe0", 0.9)
    brush.fill(box(0, top, WIDTH, 300), down(top, _TOUCHLINE, "#1a1c30", lit(colour, -0.55)))
    for row in range(rows):
        for x in range(row % 2 * 8, WIDTH, 16):
            y, coat = (
                top + 18 + row * 15,
                brush.chance.choice((colour, colour, look["trim"], "#444a5c")),
            )
            brush.fill(oval(x, y, 6.5), coat, 0.6)
            brush.fill(
                oval(x, y - 7, 3.6), brush.chance.choice(("#eebf98", "#b5764a", "#7a4a2e")), 0.7
            )
    brush.fill(box(0, top - 14, WIDTH, 18), down(top - 14, top + 4, "#e6eaf0", "#7c8594"))
    for n in range(8):
        brush.fill(box(n * 100, _TOUCHLINE - 22, 100, 24), (colour, look["trim"])[n % 2])


def _outdoors(brush: Brush, sky: Sky, look: Look) -> None:
    if look["setting"] == "street":
        terrace(brush, sky, 330, 80, 0.45)
        terrace(brush, sky, _TOUCHLINE - 14, 125, 0.12)
    elif look["setting"] == "coast":
        water(brush, sky, 310)
        sailing_boat(brush, 80, 370, 90)
    else:
        hills(brush, 350, 120, sky.haze("#4f8a6a", 0.45))
        for x in range(10, WIDTH, 110):
            plants.tree(brush, x, _TOUCHLINE, brush.between(130, 210), sky.haze("#3f9142", 0.15))
        for n in range(10):
            brush.line((14 + n * 14, 335), (14 + n * 14, _TOUCHLINE), "#ffffff", 1, 0.6)
            brush.line((0, 335 + n * 8), (150, 335 + n * 8), "#ffffff", 1, 0.6)
        brush.stroke(polygon(pairs("-5 333, 150 333, 150 412"), closed=False), "#ffffff", 6)


def _pitch(brush: Brush, sky: Sky) -> None:
    grass = lit(sky.tint("#56b044"), 0.05)
    brush.fill(
        box(0, _TOUCHLINE, WIDTH, 200), down(_TOUCHLINE, 600, lit(grass, 0.12), lit(grass, -0.2))
    )
    for n in range(-6, 6, 2):
        mown = [
            (400 + n * 80, _TOUCHLINE),
            (480 + n * 80, _TOUCHLINE),
            (560 + n * 160, 600),
            (400 + n * 160, 600),
        ]
        brush.fill(polygon(mown), "#ffffff", 0.1)
    brush.line((0, _TOUCHLINE + 16), (WIDTH, _TOUCHLINE + 16), "#ffffff", 3, 0.8)
    brush.stroke(oval(400, 540, 330, 62), "#ffffff", 4, 0.7)
