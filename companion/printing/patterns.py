"""The patterns on backs, and in the window of a card that has no picture."""

from companion.decks.design import Pattern
from companion.printing.canvas import Area, Canvas
from companion.printing.typesetting import Colour

_STEP = 6.6


def draw_pattern(canvas: Canvas, pattern: Pattern, box: Area, colour: Colour) -> None:
    """Draws it about the box's middle, and cut off at its edges."""
    middle_x, middle_y = box.x + box.width / 2, box.y + box.height / 2
    columns, rows = int(box.width / _STEP / 2) + 1, int(box.height / _STEP / 2) + 1
    places = [
        (middle_x + _STEP * (column + row % 2 / 2), middle_y + _STEP * row)
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns + 1)
    ]
    with canvas.pdf.rect_clip(box.x, box.y, box.width, box.height):
        if pattern == "diamonds":
            for x, y in places:
                canvas.shape([(x - 2, y), (x, y - 2.8), (x + 2, y), (x, y + 2.8)], colour)
        elif pattern == "dots":
            canvas.pdf.set_fill_color(*colour)
            for x, y in places:
                canvas.pdf.ellipse(x - 1.6, y - 1.6, 3.2, 3.2, "F")
        elif pattern == "stripes":
            top, foot, lean = box.y, box.y + box.height, box.height / 2
            for stripe in range(-columns - rows, columns + rows):
                x = middle_x + 2 * _STEP * stripe
                ends = (lean, top), (lean + _STEP, top), (_STEP - lean, foot), (-lean, foot)
                canvas.shape([(x + across, y) for across, y in ends], colour)
