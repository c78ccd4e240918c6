"""The labels and figures of a made-up pack, in the many ways that designers set them out."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.learning.ocr import Image
from companion.learning.text import Rect
from scripts.fitting.figures.designs import any_colour, colour_unlike
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.typefaces import Typefaces
from scripts.fitting.painted import wording
from scripts.fitting.painted.canvas import Canvas, Type
from scripts.fitting.painted.styles import any_face, any_type, on

_WAYS = ["ends"] * 8 + ["column", "column", "run on", "centred", "first", "first"]
_WAYS += ["below"] * 4 + ["above"] * 2
_SIDES = {"first": "left", "below": "below", "above": "above"}


class RowColours(NamedTuple):
    band: Image
    badge: Image
    label: Type
    figure: Type


class Table:
    def __init__(self, faces: Typefaces, chance: Chance) -> None:
        def sometimes(share: float) -> bool:
            return bool(chance.random() < share)

        self.way = one_of(_WAYS, chance)
        self.side = _SIDES.get(self.way, "right")
        self.is_stacked = self.side in ("below", "above")
        self.categories = wording.categories(one_of((4, 5, 5, 5, 6, 6), chance), chance)
        count = len(self.categories)
        self.columns = one_of((1, 1, 2, 3, count) if self.is_stacked else (1,) * 9 + (2,), chance)
        self.width = chance.uniform(*(190, 260) if self.is_stacked else (250, 400))
        if self.columns > 1 or sometimes(0.3):
            self.width = chance.uniform(440, 550)
        size, face = chance.uniform(16, 27), any_face(faces, chance)
        self._label = any_type(face, size, chance, 0.2)
        larger = one_of((1, 1, 1.15, 1.3, 1.6 + 0.5 * self.is_stacked), chance)
        self._figure = replace(self._label, size=size * larger)
        if sometimes(0.5):
            face = any_face(faces, chance, odd=sometimes(0.15))
            self._figure = any_type(face, size * larger, chance, 0.4)
        self._badge = one_of((None, None, None, 0, 0.4, 1, 1), chance)
        if self.way in ("run on", "centred"):
            self._badge = None
        self._band = one_of((None, None, 0, 0.3, 1), chance)
        self._has_icons = sometimes(0.15) and self.way in ("ends", "column")
        self._has_leaders = sometimes(0.15) and self.way == "ends" and self._badge is None
        self._has_bars = sometimes(0.08) and self.way in ("ends", "column")
        self._has_rules, self._has_rims = sometimes(0.3), sometimes(0.4)
        self._each_its_colour, self._anchor = sometimes(0.3), one_of((0, 0, 0.5, 1), chance)
        self._unit_size = one_of((1, 0.7), chance)
        self._lift = chance.uniform(-0.3, 0.3) * sometimes(0.2)
        self._follows_its_bar = self._has_bars and self._badge is None and sometimes(0.5)
        self._spin = chance.uniform(-14, 14) * sometimes(0.15 * (self._badge == 1))
        wanted = self._label, self._figure
        for attempt in range(30):  # until its words fit
            self._label, self._figure = wanted
            self._fit(chance, wraps=sometimes(0.45 + attempt / 10))
            if self._label.size > 13 and self._figure.size > 14:
                break
            self.categories = wording.categories(count, chance)
        rows = -(-count // self.columns)
        along = np.linspace(-1, 1, rows)
        shape = one_of(("",) * 6 + ("slant", "bow", "zigzag"), chance) * (self.width < 430)
        shapes = {"slant": along, "bow": 1 - 2 * along**2, "zigzag": np.arange(rows) % 2 * 2 - 1}
        self._shifts = (
            shapes.get(shape, 0 * along) * chance.uniform(12, 45) * one_of((1, -1), chance)
        )
        self._tilt = chance.uniform(3, 12) * one_of((1, -1), chance) * sometimes(0.16)
        self._fan = along * chance.uniform(10, 25) * self.height_of(rows) / self.width
        self._fan *= one_of((1, -1), chance) * 0.5 * sometimes(0.08 * (self.columns == 1))
        self._wobble = chance.normal(0, 2.5, count) * sometimes(0.07)
        self._drop = chance.uniform(0.3, 0.6) * sometimes(0.3 * (self.columns > 2))
        self.height = self.height_of(rows + self._drop)
        self.reach = float(np.abs(self._shifts).max())

    def height_of(self, rows: float) -> float:
        return self._step * rows

    def _fit(self, chance: Chance, *, wraps: bool) -> None:
        """Breaks the labels into lines, and makes the type fit its cell."""
        cell = self.width / self.columns - 24 - 2.2 * self._label.size * self._has_icons
        texts = [each.figure(chance)[0] for each in self.categories for _ in range(12)]
        self._figure = self._figure.within(texts, cell * (0.9 if self.is_stacked else 0.42))
        self._room = max(map(self._figure.width, texts)) + 6
        room = cell if self.is_stacked else cell - self._room - 18
        case = one_of(wording.CASES, chance)
        colon = one_of(("", "", "", ":"), chance)
        self.labels = list[list[str]]()
        for each in self.categories:
            text = case(each.label) + f" ({each.unit})" * bool(each.unit) + colon
            is_long = self._label.width(text) > room and wraps
            width = max(len(text) * 2 // 3, *map(len, text.split())) if is_long else 99
            first, *rest = textwrap.wrap(text, width, break_on_hyphens=False)
            self.labels.append([first, " ".join(rest)] if rest else [first])
        self._label = self._label.within([e for lines in self.labels for e in lines], room)
        tall = 1.3 * self._label.size * max(map(len, self.labels))
        figure = self._figure.size * (1.3 if self._badge is None else 1.8)
        least = tall + figure if self.is_stacked else max(tall, figure)
        self._step = least * chance.uniform(1.05, 1.25 if self.is_stacked else 1.7)
        self._step = min(self._step, 640 / -(-len(self.labels) // self.columns))

    def colours(self, ground: Image, chance: Chance) -> list[RowColours]:
        def any_row() -> RowColours:
            band = ground if self._band is None else any_colour(chance)
            badge = band if self._badge is None else colour_unlike(band, 30, chance)
            label = on(self._label, band, chance)
            is_alike = self._badge is None and len(self._figure.layers) == len(label.layers)
            figure = on(self._figure, badge, chance)
            if is_alike and chance.random() < 0.6:
                figure = replace(figure, layers=label.layers)
            return RowColours(band, badge, label, figure)

        first = any_row()
        return [any_row() if self._each_its_colour else first for _ in self.categories]

    def paint(
        self, canvas: Canvas, box: Rect, colours: Sequence[RowColours], figures: Sequence[str]
    ) -> list[Rect]:
        """Gives the box of each figure."""
        found, width = [], self.width / self.columns
        for n, (own, figure) in enumerate(zip(colours, figures, strict=True)):
            row, column = divmod(n, self.columns)
            left = box.left + column * width + self._shifts[row]
            top = box.top + self._step * (row + self._drop * (column % 2))
            cell = Rect(left + 4, top, left + width - 4, top + self._step)
            turn = self._tilt, box.x, box.y
            if degrees := self._fan[row] + self._wobble[n]:
                turn = float(self._tilt + degrees), cell.x, cell.y
            found.append(self._row(canvas, n, cell, own, figure, turn))
        return found

    def _row(
        self, canvas: Canvas, number: int, cell: Rect, own: RowColours, text: str,
        turn: tuple[float, float, float],
    ) -> Rect:  # fmt: skip
        lines, (band, badge, label, figure) = self.labels[number], own
        ink, pitch = label.layers[-1].colour, 1.3 * label.size
        rim = ink if self._has_rims else None
        if self._band is not None:
            rounded = self._band / (1 + self.is_stacked)
            canvas.fill(cell.grown(0, -0.06 * cell.height), band, rounded, 0.92, turn, rim)
        elif self._has_rules:
            canvas.fill(cell._replace(top=cell.bottom - 1), ink, turn=turn)
        cell = cell.grown(-10, 0)
        if self._has_icons:
            icon = Rect(cell.left, cell.y, cell.left + 1.6 * label.size, cell.y)
            canvas.fill(icon.grown(0, 0.8 * label.size), ink, number % 3 / 2, turn=turn)
            canvas.fill(icon.grown(-0.5 * label.size, 0.2 * number + 4), band, 1, turn=turn)
            cell = cell._replace(left=cell.left + 2.2 * label.size)
        wide = max(map(label.width, lines))
        (x, y, anchor), place = self._places(cell, wide, pitch * len(lines), figure.width(text))
        if self._has_bars and place.left - cell.left - wide > 50:
            length = (place.left - cell.left - wide - 30) * (sum(map(ord, text)) % 7 + 1) / 7
            bar = Rect(0, y, length, y).moved(cell.left + wide + 12, 0).grown(0, label.size / 3)
            canvas.fill(bar, ink, turn=turn)
            x, anchor = cell.left, 0
            place = place.moved((bar.right + 12 - place.left) * self._follows_its_bar, 0)
        at = 0.5
        if self._badge is not None:
            size = figure.size
            snug = min(place.width, max(1.7 * size, figure.width("0" * len(text))))
            shape = place.grown((snug - place.width) / 2 * self.is_stacked + 5, 0.35 * size)
            canvas.fill(shape, badge, self._badge, 1, turn, rim)
        else:
            at = {"ends": 1, "first": 1, "below": self._anchor, "above": self._anchor}.get(
                self.way, 0
            )
        for n, line in enumerate(lines):
            if self._has_leaders and n == len(lines) - 1:
                spare = cell.width - label.width(line) - figure.width(text) - 8
                line, x, anchor = line + "." * int(spare / label.width(".")), cell.left, 0
            level = y + pitch * (n + 0.5 - len(lines) / 2)
            words, bracket, unit = line.partition("(")
            small = replace(label, size=label.size * self._unit_size)
            left = x - anchor * (label.width(words) + small.width(bracket + unit))
            canvas.write(words, label, left, level, 0, turn)
            level += (label.size - small.size) / 2
            canvas.write(bracket + unit, small, left + label.width(words), level, 0, turn)
        if self._spin and not turn[0]:
            turn = self._spin, place.x, place.y
        return canvas.write(text, figure, place.left + at * place.width, place.y, at, turn)

    def _places(
        self, cell: Rect, wide: float, tall: float, own: float
    ) -> tuple[tuple[float, float, float], Rect]:
        """The label's x, y and anchor, and the room for its figure, whose width is `own`."""
        size, room, gap = self._figure.size, self._room, 0.6 * self._label.size + 4
        label, left, y = (cell.left, cell.y, 0.0), cell.right - room, cell.y + self._lift * size
        if self.is_stacked:
            sign, anchor = 1 if self.side == "below" else -1, self._anchor
            apart = size * (0.65 if self._badge is None else 0.9)
            label = cell.left + anchor * cell.width, cell.y - sign * apart, anchor
            left, y = cell.left + anchor * (cell.width - room), cell.y + sign * tall / 2
        elif self.way == "first":
            label, left = (cell.left + room + gap, cell.y, 0), cell.left
        elif self.way in ("run on", "centred"):
            start = cell.x - (wide + gap + own) / 2 if self.way == "centred" else cell.left
            label, left = (start, cell.y, 0), start + wide + gap
        elif self._anchor == 1:
            label = left - gap, cell.y, 1
        return label, Rect(left, y, left + room, y).grown(0, size / 2)
