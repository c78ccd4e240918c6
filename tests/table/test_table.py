from contextlib import closing

import pytest

from companion.errors import CompanionError
from companion.table.journal import Journal
from tests.helpers import Sitting


def test_questions_about_the_game_are_answered():
    game = Sitting()
    game.play("size | Asha shows Cat | Ben shows Dog | wait 61")
    assert game.said("score") == "Asha has 4 cards, Ben 3. 2 in the centre."
    assert game.said("repeat") == "Asha has 4 cards, Ben 3. 2 in the centre."
    assert game.said("time") == "No time limit. 1 minute 1 second played."
    assert game.said("whose turn") == "Asha, your card."
    assert "undo" in game.said("help")


def test_help_offers_only_what_can_be_said_now():
    game = Sitting()
    assert "Size or Year" in game.said("help")
    game.play("pause")
    assert "Size" not in game.said("help")


@pytest.mark.parametrize("command", ["end game", "skip", "ben leaves"])
def test_drastic_commands_heard_aloud_are_confirmed(command):
    game = Sitting()
    state = game.table.game
    for words in (command, "no", "yes", command):
        game.table.hear(words)
    assert game.table.game is state
    game.table.hear("yes")
    assert game.table.game is not state


def test_a_move_is_on_disk_before_it_is_announced(tmp_path):
    game = Sitting(path=tmp_path / "journal")
    saved = []
    with closing(Journal(tmp_path / "journal")) as other:
        game.table.audiences.insert(0, lambda _: saved.append(other.actions(1)))
        game.play("size")
    assert saved == [[{"kind": "call", "category": "Size", "value": None, "player": None}]]


def test_two_tables_cannot_both_move_in_one_game():
    game = Sitting()
    first = game.table
    game.resume()
    game.play("size")
    with pytest.raises(CompanionError, match="Another Companion"):
        first.type_line("year")
