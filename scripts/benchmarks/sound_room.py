"""Real audio devices on a machine with no sound card."""

import os
import subprocess
import time
from pathlib import Path

import soundfile

from companion.sound.audio import SPEECH_RATE, Samples

_PATIENCE_SECONDS = 60


class SoundRoom:
    """A sound server with one sink, which everyone speaks into and the microphone hears."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._socket = folder, folder / "s"
        self.environment = {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SINK": "room",
            "PULSE_SOURCE": "room.monitor",
        }

    def plug_in(self) -> None:
        self._socket.unlink(missing_ok=True)
        modules = (
            "module-null-sink sink_name=room norewinds=1",
            f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        )
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._server = subprocess.Popen(
            [*command, *(f"--load={module}" for module in modules)],
            stderr=subprocess.DEVNULL,
            env=os.environ | self.environment,
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._socket.exists():
            assert self._server.poll() is None and time.monotonic() < deadline, "it did not start"
            time.sleep(0.05)

    def unplug(self) -> None:
        self._server.kill()
        self._server.wait()

    def play(self, samples: Samples) -> None:
        soundfile.write(self._folder / "line.wav", 0.7 * samples, SPEECH_RATE)
        patience = len(samples) / SPEECH_RATE + _PATIENCE_SECONDS
        subprocess.run(["paplay", self._folder / "line.wav"], check=True, timeout=patience)
