from contextlib import closing

import pytest

from companion.base.errors import CompanionError
from companion.storage.journal import Journal
from tests.helpers import Sitting, named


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


def test_a_doubtful_call_is_asked_about_and_made_only_on_a_yes():
    game = Sitting()
    game.table.hear("i call size nine", sure=False)
    assert game.last("question")["say"] == "Did you say Size?"
    game.table.hear("no")
    game.table.hear("year", sure=False)
    assert not named(game.events, "called")
    game.table.hear("yes", sure=False)
    assert game.last("called")["category"] == "Year"


def test_a_question_lapses_so_that_later_talk_cannot_answer_it():
    game = Sitting()
    game.table.hear("size", sure=False)
    game.play("wait 16")
    game.table.hear("yeah")
    assert not named(game.events, "called")


@pytest.mark.parametrize("words", ["score", "year", "i have nine"])
def test_doubtful_words_that_would_change_nothing_bring_no_question(words):
    game = Sitting()
    game.play("size")
    told = len(game.events)
    game.table.hear(words, sure=False)
    assert len(game.events) == told


def test_two_failures_in_a_row_bring_a_hint():
    game = Sitting()
    game.table.hear("", sure=False)
    game.play("wait 30")
    game.table.hear("", sure=False)
    game.play("size | undo")
    game.table.hear("", sure=False)
    assert not named(game.events, "hint")
    game.table.hear("year", sure=False)
    game.table.hear("no")
    assert game.last("hint")["say"] == "I did not catch that. Call Size or Year."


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
