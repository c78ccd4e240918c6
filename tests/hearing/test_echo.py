"""The referee's real voice, played back into the listener through a simulated room."""

import numpy as np
import pytest

from companion.demo.voices import spoken
from companion.hearing import speex
from companion.hearing.echo_reference import FRAME, EchoReference
from companion.host.trial import HearingTrial
from companion.sound.audio import SPEECH_RATE
from scripts.benchmarks.echo import Room

SENTENCES = [
    "Classic, 10 minutes. Ben deals. Asha, your call.",
    "Length.",
    "Speed.",
    "Venom toxicity.",
    "Asha wins, with two hundred and twenty centimetres.",
]
pytestmark = pytest.mark.slow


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


def paired(played_at, heard_at):
    """For each heard frame, the number of its played one. Callbacks come at these times."""
    reference, found = EchoReference(SPEECH_RATE), []
    callbacks = [(at, True) for at in played_at] + [(at, False) for at in heard_at]
    count = owed = 0
    for _, is_speaker in sorted(callbacks):
        if is_speaker:
            reference.played(np.arange(count + 1, count + 5, dtype="f4").repeat(FRAME), "Hello.")
            count += 4
            continue
        reference.heard(0.06)
        owed += 6
        while owed and not reference.is_late:
            found.append(reference.next_frame()[0][0])
            owed -= 1
    return np.array(found)


def test_late_callbacks_do_not_change_which_played_frame_goes_with_a_heard_one():
    chance = np.random.default_rng(3)

    def times(period):
        due = np.arange(0, 60, period)
        late = chance.uniform(0, 0.09, len(due)) * (chance.random(len(due)) < 0.05)
        return np.maximum.accumulate(due + late)

    assert set(np.diff(paired(times(0.04), 0.03 + times(0.06))[100:])) == {1}


@pytest.mark.parametrize("loser", ["speaker", "microphone"])
@pytest.mark.parametrize("seconds", [0.12, 2.4])
def test_the_pairing_is_mended_when_a_device_loses_sound(loser, seconds):
    times = {"speaker": np.arange(0, 20, 0.04), "microphone": np.arange(0.01, 20, 0.06)}
    times[loser] = times[loser][(times[loser] < 5) | (times[loser] > 5 + seconds)]
    numbers = paired(times["speaker"], times["microphone"])
    lost = 100 * seconds * (1 if loser == "microphone" else -1)
    assert numbers[-1] - len(numbers) == pytest.approx(numbers[300] - 301 + lost, abs=5)
    assert set(np.diff(numbers[-800:])) == {1}
