"""Rows of houses."""

from scripts.art.brush import WIDTH, Brush, box, lit, polygon
from scripts.art.skies import Sky

_WALLS = ("#b8603f", "#ecd9b0", "#c98058", "#f0e8d8", "#a8543f", "#d9b078")


def terrace(brush: Brush, sky: Sky, floor: float, size: float, distance: float = 0) -> None:
    for n in range(int(WIDTH / size) + 1):
        high, wall = brush.between(55, 80), sky.haze(brush.chance.choice(_WALLS), distance)
        roof = sky.haze(brush.chance.choice(("#58535f", "#8a4634")), distance)
        with brush.at(n * size, floor, size / 100):
            brush.fill(box(0, -high, 100, high + 40), wall)
            brush.fill(box(72, -high - 48, 13, 30), lit(wall, -0.2))
            brush.fill(
                polygon([(-4, -high), (12, -high - 34), (88, -high - 34), (104, -high)]), roof
            )
            brush.fill(box(0, -high, 100, 6), "#141530", 0.25)
            for x in (14, 42, 70):
                for y in (14 - high, 48 - high):
                    brush.fill(box(x, y, 16, 20), "#ffd873" if sky.dark > 0.15 else lit(roof, -0.1))
