"""Each table speaks its own language, and its announcements can be worded in any other."""

import json
import random

import pytest

from companion.base.errors import BadInput
from companion.base.messages import Wording
from companion.decks.unlisted import unlisted_deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.choices import Choices, played_again
from companion.games.events import Verdict
from tests.games.fifth_game import OddOrEven
from tests.games.test_contract import PLAYERS, possible_moves
from tests.helpers import ANIMALS, FAMILIES, Sitting, bare_english

ASKED = ("score", "time", "turn", "repeat", "help", "more help", "rules", "leader", "left", "clues")
SLIPS = (mv.Next(), mv.Skip(), mv.Reassign("Red"), mv.Pass(), rq.Undo(), rq.Allow(), rq.Resume())
BOUGHT = unlisted_deck(["Size", "Speed"], 8)


def texts_of(deck):
    """All that the deck and the players bring to the table in English."""
    cards = [(card.name, *card.clues.values()) for card in deck.cards]
    named = [*deck.clues, *(each.label for each in deck.categories), *(s.name for s in deck.sets)]
    return [*PLAYERS, *named, *(text for card in cards for text in card)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "deck", "options"),
    [
        ("classic", ANIMALS, {"equal_deal": True}),
        ("trump", BOUGHT, {}),
        ("guess", FAMILIES, {"three_names": True, "rounds": 4}),
        ("guess", BOUGHT, {"rounds": 3}),
        ("hissteria", FAMILIES, {}),
        ("hissteria", FAMILIES, {"honour": True}),
    ],
)
def test_a_whole_game_in_another_language_has_no_bare_english(pseudo, name, deck, options):
    setup = Choices(name, PLAYERS, seconds=120, options=options, language=pseudo.code).setup()
    game, chance = Sitting(deck, **{**vars(setup), "players": ",".join(PLAYERS)}), random.Random(1)
    while not game.table.game.result:
        game.table.request(rq.Query(chance.choice(ASKED)))
        if chance.random() < 0.3:
            game.table.request(chance.choice(SLIPS))
        if not game.table.game.result:
            game.table.request(chance.choice(possible_moves(game.table.game, chance)))
            game.table.pass_time(3)
    events = json.loads(json.dumps(game.events))
    said = " ".join(event.get("say", "") for event in events)
    assert Verdict.names & {event["event"] for event in events if "say" in event}
    assert bare_english(said, *texts_of(deck)) == set()
    assert all(event["reason"] == event["say"] for event in events if event["event"] == "refused")


def test_an_announcement_can_be_worded_in_a_language_other_than_the_tables(pseudo):
    english, other, heard = Sitting(), Sitting(language=pseudo.code), []
    other.table.audiences.append(heard.extend)
    for game in (english, other):
        game.table.request(rq.Resume())
    assert english.last("refused")["say"] == Wording()(heard[0].words) == "The game is not paused."
    assert heard[0].say != "The game is not paused."


def test_an_unknown_language_is_refused_with_those_that_there_are(pseudo):
    with pytest.raises(BadInput, match=r"no language 'xx'\. Choose en or pseudo\."):
        Choices("classic", PLAYERS, language="xx").setup()


@pytest.mark.parametrize(("saved", "again"), [("pseudo", "pseudo"), ("removed", "en")])
def test_playing_again_keeps_the_language_while_it_is_there(pseudo, saved, again):
    assert played_again(ANIMALS, Sitting(language=saved).table.setup, ()).language == again


def test_a_game_added_with_a_unit_of_its_own_counts_in_it():
    beans = type("Beans", (OddOrEven,), {"score_unit": "bean"})
    assert [beans.scored(score) for score in (1, 2.5)] == ["1 bean", "2.5 beans"]
