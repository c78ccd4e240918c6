"""Towers, spires and domes, each of which ends at exactly its height."""

from scripts.art.brush import INK, across, box, lit, oval, polygon
from scripts.art.cathedrals.masonry import Mason


def paint_tower(
    mason: Mason, x: float, foot: float, high: float, wide: float, top: str, lead: str
) -> None:
    if top in ("dome", "cupola"):
        _dome(mason, x, foot, high, wide, lead if top == "dome" else mason.stone)
        return
    crown = {"spire": high * 0.48, "pyramid": wide * 1.4, "pinnacles": wide * 0.55, "octagon": 15}
    walls, left = high - crown.get(top, 1 if top == "battlements" else 3.5), x - wide / 2
    if top == "octagon":  # its lantern stands behind the parapet
        _stages(mason, x, walls - 2, high - 3, wide * 0.55)
        for n in range(4):
            mason.spike(x + wide * (n * 0.21 - 0.26), high - 4, 1.6, 4, lead)
    _stages(mason, x, foot, walls, wide)
    if top in ("spire", "pyramid"):
        mason.spike(
            x + wide * 0.1,
            walls,
            wide * (1 if top == "spire" else 1.25),
            high - walls,
            lead * (top == "pyramid"),
        )
    if top == "pyramid":
        return
    mason.battlements(left, wide * 1.2, walls)
    for corner in (left + wide * 1.14, left + wide * 0.06, left + wide * 0.94):
        if top in ("turrets", "transept"):
            mason.wall(corner - wide * 0.08, wide * 0.16, high - 1.5, 0.12, walls - 6)
            mason.spike(corner, high - 1.5, wide * 0.18, 1.5)
        elif top != "battlements":
            mason.spike(corner, walls, wide * 0.17, min(high - walls, wide * 0.6))


def _stages(mason: Mason, x: float, foot: float, high: float, wide: float) -> None:
    mason.block(x, wide, high, foot)
    count = max(1, round((high - foot) / max(11, wide)))
    step, lights = (high - foot) / count, 1 if wide < 7.5 else 2 if wide < 14.5 else 3
    for stage in range(count):
        for n in range(lights):
            middle = x + (n - (lights - 1) / 2) * wide * 0.72 / lights
            mason.window(middle, foot + step * (stage + 0.2), wide * 0.38 / lights, step * 0.6)
        mason.ledge(x - wide / 2, wide, foot + step * (stage + 1))
    for side in (-0.5, 0.4):
        mason.wall(x + side * wide, wide * 0.1, high, 0.2, foot)


def _dome(mason: Mason, x: float, foot: float, high: float, wide: float, cover: str) -> None:
    brush, half = mason.brush, wide / 2
    ring = high - wide * (1.5 if foot else 2.1)
    attic, spring, eye = (ring + (high - ring) * share for share in (0.26, 0.38, 0.72))
    mason.wall(x - half, wide, ring, 0.05, foot)
    for sill in range(4, int(ring) - 8, 14) if not foot else ():
        mason.window(x, sill, wide * 0.3, 8)
    dome = polygon([(x - half * 0.82, spring)], False)
    dome.cubicTo(
        x - half * 0.82,
        eye + (eye - spring) / 3,
        x + half * 0.82,
        eye + (eye - spring) / 3,
        x + half * 0.82,
        spring,
    )
    mason.wall(x - wide * 0.07, wide * 0.14, high - (high - eye) * 0.5, 0.1, eye - 2)
    mason.window(x, eye + 1, wide * 0.05, (high - eye) * 0.33)
    mason.spike(x, high - (high - eye) * 0.5, wide * 0.16, (high - eye) * 0.3, cover)
    brush.fill(dome, across(x - half, x + half, lit(cover, 0.45), cover, lit(cover, -0.45)))
    with brush.inside(dome):
        for n in range(-4, 5):
            rib = polygon([(x + n * half / 5.4, spring)], False).quadTo(
                x + n * half / 5.4, eye - 3, x, eye + 1
            )
            brush.stroke(rib, INK, 0.25, 0.4)
    brush.fill(oval(x, high - (high - eye) * 0.2, wide / 36), "#f2c040")
    brush.line((x, high - (high - eye) * 0.2), (x, high), "#f2c040", 0.7)
    brush.line((x - wide / 36, high - 1.2), (x + wide / 36, high - 1.2), "#f2c040", 0.7)
    mason.wall(x - half * 0.84, wide * 0.84, spring, 0.05, attic)
    mason.wall(x - half, wide, attic, -0.5, ring)
    for n in range(columns := 4 + int(wide / 5)):
        brush.fill(
            box(x - half + n * (wide - 1.5) / (columns - 1), ring, 1.5, attic - ring),
            lit(mason.stone, 0.3 - 0.5 * n / columns),
        )
    for level, reach in ((ring, half), (attic, half), (spring, half * 0.84)):
        mason.ledge(x - reach, 2 * reach, level)
