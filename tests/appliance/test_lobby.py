"""Setting up and steering a game with no keyboard or screen."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.appliance.lobby import Lobby
from companion.demo.video import cut_out, held, write_video
from companion.demo.voices import spoken, write_track
from companion.host.controls import CONTROLS
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.printing.controls import print_controls
from companion.storage.journal import Journal
from companion.storage.settings import load_settings
from tests.helpers import companion, json_lines, named

SET_UP = "snakes|classic|red and blue|yes|ten minutes|yes"
pytestmark = pytest.mark.slow


def appliance(lines, *flags):
    script = lines.replace("|", "\n")
    return json_lines(companion("appliance", "--script", "-", "--json", *flags, stdin=script))


def notices(events):
    return [event["say"] for event in named(events, "notice")]


@pytest.fixture(scope="module")
def controls(tmp_path_factory):
    print_controls(pdf := tmp_path_factory.mktemp("controls") / "controls.pdf")
    return cut_out(pdf, SimpleNamespace(cards=[SimpleNamespace(name=c.id) for c in CONTROLS]))


def test_it_says_that_it_is_ready_and_asks_for_what_it_lacks():
    events = appliance(SET_UP)
    said = notices(events)
    assert said[0].startswith("Companion is ready.")
    assert "Which game" in said[1] and "How many players" in said[2] and "How long" in said[4]
    (started,) = named(events, "started")
    assert (started["deck"], started["players"], started["seconds"]) == (
        "snakes",
        ["Red", "Blue"],
        600,
    )


def test_choices_come_in_any_order_and_can_be_undone():
    events = appliance("no limit|four players|trump|hissteria|undo|football|gibberish|yes")
    assert "I did not catch that" in notices(events)[-1]
    (started,) = named(events, "started")
    assert (started["game"], len(started["players"]), started["seconds"]) == ("trump", 4, None)


def test_a_game_that_cannot_be_played_is_explained_and_not_started():
    events = appliance("snakes|hissteria|two players|no limit|yes")
    assert not named(events, "started")
    assert "How many players" in notices(events)[-1]


def test_an_interrupted_game_is_offered_and_stays_saved_if_it_is_declined():
    appliance(f"{SET_UP}|length|show King Cobra|show Red Sand Boa")
    assert "Classic for Red and Blue was interrupted" in notices(appliance("no"))[0]
    (started,) = named(appliance("yes"), "started")
    assert (started["resumed"], started["scores"]) == (True, {"Red": 19, "Blue": 17})


def test_the_last_game_is_remembered_for_the_next():
    events = appliance(f"{SET_UP}|end game")
    assert notices(events)[-1].startswith("Another game?")
    (started,) = named(appliance("five minutes|yes"), "started")
    assert (started["players"], started["seconds"]) == (["Red", "Blue"], 300)


def test_the_volume_is_kept(tmp_path):
    appliance("louder", "--speaker", tmp_path / "out.wav", "--voice", "espeak")
    assert load_settings().values["volume"] == "140"


def test_a_game_is_set_up_by_voice(tmp_path):
    lines = ["indian snakes", "classic trumps", "two players", "ten minutes", "yes please"]
    write_track(
        sound := tmp_path / "calls.wav",
        [(0.5 + 2.5 * n, spoken(line, "rms")) for n, line in enumerate([*lines, "length"])],
        16,
    )
    events = appliance("wait 17", "--mic", sound)
    assert named(events, "started")[0]["seconds"] == 600
    assert named(events, "called")[0]["player"] == "Red"


def test_a_game_is_set_up_and_steered_by_printed_cards(controls, pictures, tmp_path):
    shown = ["King Cobra", "GUESS", "GREEN", "RED", "YES", "5MIN", "YES", "Common Krait"]
    shown += ["NEXT", "UNDO", "PAUSE", "SCORE", "PAUSE", "LOUDER", "END", "YES"]
    cards = [held((controls | pictures)[name], 0.4 + n, 0.9) for n, name in enumerate(shown)]
    write_video(video := tmp_path / "cards.avi", cards, len(shown) + 1)
    events = appliance("wait 18", "--camera", video)
    (started,) = named(events, "started")
    assert (started["game"], started["players"], started["seconds"]) == (
        "guess",
        ["Green", "Red"],
        300,
    )
    wanted = ["clue", "clue", "undone", "paused", "resumed", "volume", "question", "game_over"]
    kinds = iter(event["event"] for event in events)
    assert all(kind in kinds for kind in wanted)


def test_doubtful_words_count_only_as_an_answer_to_a_question():
    with (
        closing(Journal()) as journal,
        Host(journal, Devices(), mode=Mode.SCRIPTED_SERVICE) as host,
    ):
        said, lobby = [], Lobby(host)
        host.notices.append(said.append)
        lobby.prepare()
        lobby.hear("snakes", sure=False)
        assert len(said) == 1
        host.lobby = lobby
        host.read(["wait 60"])
        host.run()
        said_by_now = len(said)
        lobby.hear("classic", sure=False)
    assert len(said) == said_by_now


def test_the_next_game_leaves_out_those_who_left():
    lines = "snakes|classic|red|blue|green|yes|ten minutes|yes|green leaves|end game|yes"
    first, second = named(appliance(lines), "started")
    assert (first["players"], second["players"]) == (["Red", "Blue", "Green"], ["Red", "Blue"])
