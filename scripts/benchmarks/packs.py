"""How well packs are learnt, from scans and from simulated phone photos of them."""

import csv
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from rapidfuzz import fuzz

from companion.base.pictures import load_picture
from companion.cli.main import main
from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import Shot, table_photo
from companion.learning.draft import Draft
from companion.learning.labels import squeezed
from companion.learning.perspective import shared_area
from companion.learning.review import CardReview, Photo, Review
from scripts.benchmarks import pack_sight, usage
from scripts.benchmarks.footage import TABLES
from scripts.benchmarks.pack_designs import DESIGNS

HELD_BACK = (
    "aircraft",
    "dinosaurs",
    "sharks",
    "wizards",
)  # measured unseen once, and tuned on since
_WAYS = ["scans", "photos", "cost", "sight"]
_CARDS_A_PHOTO = (12, 9, 6, 5)


@dataclass(frozen=True, eq=False)
class Sample:
    picture: MatLike
    name: str = ""  # empty where the card is not labelled
    values: Mapping[str, float | None] | None = None  # None where the print is not one number


def measure(folder: Path | None, only: Sequence[str] = ()) -> None:
    """`only` names packs, or some of _WAYS."""
    packs = {f"made-up {design}": _made_up(design) for design in DESIGNS}
    if folder:
        packs |= {path.name: scanned(path) for path in sorted(folder.iterdir()) if path.is_dir()}
    chosen = [name for name in packs if name.split()[0] in only] or list(packs)
    ways = [way for way in _WAYS if way in only] or _WAYS
    for way in (way for way in ways if way in ("scans", "photos")):
        totals: dict[str, Counter[str]] = {}
        for seed, name in enumerate(packs):
            if name in chosen:
                counts = (
                    from_scans(packs[name]) if way == "scans" else _from_photos(packs[name], seed)
                )
                _print(f"{name}, {way}", counts)
                group = (
                    "made-up" if " " in name else "held back" if name in HELD_BACK else "tuned on"
                )
                totals.setdefault(group, Counter()).update(counts)
        for group, counts in totals.items():
            _print(f"ALL {group}, {way}", counts)
    if "cost" in ways:
        _cost(packs.get("predators") or packs["made-up meadow"])
    if "sight" in ways:
        pack_sight.run(folder)


def _made_up(design: str) -> list[Sample]:
    return [
        Sample(card.picture, card.name, card.values) for card in made_up_pack(DESIGNS[design]).cards
    ]


def scanned(pack: Path) -> list[Sample]:
    with (pack.parent / "values.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    samples = []
    for path in sorted(pack.iterdir()):
        own = [row for row in rows if row["file"] == f"{pack.name}/{path.name}"]
        values = {row["label"]: float(row["number"]) if row["number"] else None for row in own}
        samples.append(Sample(load_picture(path), own[0]["name"] if own else "", values))
    return samples


def from_scans(samples: Sequence[Sample]) -> Counter[str]:
    draft = Draft()
    keys = [next(iter(draft.add(sample.picture).keys), "") for sample in samples]
    return _scores(draft.review(), samples, keys)


def _shots(samples: Sequence[Sample], seed: int) -> Iterator[Shot]:
    start = 0
    for number, count in enumerate(_CARDS_A_PHOTO, 4 * seed):
        if cards := [sample.picture for sample in samples[start : start + count]]:
            table, turns = TABLES[number % 3], (number + seed) % 4
            yield table_photo(cards, number, table, quarter_turns=turns, any_way_up=True)
        start += count


def _from_photos(samples: Sequence[Sample], seed: int) -> Counter[str]:
    draft, keys = Draft(), []
    for shot in _shots(samples, seed):
        photo = draft.add(shot.jpeg())
        keys += [_key_at(photo, corners) for corners in shot.corners]
    return _scores(draft.review(), samples, keys)


def _key_at(photo: Photo, corners: MatLike) -> str:
    """Of the outline that has three quarters of its area in common with the card."""
    for key, outline in zip(photo.keys, photo.outlines, strict=True):
        found = (np.array(outline) * photo.size).astype(np.float32)
        shared = shared_area(found, np.asarray(corners, np.float32))
        if shared > 0.75 * (cv2.contourArea(found) + cv2.contourArea(corners) - shared):
            return key
    return ""


def _scores(review: Review, samples: Sequence[Sample], keys: Sequence[str]) -> Counter[str]:
    counts = Counter(pictures=len(samples), found=sum(map(bool, keys)), cards=len(review.cards))
    counts.update(aside=len(review.set_aside), unread=review.unread)
    for sample, key in zip(samples, keys, strict=True):
        card = review.card_for(key)
        counts["names"] += bool(sample.name)
        counts["named"] += bool(
            sample.name and card and squeezed(card.name) == squeezed(sample.name)
        )
        for label, truth in (sample.values or {}).items():
            value = _value(review, card, label) if card else None
            counts["figures"] += truth is not None
            counts["right"] += truth is not None and value == truth
            if value not in (None, truth):
                counts["wrong"] += 1
                print(f"  wrong: {sample.name}, {label}: {value} for {truth}")
    return counts


def _value(review: Review, card: CardReview, label: str) -> float | None:
    """Under the heading that reads most like the label, if any reads much like it."""
    likeness = {c.key: fuzz.ratio(squeezed(c.printed), squeezed(label)) for c in review.categories}
    best = max(likeness, key=likeness.__getitem__)
    return card.figures[best].value if likeness[best] >= 75 else None


def _print(row: str, counts: Counter[str]) -> None:
    def part(top: str, bottom: str) -> str:
        return f"{counts[top]}/{counts[bottom]} ({counts[top] / max(1, counts[bottom]):.1%})"

    print(
        f"{row}: found {part('found', 'pictures')}, figures right {part('right', 'figures')}, "
        f"wrong {counts['wrong']}, names right {part('named', 'names')}; {counts['cards']} cards, "
        f"{counts['aside']} set aside, {counts['unread']} figures unread",
        flush=True,
    )


def _cost(samples: Sequence[Sample]) -> None:
    """The whole command, on 30 cards in four 12-megapixel photos."""
    with tempfile.TemporaryDirectory() as scratch:
        photos = Path(scratch, "photos")
        photos.mkdir()
        for number, shot in enumerate(_shots(samples[:30], 0)):
            (photos / f"{number}.jpg").write_bytes(shot.jpeg())
        learn = ["deck", "learn", str(photos), "--out", f"{scratch}/pack", "--yes"]
        code = "import sys, scripts.benchmarks.packs as packs; packs.run_and_report(sys.argv[1:])"
        settings = {**os.environ, "COMPANION_HOME": scratch}
        said = subprocess.check_output(
            [sys.executable, "-c", code, *learn], env=settings, text=True
        )
    print(f"Learning 30 cards: {said.splitlines()[-1]}")


def run_and_report(arguments: list[str]) -> None:
    """In a process of its own, so that the peak is the command's."""
    if not main(arguments):
        peak = usage.megabytes(Path("/proc/self"), "VmHWM")
        print(f"{usage.cpu_seconds():.0f} CPU s, {peak:.0f} MB")
