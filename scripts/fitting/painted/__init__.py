"""Whole made-up packs, painted as shops' are, and scanned as small. The real networks read them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.learning.ocr import Image, Ocr, extent
from companion.learning.text import Rect
from scripts.benchmarks.samples import Sample
from scripts.fitting.figures.designs import any_colour
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.typefaces import Typefaces
from scripts.fitting.painted import wording
from scripts.fitting.painted.canvas import HEIGHT, WIDTH, Canvas, Type, carried
from scripts.fitting.painted.heading import Heading
from scripts.fitting.painted.styles import any_face, any_type, on
from scripts.fitting.painted.table import Table

_EDGE = 28
_CAPTIONS = "FACT FILE", "Did you know?", "Top Cards File", "PROFILE", "Vital Statistics"


@dataclass(frozen=True, eq=False)
class PaintedCard:
    sample: Sample
    boxes: list[Rect]  # of its figures, where the card is 960 pixels long


def wordless(art: Sequence[Image], ocr: Ocr) -> list[Image]:
    """Without the pictures that have a real card's rows or logo in them."""
    return [each for each in art if not any(extent(e)[0] > 60 for e in ocr.find(each, 384))]


class PaintedPack:
    def __init__(self, faces: Typefaces, art: Sequence[Image], seed: int) -> None:
        self._art, self._chance = art, (chance := np.random.default_rng([2, seed]))
        self.table, self._heading = Table(faces, chance), Heading(faces, chance)
        self._prose = any_type(any_face(faces, chance), chance.uniform(13, 18), chance, 0.05)
        self._scan = one_of((215, 240, 240, 250, 285, 400), chance)
        self._show_through = chance.uniform(0.1, 0.35) * (chance.random() < 0.45)
        self._caption = one_of(("", "", *_CAPTIONS), chance)
        self._has_credit, self._has_prose = chance.random(2) < (0.3, 0.85)
        self._mirrored, self._moves = chance.random(2) < 0.08
        themes = one_of((1, 1, 1, 2, 4), chance)
        self._themes: list[int] = chance.integers(2**31, size=themes).tolist()
        self._arrange(chance)

    def _arrange(self, chance: Chance) -> None:
        table, tall = self.table, self._heading.height
        free = Rect(_EDGE, _EDGE, WIDTH - _EDGE, HEIGHT - _EDGE - 14 * self._has_credit)
        where = one_of(("top",) * 6 + ("middle", "middle", "foot", "side"), chance)
        where = "top" if where == "side" and table.width + 2 * table.reach + tall > 540 else where
        self._name = free._replace(bottom=free.top + tall)
        if where == "side":
            self._name = free._replace(right=free.left + tall, bottom=700)
            free = free._replace(left=self._name.right)
        elif where == "foot":
            self._name = free._replace(top=free.bottom - tall)
            free = free._replace(bottom=self._name.top - 10)
        elif where == "top":
            free = free._replace(top=self._name.bottom)
        spare = max(0, free.width - table.width - 2 * table.reach)
        left = free.left + table.reach + spare * one_of((0, 0.5, 1, 1, 1), chance)
        is_beside = spare > 170 and not 5 < left - free.left - table.reach < spare - 5
        under = 20 if is_beside or not self._has_prose else 125
        bottom = free.bottom - under
        if chance.random() < 0.2:
            bottom = chance.uniform(min(bottom, free.top + table.height + 180), bottom)
        self._table = Rect(left, bottom - table.height, left + table.width, bottom)
        self._text = free._replace(top=free.bottom - under + 18)
        if is_beside:
            start = free.left if left > free.x - table.width / 2 else free.right - spare + 15
            self._text = Rect(start, self._table.top, start + spare - 15, free.bottom)
        self._picture = free._replace(bottom=self._table.top - 22)
        if where == "middle":
            self._name = self._picture._replace(top=max(_EDGE, self._picture.bottom - tall))
            self._picture = self._picture._replace(bottom=self._name.top)

    def card(self) -> PaintedCard:
        chance, table = self._chance, self.table
        theme = np.random.default_rng(one_of(self._themes, chance))
        canvas = Canvas(ground := any_colour(theme))
        canvas.paste(Rect(0, 0, WIDTH, HEIGHT), one_of(self._art, chance), self._show_through)
        canvas.paste(self._picture, one_of(self._art, chance))
        is_mirrored = self._mirrored and chance.random() < 0.4

        def placed(box: Rect) -> Rect:
            return box.moved(WIDTH - 2 * box.x, 0) if is_mirrored else box

        name, kind = self._heading.name(chance), on(self._prose, ground, theme)
        self._heading.paint(
            canvas, placed(self._name), self._heading.colours(ground, theme), name, chance
        )
        if self._has_prose:
            self._write_prose(canvas, placed(self._text), kind, wording.prose(name, chance))
        if self._has_credit:
            canvas.write("© 2009 Made Up Ltd.", kind.within(["m" * 12], 130), 40, 944)
        texts, values = zip(*(each.figure(chance) for each in table.categories), strict=True)
        room = max(0, self._table.top - 260) * self._moves * (self._name.top < 100)
        box = placed(self._table).moved(0, -room * one_of((0, 0, 0.3, 1), chance))
        canvas.fill(box.grown(table.reach, 10), ground, 0.1, 0.85 * (box.top < self._table.top))
        boxes = table.paint(canvas, box, table.colours(ground, theme), texts)
        picture, askew = canvas.scanned(self._scan, chance)
        labels = [" ".join(lines).strip(":") for lines in table.labels]
        by_label = (dict(zip(labels, each, strict=True)) for each in (values, texts))
        return PaintedCard(Sample(picture, name, *by_label), [carried(e, askew) for e in boxes])

    def _write_prose(self, canvas: Canvas, box: Rect, kind: Type, words: list[str]) -> None:
        lines = [self._caption, ""] if self._caption else [""]
        for word in words:
            if kind.width(f"{lines[-1]} {word}") > box.width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        for line, y in zip(
            lines, np.arange(box.top + 12, box.bottom, 1.55 * kind.size), strict=False
        ):
            canvas.write(line, kind.within([line], box.width), box.left, float(y))
