"""The locator map. Its coasts and places are read from a folder outside the repository."""

import csv
import json
import math
from dataclasses import dataclass
from pathlib import Path

from companion.base.errors import BadInput
from scripts.art.brush import INK, PAPER, Brush, Point, box, oval, polygon, union

_FILES = ("places.csv", "britain.geojson")
_NARROWING = math.cos(math.radians(55))  # of a degree of longitude, in these latitudes


@dataclass(frozen=True)
class Atlas:
    """Points are a longitude and a latitude."""

    coasts: list[list[Point]]
    places: dict[tuple[str, str], Point]  # by deck and card name


def read_atlas(folder: Path) -> Atlas:
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise BadInput(
            f"The maps need {' and '.join(missing)}, which {folder} does not have. "
            "Name their folder with --maps, or draw only snakes and countries."
        )
    with (folder / _FILES[0]).open(encoding="utf-8", newline="") as file:
        places = {
            (row["deck"], row["card_name"]): (float(row["lon"]), float(row["lat"]))
            for row in csv.DictReader(file)
        }
    islands = json.loads((folder / _FILES[1]).read_bytes())["geometry"]["coordinates"]
    return Atlas([[(x, y) for x, y in island[0]] for island in islands], places)


def locator(brush: Brush, atlas: Atlas, deck: str, name: str, north: float = 59) -> None:
    """In the top right corner, showing as far as the latitude `north`, or the place if further."""
    if (deck, name) not in atlas.places:
        raise BadInput(f"places.csv does not say where {name} is. Add its row.")
    place = atlas.places[deck, name]
    north, south = max(north, place[1] + 0.7), 49.3
    scale, middle = 196 / (north - south + 0.4), -2.6 if north < 58 else -3.8

    def spot(point: Point) -> Point:
        return 660 + (point[0] - middle) * _NARROWING * scale, 56 + (north + 0.4 - point[1]) * scale

    plate = box(580, 56, 160, 196, 14)
    brush.stroke(plate, INK, 12, 0.4, 4)
    brush.fill(plate, "#3f86b8")
    with brush.inside(plate):
        land = union(polygon(map(spot, coast)) for coast in atlas.coasts)
        brush.stroke(land, "#8cc4e0", 4, 0.6)
        brush.fill(land, "#eef3cf")
    brush.stroke(plate, PAPER, 5)
    for radius, colour in ((12, INK), (10.5, "#ffffff"), (7.5, "#d81f26")):
        brush.fill(oval(*spot(place), radius), colour)
