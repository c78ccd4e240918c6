"""Sheets of labels, to put a code on each card of a bought pack."""

from pathlib import Path

from companion.base.messages import IN_ENGLISH, Wording, msg
from companion.decks.model import Deck
from companion.printing.canvas import GREY, QUIET_ZONE, Area, Canvas, PageLayout, drawn

STICKER_CODE = 15.0
LABELS = {
    "a4": ("Avery L7651", PageLayout("a4", 38.1, 21.2, columns=5, rows=13, gap=2.5)),
    "letter": ("Avery 6576", PageLayout("letter", 44.45, 31.75, columns=4, rows=8, gap=4.8)),
}


def print_stickers(deck: Deck, out: Path, paper: str = "a4", word: Wording = IN_ENGLISH) -> int:
    product, sheet = LABELS[paper]
    advice = msg(
        "{title}. Print at {scale} on {product} labels. Stick them on the faces.",
        title=deck.title,
        scale="100%",  # gettext would take "% on" in the text for a blank
        product=product,
    )

    def draw(canvas: Canvas) -> int:
        for index, card in enumerate(deck.cards):
            page, label = sheet.place(index)
            if page == canvas.pdf.pages_count:
                canvas.pdf.add_page()
                canvas.text(advice, Area(label.x, label.y - 5.5, 190, 4), 7, GREY)
            code, rest = label.left(STICKER_CODE * (1 + 2 * QUIET_ZONE))
            canvas.code(deck.payload(card), code, STICKER_CODE)
            name = rest.left(rest.width - 1.5)[0].inset(0, 2)
            canvas.text(card.name, name, 8, bold=True, align="L")
        return canvas.save(out)

    return drawn(deck, paper, word, draw)
