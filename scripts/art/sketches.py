"""Paints a landmark, ship or animal from its lines, which data/landmarks.toml explains."""

from scripts.art.brush import INK, Brush, Shape, across, blob, box, curve, lit, oval, pairs, polygon
from scripts.art.recalled import table


def paint_sketch(brush: Brush, book: str, name: str) -> None:
    with brush.at(0, 0, flip=(1, -1)):
        for line in table(book)[name].strip().splitlines():
            drawing, _, repeat = line.partition("*")
            kind, colour, numbers = drawing.split(maxsplit=2)
            count, dx, dy = map(float, (repeat or "1 0 0").split())
            for side in (1, -1) if kind.endswith("s") else (1,):
                for n in range(int(count)):
                    with brush.at(side * n * dx, n * dy, flip=(side, 1)):
                        _paint(brush, kind.removesuffix("s"), colour, numbers)


def _paint(brush: Brush, kind: str, colour: str, numbers: str) -> None:
    if kind == "line":
        width, points = numbers.split(maxsplit=1)
        brush.stroke(curve(*pairs(points)), colour, float(width))
        return
    shape = _shape(kind, numbers)
    bounds = shape.computeTightBounds()
    shades = lit(colour, 0.2), colour, lit(colour, -0.25)
    brush.fill(shape, across(bounds.left(), bounds.right(), *shades))
    if bounds.width() * bounds.height() > 60:
        brush.stroke(shape, INK, 0.45, 0.55)


def _shape(kind: str, numbers: str) -> Shape:
    points = pairs(numbers)
    if kind == "box":
        return box(*points[0], *points[1])
    if kind == "oval":
        return oval(*points[0], *points[1])
    if kind == "arch":
        (x, y), (half, high) = points
        arch = polygon([(x - half, y), (x - half, y + high - half)], closed=False)
        arch.cubicTo(
            x - half, y + high + half / 3, x + half, y + high + half / 3, x + half, y + high - half
        )
        return arch.lineTo(x + half, y).close()
    if kind == "onion":
        (x, y), (half, high) = points
        dome = polygon([(x - half * 0.7, y)], closed=False)
        dome.cubicTo(x - half * 1.8, y + high * 0.55, x - half * 0.1, y + high * 0.7, x, y + high)
        return dome.cubicTo(
            x + half * 0.1, y + high * 0.7, x + half * 1.8, y + high * 0.55, x + half * 0.7, y
        ).close()
    return {"blob": blob(*points), "poly": polygon(points)}[kind]
