"""The scanned packs and real photos of the data folder, with their labels."""

import csv
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from companion.base.pictures import load_picture

FITTED, MEASURED = "more-cards", "cards"  # the second's terms allow measuring only
# These are for the final figures alone. The packs were drawn by lot, before any was looked at.
PACKS_SET_ASIDE = (
    "barbie",
    "crazy-bones",
    "doctor-who",
    "indiana-jones",
    "planes",
    "starwars-prequels-german",
    "the-incredibles",
    "the-ultimate-pack",
    "top-gear-cool-cars",
    "transformers",
)
PHOTOS_SET_ASIDE = (
    "arnabdotorg-test2",
    "hj3yoo-test1",
    "hj3yoo-test4",
    "hj3yoo-test9",
    "hj3yoo-test12",
    "hj3yoo-test16",
    "hj3yoo-test27",
    "jx0424-b9",
    "nolanamblard-tiltright",
    "tmikonen-instill_energy",
    "tmikonen-lands_and_fatties",
    "zeeshangeopk-woobat_firstgen_1",
)


@dataclass(frozen=True, eq=False)
class Sample:
    """One card's picture. Its name is empty where the card is not labelled."""

    picture: MatLike
    name: str = ""
    values: Mapping[str, float | None] = field(default_factory=dict)  # None: not one number
    printed: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class PhotographedCard:
    design: str  # the same wherever that card shows
    is_whole: bool
    corners: MatLike | None  # clockwise from its own top left, unless it is mostly hidden


@dataclass(frozen=True, eq=False)
class RealPhoto:
    path: Path
    cards: list[PhotographedCard]


def pack_folders(data: Path, *groups: str, set_aside: bool = False) -> list[Path]:
    """The open packs of those groups, or of both; or else the packs that are set aside."""
    return [
        path
        for group in groups or (FITTED, MEASURED)
        for path in sorted((data / group).iterdir())
        if path.is_dir() and (path.name in PACKS_SET_ASIDE) == set_aside
    ]


def scanned(pack: Path) -> list[Sample]:
    rows = _by_file(pack.parent / "values.csv")
    samples = []
    for path in sorted(pack.iterdir()):
        own = rows[f"{pack.name}/{path.name}"]
        values = {row["label"]: float(row["number"]) if row["number"] else None for row in own}
        printed = {row["label"]: row["printed"] for row in own}
        samples.append(Sample(load_picture(path), own[0]["name"] if own else "", values, printed))
    return samples


def real_photos(data: Path, *, set_aside: bool = False) -> list[RealPhoto]:
    return [
        RealPhoto(data / "photos" / name, [_photographed(row) for row in rows])
        for name, rows in _by_file(data / "photos" / "cards.csv").items()
        if (Path(name).stem in PHOTOS_SET_ASIDE) == set_aside
    ]


def _photographed(row: Mapping[str, str]) -> PhotographedCard:
    points = [(float(row[f"x{n}"]), float(row[f"y{n}"])) for n in "1234"] if row["x1"] else None
    corners = np.array(points, np.float32) if points else None
    return PhotographedCard(row["card"], row["whole"] == "1", corners)


def _by_file(sheet: Path) -> defaultdict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    with sheet.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rows[row["file"]].append(row)
    return rows
