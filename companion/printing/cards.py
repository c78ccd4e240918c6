"""A deck as a PDF: pages of cards, each followed by its backs, and then the credits."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from companion.base.text import counted, listed
from companion.decks.model import Deck
from companion.printing.canvas import GREY, Box, Canvas, Sheet
from companion.printing.face import HEIGHT, WIDTH, Faces
from companion.printing.rules_cards import rules_cards

_CARDS_A_PAGE = 6

Side = Callable[[Box], None]  # draws one side of a card in its place


def card_sheet(paper: str) -> Sheet:
    return Sheet(paper, WIDTH, HEIGHT, columns=3, rows=2)


def print_cards(
    deck: Deck, out: Path, paper: str = "a4", *, backs: bool = True, folder: Path | None = None
) -> int:
    """Write the PDF, and return its number of pages. Pictures come from the deck's `folder`."""
    canvas = Canvas(deck, paper)
    faces = Faces(canvas, deck, folder)
    fronts: list[Side] = [
        *(partial(faces.face, card) for card in deck.cards),
        *rules_cards(canvas, faces, deck),
    ]
    # The rules are not shuffled in, and so have no backs.
    lay_out(canvas, paper, deck.title, fronts, [faces.back] * (len(deck.cards) * backs))
    _credits(canvas, deck)
    return canvas.save(out)


def lay_out(
    canvas: Canvas, paper: str, title: str, fronts: Sequence[Side], backs: Sequence[Side] = ()
) -> None:
    sheet = card_sheet(paper)
    sides = " Two-sided: flip on the long edge." * bool(backs)
    for first in range(0, len(fronts), _CARDS_A_PAGE):
        places = range(first, min(first + _CARDS_A_PAGE, len(fronts)))
        canvas.pdf.add_page()
        _crop_marks(canvas, sheet, f"{title}. Print at 100%.{sides} Cut between the marks.")
        for index in places:
            fronts[index](sheet.place(index)[1])
        if backs:
            canvas.pdf.add_page()
            for index in places[: max(0, len(backs) - first)]:
                backs[index](sheet.place(index, from_behind=True)[1])


def _crop_marks(canvas: Canvas, sheet: Sheet, advice: str) -> None:
    pdf, corner = canvas.pdf, sheet.place(0)[1]
    across = [corner.x + n * WIDTH for n in range(sheet.columns + 1)]
    down = [corner.y + n * HEIGHT for n in range(sheet.rows + 1)]
    pdf.set_line_width(0.15)
    pdf.set_draw_color(110)
    for x in across:
        for y in down:
            pdf.line(x - (6 if x == across[0] else 1.5), y, x + (6 if x == across[-1] else 1.5), y)
            pdf.line(x, y - (6 if y == down[0] else 1.5), x, y + (6 if y == down[-1] else 1.5))
    canvas.text(advice, Box(corner.x, corner.y - 14, across[-1] - corner.x, 6), 8, GREY)


def _credits(canvas: Canvas, deck: Deck) -> None:
    sets = (
        f"{each.name} ({counted(each.points, 'point')}): {listed(deck.cards_of(each.name))}."
        for each in deck.sets
    )
    if paragraphs := list(filter(None, (deck.notice, *sets, *deck.credits))):
        canvas.pdf.set_margins(20, 25)
        canvas.pdf.set_auto_page_break(True, margin=20)
        canvas.pdf.add_page()
        canvas.paragraph(f"About {deck.title}", 16, bold=True)
        for paragraph in paragraphs:
            canvas.paragraph(paragraph, 10)
