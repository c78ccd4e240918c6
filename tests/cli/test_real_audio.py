"""A game through sounddevice, on virtual devices with the speaker fed to the microphone."""

import json
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import soundfile

from companion.audio import SPEECH_RATE, resampled
from companion.demo.voices import spoken
from companion.voice.speech import Speech
from companion.voice.synthesisers import Pyttsx3
from tests.helpers import COMMAND, named

pytestmark = pytest.mark.skipif(
    not shutil.which("pulseaudio"), reason="PulseAudio is not installed"
)


@pytest.fixture
def room(monkeypatch):
    """One sink, which both the referee and the players speak into, and the microphone hears."""
    with tempfile.TemporaryDirectory() as folder:  # pytest's paths are too long for a socket
        socket = Path(folder, "s")
        settings = {"HOME": folder, "XDG_RUNTIME_DIR": folder, "PULSE_SERVER": f"unix:{socket}"}
        for name, value in {
            **settings,
            "PULSE_SINK": "room",
            "PULSE_SOURCE": "room.monitor",
        }.items():
            monkeypatch.setenv(name, value)
        modules = (
            "module-null-sink sink_name=room norewinds=1",
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
        )
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            while not socket.exists():
                assert server.poll() is None
                time.sleep(0.05)
            yield server
            server.kill()


class Referee:
    def __init__(self):
        flags = "play --game classic --deck snakes --players Asha,Ben --camera none --json"
        self.process = subprocess.Popen(
            [*COMMAND, *flags.split()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.events, self._lines = [], queue.Queue()
        threading.Thread(target=lambda: [*map(self._lines.put, self.process.stdout)]).start()

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def wait_for(self, name):
        while True:
            self.events.append(json.loads(self._lines.get(timeout=40)))
            if self.events[-1]["event"] == name:
                return self.events[-1]


@pytest.fixture
def referee(room):
    referee = Referee()
    yield referee
    referee.process.kill()
    referee.process.wait()


def likeness(recording, text):
    """How closely the loudness of some stretch of the recording follows that of the sentence."""

    def envelope(samples):
        return np.convolve(np.abs(samples), np.hanning(960), "same")[::160]

    with closing(Speech([Pyttsx3()])) as speech:
        clip = speech.clip(text)
    wanted = envelope(resampled(clip.samples, clip.rate, SPEECH_RATE))
    stretches = np.lib.stride_tricks.sliding_window_view(envelope(recording), len(wanted))
    return max(np.corrcoef(stretch, wanted)[0, 1] for stretch in stretches if stretch.std())


def test_calls_are_heard_verdicts_are_audible_and_the_referee_ignores_itself(referee, tmp_path):
    def say(text):
        soundfile.write(tmp_path / "line.wav", 0.7 * spoken(text, "rms"), SPEECH_RATE)
        subprocess.run(["paplay", tmp_path / "line.wav"], check=True)

    with (tmp_path / "room.raw").open("wb") as raw:
        recording = "parec --format=s16le --rate=16000 --channels=1 --latency-msec=50"
        recorder = subprocess.Popen(recording.split(), stdout=raw)
    referee.wait_for("turn")
    time.sleep(4.5)
    rounds = [
        ("I call venom", "King Cobra", "Spectacled Cobra"),
        (None, "Banded Racer", "Common Krait"),
        ("speed", "Indian Rat Snake", "Red Sand Boa"),
    ]
    for call, *cards in rounds:
        if call:
            say(call)
            referee.wait_for("called")
            time.sleep(2)  # it repeats the category, which is a perfectly good call
        referee.type(*cards)
        time.sleep(4.5)
    say("end the game")
    referee.wait_for("question")
    time.sleep(2.5)
    say("yes")
    assert referee.wait_for("game_over")["scores"] == {"Asha": 15, "Ben": 21}
    assert referee.process.wait(30) == 0
    recorder.terminate()
    recorder.wait()

    heard = [event["text"] for event in named(referee.events, "heard")]
    assert heard == ["i call venom", "speed", "end the game", "yes"]
    assert referee.process.stderr.read().splitlines()[-1].startswith("Hearing:")
    sound = np.fromfile(tmp_path / "room.raw", "<i2") / 32767
    for verdict in ("round_drawn", "round_won", "game_over"):
        assert likeness(sound, named(referee.events, verdict)[0]["say"]) > 0.6
    assert likeness(sound, "This long sentence was never said by anybody at this table.") < 0.6


def test_play_goes_on_when_the_sound_devices_die(referee, room):
    referee.wait_for("turn")
    room.kill()
    notices = " ".join(referee.wait_for("notice")["say"] for _ in range(2))
    assert "microphone has stopped" in notices
    assert "speaker has stopped" in notices
    referee.type("length", "King Cobra", "Red Sand Boa", "end game")
    assert referee.wait_for("game_over")["winners"] == ["Asha"]
    assert referee.process.wait(30) == 0
