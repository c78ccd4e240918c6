import csv
from dataclasses import replace

import pytest

from companion.decks.check import warnings
from companion.decks.clues import without_names
from companion.decks.model import Card
from tests.helpers import FAMILIES, SHARED, Sitting, needs_shared_data


@pytest.mark.parametrize(
    ("names", "clue", "read"),
    [
        (["King Cobra"], "The KING-COBRA eats snakes.", "The blank eats snakes."),
        (
            ["King Cobra"],
            "Kingcobras nest; a king among cobras",
            "blank nest; a blank among cobras",
        ),
        (["Sea Snake"], "A snake. Sea snakes swim.", "A snake. blank swim."),
        (["India"], "Indian Ocean coast", "blank Ocean coast"),
        (["Cobra", "Nag"], "The nag’s home is drainage", "The blank home is drainage"),
        (["Côte d'Ivoire"], "Capital of Cote d’Ivoire", "Capital of blank"),
        (["The Isle of Man"], "the home of many", "the home of many"),
        (["富士山"], "富士山は高い", "blank"),
    ],
)
def test_a_clue_never_holds_its_cards_name(snakes, names, clue, read):
    card = Card("X", names[0], {}, tuple(names[1:]))
    assert str(without_names(replace(snakes, cards=(*snakes.cards, card)), card, clue)) == read


def test_the_referee_reads_the_blanked_clue_and_check_warns_of_it():
    cards = tuple(
        replace(card, clues={"Colour": f"{card.name} grey", "Home": ""}) for card in FAMILIES.cards
    )
    game = Sitting(deck := replace(FAMILIES, cards=cards), "guess")
    assert game.said("Ben shows Owl | next") == "Colour: blank grey. Last clue. Home: not known."
    assert "Owl" not in str(game.events)
    assert "would give Owl away" in str(next(warnings(deck)))


def test_every_snake_has_nine_clues_that_need_no_blanking(snakes):
    assert len(snakes.clues) == 9
    assert len({card.clues["Description"] for card in snakes.cards}) == 36
    for card in snakes.cards:
        for text in card.clues.values():
            assert text == without_names(snakes, card, text) != ""


@pytest.mark.slow
@needs_shared_data
def test_the_reveal_gives_the_fact_tables_venom_class(snakes):
    with (SHARED / "facts" / "snakes.csv").open(encoding="utf-8") as facts:
        for row in csv.DictReader(facts):
            said = Sitting(snakes, "guess").said(f"Ben shows {row['common_name']} | skip")
            assert f"It was {row['common_name']}. It is {row['venom_class']}." in said
