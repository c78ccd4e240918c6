"""What else is to be seen from a lighthouse: weather, ships and animals."""

from scripts.art.boats import sailing_boat
from scripts.art.brush import WIDTH, Brush, curve, down, oval, pairs, polygon
from scripts.art.sketches import paint_sketch

_RAINBOW = ("#f04a3c", "#ffa53c", "#ffe95c", "#5cd070", "#4a9af0", "#9a6ae0")


def paint_weather(brush: Brush, weather: str) -> None:
    if weather == "rainbow":
        for n, colour in enumerate(_RAINBOW):
            brush.stroke(oval(400, 440, 330 - n * 9), colour, 10, 0.5, 2)
    elif weather == "aurora":
        for colour, y in (("#c47af0", 150), ("#5cf0b0", 230)):
            hem = [(x, y + brush.between(-45, 45)) for x in range(-50, WIDTH + 150, 130)]
            curtain = curve(*hem).lineTo(WIDTH, 0).lineTo(0, 0)
            brush.fill(curtain, down(y - 170, y + 30, f"{colour}/0", colour), 0.55, 7)
    elif weather == "lightning":
        bolt = polygon(pairs("540 120, 508 210, 536 205, 500 300, 525 296, 492 398"), closed=False)
        brush.stroke(bolt, "#fff6c0", 16, 0.6, 9)
        brush.stroke(bolt, "#ffffff", 4)


def paint_rain(brush: Brush) -> None:
    for _ in range(70):
        x, y = brush.between(0, WIDTH), brush.between(0, 560)
        brush.line((x, y), (x - 12, y + 30), "#e6f0f7", 1.5, 0.4)


def paint_visitor(brush: Brush, name: str) -> None:
    """Out at sea, below the map."""
    x, y = brush.between(670, 690), brush.between(445, 462)
    if name == "yachts":
        sailing_boat(brush, x - 45, y - 30, 48, "#f7c531")
        sailing_boat(brush, x + 20, y + 8, 92)
        return
    with brush.at(x, y, 1.45):
        paint_sketch(brush, "sea", name)
        brush.fill(oval(0, 1, 50, 3), "#f4fbff", 0.85)
