"""A deck as a PDF: pages of cards, each followed by its backs, and then the credits."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import IN_ENGLISH, Wording, Words, listed, msg, sentences
from companion.decks.design import MILLIMETRES, Size
from companion.decks.model import Deck
from companion.games.game import point_count
from companion.printing.canvas import GREY, PAPERS, Area, Canvas, PageLayout, drawn
from companion.printing.face import Faces
from companion.printing.rules_cards import rules_cards

MOST_BLEED = 10.0
_SIDE_MARGIN, _END_MARGIN = 7.0, 14.0  # for a printer's rollers, and the line of advice

Side = Callable[[Area], None]  # draws one side of a card in its place


def card_sheet(paper: str, size: Size = "standard", bleed: float = 0.0) -> PageLayout:
    (width, height), (across, down) = MILLIMETRES[size], PAPERS[paper]
    columns = int((across - 2 * _SIDE_MARGIN) / (width + 2 * bleed))
    rows = int((down - 2 * _END_MARGIN) / (height + 2 * bleed))
    return PageLayout(paper, width, height, columns, rows, 2 * bleed, 2 * bleed)


def check_bleed(bleed: float) -> None:
    if not 0 <= bleed <= MOST_BLEED:
        fault = msg(
            "The bleed must be from 0 to {most} mm. Most printers ask for 3.", most=MOST_BLEED
        )
        raise BadInput(fault)


def print_cards(
    deck: Deck,
    out: Path,
    paper: str = "a4",
    *,
    backs: bool = True,
    folder: Path | None = None,
    bleed: float = 0.0,
    notes: list[Words] | None = None,
    word: Wording = IN_ENGLISH,
) -> int:
    """Writes the PDF, and returns its number of pages. Pictures come from the deck's `folder`.

    Whatever there was no room for is added to `notes`.
    """
    check_bleed(bleed)

    def draw(canvas: Canvas) -> int:
        faces = Faces(canvas, deck, folder, bleed)
        fronts: list[Side] = [partial(faces.face, card) for card in deck.cards]
        fronts += rules_cards(canvas, deck)
        # The rules are not shuffled in, and so have no backs.
        behind = [faces.back] * (len(deck.cards) * backs)
        lay_out(canvas, card_sheet(paper, deck.design.size, bleed), deck.title, fronts, behind)
        _credits(canvas, deck)
        if notes is not None:
            notes.extend(faces.notes())
        return canvas.save(out)

    return drawn(deck, paper, word, draw)


def lay_out(
    canvas: Canvas,
    sheet: PageLayout,
    title: str,
    fronts: Sequence[Side],
    backs: Sequence[Side] = (),
) -> None:
    advice = sentences(
        msg("{title}. Print at 100%.", title=title[:60]),
        msg("Two-sided: flip on the long edge.") if backs else None,
        msg("Cut between the marks."),
    )
    for first in range(0, len(fronts), a_page := sheet.columns * sheet.rows):
        places = range(first, min(first + a_page, len(fronts)))
        canvas.pdf.add_page()
        _crop_marks(canvas, sheet, advice)
        for index in places:
            fronts[index](sheet.place(index)[1])
        if not sheet.gap:  # cards that touch may be of one colour, and scissors lose the crop marks
            for index in places:
                canvas.outline(sheet.place(index)[1], (170, 170, 170), line=0.12)
        if backs:
            canvas.pdf.add_page()
            for index in places[: max(0, len(backs) - first)]:
                backs[index](sheet.place(index, from_behind=True)[1])


def _crop_marks(canvas: Canvas, sheet: PageLayout, advice: Words) -> None:
    """Draws crop marks in the margins, in line with every cut."""
    pdf, boxes = canvas.pdf, [sheet.place(n)[1] for n in range(sheet.columns * sheet.rows)]
    across = sorted({round(x, 3) for box in boxes for x in (box.x, box.x + box.width)})
    down = sorted({round(y, 3) for box in boxes for y in (box.y, box.y + box.height)})
    near, far = sheet.gap / 2 + 0.5, sheet.gap / 2 + 5.5
    pdf.set_line_width(0.15)
    pdf.set_draw_color(110)
    for x in across:
        pdf.line(x, down[0] - far, x, down[0] - near)
        pdf.line(x, down[-1] + near, x, down[-1] + far)
    for y in down:
        pdf.line(across[0] - far, y, across[0] - near, y)
        pdf.line(across[-1] + near, y, across[-1] + far, y)
    canvas.text(advice, Area(15, down[0] - far - 4.5, pdf.w - 30, 4), 8, GREY)


def credits_of(deck: Deck) -> list[Words]:
    pictured: dict[str, list[str]] = {}
    for card in deck.cards:
        if card.picture and card.picture_credit:
            pictured.setdefault(card.picture_credit, []).append(card.name)
    sets = (
        msg(
            "{name} ({points}): {cards}.",
            name=each.name,
            points=point_count(each.points),
            cards=listed(deck.cards_of(each.name)),
        )
        for each in deck.sets
    )
    pictures = (
        msg("Picture of {cards}: {credit}", cards=listed(names), credit=credit)
        for credit, names in pictured.items()
    )
    return list(filter(None, (deck.notice, *sets, *deck.credits, *pictures)))


def _credits(canvas: Canvas, deck: Deck) -> None:
    if paragraphs := credits_of(deck):
        canvas.pdf.set_margins(20, 25)
        canvas.pdf.set_auto_page_break(True, margin=20)
        canvas.pdf.add_page()
        canvas.paragraph(msg("About {title}", title=deck.title), 16, bold=True)
        for paragraph in paragraphs:
            canvas.paragraph(paragraph, 10)
