"""Where snakes live. Each painter lays everything that is behind the snake."""

from collections.abc import Callable

from scripts.art import plants
from scripts.art.brush import (
    HEIGHT,
    WIDTH,
    Brush,
    Point,
    box,
    curve,
    down,
    lit,
    mix,
    oval,
    polygon,
    spline,
)
from scripts.art.land import ground, hills, mountain, rock, water
from scripts.art.recalled import Look
from scripts.art.skies import SKIES, birds, paint_sky

_GREEN = "#3f9142"


def _farmland(brush: Brush, look: Look) -> None:
    sky = paint_sky(brush, look["sky"], 270)
    hills(brush, 250, 80, sky.haze("#4f8a6a", 0.55))
    hills(brush, 265, 14, sky.tint("#8fbf4a"))
    for x in (brush.between(40, 150), brush.between(620, 720)):
        plants.palm(brush, x + 50, 275, brush.between(130, 170), sky.tint(_GREEN))
        brush.fill(box(x - 28, 245, 56, 32), sky.tint("#f0dcb4"))
        brush.fill(box(x - 7, 255, 14, 22), "#ffcf5c" if sky.dark > 0.2 else "#5a3a22")
        brush.fill(
            polygon([(x - 40, 248), (x - 14, 216), (x + 14, 216), (x + 40, 248)]),
            sky.tint("#b9803c"),
        )
    ground(brush, 305, look["ground"])
    plants.meadow(brush, 300, sky.tint("#6fa83a"), look["flowers"], 55)


def _scrub(brush: Brush, look: Look) -> None:
    sky = paint_sky(brush, look["sky"], 260)
    hills(brush, 240, 70, sky.haze("#a8784f", 0.5))
    hills(brush, 262, 30, sky.haze(look["ground"], 0.25))
    for x in (brush.between(40, 200), brush.between(330, 450), brush.between(600, 760)):
        plants.acacia(brush, x, 268, brush.between(70, 140), sky.tint("#5f8a38"))
    ground(brush, 280, look["ground"])
    for x in (20, 95, 770):
        rock(brush, x, brush.between(290, 320), brush.between(40, 75), sky.tint("#a08a78"))
    plants.meadow(brush, 285, "#a9a345", look["flowers"], 60)


def _dunes(brush: Brush, look: Look) -> None:
    sky = paint_sky(brush, look["sky"], 250)
    for n in range(3):
        hills(
            brush, 215 + 35 * n, 65, sky.haze(lit(look["ground"], -0.25 + n * 0.1), 0.4 - n * 0.17)
        )
    plants.acacia(brush, brush.between(60, 160), 262, 95, sky.tint("#6c8440"))
    ground(brush, 300, look["ground"], 22)
    for x in (35, 760):
        plants.tuft(brush, x, brush.between(330, 400), 75, "#8b8a3c")


def _canopy(brush: Brush, look: Look) -> None:
    sky = SKIES[look["sky"]]
    air = mix(sky.middle, "#cdeb9a" if sky.dark < 0.2 else "#2f8f88", 0.6)
    brush.wash(down(0, HEIGHT, lit(air, 0.3), air, sky.tint("#2f7a55")))
    brush.glow(brush.between(200, 600), 120, 380, sky.low, 0.9)
    for distance in (0.75, 0.5):
        green = mix(sky.tint("#1d5c40"), air, distance)
        for n in range(6):
            x = (n + brush.between(0, 1)) * 135
            if look["bamboo"]:
                plants.bamboo(brush, x, 44 - 34 * distance, green)
                continue
            trunk = curve(
                (x, HEIGHT), (x + brush.between(-14, 14), 250), (x + brush.between(-30, 30), -20)
            )
            brush.stroke(trunk, lit(green, -0.1), 62 - 58 * distance)
            plants.spray(brush, x, brush.between(-20, 90), 55, brush.between(20, 160), green)
            plants.frond(brush, x, brush.between(330, 620), 170, brush.between(-150, -40), green)
    brush.soften(2.2)
    for x in (130, 290, 420):
        ray = polygon([(x, 0), (x + 45, 0), (x + 260, 520), (x + 140, 520)])
        brush.fill(ray, down(0, 520, "#fffbd0/0.25", "#fffbd0/0"))
    for x, y, turn in ((-10, 30, 25), (810, 130, 165), (-10, 200, -15)):
        plants.spray(brush, x, y, brush.between(60, 85), turn, sky.tint(_GREEN))
        if look["flowers"]:
            plants.flower(brush, abs(x - 55), y + 25, 22, look["flowers"])
    for _ in range(14 * (sky.dark > 0.2)):  # fireflies
        fly = brush.between(0, WIDTH), brush.between(40, 300)
        brush.glow(*fly, 16, "#f4ff9a")
        brush.fill(oval(*fly, 2), "#ffffe0")


