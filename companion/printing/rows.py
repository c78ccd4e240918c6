"""A card's figures, each with its label, in columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.colours import Rgb, deep
from companion.decks.fronts import Front
from companion.decks.model import Category
from companion.printing.canvas import GREY, INK, Area, Canvas
from companion.printing.typesetting import SMALLEST, Colour, Paragraph, Run

Sizes = tuple[float, float]  # of a label, and of its figure

SIZES: tuple[Sizes, ...] = ((7, 10.5), (6.5, 10), (6, 9.5), (6, 8.5), (6, 7.5), (6, 6.5))
_PADDING, _BETWEEN, _GAP = 0.8, 0.7, 0.4
_TALLEST = 9.0


class DoesNotFit(BadInput):
    def __init__(self, name: str) -> None:
        fault = msg(
            "The name and figures of {card} do not fit on a card in {size} point type. "
            "Shorten the longest labels (printed_as in deck.toml), or leave out some categories.",
            card=name[:60],
            size=SMALLEST,
        )
        super().__init__(fault)


@dataclass(frozen=True)
class FigureRow:
    label: Paragraph
    figure: Paragraph
    stacked: bool  # the figure is under its label, and not beside it

    @property
    def height(self) -> float:
        if self.figure.splits_a_word:  # it would be read as two numbers
            return math.inf
        heights = self.label.height, self.figure.height
        return (sum(heights) - 0.45 if self.stacked else max(heights)) + _GAP + 0.05


def rows_of(
    canvas: Canvas,
    front: Front,
    categories: Sequence[Category],
    colour: Rgb,
    width: float,
    sizes: Sizes,
) -> list[FigureRow]:
    rows, setter, room = [], canvas.setter, width - 2 * _PADDING
    for category in categories:
        label = [Run(front.label(category), sizes[0], INK)]
        label += [Run(canvas.word(msg("low wins")), SMALLEST, GREY, "I")] * (category.wins == "low")
        figure = setter.wrap(_figure(front.figure(category), sizes, deep(colour)), room)
        options = [FigureRow(setter.wrap(label, room), figure, stacked=True)]
        if (left := room - figure.width - _BETWEEN) > 4:
            beside = setter.wrap(label, left)
            if len(label) > 1 and len(beside.lines) > 1:  # the hint reads best on its own line
                apart = setter.wrap(label[:1], left) + setter.wrap(label[1:], left)
                beside = min(apart, beside, key=lambda block: len(block.lines))
            options += [FigureRow(beside, figure, stacked=False)] * (not beside.splits_a_word)
        rows.append(min(options, key=lambda row: row.height))
    return rows


def _figure(text: str, sizes: Sizes, ink: Colour) -> list[Run]:
    """A figure whose unit is smaller than its number."""
    number, _, unit = text.partition(" ")
    if unit.startswith("/") or not any(c.isdecimal() for c in unit):
        return [Run(number, sizes[1], ink, "B"), Run(unit, SMALLEST, ink)]
    return [Run(text, sizes[1], ink, "B")]


def height_of(rows: Sequence[FigureRow], columns: int = 1) -> float:
    return max(sum(row.height for row in column) for column in in_columns(rows, columns))


def in_columns(rows: Sequence[FigureRow], columns: int) -> list[Sequence[FigureRow]]:
    deep = math.ceil(len(rows) / columns)
    return [rows[number * deep : (number + 1) * deep] for number in range(columns)]


def draw_rows(canvas: Canvas, rows: Sequence[FigureRow], box: Area, tint: Colour | None) -> None:
    """Spreads rows down the box, as evenly as they can be. With no tint, lines part them."""
    heights = [row.height for row in rows]
    for level in (_TALLEST - step / 20 for step in range(int(20 * _TALLEST))):
        if sum(max(level, height) for height in heights) <= box.height + _GAP:
            heights = [max(level, height) for height in heights]
            break
    for row, height in zip(rows, heights, strict=True):
        place, box = box.top(height)
        place = place.top(height - _GAP)[0]
        if tint:
            canvas.fill(place, tint, radius=1.1)
        else:
            canvas.fill(Area(place.x, place.y + place.height + 0.15, place.width, 0.12), GREY)
        room = place.inset(_PADDING)
        if row.stacked:
            room = room.inset(0, (room.height - row.label.height - row.figure.height + 0.45) / 2)
            canvas.place(row.label, room.top(row.label.height)[0])
            canvas.place(row.figure, room.bottom(row.figure.height)[0], "R")
        else:
            canvas.place(row.label, room)
            canvas.place(row.figure, room, "R")
