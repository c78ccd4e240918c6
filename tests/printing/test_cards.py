from dataclasses import replace
from functools import partial
from itertools import cycle

import pypdfium2
import pytest
from PIL import Image

from companion.base.errors import BadInput
from companion.decks.library import find_deck
from companion.demo.video import cut_out
from companion.printing.cards import card_sheet, print_cards
from companion.printing.stickers import LABELS, print_stickers
from companion.sight.qr import zbar
from tests.helpers import ANIMALS, small_deck
from tests.sight.codes import read_codes


def printed_text(deck, tmp_path):
    print_cards(deck, tmp_path / "cards.pdf")
    pages = pypdfium2.PdfDocument(tmp_path / "cards.pdf")
    return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)


SHIPPED = ("snakes", "football", "countries", "cathedrals", "lighthouses")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "paper"), list(zip(SHIPPED, cycle(["a4", "letter"]))))
def test_every_card_and_sticker_reads_back_as_the_right_card(name, paper, tmp_path):
    deck, pdf = find_deck(name), tmp_path / "out.pdf"
    for write, sheet in (
        (partial(print_cards, backs=False), card_sheet(paper)),
        (print_stickers, LABELS[paper][1]),
    ):
        write(deck, pdf, paper)
        for card, picture in cut_out(pdf, deck, sheet, scale=5).items():
            payload = deck.payload(deck.card(card))
            assert [code.payload for code in read_codes(picture, thorough=False)] == [payload]
            assert [found.data.decode() for found in zbar().decode(picture)] == [payload]


def test_a_picture_is_printed_only_from_inside_the_decks_folder(tmp_path):
    (folder := tmp_path / "deck").mkdir()
    for path in (folder / "red.png", tmp_path / "outside.png"):
        Image.new("RGB", (60, 60), "red").save(path)
    (folder / "link.png").symlink_to(tmp_path / "outside.png")

    def printed(picture):
        deck = replace(ANIMALS, cards=(replace(ANIMALS.cards[0], picture=picture),))
        print_cards(deck, tmp_path / "out.pdf", folder=folder, backs=False)
        return cut_out(tmp_path / "out.pdf", deck)["Ant"]

    card = printed("red.png")
    assert (card[50:200, 12:-12, 2] > 240).all() and (card[50:200, 12:-12, 1] < 15).all()
    assert [code.payload for code in read_codes(card, thorough=False)] == ["TC1:SM:1"]
    for picture in ("../outside.png", str(tmp_path / "outside.png"), "link.png"):
        with pytest.raises(BadInput, match="inside the deck's folder"):
            printed(picture)


@pytest.mark.slow
def test_ratings_unverified_figures_and_credits_are_marked(snakes, football, tmp_path):
    text = printed_text(snakes, tmp_path)
    assert text.count("* game rating") == 36
    assert text.count("no guide to handling snakes") == 1
    assert "Vipers (5) 25 points" in text
    text = printed_text(football, tmp_path)
    assert text.count("† unverified") == 1
    assert "Fjelstul" in text


def test_a_decks_text_stays_text(tmp_path):
    names = ["Gyūdon (big) \\", "**Кобра** {nb}"]
    deck = replace(small_deck(**dict.fromkeys(names, (1, 1))), notice="**{nb}** --x--")
    text = printed_text(deck, tmp_path)
    assert all(each in text for each in (*names, deck.notice))


def test_letters_that_no_font_has_are_refused_not_left_blank(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.printing.fonts._FOLDERS", ())
    with pytest.raises(BadInput, match="蛇"):
        print_cards(small_deck(蛇=(1, 1), Ant=(2, 2)), tmp_path / "cards.pdf")
