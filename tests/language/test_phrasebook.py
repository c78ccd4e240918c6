import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.decks.model import Category
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.catalogue import SPECS
from companion.games.phrases import Topic
from companion.language.names import Respeller
from companion.referee.phrasebook import Phrasebook
from tests.helpers import ANIMALS, Sitting, small_deck

ALL = frozenset(Topic)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("girth", mv.Call("Girth")),
        ("I call venom", mv.Call("Venom toxicity")),
        ("  ASHA :  Length, 571cm!", mv.Call("Length", 571, "Asha")),
        ("Zoe: speed is 7 out of 10", mv.Call("Speed", 7, "Zoë")),
        ("Mary Ann shows russell’s viper", mv.Show(("Russell's Viper",), "Mary Ann")),
        ("asha SHOWS the rat snake.", mv.Show(("Indian Rat Snake",), "Asha")),
        (
            "Asha shows Nag; saw scaled viper",
            mv.Show(("Spectacled Cobra", "Saw-scaled Viper"), "Asha"),
        ),
        ("Asha shows Nag; King Cobra", mv.Show(("Spectacled Cobra", "King Cobra"), "Asha")),
        ("Asha shows King Cobra; king", mv.Show(("King Cobra", "King Cobra"), "Asha")),
        ("Asha: indian krite", mv.Show(("Common Krait",), "Asha")),
        ("burmese", mv.Show(("Burmese Python",))),
        ("That was Mary Ann's", mv.Reassign("Mary Ann")),
        ("Asha: undo 12", rq.Undo(12)),
        ("recount: Asha 3, Mary Ann 4", mv.Recount({"Asha": 3, "Mary Ann": 4})),
    ],
)
def test_lines_as_people_type_them(snakes, line, meaning):
    assert Phrasebook(snakes, ("Asha", "Zoë", "Mary Ann")).understand_line(line, ALL) == meaning


def test_an_ambiguous_name_and_a_slip_get_different_answers(snakes):
    phrasebook = Phrasebook(snakes, ("Asha", "Ben"))
    with pytest.raises(rq.Ambiguous, match="Burmese Python or Reticulated Python"):
        phrasebook.understand_line("Ben shows python", ALL)
    with pytest.raises(rq.NotUnderstood, match="Did you mean Length"):
        phrasebook.understand_line("lenght", ALL)


def test_every_sentence_of_the_grammar_is_understood(snakes, football):
    chance = random.Random(1)
    for deck, game in ((football, "classic"), *((snakes, game) for game in SPECS)):
        phrasebook = Phrasebook(deck, ("Asha", "Player 2"), game)
        for pattern in phrasebook.grammar() * 10:
            slots = [slot for slot in pattern if not slot.optional or chance.random() < 0.5]
            text = " ".join(chance.choice(slot.spoken or ["ten"]) for slot in slots)
            assert not any(character.isdigit() for character in text)
            assert isinstance(phrasebook.understand_speech(text, ALL), rq.Request)


def test_a_category_can_share_its_name_with_a_command():
    cards = tuple(replace(card, values={"Score": 1}) for card in ANIMALS.cards)
    game = Sitting(replace(ANIMALS, categories=(Category("Score"),), cards=cards))
    assert game.play("score")[0]["event"] == "score"
    assert game.kinds("Asha: score") == ["called"]


def test_names_with_figures_and_other_scripts_can_be_used():
    deck = small_deck(**{"Boeing 747": (1, 1), "नाग": (2, 2), "नग": (3, 3), "A: B; C": (4, 4)})
    phrasebook = Phrasebook(deck, ("Asha", "Ben"))
    assert phrasebook.understand_speech("boeing seven four seven", ALL) == mv.Show(("Boeing 747",))
    for card in deck.cards:
        assert phrasebook.understand_line(f"Ben shows {card.name}", ALL).cards == (card.name,)


def test_pronunciations_reach_a_cards_other_names(snakes):
    assert Respeller(snakes)("Ben has Blue Krait.") == "Ben has Blue krite."


@pytest.mark.slow
@given(
    st.lists(st.text(max_size=6) | st.sampled_from(["Asha", ":", "shows", "size", "undo", "1e9"]))
)
def test_no_line_crashes_the_table(parts):
    game = Sitting()
    game.table.type_line(" ".join(parts))
    assert sum(game.scores.values()) == 9
