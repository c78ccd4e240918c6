"""A child, who shows how large other things are."""

from scripts.art.brush import INK, Brush, blob, box, curve, oval


def child(brush: Brush, x: float, floor: float, height: float) -> None:
    skin = "#b5764a"
    with brush.at(x, floor, height / 100):
        for side in (-1, 1):
            brush.line((side * 5, -40), (side * 6, -5), skin, 7)
            brush.fill(oval(side * 8, -3, 7, 3.5), INK)
            brush.fill(box(side * 5.5 - 5.5, -48, 11, 23, 2), "#274a8c")
        brush.stroke(curve((-10, -70), (-17, -57), (-17, -44)), skin, 6)
        brush.stroke(curve((10, -70), (21, -73), (25, -88)), skin, 6)
        brush.fill(box(-12, -76, 24, 32, 6), "#e0482f")
        brush.fill(oval(0, -87, 11.5), skin)
        brush.fill(blob((-12, -86), (-9, -97), (2, -100), (11, -95), (12, -87), (3, -93)), INK)
        for side in (-1, 1):
            brush.fill(oval(side * 4, -87, 1.4), INK)
        brush.stroke(curve((-4, -82), (0, -80), (4, -82)), INK, 1.2)
