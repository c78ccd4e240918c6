"""Hints, not knowing, giving up, three names, and a player who reads the clues."""

from collections import Counter
from dataclasses import replace

import pytest

from companion.base.errors import BadInput
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.catalogue import deal
from companion.games.guess.aids import names_offered
from tests.helpers import FAMILIES, Sitting, family_deck, named

THREE = "Asha,Ben,Cara"
NAMES = (("three_names", 1),)


def reading(card="Owl", deck=FAMILIES, players=THREE, **options):
    game = Sitting(deck, "guess", players, **options)
    game.play(f"show {card}")
    return game


def test_hints_give_the_family_then_a_letter_then_clues_and_cost_nothing():
    game = reading()
    assert game.said("hint | give me a hint") == "Its family is Birds. Its first letter is O."
    assert game.kinds("hint | hint") == ["clue", "refused"]
    assert game.said("repeat the clues").endswith("Its family is Birds. Its first letter is O.")
    game.play("Ben: owl")
    assert (game.scores["Ben"], game.last("guessed")["guesses_left"]) == (10, 6)
    assert game.said("show Cod | hint").endswith("Its family is Fish.")


@pytest.mark.parametrize(("card", "hint"), [("Owl", "letter"), ("Cod", "letter"), ("X", "set")])
def test_no_hint_is_the_name_itself(card, hint):
    game = reading(card, family_deck(Owls=(1, "Owl Hen"), Fish=(1, "Cod"), Marks=(1, "X Y")))
    assert [each["about"] for each in named(game.play("hint | hint"), "hinted")] == [hint]


def test_not_knowing_brings_a_clue_and_at_the_last_is_giving_up():
    game = reading()
    assert game.kinds("I don't know | I don't know") == ["clue", "refused"]
    assert game.said("Ben: I don't know") == "Ben gives up on this card."
    assert game.kinds("Ben: owl | Asha: I don’t know") == ["refused", "turn"]
    assert game.last("revealed")["player"] is None
    assert reading(players="Asha,Ben").kinds("i don't know | i don't know") == ["clue", "turn"]


@pytest.mark.parametrize("line", ["give up", "we give up", "Ben: we give up"])
def test_the_table_can_give_up(line):
    assert "It was Owl." in reading().said(line)


@pytest.mark.parametrize("line", ["Ben: give up", "Ben: I give up", "Ben gives up"])
def test_one_player_who_gives_up_leaves_the_card_to_the_others(line):
    game = reading()
    assert game.kinds("I give up | Cara gives up") == ["refused"] * 2
    assert game.kinds(f"{line} | Asha: owl") == ["guessed", "turn"]


def test_giving_up_is_confirmed_when_heard_since_talk_can_pass_for_it():
    game = reading()
    game.table.hear("give up")
    assert game.events[-1]["say"] == "Give up on this card?"
    game.table.hear("yes")
    assert game.last("revealed")["card"] == "Owl"


def test_an_undo_says_whose_guess_and_points_go():
    game = reading()
    assert "Ben's guess and its 10 points are off." in game.said("Ben: owl | undo")
    assert "Ben has that guess back." in game.said("Ben: hen | undo")


def test_with_a_bought_pack_the_reader_hints():
    game = Sitting(unlisted_deck([SNAKE_PACK], 6), "guess", THREE)
    assert game.said("next | hint").endswith("Cara, give a hint.")
    assert game.kinds("I don't know | we give up") == ["clue", "turn"]


def test_three_names_are_offered_with_two_guesses_and_come_back_on_resuming():
    game = reading(extras=NAMES)
    names = game.last("names_offered")["cards"]
    first, second = (name for name in names if name != "Owl")
    outside = next(card.name for card in FAMILIES.cards if card.name not in names)
    assert game.said(f"Ben: {outside}") == "Choose from {}, {} or {}.".format(*names)
    game.resume()
    assert [each["cards"] for each in named(game.events, "names_offered")] == [names] * 2
    assert game.kinds(f"Ben: {first} | Ben: {second} | Ben: owl") == ["guessed"] * 2 + ["refused"]
    game.play("Asha: owl")
    assert game.scores == {"Asha": 10, "Ben": 0, "Cara": 0}


@pytest.mark.parametrize("card", [card.name for card in FAMILIES.cards])
def test_a_hint_strikes_off_one_wrong_name_and_never_a_second(card):
    game = reading(card, extras=NAMES)
    (hint,) = named(game.play("hint | hint | hint"), "hinted")
    assert hint["text"] in set(game.last("names_offered")["cards"]) - {card}


@pytest.mark.parametrize("gone", range(12))
def test_the_names_do_not_tell_which_is_the_card(gone):
    cards = [card.name for card in FAMILIES.cards]
    played, left = frozenset(cards[:gone]), cards[gone:]
    offers = {card: names_offered(FAMILIES, card, played, "seed") for card in left}
    for card, names in offers.items():
        assert card in names and len(set(names)) == 3 and list(names) == sorted(names)
        assert len(played.intersection(names)) == max(0, 3 - len(left))
    # How many cards would have brought up the very same names.
    alike = sorted(Counter(offers.values()).values())
    assert min(alike) >= min(2, len(left)) and set(alike[2:]) <= {3}


def test_a_deck_of_two_cards_offers_both():
    deck = replace(FAMILIES, cards=FAMILIES.cards[:2])
    assert names_offered(deck, "Owl", frozenset(), "") == ("Hen", "Owl")


def test_a_player_reads_while_the_referee_judges_and_scores():
    game = reading(extras=(("players_read", 1),))
    assert game.said("next") == "Last clue. Read out: Home."
    assert game.kinds("Asha: hen | Ben: owl") == ["guessed", "guessed", "turn"]
    assert game.scores["Ben"] == 10
    assert "grey" not in str(game.events) and "a hole" not in str(game.events)
    with pytest.raises(BadInput, match="one or the other"):
        deal(FAMILIES, replace(game.table.setup, shuffle=1))
