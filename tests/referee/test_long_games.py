"""Only the latest moves are held in memory. Nothing may show that, however long the game."""

import random

import pytest

from companion.decks.unlisted import unlisted_deck
from companion.storage import checkpoints, history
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


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_checkpoints_change_nothing_that_is_said(name, seed, monkeypatch):
    chance, whole, lines = random.Random(seed), Sitting(**GAMES[name]), []
    monkeypatch.setattr(history, "_CHECKPOINT_EVERY", 10**6)
    while len(lines) < 400 and not whole.table.game.result:
        lines.append("" if chance.random() < 0.03 else any_line(chance, whole.table))
        whole.play(lines[-1]) if lines[-1] else whole.resume()
        game, table = whole.table.game, whole.table
        assert checkpoints.unpacked(checkpoints.packed(game), table.deck, table.setup) == game

    monkeypatch.setattr(history, "_CHECKPOINT_EVERY", 4)
    windowed = Sitting(**GAMES[name])
    for line in lines:
        windowed.play(line) if line else windowed.resume()
    assert windowed.journal.checkpoint(1, back=2)
    assert windowed.events == whole.events


@pytest.fixture
def long_game():
    game = Sitting(unlisted_deck(["Size"], 40))
    game.play(" | ".join(["size | Asha wins | size | Ben wins"] * 100 + ["size | Ben wins"]))
    return game


def test_resuming_replays_only_the_latest_moves(long_game):
    long_game.resume()
    assert long_game.scores == {"Asha": 19, "Ben": 21}
    assert 100 <= len(list(long_game.table.happened())) <= 200
    assert "undone" in [event["event"] for event in long_game.play("undo 402")]
    assert "nothing to undo" in long_game.said("undo")


def test_checkpoints_from_other_rules_are_passed_over(long_game, monkeypatch):
    monkeypatch.setattr(checkpoints, "_edition", lambda: 0)
    long_game.resume()
    assert long_game.scores == {"Asha": 19, "Ben": 21}
    assert len(list(long_game.table.happened())) == 402
