"""A game through sounddevice, on virtual devices with the speaker fed to the microphone."""

import subprocess
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from companion.demo.voices import spoken
from companion.sound.audio import SPEECH_RATE, resampled, silence
from companion.voice.speech import Speech
from companion.voice.synthesisers import Pyttsx3
from tests.helpers import Running, companion, named

FLAGS = "play --game classic --deck snakes --players Asha,Ben --camera none"
# The real program, with one more line that it can be typed: it answers once it has fallen silent.
PROGRAM = """
import sys
from companion.cli.main import main
from companion.host.host import Host

def handle(host, line, usual=Host._handle_line):
    if line != "silent?":
        return usual(host, line)
    owed = ['{"event": "silent"}']
    check = lambda: owed and not host.rig.status.speaking and print(owed.pop(), flush=True)
    host.loop.after_each_step.append(check)

Host._handle_line = handle
sys.exit(main())
"""


@pytest.fixture
def referee(room, with_whisper):
    with Running(*FLAGS.split(), command=[sys.executable, "-c", PROGRAM]) as referee:
        yield referee


def likeness(recording, text):
    """How well the sentence is found, a piece at a time, since a busy machine can leave gaps."""

    def spectra(samples):
        windows = sliding_window_view(samples, 320)[::80] * np.hanning(320)
        return np.sqrt(np.abs(np.fft.rfft(windows))[:, 2:80])

    with closing(Speech([Pyttsx3(patience=60)])) as speech:
        clip = speech.clip(text)
    wanted = spectra(resampled(clip.samples, clip.rate, SPEECH_RATE)).astype(np.float32)
    heard = spectra(recording).astype(np.float32)
    pieces = np.array_split(wanted, len(wanted) // 80)
    return np.median([cv2.matchTemplate(heard, p, cv2.TM_CCOEFF_NORMED).max() for p in pieces])


def wait_for_silence(referee):
    referee.type("silent?")
    referee.wait_for("silent")


def say(referee, room, text, until):
    """Once, after the pause that a player would leave."""
    wait_for_silence(referee)
    room.play(np.concatenate([silence(3 * SPEECH_RATE // 2), spoken(text, "rms")]))
    return referee.wait_for(until)


def test_calls_are_heard_verdicts_are_audible_and_the_referee_ignores_itself(
    referee, room, tmp_path
):
    recording = tmp_path / "room.raw"
    with recording.open("wb") as raw:
        command = "parec --format=s16le --rate=16000 --channels=1 --latency-msec=50"
        recorder = subprocess.Popen(command.split(), stdout=raw)
    referee.wait_for("turn")
    rounds = [
        ("I call venom", "King Cobra", "Spectacled Cobra"),
        (None, "Banded Racer", "Common Krait"),
        ("speed", "Indian Rat Snake", "Red Sand Boa"),
    ]
    for call, *cards in rounds:
        if call:
            say(referee, room, call, until="called")
            wait_for_silence(referee)  # it repeats the category, which is a perfectly good call
        referee.type(*cards)
        wait_for_silence(referee)
    say(referee, room, "end the game", until="question")
    assert say(referee, room, "yes", until="game_over")["scores"] == {"Asha": 15, "Ben": 21}
    assert referee.process.wait(30) == 0
    recorder.terminate()
    recorder.wait(30)

    heard = [event["text"] for event in named(referee.events, "heard")]
    assert heard == ["i call venom", "speed", "end the game", "yes"]
    assert referee.process.stderr.read().splitlines()[-1].startswith("Hearing:")
    sound = np.fromfile(recording, "<i2") / 32767
    for verdict in ("round_drawn", "round_won", "game_over"):
        assert likeness(sound, named(referee.events, verdict)[0]["say"]) > 0.85
    assert likeness(sound, "This long sentence was never said by anybody at this table.") < 0.85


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
def test_a_microphone_that_only_does_stereo_at_its_own_rate(room, with_whisper, rate):
    """The virtual device takes any format, so the others are refused on the way to it."""
    fussy = f"""
import sounddevice
class Fussy(sounddevice.InputStream):
    def __init__(self, **options):
        if (options["samplerate"], options["channels"]) != ({rate}, 2):
            raise sounddevice.PortAudioError("Invalid sample rate")
        super().__init__(**options)
sounddevice.InputStream = Fussy
"""
    command = [sys.executable, "-c", fussy + PROGRAM]
    with Running(*FLAGS.split(), "--speaker", "none", command=command) as referee:
        referee.wait_for("turn")
        assert say(referee, room, "I call length", until="called")["category"] == "Length"
