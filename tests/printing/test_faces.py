"""Every style and size, as PDFium reads and draws it."""

from dataclasses import replace
from itertools import product
from typing import get_args

import cv2
import numpy as np
import pypdfium2
import pypdfium2.raw
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.base.errors import BadInput
from companion.decks import colours
from companion.decks.design import MILLIMETRES, Size, Style
from companion.decks.library import find_deck, find_folder
from companion.demo.video import cut_out
from companion.printing.cards import card_sheet, print_cards
from companion.printing.singles import preview
from tests.printing.odd_decks import NAMES, ODD, deck_of, designed
from tests.sight.codes import read_codes

MM = 72 / 25.4
SHIPPED = ("snakes", "football", "countries", "cathedrals", "lighthouses")
LOOKS = list(product(get_args(Style), get_args(Size)))


def pieces_of_text(page):
    """The size and the box, in mm from the top left, of each run of text."""
    for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
        pypdfium2.raw.FPDFTextObj_GetFontSize(each, size := pypdfium2.raw.c_float())
        left, foot, right, top = (points / MM for points in each.get_bounds())
        height = page.get_height() / MM
        yield size.value, (left, height - top, right, height - foot)


def checked_texts(deck, pdf, notes=None):
    """What each card says, having checked that it is all on the card, apart, and large enough."""
    print_cards(deck, pdf, backs=False, notes=notes)
    sheet, document = card_sheet("a4", deck.design.size), pypdfium2.PdfDocument(pdf)
    texts = []
    for number, page in enumerate(document):
        sizes, boxes = map(np.array, zip(*pieces_of_text(page), strict=True))
        assert sizes.min() >= 6
        words = page.get_textpage()
        if "Cut between" not in words.get_text_bounded():
            continue
        starts, ends = boxes[:, :2], boxes[:, 2:]
        shared = np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)
        assert not np.triu((shared[..., 0] > 0.4) & (shared[..., 1] > 0.5), 1).any()
        placed = 1  # the advice in the margin
        for slot in range(a_page := sheet.columns * sheet.rows):
            box = sheet.place(number * a_page + slot)[1].inset(2, 1.5)
            right, foot = box.x + box.width, box.y + box.height
            placed += ((starts > (box.x, box.y)) & (ends < (right, foot))).all(axis=1).sum()
            top = page.get_height()
            text = words.get_text_bounded(box.x * MM, top - foot * MM, right * MM, top - box.y * MM)
            texts.append(" ".join(text.split()))
        assert placed == len(boxes)
    return texts


def assert_codes_read(deck, pdf):
    for name, picture in cut_out(pdf, deck, scale=4).items():
        (code,) = read_codes(picture, thorough=False)
        assert code.payload == deck.payload(deck.card(name))
        assert code.in_corner == (deck.design.style != "large-code")
        # No word strays into its margin.
        corners = np.array(code.outline) * picture.shape[1::-1]
        (left, top), (right, foot) = corners.min(0).astype(int), corners.max(0).astype(int)
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        grey[top - 2 : foot + 3, left - 2 : right + 3] = 255
        assert grey[top - 9 : foot + 10, left - 9 : right + 10].min() > 220  # a soft edge


@pytest.mark.slow
@pytest.mark.parametrize(("style", "size"), LOOKS)
def test_every_look_holds_its_text_and_reads_back(style, size, tmp_path):
    """The snakes have most to say, and the other decks take turns."""
    for name in ("snakes", SHIPPED[1 + LOOKS.index((style, size)) % 4]):
        deck, notes = designed(find_deck(name), style=style, size=size, line="By Class 4"), []
        texts = checked_texts(deck, tmp_path / "out.pdf", notes)
        assert all(card.name in text for card, text in zip(deck.cards, texts, strict=False))
        assert sum("How to play" in text for text in texts) == 1
        assert notes == []
        assert_codes_read(deck, tmp_path / "out.pdf")


@pytest.mark.slow
@pytest.mark.parametrize("style", ["picture", "large-code"])
@pytest.mark.parametrize("name", ODD)
def test_odd_decks_print_well(name, style, tmp_path):
    deck = designed(ODD[name], style=style)
    text = checked_texts(deck, tmp_path / "out.pdf")[0]
    assert_codes_read(deck, tmp_path / "out.pdf")
    expected = {"thirty": ("999", 30), "wordy": ("1,234,567,890,123", 2), "clues": ("few", 9)}
    if name in expected:
        assert text.count(expected[name][0]) == expected[name][1]


def test_the_longest_names_are_printed_whole(tmp_path):
    texts = checked_texts(designed(deck_of(NAMES[-2:]), size="bridge"), tmp_path / "out.pdf")
    assert NAMES[-2] in texts[0] and NAMES[-1] in texts[1].replace(" ", "")


