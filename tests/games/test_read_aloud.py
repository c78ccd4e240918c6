import pytest

from companion.decks.unlisted import unlisted_deck
from companion.demo.performance import Performance
from companion.demo.voices import write_track
from tests.helpers import Sitting, companion, json_lines, named

PACK = unlisted_deck(["Speed", "Year built", "Lap:low"], 12)


@pytest.fixture
def game():
    return Sitting(PACK, players="Asha,Ben,Cara")


def test_values_are_read_in_turn_and_the_best_is_repeated(game):
    assert game.said("speed 120 mph | forty five | 7.5") == (
        "Speed. Ben? Cara? Asha wins, with one hundred and twenty."
    )
    game.play("year built | Cara: 1850 | Asha: year built 1900 | blank")
    assert game.scores == {"Asha": 5, "Ben": 2, "Cara": 5}


@pytest.mark.parametrize(
    "script",
    [
        "speed 5 | 6 | Ben has 60 | 7",
        "speed 5 | 6 | correction 60 | 7",
        "speed 5 | 6 | 7 | Ben has 60",
        "speed 5 | 7 | 7 | Ben had 60",
        "speed | Ben wins",
        "speed 5 | 6 | 7 | Ben wins",
    ],
)
def test_a_value_can_be_corrected_or_the_round_settled_outright(game, script):
    assert "refused" not in game.kinds(script)
    assert game.scores == {"Asha": 3, "Ben": 6, "Cara": 3}
    state = game.table.game
    game.resume()
    assert game.table.game == state


def test_undoing_a_correction_restores_the_first_verdict(game):
    assert "Cara wins" in game.said("speed 5 | 6 | 7 | Ben wins | undo").split("Undone")[1]
    assert game.scores["Cara"] == 6


def test_a_declared_draw_follows_the_draw_rule(game):
    assert game.kinds("Ben wins | 5 | lap | draw | 3 | 2 | 4") == [
        "refused", "refused", "called", "round_drawn", "round_won", "turn",
    ]  # fmt: skip
    assert game.scores == {"Asha": 2, "Ben": 8, "Cara": 2}


def test_skip_and_leave_keep_the_counts_right(game):
    game.play("speed 5 | skip | speed 1 | 2 | Cara leaves")
    assert game.scores == {"Asha": 2, "Ben": 7, "Cara": 0}


def test_guess_prompts_the_clues_and_counts_guesses():
    game = Sitting(PACK, "guess", "Asha,Ben,Cara", rounds=2)
    assert game.said("next | Asha is wrong | next") == (
        "Read out: Speed. Wrong. Asha has 6 left. Read out: Year built."
    )
    game.play("right | Ben | next | next | next | next")
    assert game.last("game_over")["scores"] == {"Asha": 0, "Ben": 10, "Cara": 0}
    assert "Card " not in str(game.events)


@pytest.mark.slow
def test_a_whole_game_with_no_deck_and_no_camera_by_speech(tmp_path):
    show = Performance(("Asha", "Nobody", "Ben"), now=1)  # the middle voice slurs its numbers
    for line in (
        "Asha: speed, one hundred and twenty", "Ben: ninety five",
        # With no download, a long number may be asked about.
        "Asha: year built, nineteen sixty four", "Asha: yes", "Ben: eighteen seventy", "Ben: yes",
        "Ben: speed", "Asha: it's a draw",
        "Ben: forty", "Asha: Asha wins",
        "Asha: speed, three hundred", "Ben: two hundred", "Ben: yes",
    ):  # fmt: skip
        show.say(*line.split(": "), then_wait=1)
    write_track(tmp_path / "table.wav", show.lines, show.now)
    pack = ("--deck", "none", "--categories", "Speed,Year built:low", "--cards", 6)
    devices = ("--mic", tmp_path / "table.wav", "--speaker", "none", "--json")
    events = json_lines(
        companion("play", "--game", "classic", "--players", "Asha,Ben", *pack, *devices)
    )
    assert [e["value"] for e in named(events, "value_read")] == [120, 95, 1964, 1870, 40, 300, 200]
    assert events[-1]["scores"] == {"Asha": 6, "Ben": 0}


def test_a_blank_that_leaves_the_other_figures_incomparable_brings_a_question():
    game = Sitting(unlisted_deck(["Size (m)"], 12), players="Asha,Ben,Cara,Dev")
    game.play("size 50%|1.5 million|2 m")
    assert game.said("Ben had blank").startswith("I cannot compare two metres with fifty percent.")
