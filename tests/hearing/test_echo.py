"""The referee's real voice, played back into the listener through a simulated room."""

import pytest

from benchmarks.echo import Room
from companion.demo.voices import spoken
from companion.hearing import speex
from companion.host.trial import HearingTrial

SENTENCES = [
    "Classic, 10 minutes. Ben deals. Asha, your call.",
    "Length.",
    "Speed.",
    "Venom toxicity.",
    "Asha wins, with two hundred and twenty centimetres.",
]


@pytest.fixture
def trial(snakes):
    return HearingTrial(snakes)


def test_unguarded_the_referee_would_obey_itself(trial):
    assert "Venom toxicity" in [a.name for a in Room.of(SENTENCES).attempts(trial, guarded=False)]


@pytest.mark.parametrize("delay", [0.05, 0.3, 0.8])
def test_the_referee_never_hears_itself(trial, delay):
    assert Room.of(SENTENCES, delay).attempts(trial) == []


@pytest.mark.parametrize("slip", [0.03, 0.12, 0.3])
def test_nor_when_the_canceller_is_thrown_by_a_glitch(trial, slip):
    room = Room.of(SENTENCES * 2, 0.15)
    for n in range(10):
        room.slip(5.5 + 3.7 * n, slip * (-1) ** n)
    assert room.attempts(trial) == []
    assert room.attempts(trial, running_for=40) == []  # as in a second game


def test_without_speex_a_call_is_still_heard_as_the_verdict_ends(trial, monkeypatch):
    monkeypatch.setattr(speex, "library", lambda: None)
    room = Room.of(SENTENCES)
    room.speak(spoken("I call endemism", "rms"), room.ends[-1])
    assert [each.name for each in room.attempts(trial)] == ["Endemism score"]


@pytest.mark.parametrize("seconds_early", [0.0, 0.5, 2.2])
def test_a_call_can_begin_before_the_verdict_has_ended(trial, seconds_early):
    room = Room.of(SENTENCES * 2)
    room.speak(spoken("I call endemism", "rms"), room.ends[-1] - seconds_early)
    assert [(each.name, each.sure) for each in room.attempts(trial)] == [("Endemism score", True)]
