"""What moves the time, and what ends the run, in each mode."""

from contextlib import closing

import pytest

from companion.decks.unlisted import unlisted_deck
from companion.demo.voices import spoken, write_track
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.storage.journal import Journal
from tests.helpers import bare_english, companion, json_lines, named


def run(deck, mode, lines, *, ends):
    """Checks whether it `ends` by itself, or is still going some steps after the lines."""
    steps, patience = [], 400 if ends else 6
    with closing(Journal()) as journal, Host(journal, Devices(), mode=mode) as host:

        def noting_the_end():
            yield from lines
            steps.append("read")

        def step():
            steps.extend(["step"] * bool(steps))
            if len(steps) > patience:
                host.loop.stop()

        host.start(deck, Setup("classic", ("Asha", "Ben"), "Ben"))
        host.loop.after_each_step.append(step)
        host.read(noting_the_end())
        host.run()
    assert (len(steps) <= patience) == ends
    return host


@pytest.mark.parametrize("mode", Mode)
def test_the_end_of_the_lines_ends_the_run_unless_somebody_may_still_play(snakes, mode):
    host = run(snakes, mode, ["wait 100"], ends=mode not in (Mode.SERVICE, Mode.ATTENDED))
    assert (host.table.clock.played == 100) == mode.scripted


@pytest.mark.parametrize("mode", Mode)
def test_only_a_service_outlasts_its_game(snakes, mode):
    assert not run(snakes, mode, ["end game"], ends=mode is not Mode.SERVICE).playing


@pytest.mark.slow
def test_the_grammar_keeps_up_with_a_recording_through_one_long_wait(tmp_path):
    lines = [(2.0, spoken("end the game", "rms")), (6.0, spoken("yes", "rms"))]
    write_track(sound := tmp_path / "s.wav", lines, 9)
    flags = "play --game classic --deck snakes --players Asha,Ben --script - --json"
    events = json_lines(companion(*flags.split(), "--mic", sound, stdin="wait 9\n"))
    assert named(events, "question") and named(events, "game_over")


def test_another_game_is_offered_in_the_language_that_the_answer_is_heard_in(pseudo):
    said, setup = [], Setup("trump", ("Asha", "Ben"), "Ben", language="pseudo")
    with closing(Journal()) as journal, Host(journal, Devices(), mode=Mode.ATTENDED) as host:
        host.rig.say = said.append
        host.start(unlisted_deck(["Speed"], 2), setup)
        host.read(["speed 5", "3", "quit"])
        host.run()
    (offer,) = said
    assert not bare_english(offer)
