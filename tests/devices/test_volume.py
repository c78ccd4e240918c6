"""Louder and quieter."""

import numpy as np
import pytest
import soundfile

from companion.demo.voices import spoken, write_track
from companion.storage.settings import load_settings, save_setting, settings_path
from companion.voice.mixer import Mixer, QueuedSentence
from companion.voice.synthesisers import Espeak
from tests.helpers import companion, json_lines, named

GAME = "play --game classic --deck snakes --players Asha,Ben --voice espeak --script - --json"
pytestmark = pytest.mark.slow


@pytest.fixture
def play(tmp_path):
    def play(lines, *flags):
        flags = ("--speaker", tmp_path / "out.wav", *flags)
        return json_lines(companion(*GAME.split(), *flags, stdin=lines.replace("|", "\n")))

    return play


def percents(events):
    return [event["percent"] for event in named(events, "volume")]


def test_the_steps_have_ends_and_retrace_themselves_and_leave_the_round_alone(play):
    events = play("length|louder|pause|Ben: speak up|louder|resume|quieter|turn it down|King Cobra")
    assert percents(events) == [140, 200, 200, 140, 100]
    assert named(events, "volume")[2]["say"] == "That is as high as I go."
    assert named(events, "shown") and not named(events, "refused")


def test_the_sound_itself_changes_at_once_and_in_the_next_run(play, tmp_path):
    def peaks(*arguments):
        play(*arguments)
        sound, rate = soundfile.read(tmp_path / "out.wav")
        return np.abs(sound[:rate]).max(), np.abs(sound[-rate:]).max()

    first, last = peaks("score")
    assert peaks("quieter|quieter|score") == pytest.approx((first, last / 2), rel=0.02)
    assert peaks("score") == pytest.approx((first / 2, last / 2), rel=0.02)
    assert peaks("score", "--volume", "25%") == pytest.approx((first / 4, last / 4), rel=0.02)
    assert load_settings().values["volume"] == "50"


def test_it_is_heard_in_a_game(play, tmp_path):
    # With no Whisper, this "louder" is asked about.
    lines = [
        (0.5 + 3 * n, spoken(word, "rms")) for n, word in enumerate(["louder", "yes", "quieter"])
    ]
    write_track(tmp_path / "calls.wav", lines, 9)
    save_setting("volume", "80")
    assert percents(play("wait 10", "--mic", tmp_path / "calls.wav")) == [100, 70]


def test_with_no_speaker_or_nowhere_to_keep_it_the_referee_says_so(play):
    assert percents(play("louder", "--speaker", "none")) == [None]
    settings_path().mkdir()
    (answer,) = named(play("louder"), "volume")
    assert (answer["percent"], "cannot save" in answer["say"]) == (140, True)


def test_the_loudest_is_louder_and_is_not_clipped():
    clip, mixer = Espeak().synthesise("Asha wins, with King Cobra."), Mixer(22_050)
    mixer.gain = 2.0
    mixer.add(QueuedSentence("", samples=clip.samples))
    loud = mixer.read(len(clip.samples))
    assert np.abs(2 * clip.samples).max() > 1 > np.abs(loud).max()
    assert loud.std() > 1.8 * clip.samples.std()
