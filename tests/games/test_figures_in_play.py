"""Figures as people give them, from the line to the verdict."""

from dataclasses import replace

import pytest

from companion.decks.figures import read_figure
from companion.decks.unlisted import unlisted_deck
from companion.games import moves as mv
from companion.games.setup import Setup
from companion.screen.scene import scene
from tests.helpers import Sitting, named
from tests.screen.test_touch import Touched

PACK = unlisted_deck(["Size", "Top Speed"], 12)
LOWEST = unlisted_deck(["Time:low", "Size"], 12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("larger", "smaller"),
    [
        ("3 million", "900 thousand"), ("1.2bn", "900 million"), ("2k", "900"),
        ("2 crore", "90 lakh"), ("£7.8m", "£900,000"), ("67m", "380k"), ("2 m", "90 cm"),
        ("2 tonnes", "900 kg"), ("1", ".5"), ("1½", "1.4"), ("two and a half", "2.4"),
        ("one point two million", "999999"), ("5 foot 11", "5'9\""), ("6 ft", "180 cm"),
        ("7 out of 10", "30 out of 50"), ("it's 7", "6"), ("mine's 7", "6 please"),
        ("one hundred and eighty miles per hour", "280 km/h"), ("0", "n/a"), ("1:30", "1:29"),
        ("1:30", "85 s"), ("3 m", "2"), ("12 teeth", "9 teeth"), ("2:05", "2:03:10"),
        ("two oh five", "2:03:10"), ("2:05", "two oh three ten"), ("1:02:03", "59:30"),
        ("2:03:10", "2:05 min"), ("2:05", "two hours three minutes"), ("1:30", "1:20.5"),
    ],
)  # fmt: skip
def test_the_larger_figure_wins_whoever_gives_it_and_again_on_resuming(larger, smaller):
    for values, winner in ((f"{larger}|{smaller}", "Asha"), (f"{smaller}|{larger}", "Ben")):
        game = Sitting(PACK)
        assert game.kinds(f"size|{values}") == ["called", "round_won", "turn"]
        assert game.last("round_won")["player"] == winner
        state = game.table.game
        game.resume()
        assert game.table.game == state


def test_a_time_is_said_as_it_was_compared():
    assert "two hours five minutes" in Sitting(PACK).said("size 2:05|2:03:10")
    assert "two minutes five seconds" in Sitting(LOWEST).said("time 2:05 min|2:03:10")


@pytest.mark.parametrize("values", ["12:30|1:02:03", "1:02:03|12:30"])
@pytest.mark.parametrize(("answer", "wins"), [("12 min 30", False), ("12 hours 30", True)])
def test_a_time_that_could_be_either_is_asked_about_until_it_is_clear(values, answer, wins):
    game, asked = Sitting(PACK), "Asha" if values.startswith("12") else "Ben"
    assert not named(game.play(f"size|{values}|12:30"), "round_won")
    assert game.last("question")["say"].startswith(
        f"{asked}, is that twelve minutes thirty seconds, or twelve hours thirty minutes?"
    )
    game.play(answer)
    assert (game.last("round_won")["player"] == asked) == wins


@pytest.mark.parametrize("first", ["2:05", "25:00"])
def test_a_game_of_an_earlier_edition_replays_to_the_verdict_that_it_gave(first):
    game = Sitting(PACK).table.game
    game = replace(game, setup=Setup.from_record({**game.setup.record(), "edition": 2})).apply(
        mv.Call("Size")
    )[0]
    for figure in map(read_figure, (first, "2:03:10")):
        game, events = game.apply(mv.Value(figure.amount, figure=figure))
    assert [each.player for each in events if each.name == "round_won"] == ["Ben"]


def test_equal_figures_in_different_units_draw():
    assert "round_drawn" in Sitting(PACK).kinds("size 1 m|100 cm")


def test_units_that_cannot_be_compared_get_a_question_and_no_verdict():
    game = Sitting(PACK)
    assert [each["event"] for each in game.play("size 2 kg|3 m")][-1] == "question"
    assert "three metres with two kilograms" in game.last("question")["say"]
    game.play("1,500 g")
    assert game.last("round_won")["player"] == "Asha"


@pytest.mark.parametrize(("again", "winner"), [("150 cm", "Ben"), ("150", "Asha")])
def test_a_bare_figure_among_mixed_units_is_asked_about_once(again, winner):
    game = Sitting(PACK, players="Asha,Ben,Cara")
    assert not named(game.play("size 150|2 m|90 cm"), "round_won")
    assert game.last("question")["say"].startswith("Asha, one hundred and fifty what?")
    game.play(again)
    assert game.last("round_won")["player"] == winner


@pytest.mark.parametrize(
    "line", ["2 x 9 x 3", "7 or 8", "5 6 Ben", "1:3:", "3 million billion zillion"]
)
def test_what_is_not_one_figure_is_refused(line):
    game = Sitting(PACK)
    game.play("size")
    assert [each["event"] for each in game.play(line)] == ["refused"]
    assert "Nobody of that name" not in game.last("refused")["say"]


def test_figures_are_said_and_shown_as_they_were_given():
    game = Touched(PACK)
    game.press("call Size")
    game.press("value Asha", value="5 foot 11")
    game.press("value Ben", value="1.7m")
    faces = [each["face"]["rows"][0]["value"] for each in scene(game.touch)["stage"]["plays"]]
    assert faces == ["5 ft 11 in", "1.7 m"]
    assert "five feet eleven inches against one point seven" in game.last("round_won")["say"]
    assert game.last("round_won")["player"] == "Asha"


def test_a_telling_word_of_a_heading_calls_it(football):
    game = Sitting(PACK)
    game.table.hear("speed two hundred and ten")
    game.play("200|speed 210")
    assert [each["value"] for each in named(game.events, "value_read")] == [210, 200, 210]
    assert Sitting(football).play("titles")[0]["category"] == "League titles"


def test_a_value_in_another_unit_is_checked_against_the_card(snakes):
    game = Sitting(snakes)
    assert not named(game.play("length 5.71 m|show King Cobra"), "corrected")
    assert game.kinds("Ben: 3 kg") == ["refused"]
    assert Sitting(snakes).kinds("length 5 kg") == ["refused"]


@pytest.mark.parametrize(
    ("name", "script", "event"),
    [
        ("classic", "length|russel viper", "shown"),
        ("guess", "Ben shows Russell's Viper|russel viper", "guessed"),
        ("guess", "Ben shows Russell's Viper|Asha: is it the russel viper", "guessed"),
    ],
)
def test_a_near_miss_is_put_to_the_player(snakes, name, script, event):
    game = Sitting(snakes, name)
    assert game.play(script)[-1]["say"].endswith("Did you mean Russell's Viper?")
    assert game.play("yes")[0]["event"] == event


def test_a_mistyped_secret_is_never_suggested(snakes):
    assert "Viper" not in Sitting(snakes, "guess").said("russel viper|Ben shows russel viper")


def test_a_figure_may_be_given_on_the_page_as_the_card_prints_it():
    game = Touched(PACK)
    game.press("call Size")
    game.press("value Asha", value="2 x 90")
    game.press("value Ben", value="179")
    assert game.last("round_won")["player"] == "Asha"
