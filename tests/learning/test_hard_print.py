"""Print that the recogniser alone reads badly, and rows that are easily lost or mistaken."""

import cv2
import pytest
from PIL import Image, ImageDraw, ImageFont

from companion.learning.draft import Draft
from companion.learning.labels import recurring
from companion.learning.text import Rect, TextLine
from companion.learning.views import CardView
from tests.learning.layouts import STORIES, drawn

ROWS = {
    "Height": (1, 9),
    "Killer rating": (1, 12),
    "Speed": (1, 9),
    "Fear": (1, 9),
    "Age": (10, 99),
}


def rows(card):
    card.heading()
    return [(n, label, card.figure(label, *span)) for n, (label, span) in enumerate(ROWS.items())]


def outlined_with_leaders(card):
    """Close rows of yellow on green, whose dots run up to the figure and on to a rule."""
    card.pen.rectangle((0, 520, 620, 800), "#5a9a30")
    card.pen.line((566, 520, 566, 800), "white", 4)
    font, style = ImageFont.load_default(38), {"stroke_width": 3, "stroke_fill": "#102010"}
    for n, label, figure in rows(card):
        dots = "." * int((440 - font.getlength(label + figure)) / font.getlength("."))
        card.pen.text((110, 570 + 42 * n), label + dots, "white", font, "lm", **style)
        card.pen.text((554, 570 + 42 * n), figure, "yellow", font, "rm", **style)


def figures_above_their_line(card):
    """Each figure is nearly as close to the label before its own."""
    for n, label, figure in rows(card):
        card.write(200, 580 + 36 * n, label, 28)
        card.write(560, 565 + 36 * n, figure, 28, "rm")


def figures_first_in_two_columns(card):
    """A figure of the second column also follows a label of the first."""
    for n, label, figure in rows(card):
        x, y = 90 + 270 * (n % 2), 580 + 45 * (n // 2)
        card.write(x, y, figure, 30, "rm")
        card.write(x + 14, y, label, 28)


def tilted_panel(card):
    """Each figure is level with the next row's label. The name and the prose are not tilted."""
    for n, label, figure in rows(card):
        card.write(110, 570 + 50 * n, label, 32)
        card.write(480, 570 + 50 * n, figure, 32, "rm")
    panel = card.image.crop((0, 490, 620, 850))
    card.image.paste(panel.rotate(-9, Image.Resampling.BICUBIC, fillcolor="#f3ecd8"), (0, 490))
    for n, line in enumerate(STORIES[card.number % 4]):
        card.write(50, 875 + 32 * n, line, 26)


def fanned_rows(card):
    """Each row has its own slope, so that the outer figures are level with no label of theirs."""
    for n, label, figure in rows(card):
        row = Image.new("RGBA", (620, 240))
        pen, font = ImageDraw.Draw(row), ImageFont.load_default(30)
        pen.text((110, 120), label, "black", font, "lm")
        pen.text((480, 120), figure, "black", font, "rm")
        row = row.rotate(4 * (2 - n), Image.Resampling.BICUBIC, center=(110, 120))
        card.image.paste(row, (0, 490 + 44 * n), row)


def side_by_side_in_discs(card):
    """The detector takes neighbouring discs for one line."""
    for n, label, figure in rows(card):
        x = 86 + 112 * n
        card.write(x, 690, label, 19, "mm")
        card.pen.ellipse((x - 50, 706, x + 50, 796), "black")
        card.pen.text((x, 751), figure, "white", ImageFont.load_default(62), "mm")


def beside_a_paragraph(card):
    """Its lines, and a year in them, follow the figures as closely as a unit would."""
    words = f"{' '.join(STORIES[card.number % 4])} It was first seen in 1984 by the sea.".split()
    for n, label, figure in rows(card):
        card.write(40, 570 + 40 * n, label, 28)
        card.write(290, 570 + 40 * n, figure, 28, "rm")
        card.write(312, 570 + 40 * n, " ".join(words[4 * n : 4 * n + 4]), 24)


def makers_and_models(card):
    """Most names begin alike and end in a number, as a label and its figure would."""
    card.name = f"{'Airbus' if card.number % 3 == 1 else 'Boeing'} {707 + 10 * card.number}"
    for n, label, figure in rows(card):
        card.write(60, 560 + 60 * n, f"{label} {figure}", 36)


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout",
    [
        outlined_with_leaders,
        figures_above_their_line,
        figures_first_in_two_columns,
        tilted_panel,
        fanned_rows,
        side_by_side_in_discs,
        beside_a_paragraph,
        makers_and_models,
    ],
)
def test_every_row_is_read_under_its_own_label(layout):
    draft, cards = Draft(), drawn(layout, 6)
    for card in cards:
        draft.add(card.picture)
    review = draft.review()
    assert [each.category.label for each in review.categories] == list(ROWS)
    assert [card.name for card in review.cards] == [card.name for card in cards]
    likeliest = [[each.rivals[0].value for each in card.figures.values()] for card in review.cards]
    assert likeliest == [list(card.values.values()) for card in cards]
    assert review.unread <= 2


@pytest.mark.parametrize(
    ("line", "labels"),
    [("Mass {n}4 kg Depth {n}", ["Mass", "Depth"]), ("0-60 {n}.5", ["0-60"])],
)
def test_a_label_has_no_unit_of_the_figure_before_it_and_needs_no_letters(line, labels):
    def view(card, text):
        middles = tuple(60 + 15.0 * n for n in range(len(text)))
        line = TextLine(text, Rect(50, 600, middles[-1] + 10, 630), middles, (1,) * len(text), 30)
        return CardView(cv2.imencode(".jpg", card.picture)[1].tobytes(), 620, 960, 0, [line])

    views = [view(card, line.format(n=n)) for n, card in enumerate(drawn(rows, 6), 1)]
    assert [label.text for label in recurring(views)[1]] == labels
