"""Questions, the choice of commentary, and another game."""

from contextlib import closing

import pytest

from companion.decks.unlisted import unlisted_deck
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.language.grammar import fits
from companion.screen.past import cards_met
from companion.storage.archive import Archive
from companion.storage.journal import Journal
from companion.storage.settings import load_settings
from tests.helpers import FAMILIES, Sitting, companion, json_lines, named


@pytest.mark.parametrize("level", ["quiet", "lively", "teach"])
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("tell me about the king cobra", "Ophiophagus hannah. Venom class: venomous."),
        ("what is endemism", "a rating for the game, not a measurement"),
        ("what does length mean", "longest on record"),
        ("what are the big four", "go to hospital at once after any bite"),
        ("who is winning", "Asha and Ben are level, with 18 cards each."),
        ("how do you play", "Call a category"),
    ],
)
def test_questions_are_heard_and_answered_in_any_mode(snakes, level, question, answer):
    game = Sitting(snakes)
    game.table.hear(f"{level} mode")
    assert game.table.commentator.level == level
    assert fits(game.table.grammar, question)
    game.table.hear(question)
    assert answer in game.events[-1]["say"]


def test_a_slip_in_a_question_is_mended_by_yes(snakes):
    assert "hannah" in Sitting(snakes).said("tell me about king cobar | yes")


def test_a_name_alone_or_talk_is_not_listened_for_while_a_call_is_due(snakes):
    grammar = Sitting(snakes).table.grammar
    assert not any(
        fits(grammar, talk) for talk in ("king cobra", "be quiet", "teach", "play again")
    )


def test_that_card_is_the_last_winner_and_never_one_shown_early():
    game = Sitting()
    assert "Owl" not in game.said("Asha shows Owl | tell me about that card")
    assert game.said("size | show Ant | tell me about it").endswith("Year: nineteen oh nine.")


def test_no_card_still_to_come_is_told_of_while_one_is_being_guessed(snakes):
    game = Sitting(snakes, "guess")
    game.play("show Banded Krait | banded krait | show King Cobra")
    assert game.said("tell me about king cobra") == game.said("tell me about rat snake")
    assert "Bungarus" in game.said("tell me about banded krait")


def test_the_start_makes_plain_what_is_a_rating(snakes):
    assert "Lengths are records, and the ratings are just" in Sitting(snakes).events[0]["say"]


@pytest.mark.slow
def test_the_choice_is_kept_and_a_flag_overrides_it():
    def kinds(*flags, first=""):
        game = ("--game", "trump", "--deck", "snakes", "--players", "Asha,Ben", "--script", "-")
        lines = f"{first}\nlength\nshow Reticulated Python\nshow King Cobra"
        events = json_lines(companion("play", *game, *flags, "--json", stdin=lines))
        return [each["kind"] for each in named(events, "remark")]

    assert kinds(first="teach mode") == kinds() == ["fact"]
    assert kinds("--commentary", "quiet") == []
    assert load_settings().values["commentary"] == "teach"


@pytest.mark.parametrize(("ending", "games"), [("Cara leaves|speed 5|3", 2), ("end game", 1)])
def test_another_game_is_offered_unless_the_players_stopped_this_one(ending, games):
    tables, offers = [], []
    with closing(Journal()) as journal, Host(journal, Devices(), mode=Mode.ATTENDED) as host:
        host.on_game.append(tables.append)
        host.notices.append(offers.append)
        host.start(unlisted_deck(["Speed"], 3), Setup("trump", ("Asha", "Ben", "Cara"), "Ben"))
        host.read([*ending.split("|"), "play again", "quit"])
        host.run()
    assert [table.setup.dealer for table in tables] == ["Ben", "Asha"][:games]
    assert all(table.setup.players == ("Asha", "Ben") for table in tables[1:])
    assert list(map(str, offers)) == ["Another game? Say play again."] * (games - 1)


@pytest.mark.parametrize(
    ("game", "script", "met"),
    [
        ("classic", "length|show Nag|show Retic|Ben shows Daboia|skip|show Ajgar", 2),
        ("classic", "length|show Nag|show Retic|undo", 0),
        ("guess", "show Nag|nag|show Retic|retic|show Daboia|Asha: ajgar", 2),
    ],
)
def test_the_cards_met_leave_out_any_that_stayed_secret(snakes, tmp_path, game, script, met):
    Sitting(snakes, game, path=tmp_path / "games.db").play(f"{script}|end game")
    cards = cards_met(Archive(tmp_path / "games.db"), 1)["cards"]
    assert [each["name"] for each in cards] == ["Spectacled Cobra", "Reticulated Python"][:met]
    assert all(each["facts"] and each["details"] for each in cards)


def test_the_cards_met_in_hissteria_are_those_given_or_dropped(tmp_path):
    game = Sitting(FAMILIES, "hissteria", "A,B,C,D", tmp_path / "games.db", teams=("A+C", "B+D"))
    game.play("A shows Owl;Cod;Ant|B shows Hen;Eel;Bee|C shows Emu;Ray;Fly|D shows Jay;Koi;Tick")
    game.play("A can I have the Ant|A can I have the Owl|B: drop fish|end game")
    names = [each["name"] for each in cards_met(Archive(tmp_path / "games.db"), 1)["cards"]]
    assert names == ["Ant", "Owl", "Cod", "Eel", "Ray", "Koi"]
