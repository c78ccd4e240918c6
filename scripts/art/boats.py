"""A sailing boat."""

from scripts.art.brush import INK, Brush, oval, pairs, polygon


def sailing_boat(brush: Brush, x: float, y: float, size: float, sail: str = "#e0482f") -> None:
    with brush.at(x, y, size / 60):
        brush.fill(oval(0, 1, 32, 3), "#ffffff", 0.6)
        brush.line((0, -8), (0, -62), INK, 1.6)
        brush.fill(polygon(pairs("-2 -60, -2 -13, -27 -13")), "#fffaf0")
        brush.fill(polygon(pairs("2 -54, 2 -13, 23 -13")), sail)
        brush.fill(polygon(pairs("-27 -10, 29 -10, 20 1, -22 1")), "#5a3426")
