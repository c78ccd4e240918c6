"""The whole building, in metres east and up from the foot of its west front."""

from dataclasses import replace

from scripts.art.brush import INK, Brush, box, down, lit, polygon
from scripts.art.cathedrals.masonry import Mason
from scripts.art.cathedrals.towers import paint_tower
from scripts.art.recalled import Look


def paint_building(
    brush: Brush, look: Look, length: float, tallest: float, nave: float, glass: str
) -> None:
    mason, lead = Mason(brush, look["stone"], look["arches"], glass), look["roof"]
    ridge = nave * (1.1 if look["arches"] == "classical" else 1.27)
    towers = [
        (at * length or wide / 2, share * tallest, wide, top, at)
        for at, share, wide, top in look["towers"]
    ]
    for x, high, wide, top, at in towers:
        if (not at and look["pair"]) or top == "transept":  # its twin, on the north side
            paint_tower(
                replace(mason, stone=lit(mason.stone, -0.22)),
                x + wide * 0.8,
                0,
                high - 1,
                wide,
                top,
                lead,
            )
    east = length * (1 - look["low_east"])
    if east < length:
        _range(mason, look, east, length, nave * 0.58, ridge * 0.6)
    _range(mason, look, 0, east, nave, ridge)
    mason.spike(east - 1, nave, 2.2, (ridge - nave) * 1.5)
    for x, high, wide, top, at in towers:
        foot = nave if at and top != "transept" else 0
        builder = replace(mason, stone=look.get("tower_stone", mason.stone)) if at else mason
        paint_tower(builder, x, foot, high, wide, top, lead)
        if foot and wide > 9:
            _transept(mason, x, min(wide + 2, 30), nave, ridge)
    for at in look["transepts"]:
        _transept(mason, at * length, nave * 0.52, nave * 0.95, ridge * 0.97)


def _range(mason: Mason, look: Look, west: float, east: float, eaves: float, ridge: float) -> None:
    """A run of bays: an aisle below, and a row of high windows above."""
    brush, long, aisle = mason.brush, east - west, eaves * 0.5
    bays = max(2, round(long / max(6.5, eaves * 0.33)))
    bay = long / bays
    mason.wall(west, long, eaves, -0.08)
    for foot, top in ((eaves, ridge), (aisle, eaves * 0.61)):
        brush.fill(
            box(west, foot, long, top - foot),
            down(foot, top, lit(look["roof"], -0.15), lit(look["roof"], 0.2)),
        )
        for seam in range(int(west) + 1, int(east), 2):
            brush.line((seam, foot), (seam, top), INK, 0.14, 0.3)
    mason.wall(west, long, aisle, 0.03)
    for level in (aisle, eaves):
        mason.ledge(west, long, level)
    for n in range(bays):
        x = west + n * bay
        mason.window(x + bay * 0.56, aisle * 0.25, bay * 0.44, aisle * 0.6)
        mason.window(x + bay * 0.56, eaves * 0.67, bay * 0.38, eaves * 0.25)
        brush.fill(box(x + 1.2, 0, 0.9, aisle), "#141530", 0.25)
        mason.wall(x, 1.2, eaves if look["flying"] else aisle, 0.2)
        if look["arches"] == "pointed":
            mason.spike(x + 0.6, eaves if look["flying"] else aisle, 1.4, 3.6)


def _transept(mason: Mason, x: float, wide: float, eaves: float, ridge: float) -> None:
    half = wide / 2
    mason.brush.fill(
        polygon([(x, 0), (x + half + 9, 0), (x + half + 3, eaves), (x, eaves)]), "#141530", 0.25
    )
    mason.block(x, wide, eaves)
    gable = polygon([(x - half, eaves), (x, ridge + 1.5), (x + half, eaves)])
    mason.brush.fill(gable, lit(mason.stone, 0.18))
    mason.brush.stroke(gable, lit(mason.stone, -0.35), 0.45)
    if mason.arches == "pointed":
        mason.window(x, eaves * 0.36, wide * 0.5, eaves * 0.56)
    else:
        for side in (-0.24, 0, 0.24):
            for sill in (0.36, 0.68):
                mason.window(x + side * wide, eaves * sill, wide * 0.13, eaves * 0.22)
    replace(mason, glass="#5a3420").window(x, 0, min(4, wide * 0.26), eaves * 0.26)
    mason.rose(x, eaves + (ridge - eaves) * 0.4, min(wide, ridge - eaves) * 0.24)
    for side in (-1, 1):
        mason.wall(x + side * half - 0.9, 1.8, eaves + 1, 0.2)
        if mason.arches != "classical":
            mason.spike(x + side * half, eaves + 1, 2.2, 5)
