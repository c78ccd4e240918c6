"""Packs whose figures are known, for the judge to learn from: real, spoiled and made up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.learning.arranging import lay_out
from companion.learning.cells import read_cells
from companion.learning.figure_candidates import Candidates, candidates_in
from companion.learning.figure_places import FigurePlace, places_on
from companion.learning.notation import digits_in
from companion.learning.ocr import Image, Ocr
from companion.learning.text import Rect, TextLine, around, typical
from companion.learning.views import CardView
from scripts.benchmarks.samples import FITTED, pack_folders
from scripts.fitting.figures.designs import RowDesign, artwork
from scripts.fitting.figures.painting import Painted, painted
from scripts.fitting.figures.prints import Chance, RowForm, one_of
from scripts.fitting.figures.spoiling import covered, photographed
from scripts.fitting.figures.typefaces import ZEROS, Typefaces, spelt
from scripts.fitting.painted.sights import SeenPack, painted_packs
from scripts.fitting.sights import sights_of

# How many made-up packs there are of each style, in the order of their seeds.
_STYLES = ("any", 210), ("flawed", 50), ("large", 20), ("flawed", 100), ("clear", 100)


@dataclass(frozen=True)
class KnownFigures:
    name: str
    kind: str
    cards: list[list[FigurePlace]]
    printed: list[list[str | None]]  # for each card and row, where it is known

    def columns(self, ocr: Ocr) -> list[list[Candidates]]:
        return candidates_in(read_cells(self.cards, ocr))


def every_pack(data: Path, ocr: Ocr) -> Iterator[KnownFigures]:
    faces, art = Typefaces(ocr, unseen=True), artwork(data)
    for seed, style in enumerate(style for style, count in _STYLES for _ in range(count)):
        yield made_up_pack(faces, art, seed, style)
    for seed, folder in enumerate(pack_folders(data, FITTED)):
        yield from real_packs(folder, seed, ocr)
    yield from (painted_figures(pack, ocr) for pack in painted_packs(data, ocr) if pack.samples)


def real_packs(folder: Path, seed: int, ocr: Ocr) -> Iterator[KnownFigures]:
    """The labelled cards as photographed, as scanned, and as scanned but with harm done."""
    for kind, seen in zip(("photos", "scans"), sights_of(folder, ocr), strict=True):
        printed = [list(each.sample.printed.values()) for each in seen]
        yield (pack := laid_out(folder.name, kind, [each.view for each in seen], printed, ocr))
    yield spoiled(pack, np.random.default_rng(seed))


def painted_figures(pack: SeenPack, ocr: Ocr) -> KnownFigures:
    printed = [list(each.printed.values()) for each in pack.samples.values()]
    return laid_out(pack.name, "painted", list(pack.samples), printed, ocr)


def laid_out(
    name: str, kind: str, views: list[CardView], printed: list[list[str]], ocr: Ocr
) -> KnownFigures:
    """A row takes the labels that most of its readings match, so no heading need be read."""
    layout = lay_out(views)
    printed = [printed[views.index(view)] for view in layout.cards]
    whole = KnownFigures(name, kind, [places_on(layout, view) for view in layout.cards], [])
    matches = [
        np.mean([[c.first == digits_in(t) for t in own] for c, own in pairs if own], axis=0)
        for pairs in (zip(column, printed, strict=True) for column in whole.columns(ocr))
    ]
    labels = {
        int(np.argmax(rows)): n for n, rows in enumerate(np.transpose(matches)) if max(rows) > 0.4
    }
    return KnownFigures(
        name,
        kind,
        [[card[row] for row in labels] for card in whole.cards],
        [[own[n] if own else None for n in labels.values()] for own in printed],
    )


def spoiled(pack: KnownFigures, chance: Chance) -> KnownFigures:
    """Blurred and dimmed, with glare or another card over part of some figures."""
    cards = []
    for places in filter(None, pack.cards):
        view = places[0].view
        picture = view.image()
        for place in places:
            if chance.random() < 0.2:
                box = around(line.box for line in place.lines) if place.lines else place.box
                left, top = view.corners(box.grown(box.height, 0.15 * box.height))[0].clip(0)
                part = picture[int(top) :, int(left) :][: int(1.3 * box.height)]
                part = part[:, : int(box.width + 2 * box.height)]
                near = box.height + box.width * chance.random()
                part[:] = covered(part, near, chance.uniform(0, 255, 3), chance)[0]
        digit = 0.6 * typical(place.box for place in places).height
        view = replace(view, jpeg=_jpeg(photographed(picture, digit, chance, 1)), read_again=[])
        cards.append([_detected(place._replace(view=view), chance) for place in places])
    return KnownFigures(pack.name, "spoiled", cards, pack.printed)


def _detected(place: FigurePlace, chance: Chance) -> FigurePlace:
    """The detector misses some figures, and the start of others."""
    if chance.random() < 0.15:
        return place._replace(lines=[])
    if place.lines and chance.random() < 0.06:
        line = place.lines[0]
        left = line.box.left + min(0.5 * line.box.height, 0.4 * line.box.width)
        return place._replace(lines=[replace(line, box=line.box._replace(left=left))])
    return place


def made_up_pack(faces: Typefaces, art: Sequence[Image], seed: int, style: str) -> KnownFigures:
    """A flawed one is like a clear one, but some figures lack a part and still read well.

    A large one has prices and sizes, of many lengths and with signs that are no letters.
    """
    chance = np.random.default_rng([1, seed])
    flawed = style == "flawed"
    zero = one_of(ZEROS + ZEROS[2:4] * 4, chance) if seed % 9 == 0 and style == "any" else "0"
    count, look = one_of((6, 6, 8, 12), chance), RowDesign.any(faces, art, chance, zero)
    harm = chance.uniform(0.1, 1) * (0.3 if style in ("flawed", "clear") else 1)
    form = RowForm.large if style == "large" else RowForm.any
    rows = [list(_made_up_row(look, form(chance), count, harm, flawed, chance)) for _ in range(3)]
    cards = list(zip(*rows, strict=True))
    return KnownFigures(
        f"made-up {seed}",
        "foreign" if zero != "0" else style if style == "clear" else "made up",
        [[place for place, _ in card] for card in cards],
        [[text for _, text in card] for card in cards],
    )


def _made_up_row(
    look: RowDesign, form: RowForm, count: int, harm: float, flawed: bool, chance: Chance
) -> Iterator[tuple[FigurePlace, str]]:
    texts = [form.text(chance) for _ in range(count)]
    if look.zero != "0":
        texts = [spelt(re.sub(r"\D", "", text)[:3] or "1", look.zero) for text in texts]
    widest, share = max(map(look.width, texts)), chance.uniform(0.42, 0.8)
    for text in texts:
        seen = painted(look, text, widest, chance, harm)
        if flawed and chance.random() < 0.25:
            seen = seen._replace(picture=_with_a_part_lost(seen, text, chance))
        size, (tall, wide) = seen.ink.height / share, seen.picture.shape[:2]
        view = CardView(_jpeg(seen.picture), wide, tall, 0, [])
        margin = (size - seen.ink.height) / 2
        found = seen.ink.grown(margin, margin).moved(*chance.normal(0, 0.04 * size, 2))
        box = seen.place.grown(margin, margin).moved(*chance.normal(0, 0.09 * size, 2))
        place = FigurePlace(view, box, Rect(0, 0, wide, tall), [TextLine("", found, (), (), size)])
        yield _detected(place, chance), text


def _with_a_part_lost(seen: Painted, text: str, chance: Chance) -> Image:
    """Its point rubbed out, or its first or last digit under glare or another card."""
    digits = [box.x for box, each in zip(seen.boxes, text, strict=True) if each.isdecimal()]
    if len(digits) < 2:
        return seen.picture
    mask, size = np.zeros(seen.picture.shape[:2], np.uint8), round(seen.ink.height)
    if (point := re.search(r"\d[.,]\d\d?(?!\d)", text)) and chance.random() < 0.4:
        middle = round(seen.boxes[point.start() + 1].x), round(seen.ink.bottom)
        return cv2.inpaint(seen.picture, cv2.circle(mask, middle, size // 4, 1, -1), 2, 0)
    way, edge = one_of(((-1, np.mean(digits[:2])), (1, np.mean(digits[-2:]))), chance)
    if chance.random() < 0.5:
        across, down = (size * chance.uniform(0.6, 1.5, 2)).astype(int).tolist()
        middle = round(edge + way * across), round(seen.ink.y)
        cv2.ellipse(mask, middle, (across, down), 0, 0, 360, 1, -1)
        colour, blur = np.full(3, one_of((255, 255, 235), chance)), chance.uniform(0.5, 2.5)
    else:
        mask[:, way * (np.arange(len(mask.T)) - edge) > 0] = 1
        colour, blur = chance.uniform(0, 255) + chance.normal(0, 25, 3), 0.8
    cover = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), blur)[..., None]
    return np.asarray((seen.picture * (1 - cover) + colour * cover).clip(0, 255), np.uint8)


def _jpeg(picture: Image) -> bytes:
    return cv2.imencode(".jpg", picture)[1].tobytes()