def _forest(brush: Brush, look: Look) -> None:
    _canopy(brush, look)
    ground(brush, 300, look["ground"], 10)
    for x, turn in ((10, -50), (40, -85), (780, -140), (750, -105)):
        plants.frond(brush, x, 335, 165, turn, SKIES[look["sky"]].tint("#4ba343"))
    leaves = [
        mix(look["ground"], each, 0.5) for each in ("#d9892b", "#7a4a22", "#e8c25a", "#8a9a3a")
    ]
    plants.litter(brush, 305, leaves)
    _toadstools(brush, brush.between(690, 750), 365)


def _marsh(brush: Brush, look: Look) -> None:
    sky = paint_sky(brush, look["sky"], 230)
    hills(brush, 215, 60, sky.haze("#3f7f62", 0.5))
    for n in range(11):
        plant = plants.palm if n % 4 == 1 else plants.tree
        plant(
            brush,
            n * 80 + brush.between(-25, 25),
            232,
            brush.between(55, 105),
            sky.haze(_GREEN, 0.25),
        )
    birds(brush, 250, 110, "#ffffff", 3)
    water(brush, sky, 228, sky.tint("#49b0b4"))
    for _ in range(13):
        x, y = brush.between(0, WIDTH), brush.between(250, HEIGHT)
        brush.fill(oval(x, y + 3, y / 10, y / 34), "#1c5c48")
        brush.fill(oval(x, y, y / 10, y / 34), sky.tint("#67b548"))
        for turn in (-165, -15, -130, -50, -90) * (brush.chance.random() < 0.4):
            plants.leaf(brush, x, y, y / 13, turn, lit("#f58fb8", abs(turn + 90) / -400))
    if look["ground"]:
        ground(brush, 335, look["ground"], 20)
    for x in (10, 55, 745, 795):
        plants.tuft(brush, x, y := brush.between(350, 420), 170, sky.tint("#5c9c38"))
        brush.line((x, y), (x + 8, y - 180), "#527a30", 3)
        brush.line((x + 7, y - 150), (x + 8, y - 182), "#6b4123", 11)


def _sea(brush: Brush, look: Look) -> None:
    deep = look["water"]
    brush.wash(down(0, HEIGHT, "#b4f0ec", mix(deep, "#7fdde0", 0.45), deep))
    for x in range(-60, WIDTH, 130):
        ray = polygon([(x, 0), (x + brush.between(25, 70), 0), (x + 230, 520), (x + 110, 520)])
        brush.fill(ray, down(0, 520, "#ffffff/0.3", "#ffffff/0"))
        brush.stroke(
            curve((x, 40), (x + 45, brush.between(48, 66)), (x + 110, 42)), "#ffffff", 4, 0.5
        )
    for x, y, colour in (
        (330, 105, lit(deep, -0.1)),
        (520, 490 - 40 * bool(look["ground"]), look["flowers"]),
    ):
        for _ in range(7):
            with brush.at(
                x + brush.between(-110, 110), y + brush.between(-50, 50), brush.between(0.6, 1.2)
            ):
                brush.fill(oval(0, 0, 17, 8).addPath(polygon([(12, 0), (27, -9), (27, 9)])), colour)
                brush.fill(oval(-10, -2, 1.8), "#10243a")
    if look["ground"]:
        hills(brush, 490, 70, lit(deep, -0.12))
        ground(brush, 520, look["ground"], 16)
        for x in (15, 60, 560, 735, 780):
            sway = [
                (x + (-1) ** n * 9, 550 - n * brush.between(38, 46))
                for n in range(3 if x == 560 else 6)
            ]
            brush.stroke(curve(*sway), lit("#2f9a62", brush.between(-0.3, 0.2)), 11)
        for x in (470, 670):
            _coral(brush, (x, 565), 38, 0, brush.chance.choice(["#f0705e", "#f2a03c", "#d96bb0"]))
    for _ in range(22):
        bubble = oval(brush.between(0, WIDTH), brush.between(60, 420), brush.between(2, 8))
        brush.stroke(bubble, "#ffffff", 1.5, 0.6)


