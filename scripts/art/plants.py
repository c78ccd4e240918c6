"""Trees, leaves, grass and flowers."""

from collections.abc import Sequence

from scripts.art.brush import (
    HEIGHT,
    WIDTH,
    Brush,
    across,
    blob,
    box,
    curve,
    lit,
    oval,
    polygon,
    union,
)

_LEAF = (
    polygon([(0, 0)], False)
    .cubicTo(0.2, -0.36, 0.7, -0.26, 1, 0)
    .cubicTo(0.7, 0.26, 0.2, 0.36, 0, 0)
)
_HALF_LEAF = polygon([(0, 0)], False).cubicTo(0.2, -0.36, 0.7, -0.26, 1, 0)
_VEINS = union(
    polygon(
        [(n / 6 + 0.13, -0.15 + n * 0.015), (n / 6, 0), (n / 6 + 0.13, 0.15 - n * 0.015)], False
    )
    for n in range(1, 5)
)


def leaf(
    brush: Brush, x: float, y: float, size: float, turn: float, colour: str, broad: float = 1
) -> None:
    with brush.at(x, y, size, turn, (1, broad)):
        brush.fill(_LEAF, colour)
        brush.fill(_HALF_LEAF, lit(colour, 0.16))
        if size > 55:
            brush.stroke(_VEINS, lit(colour, -0.25), 0.012)


def frond(brush: Brush, x: float, y: float, size: float, turn: float, colour: str) -> None:
    with brush.at(x, y, size / 100, turn):
        brush.stroke(curve((0, 0), (50, 4), (100, 16)), lit(colour, -0.2), 1.4)
        for n in range(1, 13):
            for side in (-1, 1):
                leaf(brush, n * 8, (n * 0.32) ** 2, 29 - n * 1.5, side * 58 + n, colour, 0.55)


def spray(brush: Brush, x: float, y: float, size: float, turn: float, colour: str) -> None:
    """A twig in leaf."""
    with brush.at(x, y, 1, turn):
        brush.line((0, 0), (size * 1.5, 0), lit(colour, -0.45), 3)
        for n in range(7):
            shade = lit(colour, brush.between(-0.2, 0.15))
            leaf(brush, n * size / 4, 0, size * 0.8, (n < 6) * (50 if n % 2 else -50), shade)


def tree(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    with brush.at(x, y, size / 100):
        brush.fill(oval(8, 0, 36, 5), "#141530", 0.2)
        brush.fill(polygon([(-6, 0), (-3, -50), (3, -50), (6, 0)]), lit("#6b4a30", -0.2))
        for light, shift, spread in ((-0.28, 0, 29), (0, -5, 23), (0.22, -12, 15)):
            puffs = (
                oval(
                    shift + brush.between(-spread, spread),
                    shift - 58 + brush.between(-spread, spread) * 0.75,
                    brush.between(0.35, 0.6) * spread,
                )
                for _ in range(18)
            )
            brush.fill(union(puffs), lit(colour, light))


def pine(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    with brush.at(x, y, size / 100):
        brush.fill(box(-3, -15, 6, 15), "#4a3325")
        for n in range(5):
            wide, foot = 27 - n * 4.6, -10 - n * 15
            tier = polygon([(-wide, foot), (0, foot - 32), (wide, foot), (0, foot + 3)])
            brush.fill(tier, across(-wide, wide, lit(colour, 0.2), colour, lit(colour, -0.35)))


def palm(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    lean = brush.between(-18, 18)
    with brush.at(x, y, size / 100):
        brush.stroke(curve((0, 0), (lean * 0.3, -45), (lean, -85)), "#75563a", 4.5)
        for side in (-1, 1):
            with brush.at(lean, -85, flip=(side, 1)):
                for reach, rise, light in (
                    (26, -20, -0.25),
                    (40, -6, -0.1),
                    (36, 12, 0.05),
                    (17, 24, 0.18),
                ):
                    blade = polygon([(0, 0)], False).quadTo(
                        reach * 0.6, -rise - 20, reach, -rise * 0.8 + 4
                    )
                    brush.fill(blade.quadTo(reach * 0.5, -rise * 0.7 - 6, 0, 2), lit(colour, light))
                brush.fill(oval(2.5, 4, 2.8), "#5a3a22")


def acacia(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    with brush.at(x, y, size / 100):
        for reach in (-38, -8, 34):
            brush.stroke(curve((0, 0), (reach * 0.15, -40), (reach, -78)), "#4d3524", 4)
        for dx, dy, light in ((-34, -78, -0.2), (32, -80, -0.12), (0, -89, 0), (-12, -93, 0.15)):
            brush.fill(oval(dx, dy, 35, 8), lit(colour, light))


def bamboo(brush: Brush, x: float, thick: float, colour: str) -> None:
    with brush.at(x, HEIGHT + 20, 1, brush.between(-7, 7)):
        for n in range(7):
            stem = across(0, thick, lit(colour, 0.3), colour, lit(colour, -0.3))
            brush.fill(box(0, -n * 105 - 103, thick, 103, 4), stem)
            brush.line((-1, -n * 105), (thick + 1, -n * 105), lit(colour, -0.35), 4)
            if brush.chance.random() < 0.45:
                for turn in (0, 30, 60):
                    leaf(brush, thick / 2, -n * 105, 85, turn + n % 2 * 120, colour, 0.35)


def tuft(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    for n in range(-3, 4):
        lean, high = n * size * brush.between(0.08, 0.2), size * brush.between(0.6, 1.1)
        root, thick = x + n * size / 28, size / 26 + 0.6
        blade = polygon([(root - thick, y)], False).quadTo(
            root, y - high * 0.7, root + lean, y - high
        )
        blade.quadTo(root + thick, y - high * 0.6, root + thick, y)
        brush.fill(blade, lit(colour, brush.between(-0.25, 0.25)))


def flower(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    for turn in range(0, 360, 72):
        with brush.at(x, y, size, turn):
            brush.fill(blob((0, 0), (0.7, -0.42), (1, 0), (0.7, 0.42)), colour)
    brush.fill(oval(x, y, size / 4), "#f7c531")


def meadow(brush: Brush, top: float, colour: str, flowers: str = "", size: float = 30) -> None:
    for y in sorted(brush.between(top, HEIGHT + 15) for _ in range(34)):
        x, near = brush.between(0, WIDTH), 0.4 + 0.6 * (y - top) / (HEIGHT - top)
        tuft(brush, x, y, size * near, colour)
        if flowers and brush.chance.random() < 0.6:
            flower(brush, x + 5, y - size * near * 0.8, 8 * near, flowers)


def litter(brush: Brush, top: float, colours: Sequence[str], count: int = 110) -> None:
    for y in sorted(brush.between(top, HEIGHT) for _ in range(count)):
        with brush.at(brush.between(0, WIDTH), y, flip=(1, 0.55)):
            size = 28 + (y - top) / 7
            leaf(brush, 0, 0, size, brush.between(0, 360), brush.chance.choice(colours))
