"""A deck as a PDF: pages of cards to cut out, then a page of credits."""

from pathlib import Path

from fpdf import FPDF

from companion.decks.model import Deck
from companion.errors import BadInput
from companion.printing.face import HEIGHT, INK, WIDTH, Face
from companion.printing.fonts import choose_font
from companion.text import counted, listed

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_COLUMNS, _ROWS = 3, 2


def card_place(index: int, paper: str) -> tuple[int, float, float]:
    """The page (from 0) of the deck's card at `index`, and its left and top in millimetres."""
    page, slot = divmod(index, _COLUMNS * _ROWS)
    row, column = divmod(slot, _COLUMNS)
    page_width, page_height = PAPERS[paper]
    left, top = (page_width - _COLUMNS * WIDTH) / 2, (page_height - _ROWS * HEIGHT) / 2
    return page, left + column * WIDTH, top + row * HEIGHT


def print_cards(deck: Deck, out: Path, paper: str = "a4") -> int:
    """Write the PDF, and return its number of pages."""
    pdf = FPDF(unit="mm", format=PAPERS[paper])
    pdf.set_title(deck.title)
    pdf.alias_nb_pages("")  # or "{nb}" in a deck's text would become the page count
    font = choose_font(pdf, _printed_text(deck))
    face = Face(pdf, deck, font)
    for index, card in enumerate(deck.cards):
        page, left, top = card_place(index, paper)
        if page == pdf.pages_count:
            pdf.add_page()
            _cutting_guides(pdf, left, top)
            pdf.set_font(font, size=8)
            pdf.set_text_color(*INK)
            pdf.text(left + 2, top - 10, f"{deck.title}. Print at 100%, and cut along the lines.")
        face.draw(card, left, top)
    _credits(pdf, deck, font)
    try:
        out.write_bytes(pdf.output())
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}. Choose another --out.") from error
    return pdf.pages_count


def _printed_text(deck: Deck) -> str:
    parts = [deck.title, deck.notice, *deck.credits]
    parts += [category.label + category.unit for category in deck.categories]
    parts += [each.name for each in deck.cards] + [each.name for each in deck.sets]
    return "".join(parts)


def _cutting_guides(pdf: FPDF, left: float, top: float) -> None:
    right, bottom, overshoot = left + _COLUMNS * WIDTH, top + _ROWS * HEIGHT, 5
    pdf.set_line_width(0.15)
    pdf.set_draw_color(170)
    for column in range(_COLUMNS + 1):
        pdf.line(left + column * WIDTH, top - overshoot, left + column * WIDTH, bottom + overshoot)
    for row in range(_ROWS + 1):
        pdf.line(left - overshoot, top + row * HEIGHT, right + overshoot, top + row * HEIGHT)


def _credits(pdf: FPDF, deck: Deck, font: str) -> None:
    sets = (
        f"{each.name} ({counted(each.points, 'point')}): {listed(deck.cards_of(each.name))}."
        for each in deck.sets
    )
    paragraphs = list(filter(None, (deck.notice, *sets, *deck.credits)))
    if not paragraphs:
        return
    pdf.set_margins(20, 25)
    pdf.add_page()
    pdf.set_text_color(*INK)
    pdf.set_font(font, "B", 16)
    pdf.multi_cell(0, 12, f"About {deck.title}", align="L", new_x="LMARGIN")
    pdf.set_font(font, size=10)
    for paragraph in paragraphs:
        pdf.multi_cell(0, 5, paragraph, align="L", new_x="LMARGIN")
        pdf.ln(3)
