"""Only the latest moves are held in memory. Nothing may show that, however long the game."""

import json
import random
import sys
import zlib
from dataclasses import dataclass, fields, replace

import pytest

from companion.decks.figures import read_figure
from companion.decks.unlisted import unlisted_deck
from companion.games.game import Due
from companion.storage import checkpoints, history
from companion.storage.journal import Journal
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


@pytest.fixture
def replayed(monkeypatch):
    moves, replay = [], Steps.replay
    monkeypatch.setattr(Steps, "replay", lambda *both: (moves.append(both[1]), replay(*both)))
    return moves


def test_resuming_after_a_long_undo_neither_replays_nor_reads_what_was_undone(
    long_game, replayed, monkeypatch
):
    long_game.play(" | ".join(["size | Asha wins | size | Ben wins"] * 400 + ["undo 1602"]))
    replayed.clear()
    read, actions = [], Journal.actions

    def noting(*arguments):
        read.extend(found := actions(*arguments))
        return found

    monkeypatch.setattr(Journal, "actions", noting)
    long_game.resume()
    assert long_game.scores == {"Asha": 20, "Ben": 20}
    assert len(replayed) <= 200 and len(read) <= 500
    assert "only 400 steps" in long_game.said("undo 401")


def test_many_short_undos_do_not_slow_resuming(long_game, replayed):
    long_game.play(" | ".join(["size | undo"] * 300))
    replayed.clear()
    long_game.resume()
    assert long_game.scores == {"Asha": 19, "Ben": 21}
    assert len(replayed) <= 200


def round_trip(game):
    return checkpoints.unpacked(checkpoints.packed(game), game.deck, game.setup)


def test_figures_and_enums_are_restored_as_they_were():
    game = replace(Sitting().table.game, result=(read_figure("1:30"), Due.CALL, {"a": {1}}))
    assert round_trip(game).result == game.result


def test_a_deck_that_has_changed_in_play_is_kept_in_the_checkpoint():
    game = Sitting().table.game
    changed = replace(game, deck=replace(ANIMALS, cards=ANIMALS.cards[1:]))
    data = checkpoints.packed(changed, ANIMALS, game.setup)
    assert checkpoints.unpacked(data, ANIMALS, game.setup) == changed


def test_a_game_from_outside_the_package_is_not_checkpointed():
    game = Sitting().table.game

    @dataclass(frozen=True, kw_only=True)
    class Outsider(type(game)):
        pass

    assert not checkpoints.packed(Outsider(**{f.name: getattr(game, f.name) for f in fields(game)}))


@pytest.mark.parametrize(
    "stored",
    [
        ["this:s"],
        ["argparse:Namespace"],
        ["companion.games.nowhere:Thing"],
        ["companion.base.paths:Path"],
        ["companion.base.errors:BadInput"],
        ["companion.storage.clock:Clock"],
    ],
    ids=str,
)
def test_stored_bytes_cannot_name_just_any_class(stored):
    game = Sitting().table.game
    edition, state = json.loads(zlib.decompress(checkpoints.packed(game)))

    def with_result(result):
        data = json.dumps([edition, [*state, ["tuple", "result", result]]]).encode()
        return checkpoints.unpacked(zlib.compress(data), game.deck, game.setup)

    assert with_result(None) == game
    assert with_result(stored) is None and "this" not in sys.modules


def test_a_change_of_rules_in_a_subfolder_is_noticed(tmp_path, monkeypatch):
    (rules := tmp_path / "games" / "trumps" / "variants" / "rules.py").parent.mkdir(parents=True)
    monkeypatch.setattr(checkpoints, "_PACKAGE", tmp_path)
    editions = set()
    for text in ("BEST = max", "BEST = min"):
        rules.write_text(text)
        editions.add(checkpoints._edition.__wrapped__())
    assert len(editions) == 2
