"""A young player in the kit. The shirt's collar is at the origin, and the boots are 640 below."""

from scripts.art.brush import INK, Brush, Point, blob, curve, lit, oval, pairs, polygon
from scripts.art.football.kit import paint_ball, paint_shirt, paint_shorts
from scripts.art.recalled import Look

_SKINS = ("#f0c4a0", "#d9a070", "#b5764a", "#8a5634")
_HAIRS = ("#241a16", "#241a16", "#3a2418", "#5a3420")
# Arms run from the sleeve to the hand, and legs from the shorts, by the knee, to the ankle.
_POSES = {
    "cheering": (
        0, ("-165 135, -250 120, -285 -10", "165 135, 250 120, 285 -10"),
        ("-62 420, -92 505, -110 610", "62 420, 92 505, 110 610"), (290, 580),
    ),
    "shooting": (
        -9, ("-165 135, -235 195, -330 160", "165 135, 245 185, 310 100"),
        ("-62 420, -85 505, -125 600", "62 420, 170 485, 290 520"), (440, 500),
    ),
    "waiting": (
        0, ("-165 135, -215 225, -128 300", "165 135, 215 225, 128 300"),
        ("-62 420, -68 510, -70 610", "62 420, 165 435, 185 500"), (205, 590),
    ),
    "running": (
        8, ("-165 135, -250 190, -235 290", "165 135, 235 200, 320 140"),
        ("-62 420, -110 510, -235 520", "62 420, 125 490, 130 595"), (345, 530),
    ),
}  # fmt: skip


def paint_player(brush: Brush, look: Look) -> None:
    lean, arms, legs, ball = _POSES[look["pose"]]
    skin = brush.chance.choice(_SKINS)
    with brush.at(0, 330, 1, lean), brush.at(0, -330):
        for hip, knee, ankle in map(pairs, legs):
            _limb(brush, [hip, knee], skin, 58)
            _limb(brush, [_towards(knee, ankle, 0.25), ankle], look["socks"], 54)
            toe = ankle[0] + (48 if ankle[0] > 0 else -48), ankle[1] + 22
            _limb(brush, [(ankle[0], ankle[1] + 14), toe], "#26282f", 44)
            brush.line(_towards(ankle, toe, 0.5), _towards(ankle, toe, 0.9), "#ffffff", 6)
        with brush.at(0, 290, 1.7, flip=(1, 0.8)):
            paint_shorts(brush, look)
        for arm in map(pairs, arms):
            _limb(brush, arm, skin, 46)
            _limb(brush, [arm[-1], _towards(arm[-1], arm[-2], 0.08)], skin, 58)
        paint_shirt(brush, look)
        brush.fill(oval(0, 2, 33, 34), lit(skin, -0.2))
        with brush.at(0, -68, 1, brush.between(-8, 8)):
            _head(brush, skin)
        paint_ball(brush, *ball, 58)


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _limb(brush: Brush, joints: list[Point], colour: str, thick: float) -> None:
    line = polygon(joints, closed=False)
    brush.stroke(line, INK, thick + 6)
    brush.stroke(line, lit(colour, -0.18), thick)
    brush.stroke(
        polygon([(x - 5, y - 4) for x, y in joints], closed=False), colour, thick - 16, blur=3
    )


def _head(brush: Brush, skin: str) -> None:
    hair, style = brush.chance.choice(_HAIRS), brush.chance.choice(("short", "curly", "bunches"))
    for side in (-1, 1):
        if style == "bunches":
            brush.fill(
                blob((side * 60, -45), (side * 112, -40), (side * 122, 35), (side * 85, 0)), hair
            )
        brush.fill(oval(side * 70, 8, 14), lit(skin, -0.12))
    brush.fill(oval(0, -14, 76, 68), hair)
    brush.stroke(oval(0, 2, 68, 70), INK, 5)
    brush.fill(oval(0, 2, 68, 70), skin)
    if style == "curly":
        for n in range(-3, 4):
            brush.fill(oval(n * 20, -62 + n * n * 3.6, 24), hair)
    else:
        brush.fill(
            blob(*pairs("-72 -8, -58 -60, 0 -80, 60 -58, 72 -8, 40 -38, -10 -30, -40 -36")), hair
        )
    for side in (-1, 1):
        brush.fill(oval(side * 26, 3, 9, 11.5), "#17120f")
        brush.fill(oval(side * 26 - 3, -1, 3.4), "#ffffff")
        brush.stroke(curve((side * 16, -17), (side * 26, -21), (side * 37, -16)), hair, 4)
        brush.fill(oval(side * 44, 28, 12, 8), "#e8604c", 0.35)
    brush.stroke(curve((-6, 22), (0, 25), (6, 22)), lit(skin, -0.35), 4)
    mouth = polygon([(-26, 36)], closed=False).quadTo(0, 80, 26, 36).close()
    brush.fill(mouth, "#7a2028")
    with brush.inside(mouth):
        brush.line((-26, 38), (26, 38), "#ffffff", 9)