def _wall(brush: Brush, look: Look) -> None:
    sky = paint_sky(brush, look["sky"], 220)
    for x in (90, 690):
        plants.tree(brush, x, 240, 170, sky.tint(_GREEN))
    brush.fill(box(0, 190, WIDTH, HEIGHT), "#a08c78")
    for row in range(8):
        for column in range(-1, 7):
            brick = box(column * 130 + row % 2 * 65, 190 + row * 56, 124, 50, 7)
            brush.fill(brick, lit(look["ground"], brush.between(-0.12, 0.18)))
    brush.glow(380, 330, 400, "#ffe6a0", 0.5)
    for x, turn in ((770, 100), (20, 75)):
        plants.spray(brush, x, 175, 75, turn, _GREEN)


def _burrow(brush: Brush, look: Look) -> None:
    sky = paint_sky(brush, look["sky"], 190)
    for x in (150, 420, 690):
        mountain(brush, x, 190, 260, brush.between(70, 125), sky.haze("#3f8060", 0.35))
    hills(brush, 178, 16, sky.tint("#5fa53c"))
    hills(brush, 200, 14, lit(look["ground"], -0.4))
    ground(brush, 232, look["ground"], 70)
    for x in range(20, WIDTH, 62):
        plants.tuft(brush, x, 186, brush.between(25, 50), sky.tint("#6cb040"))
        plants.flower(brush, x + 22, brush.between(150, 175), 9, look["flowers"])
        root = [(x + brush.between(-12, 12), 195 + n * brush.between(18, 28)) for n in range(4)]
        brush.stroke(curve(*root), "#f0dfb8", 2.5, 0.7)
    _toadstools(brush, brush.between(80, 300), 184)
    brush.stroke(curve((610, 530), (640, 508), (675, 530), (710, 505), (740, 515)), "#e08a88", 10)


def _coral(brush: Brush, foot: Point, size: float, turn: float, colour: str) -> None:
    with brush.at(*foot, 1, turn):
        brush.line((0, 0), (0, -size), lit(colour, (38 - size) / 70), size / 3)
        for fork in (-32, 30) * (size > 16):
            _coral(brush, (0, -size), size * 0.72, fork + brush.between(-10, 10), colour)


def _toadstools(brush: Brush, x: float, y: float) -> None:
    for dx, size in ((0, 1.0), (30, 0.65)):
        with brush.at(x + dx, y, size, dx / 3):
            brush.fill(box(-5, -34, 10, 36, 4), "#f3e6c8")
            cap = polygon([(-25, -28)], False).cubicTo(-20, -60, 20, -60, 25, -28)
            brush.fill(cap, down(-52, -28, "#f58a4a", "#c43d26"))


def paint_branch(brush: Brush, points: list[Point]) -> None:
    for colour, width, rise in (("#38261a", 36, 0), ("#6b4a2e", 27, 3), ("#97703f", 9, 9)):
        brush.stroke(curve(*((x, y - rise) for x, y in points)), colour, width)
    for n, (x, y) in enumerate(spline(points, 9)):
        brush.line((x, y + n * 7 % 19 - 9), (x + 16, y + n * 7 % 19 - 10), "#38261a", 1.6, 0.6)


HABITATS: dict[str, Callable[[Brush, Look], None]] = {
    "farmland": _farmland,
    "scrub": _scrub,
    "dunes": _dunes,
    "canopy": _canopy,
    "forest": _forest,
    "marsh": _marsh,
    "sea": _sea,
    "wall": _wall,
    "burrow": _burrow,
}
