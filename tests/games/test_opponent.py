"""The computer's seat, with cards on the table and with none."""

from dataclasses import replace

import pytest

from companion.base.errors import BadInput
from companion.decks.unlisted import unlisted_deck
from companion.games import moves as mv
from companion.games.catalogue import deal
from companion.games.choices import Choices
from companion.games.setup import LEVELS
from companion.games.trumps.opponent import computer_call
from scripts.benchmarks.players import RANDOM, share_won
from tests.helpers import Sitting, companion, json_lines, named, small_deck
from tests.screen.test_touch import Touched

ROBO_FIRST = {"players": "Robo,Asha", "computers": ("Robo",)}
NO_CARDS = {"extras": (("no_cards", True),), "shuffle": 5}


def test_showing_its_card_brings_its_call_and_undo_takes_both_back():
    flags = ("--game", "classic", "--deck", "snakes", "--players", "Robo,Asha", "--script", "-")
    lines = "length\nRobo shows King Cobra\nundo\nscore"
    events = json_lines(companion("play", *flags, "--computer", "robo", "--json", stdin=lines))
    kinds = [each["event"] for each in events]
    assert kinds[:6] == ["started", "turn", "refused", "shown", "called", "undone"]
    assert (kinds.count("called"), events[4]["player"]) == (1, "Robo")


@pytest.mark.parametrize(("card", "category"), [("Owl", "Size"), ("Ant", "Year")])
def test_fair_picks_its_cards_best_category(card, category):
    assert Sitting(**ROBO_FIRST).play(f"Robo shows {card}")[-1]["category"] == category


@pytest.mark.parametrize(("level", "category"), [("fair", "Size"), ("sharp", "Year")])
def test_sharp_remembers_where_the_cards_went(level, category):
    deck = small_deck(Ant=(1, 1901), Bee=(2, 1902), Cat=(3, 1903), Dog=(4, 1904))
    game = Sitting(deck, level=level, **ROBO_FIRST)
    game.play("Robo shows Ant|Asha shows Bee")  # so Asha's last card is the one that Robo lacks
    assert game.play("Robo shows Cat")[-1]["category"] == category


@pytest.mark.parametrize(("rival", "category"), [("Dog", "Year"), ("Ant", "Size")])
def test_sharp_waits_for_the_open_stage_and_uses_it(rival, category):
    game = Sitting(level="sharp", open_stage=True, **ROBO_FIRST)
    assert not named(game.play("Robo shows Cat"), "called")
    assert named(game.play(f"Asha shows {rival}"), "called")[0]["category"] == category


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_never_change_its_call(snakes, level):
    def call_after(*lines):
        game = Sitting(snakes, level=level, **ROBO_FIRST)
        return named(game.play("|".join([*lines, "Robo shows Common Krait"])), "called")[0]

    shown_early = [call_after(f"Asha shows {card.name}") for card in snakes.cards[-6:]]
    assert all(each == call_after() for each in shown_early)

    setup = Sitting(snakes, level=level, **ROBO_FIRST, **NO_CARDS).table.setup
    game, _ = deal(snakes, setup).apply(mv.Next())
    cards, calls = game.unplayed["Asha"], set()
    for cut in range(len(cards)):
        other = replace(game, unplayed={**game.unplayed, "Asha": cards[cut:] + cards[:cut]})
        assert other.view("Robo") == game.view("Robo")
        calls.add(computer_call(snakes, setup, other.view("Robo")))
    assert len(calls) == 1


@pytest.mark.slow
def test_the_levels_are_in_order(snakes):
    easy, fair = (share_won(snakes, level, RANDOM, 20) for level in ("easy", "fair"))
    assert easy < fair
    assert share_won(snakes, "sharp", "easy", 20) > 0.75


@pytest.mark.parametrize("name", ["classic", "trump"])
def test_with_no_cards_one_person_plays_a_whole_game_by_touch(snakes, name):
    game = Touched(snakes, name, "Asha,Robo", computers=("Robo",), level="sharp", **NO_CARDS)
    top = snakes.card(game.last("top_card")["card"])
    assert f"{top.values['Length']} cm" in [each["hint"] for each in game.touch.offered()]
    game.press("call Length")
    verdicts = [each for each in game.events if "plays" in each]
    assert verdicts[0]["plays"][0]["card"] == top.name
    while not game.table.game.result:
        assert sum(game.scores.values()) + game.table.game.view().centre == 36
        game.press("next" if game.labels() == ["Next round"] else "call Girth")
    assert not named(game.events, "refused")
    assert max(game.scores.values()) == 36


def test_with_no_cards_the_top_card_is_read_out_and_survives_a_break(snakes):
    game = Sitting(snakes, players="Asha,Robo", computers=("Robo",), **NO_CARDS)
    said = game.last("top_card")["say"]
    assert all(category.label in said for category in snakes.categories)
    game.play("length|undo")
    game.resume()
    assert [each["say"] for each in named(game.events, "top_card")][-2:] == [said, said]
    assert game.kinds("show King Cobra|skip|next") == ["refused"] * 3


@pytest.mark.parametrize(
    ("game", "bought", "more", "message"),
    [
        ("guess", False, {"computers": ("Robo",)}, "plays only Classic and Trump"),
        ("classic", True, {"computers": ("Robo",)}, "printed or learnt"),
        ("classic", False, {"computers": ("Zed",)}, "not one of the players"),
        ("classic", False, {"level": "easy"}, "needs a --computer"),
    ],
)
def test_a_seat_that_it_cannot_play_is_refused(snakes, game, bought, more, message):
    deck = unlisted_deck(["Speed"], 10) if bought else snakes
    with pytest.raises(BadInput, match=message):
        Choices(game, ("Asha", "Robo"), **more).tried_with(deck)


def first_events(*command, answers):
    done = companion(*command, stdin=answers.replace("|", "\n") + "\n")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_terminal_offers_a_game_with_no_cards_at_once_and_again_afterwards():
    no_devices = ("play", "--camera", "none", "--mic", "none", "--speaker", "none")
    said = first_events(*no_devices, answers="3|Mary Ann|sharp|end game")
    assert said.splitlines()[3].split()[:2] == ["3", "computer"]
    assert "Mary Ann, you have" in said
    assert "Robo's call" in first_events(*no_devices, answers="again")
    assert "Asha, your call" in first_events(*no_devices, answers="ours|trump|1|Asha|easy|no|none")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "players", "level"),
    [
        ("one player", ["Red", "Robo"], "fair"),
        ("two players|sharp computer", ["Red", "Blue", "Robo"], "sharp"),
    ],
)
def test_the_appliance_seats_the_computer(lines, players, level):
    script = f"snakes|classic|{lines}|no limit|yes".replace("|", "\n")
    events = json_lines(companion("appliance", "--script", "-", "--json", stdin=script))
    assert f"I play as Robo, at level {level}" in named(events, "notice")[-1]["say"]
    assert named(events, "started")[0]["players"] == players
