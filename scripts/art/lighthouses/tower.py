"""The tower, its lantern and its keepers' houses. A tower is 100 high, and stands at the origin."""

from scripts.art.brush import INK, Brush, Shape, across, box, lit, oval, pairs, polygon
from scripts.art.recalled import Look

_WHITE, _LAMP = "#faf7ee", "#ffe27a"
_ROUND = ("#fff6d8/0.1", "#fff6d8/0.22", "#141530/0.02", "#141530/0.25", "#141530/0.45")


def lamp_height(look: Look) -> float:
    return 100 - 0.62 * float(look["lantern"])


def paint_tower(brush: Brush, look: Look) -> None:
    (foot, top), high = look["widths"], 100 - look["lantern"]

    def width_at(share: float) -> float:
        return float(top + (foot - top) * (1 - share) ** (2.3 if look["form"] == "flared" else 1))

    side = [(width_at(n / 12), -high * n / 12) for n in range(13)]
    shaft = polygon([*side, *((-x, y) for x, y in side[::-1])])
    brush.fill(shaft, look["paint"])
    with brush.inside(shaft):
        for start, end, colour in look["bands"]:
            brush.fill(box(-40, -high * end, 80, high * (end - start)), colour)
        for n in range(int(high / 2.8)):
            y = -n * 2.8
            brush.line((-40, y), (40, y), INK, 0.22, look["masonry"])
            for x in range(-24 + n % 2 * 3, 24, 6):
                brush.fill(box(x, y, 6, 2.8), INK, brush.between(0, 0.4) * look["masonry"])
        _shade(brush, look, foot, top, high)
    brush.stroke(shaft, INK, 0.5, 0.75)
    for n in range(1, floors := max(2, int(high / 18))):
        _window(brush, -width_at(n / floors) * 0.2, -high * (n + 0.25) / floors)
    brush.fill(box(-4.2, -8, 4.6, 8, 1), look["door"])
    if look["plinth"]:
        drum = box(-foot - 2.5, -look["plinth"], 2 * foot + 5, look["plinth"] + 2)
        brush.fill(drum, lit(look["paint"], -0.12))
        brush.fill(drum, across(-foot - 2.5, foot + 2.5, *_ROUND))
    with brush.at(0, -high):
        _lantern(brush, look, top)


def paint_house(brush: Brush, x: float, wide: float, high: float, look: Look) -> None:
    brush.fill(wall := box(x, -high, wide, high + 1), look["walls"])
    brush.fill(box(x + wide * 0.8, -high, wide * 0.2, high + 1), "#141530", 0.25)
    brush.stroke(wall, INK, 0.3, 0.5)
    rise = 6.5 if look["roof"] else 0
    for chimney in (0.25, 0.7):
        brush.fill(box(x + wide * chimney, -high - rise - 4, 2.6, 7), look["roof"] or look["trim"])
    if rise:
        roof = [
            (x - 1.5, -high),
            (x + 5, -high - rise),
            (x + wide - 5, -high - rise),
            (x + wide + 1.5, -high),
        ]
        brush.fill(polygon(roof), across(x, x + wide, lit(look["roof"], 0.2), look["roof"]))
    brush.fill(box(x - 1, -high - 0.6, wide + 2, 1.7), look["trim"])
    for floor in range(int(high / 9)):
        for n in range(int(wide * 0.8 / 8)):
            _window(brush, x + 5 + n * 8, -8 - floor * 9)
    brush.fill(box(x, -1.2, wide, 2.2), look["door"])


def _shade(brush: Brush, look: Look, foot: float, top: float, high: float) -> None:
    def face(start: float) -> Shape:
        return polygon([(foot * start, 0), (top * start, -high), (40, -high), (40, 0)])

    if look["form"] == "square":
        brush.fill(face(0.4), "#141530", 0.33)
    elif look["form"] == "octagonal":
        brush.fill(face(-0.45), "#141530", 0.1)
        brush.fill(face(0.45), "#141530", 0.27)
    else:
        brush.fill(face(-2), across(-(foot + top) / 2, (foot + top) / 2, *_ROUND))
    brush.fill(box(-40, -high, 80, 4), "#141530", 0.25, 1)


def _window(brush: Brush, x: float, y: float) -> None:
    brush.fill(box(x - 1.9, y - 0.5, 3.8, 5.6, 0.5), "#59606b")
    brush.fill(box(x - 1.3, y, 2.6, 4.5, 0.4), _LAMP)
    brush.line((x - 1.3, y + 2.2), (x + 1.3, y + 2.2), "#59606b", 0.4)


def _lantern(brush: Brush, look: Look, top: float) -> None:
    high, wide = look["lantern"], min(top * 0.8, look["lantern"] * 0.36)
    cap, sill, eaves = look["cap"], -high * 0.2, -high * 0.58
    brush.fill(box(-wide, sill, 2 * wide, -sill), across(-wide, wide, cap, lit(cap, -0.35)))
    glass = box(-wide, eaves, 2 * wide, sill - eaves)
    brush.fill(glass, across(-wide, wide, "#f7b53c", "#fffbe0", "#f7b53c"))
    with brush.inside(glass):
        for n in range(-3, 3):
            for a, b in ((0, 1), (1, 0)):
                brush.line(((n + a) * wide / 2, sill), ((n + b) * wide / 2, eaves), "#5a4020", 0.35)
    dome = polygon([(-wide - 0.8, eaves)], False)
    dome.cubicTo(-wide * 0.7, -high * 0.95, wide * 0.7, -high * 0.95, wide + 0.8, eaves).close()
    brush.fill(dome, across(-wide, wide, lit(cap, 0.25), cap, lit(cap, -0.4)))
    brush.stroke(dome, INK, 0.35, 0.6)
    brush.fill(oval(0, -high * 0.89, high * 0.055), cap)
    if look["helideck"]:
        for n in range(-2, 2):
            for a, b in ((0, 1), (1, 0)):
                brush.line(((n + a) * top / 2, 0), ((n + b) * top / 2, -high), "#59606b", 0.4)
        brush.fill(
            polygon(
                [(-top - 5, -high), (top + 5, -high), (top + 2, 1.8 - high), (-top - 2, 1.8 - high)]
            ),
            "#b8392c",
        )
    else:
        brush.line((0, -high * 0.9), (0, -high), INK, 0.5)
        brush.fill(polygon(pairs(f"0 {-high}, 3 {0.8 - high}, 0 {1.6 - high}")), INK)
    ledge = polygon(
        [(-top - 2.6, -1), (top + 2.6, -1), (top + 2.2, 1), (top, 3), (-top, 3), (-top - 2.2, 1)]
    )
    brush.fill(ledge, across(-top, top, look["trim"], lit(look["trim"], -0.35)))
    for n in range(-4, 5):
        x = n * (top + 2) / 4
        if look["battlements"] and n % 2 == 0:
            brush.fill(box(x - top / 7, -4.5, top / 3.5, 4), lit(look["trim"], -0.04 * (n + 4)))
        elif not look["battlements"]:
            brush.line((x, -1), (x, -4.5), INK, 0.35)
    if not look["battlements"]:
        brush.line((-top - 2, -4.5), (top + 2, -4.5), INK, 0.45)
