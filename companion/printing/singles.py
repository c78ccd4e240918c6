"""Cards one at a time: as pictures for a print shop or a preview, or as their codes alone."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import pypdfium2
import segno
from PIL import Image

from companion.base.messages import IN_ENGLISH, Wording, Words
from companion.base.pdfs import ONE_THREAD
from companion.base.text import key
from companion.decks.codes import LARGE_SIDE
from companion.decks.design import MILLIMETRES
from companion.decks.model import Card, Deck
from companion.decks.writing import writing_out
from companion.printing.canvas import Area, Canvas, drawn
from companion.printing.cards import Side, check_bleed, credits_of
from companion.printing.face import Faces
from companion.printing.rules_cards import rules_cards
from companion.storage.files import whole_file

DOTS_AN_INCH = 300


def write_pngs(
    deck: Deck,
    out: Path,
    *,
    backs: bool = True,
    folder: Path | None = None,
    bleed: float = 0.0,
    notes: list[Words] | None = None,
    word: Wording = IN_ENGLISH,
) -> int:
    """Writes each face, the back, the rules, and the credits as text. Returns how many pictures."""
    check_bleed(bleed)

    def draw(canvas: Canvas) -> int:
        faces = Faces(canvas, deck, folder, bleed)
        sides: dict[str, Side] = {_stem(card): partial(faces.face, card) for card in deck.cards}
        sides |= {f"rules{n}": side for n, side in enumerate(rules_cards(canvas, deck), 1)}
        sides |= {"back": faces.back} if backs else {}
        pictures = _rendered(_one_a_page(canvas, deck, sides.values(), bleed), DOTS_AN_INCH)
        _write(out, zip((f"{name}.png" for name in sides), map(_png, pictures), strict=True))
        if notes is not None:
            notes.extend(faces.notes())
        return len(sides)

    count = drawn(deck, "a4", word, draw)
    if paragraphs := credits_of(deck):
        _write(out, [("credits.txt", "\n\n".join([*map(word, paragraphs), ""]).encode())])
    return count


def write_codes(deck: Deck, out: Path) -> int:
    """Writes one SVG a card, at the large code's size, with the white margin that it needs."""

    def svg(card: Card) -> bytes:
        code = segno.make_qr(deck.payload(card), error="q", boost_error=False)
        module = round(LARGE_SIDE / len(code.matrix), 4)
        code.save(file := io.BytesIO(), "svg", scale=module, unit="mm", light="#fff")
        return file.getvalue()

    _write(out, ((f"{_stem(card)}.svg", svg(card)) for card in deck.cards))
    return len(deck.cards)


def preview(
    deck: Deck,
    card: Card | None,
    folder: Path | None,
    dots_an_inch: float,
    word: Wording = IN_ENGLISH,
) -> tuple[Image.Image, list[Words]]:
    """A face as it will be printed, or with no card, the back; and what it has no room for."""

    def draw(canvas: Canvas) -> tuple[Image.Image, list[Words]]:
        faces = Faces(canvas, deck, folder)
        pdf = _one_a_page(canvas, deck, [partial(faces.face, card) if card else faces.back], 0)
        (picture,) = _rendered(pdf, dots_an_inch)
        return picture, faces.notes()

    return drawn(deck, "a4", word, draw)


def _one_a_page(canvas: Canvas, deck: Deck, sides: Iterable[Side], bleed: float) -> bytes:
    width, height = MILLIMETRES[deck.design.size]
    for side in sides:
        canvas.pdf.add_page(format=(width + 2 * bleed, height + 2 * bleed))
        side(Area(bleed, bleed, width, height))
    return bytes(canvas.pdf.output())


def _rendered(pdf: bytes, dots_an_inch: float) -> Iterator[Image.Image]:
    with ONE_THREAD, closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            # PDFium rounds a page's size up, which would leave a pale line along two edges.
            size = [round(points * dots_an_inch / 72) for points in page.get_size()]
            yield page.render(scale=dots_an_inch / 72).to_pil().convert("RGB").crop((0, 0, *size))
            page.close()


def _png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG", dpi=(DOTS_AN_INCH,) * 2, compress_level=3)
    return file.getvalue()


def _stem(card: Card) -> str:
    """A file's name: the id, to keep it apart, and the card's name made safe for any disk."""
    words = re.findall(r"\w+", key(card.name)[:40])
    return "-".join([card.id.zfill(3) if card.id.isdecimal() else card.id, *words])


def _write(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with writing_out(out, is_folder=True):
        out.mkdir(parents=True, exist_ok=True)
        for name, data in files:
            with whole_file(out / name) as partial_file:
                partial_file.write_bytes(data)
