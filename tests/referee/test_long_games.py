"""Only the latest moves are held in memory. Nothing may show that, however long the game."""

import random

import pytest

from companion.decks.unlisted import unlisted_deck
from companion.storage import history
from companion.storage.steps import Steps
from tests.helpers import ANIMALS, FAMILIES, Sitting

FOUR = {"players": "Asha,Ben,Cara,Dev", "teams": ("Asha+Cara", "Ben+Dev")}
GAMES = {
    "classic": {"deck": ANIMALS},
    "bought pack": {"deck": unlisted_deck(["Size", "Year:low"], 40)},
    "guess": {"deck": FAMILIES, "game": "guess", "players": "Asha,Ben,Cara"},
    "checked": {"deck": FAMILIES, "game": "hissteria", **FOUR},
    "honour": {"deck": FAMILIES, "game": "hissteria", "honour": True, **FOUR},
}


def any_line(chance, table):
    deck, (player, other) = table.deck, chance.sample(table.setup.players, 2)
    card, turn = chance.choice(deck.cards).name, table.game.view().turn
    shows = [f"show {card}", f"{player} shows {card}"] * 3
    if chance.random() < 0.04:
        return chance.choice(["undo", "undo round", "undo 3", "undo 9", "undo 25", "undo 999"])
    if deck.sets:
        asks = [f"{turn}: {other}, can I have the {card}"] * 3
        others = [f"{player}: {card}", "next", "yes", "no", f"{player}: drop {deck.card(card).set}"]
        return chance.choice([*shows, *asks, *others])
    return chance.choice([*shows, "size", "allow it", f"that was {player}'s", "1", "2", "3"])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_holding_few_moves_changes_nothing_that_is_said(name, seed, monkeypatch):
    chance, whole, lines = random.Random(seed), Sitting(**GAMES[name]), []
    monkeypatch.setattr(history, "_MOVES_HELD", 10**6)
    while len(lines) < 400 and not whole.table.game.result:
        lines.append("" if chance.random() < 0.03 else any_line(chance, whole.table))
        whole.play(lines[-1]) if lines[-1] else whole.resume()

    monkeypatch.setattr(history, "_MOVES_HELD", 4)
    windowed = Sitting(**GAMES[name])
    for line in lines:
        windowed.play(line) if line else windowed.resume()
    assert windowed.events == whole.events


@pytest.fixture
def long_game():
    game = Sitting(unlisted_deck(["Size"], 40))
    game.play(" | ".join(["size | Asha wins | size | Ben wins"] * 100 + ["size | Ben wins"]))
    return game


def test_a_resumed_game_holds_only_the_latest_moves_and_can_undo_them_all(long_game):
    long_game.resume()
    assert long_game.scores == {"Asha": 19, "Ben": 21}
    assert len(list(long_game.table.happened())) == 100
    assert "undone" in [event["event"] for event in long_game.play("undo 402")]
    assert "nothing to undo" in long_game.said("undo")


@pytest.fixture
def replayed(monkeypatch):
    moves, replay = [], Steps.replay
    monkeypatch.setattr(Steps, "replay", lambda *both: (moves.append(both[1]), replay(*both)))
    return moves


def test_a_short_undo_replays_nothing(long_game, replayed):
    long_game.play("undo round | undo 3 | undo 95")
    assert (long_game.scores, replayed) == ({"Asha": 21, "Ben": 19}, [])


def test_resuming_does_not_replay_what_was_undone(long_game, replayed):
    long_game.play(" | ".join(["size | undo"] * 20 + ["undo 302"]))
    replayed.clear()
    long_game.resume()
    assert (long_game.scores, len(replayed)) == ({"Asha": 20, "Ben": 20}, 100)
    assert "only 100 steps" in long_game.said("undo 101")
