"""A game through sounddevice, on virtual devices with the speaker fed to the microphone."""

import queue
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest

from companion.demo.voices import spoken
from companion.sound.audio import SPEECH_RATE, resampled
from companion.voice.speech import Speech
from companion.voice.synthesisers import Pyttsx3
from tests.helpers import Running, companion, named

FLAGS = "play --game classic --deck snakes --players Asha,Ben --camera none"


@pytest.fixture
def referee(room):
    with Running(*FLAGS.split()) as referee:
        yield referee


def likeness(recording, text):
    """How closely the loudness of some stretch of the recording follows that of the sentence."""

    def envelope(samples):
        return np.convolve(np.abs(samples), np.hanning(960), "same")[::160]

    with closing(Speech([Pyttsx3()])) as speech:
        clip = speech.clip(text)
    wanted = envelope(resampled(clip.samples, clip.rate, SPEECH_RATE))
    stretches = np.lib.stride_tricks.sliding_window_view(envelope(recording), len(wanted))
    return max(np.corrcoef(stretch, wanted)[0, 1] for stretch in stretches if stretch.std())


def wait_for_silence(recording):
    """Until the last second and a half of the room's sound is quiet."""
    start = recording.stat().st_size
    while True:
        time.sleep(0.1)
        sound = np.fromfile(recording, "<i2", offset=start - start % 2)
        if len(sound) > 2 * SPEECH_RATE and np.abs(sound[-3 * SPEECH_RATE // 2 :]).max() < 100:
            return


def say(referee, room, text, until):
    """A busy machine can drop some sound, so it is said again, as a player would."""
    for last_try in (False, False, True):
        room.play(spoken(text, "rms"))
        try:
            return referee.wait_for(until, timeout=10)
        except queue.Empty:
            if last_try:
                raise
    return None


def test_calls_are_heard_verdicts_are_audible_and_the_referee_ignores_itself(
    referee, room, tmp_path
):
    recording = tmp_path / "room.raw"
    with recording.open("wb") as raw:
        command = "parec --format=s16le --rate=16000 --channels=1 --latency-msec=50"
        recorder = subprocess.Popen(command.split(), stdout=raw)
    referee.wait_for("turn")
    wait_for_silence(recording)
    rounds = [
        ("I call venom", "King Cobra", "Spectacled Cobra"),
        (None, "Banded Racer", "Common Krait"),
        ("speed", "Indian Rat Snake", "Red Sand Boa"),
    ]
    for call, *cards in rounds:
        if call:
            say(referee, room, call, until="called")
            wait_for_silence(recording)  # it repeats the category, which is a perfectly good call
        referee.type(*cards)
        wait_for_silence(recording)
    say(referee, room, "end the game", until="question")
    wait_for_silence(recording)
    assert say(referee, room, "yes", until="game_over")["scores"] == {"Asha": 15, "Ben": 21}
    assert referee.process.wait(30) == 0
    recorder.terminate()
    recorder.wait()

    heard = [event["text"] for event in named(referee.events, "heard")]
    assert heard == ["i call venom", "speed", "end the game", "yes"]
    assert referee.process.stderr.read().splitlines()[-1].startswith("Hearing:")
    sound = np.fromfile(recording, "<i2") / 32767
    for verdict in ("round_drawn", "round_won", "game_over"):
        assert likeness(sound, named(referee.events, verdict)[0]["say"]) > 0.6
    assert likeness(sound, "This long sentence was never said by anybody at this table.") < 0.6


def test_play_goes_on_without_the_sound_devices_and_they_are_picked_up_again(referee, room):
    def notices():
        return sorted(referee.wait_for("notice")["say"].split(".")[0] for _ in range(2))

    referee.wait_for("turn")
    room.unplug()
    assert notices() == ["The microphone has stopped", "The speaker has stopped"]
    referee.type("length", "King Cobra", "Red Sand Boa")
    assert referee.wait_for("round_won")["player"] == "Asha"
    room.plug_in()
    assert notices() == ["The microphone is working again", "The speaker is working again"]
    time.sleep(5)
    assert say(referee, room, "I call venom", until="called")["category"] == "Venom toxicity"
    referee.type("end game")
    assert referee.process.wait(30) == 0


def test_a_second_referee_in_the_room_is_refused(referee):
    referee.wait_for("turn")
    second = companion(*FLAGS.split())
    assert (second.returncode, "Another Companion is already using" in second.stderr) == (1, True)
    referee.type("length")
    assert referee.wait_for("called")


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_microphone_that_only_does_stereo_at_its_own_rate(room, rate):
    """The virtual device takes any format, so the others are refused on the way to it."""
    fussy = f"""
import sys, sounddevice
from companion.cli.main import main
class Fussy(sounddevice.InputStream):
    def __init__(self, **options):
        if (options["samplerate"], options["channels"]) != ({rate}, 2):
            raise sounddevice.PortAudioError("Invalid sample rate")
        super().__init__(**options)
sounddevice.InputStream = Fussy
sys.exit(main())
"""
    command = [sys.executable, "-c", fussy]
    with Running(*FLAGS.split(), "--speaker", "none", command=command) as referee:
        referee.wait_for("turn")
        time.sleep(0.5)
        assert say(referee, room, "I call length", until="called")["category"] == "Length"
