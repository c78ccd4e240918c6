"""A shirt, shorts, socks and a ball. Each hangs from the origin."""

import math

from scripts.art.brush import INK, Brush, Shape, across, box, curve, down, lit, oval, pairs, polygon
from scripts.art.recalled import Look

_SHADE = "#141530"
_TORSO = (
    polygon([(-48, 0)], False).quadTo(0, 12, 48, 0).lineTo(116, 26).quadTo(104, 90, 112, 135)
    .quadTo(102, 230, 116, 330).quadTo(0, 356, -116, 330).quadTo(-102, 230, -112, 135)
    .quadTo(-104, 90, -116, 26).close()
)  # fmt: skip
_SLEEVE = (
    polygon([(112, 24)], False).quadTo(150, 40, 204, 128).quadTo(178, 156, 140, 166)
    .lineTo(100, 118).close()
)  # fmt: skip
_FOLDS = (
    "108 140, 78 178, 50 200",
    "-108 140, -84 190, -66 250",
    "104 262, 50 296, -20 308",
    "-50 240, -66 290, -62 335",
    "100 215, 62 245, 20 258",
)
_STRIPES = {"stripes": 25, "broad stripes": 44}


def paint_shirt(brush: Brush, look: Look) -> None:
    for side in (-1, 1):
        with brush.at(0, 0, flip=(side, 1)):
            brush.stroke(_SLEEVE, INK, 14, 0.35, 7)
            brush.fill(
                _SLEEVE,
                look["sleeves"]
                or (look["second"] if look["pattern"] == "halves" and side > 0 else look["body"]),
            )
            with brush.inside(_SLEEVE):
                if look["pattern"] in _STRIPES:
                    with brush.at(140, 60, 1, -34):
                        _pattern(brush, look)
                brush.stroke(curve((208, 122), (176, 150), (134, 164)), look["trim"], 24)
                brush.stroke(curve((108, 70), (120, 120), (142, 165)), _SHADE, 26, 0.35, 9)
                brush.stroke(curve((120, 38), (152, 66), (184, 112)), "#ffffff", 10, 0.3, 6)
            brush.stroke(_SLEEVE, INK, 3, 0.85)
    brush.stroke(_TORSO, INK, 12, 0.3, 7)
    brush.fill(_TORSO, look["body"])
    with brush.inside(_TORSO):
        _pattern(brush, look)
        _cloth(brush, _TORSO, 116)
        for fold in _FOLDS:
            points = [(x + brush.between(-7, 7), y + brush.between(-9, 9)) for x, y in pairs(fold)]
            brush.stroke(curve(*points), _SHADE, 8, 0.22, 4)
            brush.stroke(curve(*((x - 5, y - 9) for x, y in points)), "#ffffff", 5, 0.24, 4)
        brush.stroke(curve((-116, 320), (0, 333), (116, 320)), _SHADE, 1.5, 0.35)
    brush.stroke(_TORSO, INK, 3, 0.85)
    _collar(brush, look)


def paint_shorts(brush: Brush, look: Look) -> None:
    shorts = polygon(pairs("-56 0, 56 0, 74 108, 12 120, 0 66, -12 120, -74 108"))
    brush.fill(shorts, look["shorts"])
    with brush.inside(shorts):
        for side in (-1, 1):
            brush.line((side * 50, 14), (side * 66, 112), look["second"] or look["body"], 6)
        brush.fill(box(-60, 0, 120, 14), _SHADE, 0.18)
        _cloth(brush, shorts, 74)
    brush.stroke(shorts, INK, 3, 0.85)


def paint_sock(brush: Brush, look: Look) -> None:
    sock = polygon(pairs("-15 0, 15 0, 13 84"), False).lineTo(34, 100).quadTo(42, 122, 18, 119)
    sock.quadTo(-16, 108, -12, 86).close()
    brush.fill(sock, look["socks"])
    with brush.inside(sock):
        brush.fill(box(-20, 12, 40, 9), look["body" if look["socks"] == look["trim"] else "trim"])
        _cloth(brush, sock, 24)
    brush.stroke(sock, INK, 3, 0.85)


def paint_ball(brush: Brush, x: float, y: float, radius: float) -> None:
    def patch(at: float, size: float, turn: float) -> Shape:
        corners = (turn + n * math.tau / 5 for n in range(5))
        return polygon((at + size * math.cos(a), size * math.sin(a)) for a in corners)

    brush.fill(oval(x + 8, y + radius * 0.95, radius, radius / 5), _SHADE, 0.4, 3)
    with brush.at(x, y, radius / 40), brush.inside(oval(0, 0, 40)):
        brush.fill(oval(0, 0, 40), "#ffffff")
        start = brush.between(0, 72)
        for turn in range(0, 360, 72):
            with brush.at(0, 0, 1, start + turn):
                brush.line((0, 0), (30, 0), INK, 1.5)
                brush.fill(patch(0, 14, 0).addPath(patch(38, 13, math.pi)), INK)
        brush.stroke(oval(-8, -8, 52), _SHADE, 22, 0.4, 6)
        brush.stroke(oval(0, 0, 40), INK, 4)


def paint_cup(brush: Brush, x: float, y: float) -> None:
    with brush.at(x, y):
        cup = polygon(pairs("-9 -36, 9 -36"), False).quadTo(10, -19, 2, -16).lineTo(2, -9)
        cup.lineTo(7, -5).lineTo(-7, -5).lineTo(-2, -9).lineTo(-2, -16).quadTo(-10, -19, -9, -36)
        brush.stroke(oval(0, -28, 12, 5), "#f2c040", 2)
        brush.fill(cup, across(-9, 9, "#fff0a0", "#f2c040", "#b87c14"))
        brush.fill(box(-8, -5, 16, 5), "#b87c14")


def _pattern(brush: Brush, look: Look) -> None:
    if wide := _STRIPES.get(look["pattern"]):
        for n in range(-2, 3):
            brush.fill(box(wide * (2 * n - 0.5), -80, wide, 460), look["second"])
    elif look["pattern"] == "halves":
        brush.fill(box(-130, 0, 130, 380), look["second"])
    elif look["pattern"] == "band":
        brush.fill(box(-130, 105, 260, 62), look["second"])


def _cloth(brush: Brush, shape: Shape, half: float) -> None:
    shades = (f"{_SHADE}/0.14", "#ffffff/0.14", "#ffffff/0.02", f"{_SHADE}/0.06", f"{_SHADE}/0.32")
    brush.fill(shape, across(-half, half, *shades))


def _collar(brush: Brush, look: Look) -> None:
    neck = polygon([(-46, 1)], False)
    if look["collar"] == "round":
        neck.cubicTo(-40, 58, 40, 58, 46, 1)
    else:
        neck.lineTo(0, 62).lineTo(46, 1)
    neck.quadTo(0, 12, -46, 1).close()
    brush.fill(neck, down(0, 60, lit(look["body"], -0.6), lit(look["body"], -0.3)))
    brush.stroke(neck, INK, 16, 0.8)
    brush.stroke(neck, look["trim"], 12)
    for side in (-1, 1) * (look["collar"] == "folded"):
        wing = polygon([(side * x, y) for x, y in pairs("44 -8, 70 12, 44 66, 6 50")])
        brush.fill(wing, look["trim"])
        brush.stroke(wing, INK, 2.5, 0.8)
