"""A surveyor's staff, in stripes of ten metres, with its length on a label."""

import math

from scripts.art.brush import INK, PAPER, Brush, Point, box


def staff(brush: Brush, foot: Point, metres: float, pixels_a_metre: float, upright: bool) -> None:
    length = metres * pixels_a_metre
    with brush.at(*foot, 1, -90 * upright):
        brush.fill(box(-2, -6, length + 4, 12, 2), INK)
        for n in range(math.ceil(metres / 10)):
            stripe = box(n * 10 * pixels_a_metre, -4, min(10, metres - n * 10) * pixels_a_metre, 8)
            brush.fill(stripe, (PAPER, "#e0482f")[n % 2])
    x, y = (foot[0], foot[1] - length / 2) if upright else (foot[0] + length / 2, foot[1])
    text = f"{metres:.0f} m"
    label = box(x - 11.5 * len(text), y - 20, 23 * len(text), 40, 12)
    brush.stroke(label, INK, 4)
    brush.fill(label, PAPER)
    brush.write(text, x, y + 11, INK)
