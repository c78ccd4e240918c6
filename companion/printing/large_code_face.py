"""The face with a large code in place of a picture, for a poor camera or a wide table."""

from companion.base.messages import sentences
from companion.decks.codes import CORNER_SIDE, LARGE_SIDE
from companion.decks.colours import Rgb, colour_of, deep, ink_on, tint
from companion.decks.fronts import Front
from companion.games.game import card_count, point_count
from companion.printing.canvas import GREY, INK, QUIET_ZONE, Area, Canvas
from companion.printing.rows import (
    SIZES,
    DoesNotFit,
    FigureRow,
    draw_rows,
    height_of,
    in_columns,
    rows_of,
)
from companion.printing.typesetting import SMALLEST, Paragraph, Run

_INSET = 2.5  # leaves room for wobbly scissors
_BAND = 13.0
_SMALL_CODE = 22.0  # leaves room for many categories


def draw_band(
    canvas: Canvas, box: Area, colour: Rgb, title: str, subtitle: str = "", *, low_ink: bool = False
) -> Area:
    """Draws the band at the top of a card, and returns the room under it."""
    setter, room = canvas.setter, box.inset(_INSET, _INSET)
    ink = deep(colour) if low_ink else ink_on(colour)
    under = setter.shortened(Run(subtitle, 7.5, ink), room.width - 4, 3.6)
    run = Run(title, 13, ink, "B")
    name = setter.fitted(run, room.width - 4, _BAND - 1.2 - under.height)
    words = (name or setter.shortened(run, room.width - 4, _BAND)) + under
    band, rest = room.top(max(_BAND, words.height + 1.2))
    (canvas.outline if low_ink else canvas.fill)(band, colour, radius=2)
    canvas.place(words, band.inset(2), "C")
    return rest


def draw_large_code_face(canvas: Canvas, front: Front, box: Area) -> None:
    deck, card, setter, word = front.deck, front.card, canvas.setter, canvas.word
    colour, about = colour_of(deck, card.set), ""
    if card.set:
        points = next(each.points for each in deck.sets if each.name == card.set)
        size, worth = word(card_count(len(front.others) + 1)), word(point_count(points))
        about = f"{card.set} · {size}, {worth}"
    body = draw_band(canvas, box, colour, card.name, about)
    notes = [deck.design.line, deck.byline or deck.title, *front.footnotes(deck.categories)]
    small_print = setter.wrap([Run(front.warning.upper(), SMALLEST, INK, "B")], body.width)
    small_print += setter.wrap(
        [Run(word(sentences(*notes, between=" · ")), SMALLEST, GREY)], body.width
    )
    foot, body = body.bottom(small_print.height + 0.3)
    canvas.place(small_print, foot, "C")
    codes = (LARGE_SIDE, QUIET_ZONE), (LARGE_SIDE, 0.12), (CORNER_SIDE, 0.12), (_SMALL_CODE, 0.12)
    for side, margin in codes:
        clear, table = body.top(side * (1 + 2 * margin))
        if fit := _table(canvas, front, colour, table):
            canvas.code(deck.payload(card), clear, side)
            width = (table.width + 0.6) / len(fit)
            for number, rows in enumerate(fit):
                place = Area(table.x + number * width, table.y, width - 0.6, table.height)
                draw_rows(canvas, rows, place, tint(colour))
            return
    raise DoesNotFit(card.name)


def _table(canvas: Canvas, front: Front, colour: Rgb, box: Area) -> list[list[FigureRow]]:
    """The columns of figures, or none if they cannot fit."""
    setter, categories = canvas.setter, front.deck.categories
    for columns in (1, 2):
        width = (box.width + 0.6) / columns - 0.6
        for sizes in ((10, 11), (8.5, 9.5), *SIZES):
            clues = (
                [Run(f"{label}:", sizes[0], deep(colour), "B"), Run(text, sizes[0], INK)]
                for label, text in front.clues.items()
            )
            rows = rows_of(canvas, front, categories, colour, width, sizes) or [
                FigureRow(setter.wrap(clue, width - 2), Paragraph(), stacked=False)
                for clue in clues
            ]
            if height_of(rows, columns) <= box.height:
                return [list(column) for column in in_columns(rows, columns)]
    return []
