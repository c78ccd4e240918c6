from dataclasses import replace

import pypdfium2
import pytest

from companion.decks.library import find_deck
from companion.demo.video import cut_out
from companion.errors import BadInput
from companion.printing.cards import print_cards
from companion.sight.qr import read_codes, zbar
from tests.helpers import small_deck


def printed_text(deck, tmp_path):
    print_cards(deck, tmp_path / "cards.pdf")
    pages = pypdfium2.PdfDocument(tmp_path / "cards.pdf")
    return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)


@pytest.mark.parametrize(("name", "paper"), [("snakes", "a4"), ("football", "letter")])
def test_every_card_reads_back_with_both_decoders(name, paper, tmp_path):
    deck = find_deck(name)
    print_cards(deck, tmp_path / "cards.pdf", paper)
    for card, picture in cut_out(tmp_path / "cards.pdf", deck, paper).items():
        payload = deck.payload(deck.card(card))
        assert [code.payload for code in read_codes(picture, thorough=False)] == [payload]
        assert [found.data.decode() for found in zbar().decode(picture)] == [payload]


def test_ratings_unverified_figures_and_credits_are_marked(snakes, football, tmp_path):
    text = printed_text(snakes, tmp_path)
    assert text.count("* game rating") == 36
    assert text.count("no guide to handling snakes") == 1
    text = printed_text(football, tmp_path)
    assert text.count("† unverified") == 1
    assert "Fjelstul" in text


def test_a_decks_text_stays_text(tmp_path):
    names = ["Gyūdon (big) \\", "**Кобра** {nb}"]
    deck = replace(small_deck(**dict.fromkeys(names, (1, 1))), notice="**{nb}** --x--")
    text = printed_text(deck, tmp_path)
    assert all(each in text for each in (*names, deck.notice))


def test_letters_that_cannot_be_printed_are_refused_not_left_blank(tmp_path):
    with pytest.raises(BadInput, match="蛇"):
        print_cards(small_deck(蛇=(1, 1), Ant=(2, 2)), tmp_path / "cards.pdf")