def test_what_cannot_fit_is_named_or_refused(tmp_path):
    notes = []
    print_cards(deck_of(clues={"Story": "On and on. " * 300}), tmp_path / "out.pdf", notes=notes)
    assert list(map(str, notes)) == ["There was no room for the clues on 2 cards."]
    crowded = deck_of(labels=[f"A very long label for the category {n}" for n in range(30)])
    for style in get_args(Style):
        with pytest.raises(BadInput, match="Ant do not fit on a card in 6 point"):
            print_cards(designed(crowded, style=style), tmp_path / "refused.pdf")
    assert not (tmp_path / "refused.pdf").exists()


def test_a_snake_card_is_enough_for_guess_and_hissteria(snakes, tmp_path):
    texts = checked_texts(snakes, tmp_path / "out.pdf")
    for card, text in zip(snakes.cards, texts, strict=False):
        said = [*card.clues.values(), card.details["Scientific name"], *snakes.cards_of(card.set)]
        said += ["Record length", f"{card.values['Length']:g} cm", card.set, *snakes.clues[1:]]
        assert [each for each in said if each not in text] == []
        venom = card.details["Venom class"]
        assert ("VENOMOUS" in text) == (venom != "non-venomous")
        assert ("MILDLY" in text) == (venom == "mildly venomous")
    assert "Record length, Girth, Speed, Active during" in texts[len(snakes.cards)]


@pytest.mark.slow
@pytest.mark.parametrize("bleed", [0, 3])
@pytest.mark.parametrize("size", get_args(Size))
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_back_lies_behind_its_face(paper, size, bleed, tmp_path):
    deck = designed(deck_of(["Ant"]), size=size, back="plain")
    print_cards(deck, tmp_path / "out.pdf", paper, bleed=bleed)
    front, back = (
        page.render(scale=4 / MM, grayscale=True).to_numpy().squeeze() < 100
        for page in pypdfium2.PdfDocument(tmp_path / "out.pdf")
    )
    box = card_sheet(paper, size, bleed).place(0)[1]
    # The rules card touches it on the right, so the face is measured from its other edges.
    x, y = round(4 * box.x), round(4 * box.y)
    top, foot = np.flatnonzero(front[y - 14 :, x + 4])[[0, -1]] + y - 14
    left = np.flatnonzero(front[y + 100])[0]
    width, height = MILLIMETRES[size]
    assert (foot - top) / 4 == pytest.approx(height + 2 * bleed, abs=0.8)
    rows, columns = np.nonzero(back[:, ::-1])
    assert (rows.min() + rows.max()) / 2 == pytest.approx((top + foot) / 2, abs=1.5)
    assert (columns.min() + columns.max()) / 2 == pytest.approx(left + 4 * bleed + 2 * width, abs=2)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(400, 300), (200, 600), (900, 100), (1, 1), (3000, 2)])
def test_a_picture_of_any_shape_fills_its_window_and_keeps_its_ends(shape, tmp_path):
    picture = Image.new("RGB", shape, "red")
    picture.paste("lime", (0, 0, shape[0] // 5, shape[1] // 5))
    picture.save(tmp_path / "p.png")
    deck = deck_of(picture="p.png", picture_credit="Mia")
    window = np.array(preview(deck, deck.cards[0], tmp_path, 4 * 25.4)[0])[48:240, 10:-10]
    assert window[..., 2].max() < 60
    assert (window[..., 1] > 200).any() == (min(shape) > 5)
    print_cards(deck, tmp_path / "out.pdf", folder=tmp_path, backs=False)
    cards, credits = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    assert cards.get_textpage().get_text_bounded().count("Picture: Mia") == 2
    assert "Picture of Ant and Bee: Mia" in credits.get_textpage().get_text_bounded()


def test_the_low_ink_style_uses_under_half_the_ink(snakes):
    def ink(style, card):
        picture, _ = preview(designed(snakes, style=style), card, find_folder("snakes"), 100)
        return 255 - np.array(picture.convert("L")).mean()

    for side in (snakes.cards[0], replace(snakes.cards[20], picture=""), None):
        assert ink("low-ink", side) < 0.5 * ink("picture", side)


@given(st.builds(colours.Rgb, *[st.integers(0, 255)] * 3))
def test_text_stands_out_on_any_colour_in_greyscale(colour):
    assert colours.contrast(colour, colours.ink_on(colour)) >= 4.5
    assert colours.contrast(colours.tint(colour), colours.deep(colour)) >= 4.5
    assert colours.contrast(colours.BLACK, colours.WHITE) == pytest.approx(21)
