import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import FAMILIES, Sitting, named

THREE = "Asha,Ben,Cara"


@pytest.fixture
def game(snakes):
    """Cara is reading the King Cobra."""
    game = Sitting(snakes, "guess", THREE)
    assert game.last("turn")["player"] == "Cara"
    assert game.said("Cara shows King Cobra") == "Length: five hundred and seventy one centimetres."
    return game


def test_nine_clues_come_in_order_and_then_the_card_is_named(game, snakes):
    assert game.kinds(" | ".join(["Cara: next"] * 9)) == ["clue"] * 8 + ["turn"]
    assert tuple(clue["label"] for clue in named(game.events, "clue")) == snakes.clues
    assert game.last("revealed")["say"] == "It was King Cobra. It is venomous."
    assert game.last("turn")["player"] == "Asha"


@pytest.mark.parametrize(
    "line", ["Ben: hamadryad", "Ben, king cobra", "Ben: is it the King Cobra?"]
)
def test_a_right_guess_by_any_name_scores_ten(game, line):
    assert game.kinds(line) == ["guessed", "turn"]
    assert game.scores == {"Asha": 0, "Ben": 10, "Cara": 0}


def test_seven_guesses_each_and_the_round_ends_when_nobody_has_one(game):
    seven = " | ".join(["{0}: rat snake"] * 7)
    assert game.kinds(seven.format("Asha")) == ["guessed"] * 7
    assert game.kinds("Asha: king cobra | Asha: next") == ["refused", "clue"]
    assert game.kinds(seven.format("Ben")) == ["guessed"] * 7 + ["turn"]
    assert set(game.scores.values()) == {0}


@pytest.mark.parametrize(
    "line",
    [
        "Cara: king cobra",
        "Ben: anaconda",
        "Ben: green snake",
        "Ben shows Nag",
        "Cara shows Nag",
        "Ben: length",
        "allow it",
    ],
)
def test_what_is_refused_costs_nothing(game, line):
    state = game.table.game
    assert game.kinds(line) == ["refused"]
    assert game.table.game is state


def test_nothing_can_be_guessed_before_a_card_is_shown_and_no_card_comes_twice(game):
    game.play("Ben: king cobra")
    assert game.kinds("Ben: nag | next | Asha shows King Cobra") == ["refused"] * 3
    assert game.kinds("Asha shows Nag | Ben: king cobra") == ["clue", "guessed"]


def test_a_guess_needs_an_owner(game, snakes):
    assert game.said("rat snake") == "Who said Indian Rat Snake?"
    assert game.said("Ben") == "Not Indian Rat Snake. Ben has 6 left."
    assert game.kinds("king cobra | Asha: me") == ["guessed", "turn"]
    assert Sitting(snakes, "guess").kinds("show nag | nag") == ["clue", "guessed", "turn"]


def test_a_vague_name_is_asked_about_at_no_cost(game):
    assert game.said("Ben: viper").startswith("Which one: Russell's Viper, Saw-scaled Viper")
    assert game.said("russells") == "Not Russell's Viper. Ben has 6 left."
    game.play("Ben: cobra | Asha: king cobra")
    assert game.scores["Asha"] == 10


@pytest.mark.parametrize(
    ("name", "card"), [("nag", "Spectacled Cobra"), ("king cobra", "King Cobra")]
)
def test_a_doubtful_hearing_is_confirmed_whether_right_or_wrong(game, name, card):
    game.table.hear(f"ben {name}", sure=False)
    assert game.events[-1]["say"] == f"Did Ben say {card}?"
    game.table.hear("no")
    assert not named(game.events, "guessed")
    game.table.hear(f"ben {name}", sure=False)
    game.table.hear("yes")
    assert game.last("guessed")["card"] == card


def test_time_lets_the_round_finish_and_a_time_per_clue_reads_on():
    game = Sitting(FAMILIES, "guess", seconds=15, turn_seconds=10)
    events = game.play("wait 2 | Ben shows Owl | wait 60")
    assert [clue["t"] for clue in named(events, "clue")] == [2, 12]
    assert game.last("game_over")["t"] == 22
    assert Sitting(FAMILIES, "guess", seconds=15).kinds("wait 15") == ["game_over"]


def test_when_the_referee_draws_everyone_guesses_and_the_seed_stays_secret():
    game = Sitting(FAMILIES, "guess", shuffle=424242, rounds=2)
    assert game.kinds("Ben shows Owl") == ["refused"]
    assert game.kinds(f"Ben: {game.table.game.secret}") == ["guessed", "clue"]
    assert game.kinds(f"Asha: {game.table.game.secret}") == ["guessed", "game_over"]
    assert game.last("game_over")["winners"] == ("Asha", "Ben")
    assert "424242" not in str(game.events)


def test_a_reader_who_leaves_ends_the_round(game):
    assert game.kinds("Cara leaves") == ["turn"]
    assert game.kinds("Asha leaves") == ["game_over"]
    assert game.last("game_over")["winners"] == ("Ben",)


def test_undo_takes_back_a_win(game):
    assert "Cara takes back King Cobra" in game.said("Ben: king cobra | undo")
    assert game.table.game.view().guesses_left == {"Asha": 7, "Ben": 7}


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(1, 10**9))
def test_random_games_end_with_points_that_add_up_and_replay_as_played(seed):
    chance = random.Random(seed)
    players = ("Asha", "Ben", "Cara", "Dev", "Esha")[: chance.randint(2, 5)]
    game = Sitting(FAMILIES, "guess", ",".join(players), shuffle=chance.choice([None, seed]))
    pack = chance.sample([card.name for card in FAMILIES.cards], 12)
    for _ in range(1000):
        before = game.table.game
        if before.result:
            break
        if not before.secret:
            line = f"{before.reader} shows {next(c for c in pack if c not in before.spent)}"
        else:
            line = f"{chance.choice(players)}: {chance.choice([*pack, 'next', 'next'])}"
        if game.kinds(line) != ["refused"] and not game.table.game.result and chance.random() < 0.1:
            game.play("undo")
            game.resume()
            assert game.table.game == before
            game.play(line)
    over = game.last("game_over")
    rounds = {event["card"]: event["player"] for event in named(game.events, "revealed")}
    assert sorted(rounds) == sorted(pack)
    assert over["scores"] == {p: 10 * list(rounds.values()).count(p) for p in players}
