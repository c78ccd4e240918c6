"""Paper is worded in the language that it is handed, in fonts that have its letters."""

from dataclasses import replace

import pypdfium2
import pytest

from companion.base.language import Language
from companion.base.messages import Wording
from companion.decks.design import Design
from companion.decks.model import Card, CardSet, Category, Deck
from companion.printing.cards import print_cards
from companion.printing.controls import print_controls, print_pairing_card
from companion.printing.stickers import print_stickers
from tests.helpers import bare_english

# It suits every game, and has each thing that brings words of the program's onto a card.
DECK = Deck(
    "qq",
    "Qq",
    "QQ",
    (Category("Xx", basis="game rating"), Category("Yy", "low")),
    tuple(
        Card(str(n), f"Zz {n}", {"Xx": n, "Yy": n}, set=f"Ww {n % 4}", clues={"Vv": "Uu"})
        for n in range(8)
    ),
    ("Vv", "Xx"),
    tuple(CardSet(f"Ww {n}", 1 + n) for n in range(4)),
)
OWN = "Qq Xx Yy Zz Ww Vv Uu"


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf))


@pytest.mark.parametrize("style", ["picture", "large-code"])
def test_cards_and_their_rules_hold_no_bare_english(pseudo, tmp_path, style):
    deck, word = replace(DECK, design=Design(style)), Wording(pseudo)
    print_cards(deck, pdf := tmp_path / "cards.pdf", word=word)
    assert word.language.catalogue.gettext("How to play") in (text := text_of(pdf))
    assert bare_english(text, OWN) == set()


def test_control_cards_and_stickers_hold_no_bare_english(pseudo, tmp_path):
    word, pdf = Wording(pseudo), tmp_path / "out.pdf"
    print_controls(pdf, word=word)
    assert word.language.catalogue.gettext("Undo") in (text := text_of(pdf))
    assert bare_english(text) == set()
    print_pairing_card("qq", "xx", pdf, word=word)
    assert bare_english(text_of(pdf), OWN) == set()
    print_stickers(DECK, pdf, word=word)
    assert bare_english(text_of(pdf), OWN, "Avery") == set()


def test_a_translation_gets_letters_that_the_deck_does_not_need(tmp_path):
    (tmp_path / "messages.po").write_text('msgid "Undo"\nmsgstr "Αναίρεση"\n', "utf-8")
    print_controls(tmp_path / "out.pdf", word=Wording(Language(tmp_path)))
    assert "Αναίρεση" in text_of(tmp_path / "out.pdf")
