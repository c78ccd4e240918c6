"""Hills, water, rocks and ground."""

import math

from scripts.art.brush import HEIGHT, WIDTH, Brush, blob, box, curve, down, lit, mix, oval, polygon
from scripts.art.skies import Sky


def hills(brush: Brush, y: float, rise: float, colour: str, foot: str | None = None) -> None:
    one, two, pace = brush.between(0, 6), brush.between(0, 6), brush.between(110, 190)
    ridge = [
        (x, y - rise * (0.5 + 0.35 * math.sin(x / pace + one) + 0.15 * math.sin(x / 53 + two)))
        for x in range(0, WIDTH + 1, 8)
    ]
    colours = down(y - rise, HEIGHT if foot else y + 60, colour, foot or lit(colour, -0.12))
    brush.fill(polygon([*ridge, (WIDTH, HEIGHT), (0, HEIGHT)]), colours)


def mountain(
    brush: Brush, x: float, foot: float, wide: float, high: float, colour: str, snow: float = 0
) -> None:
    """`snow` is the share of its height that is white."""
    between, top = brush.between, foot - high

    def slope(reach: float, rough: float) -> list[tuple[float, float]]:
        return [
            (x + reach * (n / 9) ** 1.25 + between(-rough, rough), top + high * n / 9)
            for n in range(1, 10)
        ]

    left, right = slope(-wide, 11), slope(wide, 11)
    whole = polygon([*left[::-1], (x, top), *right])
    brush.fill(whole, down(top, foot, colour, lit(colour, 0.25)))
    with brush.inside(whole):
        if snow:
            edge = [
                (x + n * 16, top + high * snow * (1 + (n % 2 - 0.5) * between(0.1, 0.6)))
                for n in range(-18, 19)
            ]
            brush.fill(polygon([(x - 300, top), *edge, (x + 300, top)]), "#fbfdff")
        shade = down(top, foot, "#27306b/0.4", "#27306b/0.1")
        brush.fill(
            polygon([(x, top), *slope(wide * 0.2, 20), (x + wide * 2, foot), (900, top)]), shade
        )
        for start in left[1:6:2]:
            gully = [start, (start[0] + 16, start[1] + 40), (start[0] - 12, start[1] + 95)]
            brush.fill(polygon(gully), "#27306b", 0.14)


def water(brush: Brush, sky: Sky, top: float, colour: str | None = None) -> None:
    colour = colour or sky.sea
    colours = down(top, HEIGHT, mix(colour, sky.low, 0.45), colour, lit(colour, -0.25))
    brush.fill(box(0, top, WIDTH, HEIGHT), colours)
    for _ in range(110):
        near = brush.between(0.02, 1) ** 1.5
        x, y, size = brush.between(0, WIDTH), top + near * (HEIGHT - top), 10 + 30 * near
        ripple = blob((x - size, y), (x, y - size / 9), (x + size, y), (x, y))
        brush.fill(ripple, brush.chance.choice([sky.low, sky.low, lit(colour, -0.4)]), 0.45)


def surf(brush: Brush, left: float, right: float, y: float, spray: float = 14) -> None:
    for _ in range(round((right - left) / 5)):
        x, up = brush.between(left, right), brush.between(0, 1) ** 3
        size = brush.between(5, 15) * (1.2 - up)
        brush.fill(
            oval(x, y - up * spray + brush.between(-3, 6), size * 1.5, size * 0.6), "#f4fbff", 0.75
        )


def rock(brush: Brush, x: float, y: float, size: float, colour: str) -> None:
    corners = ((-1, 0.1), (-0.85, -0.45), (-0.35, -0.8), (0.35, -0.75), (0.85, -0.35), (1, 0.1))
    points = [(x + a * size, y + b * size * brush.between(0.75, 1.2)) for a, b in corners]
    points.append(foot := (x, y + size * 0.22))
    brush.fill(oval(x + size * 0.2, y + size * 0.14, size * 1.1, size * 0.2), "#141530", 0.25)
    brush.fill(polygon(points), down(y - size, y, lit(colour, 0.2), colour))
    middle = (x + size * 0.15, y - size * 0.35)
    brush.fill(polygon([*points[3:6], foot, middle]), lit(colour, -0.28))
    brush.fill(polygon([*points[1:4], middle]), lit(colour, 0.3))


def ground(brush: Brush, top: float, colour: str, pebbles: int = 40) -> None:
    hills(brush, top, 16, lit(colour, 0.2), lit(colour, -0.18))
    for _ in range(22):
        x, y, size = brush.between(0, WIDTH), brush.between(top + 15, HEIGHT), brush.between(30, 90)
        patch = curve((x - size, y), (x, y - 5), (x + size, y + 2))
        brush.stroke(patch, lit(colour, brush.between(-0.25, 0.35)), size / 12, 0.5)
    for _ in range(pebbles):
        y = brush.between(top + 10, HEIGHT)
        size = brush.between(2, 4 + (y - top) / 35)
        rock(brush, brush.between(0, WIDTH), y, size, lit(colour, -0.1))
