"""A loudspeaker, and its twin that writes a WAV file."""

import time
from collections.abc import Callable
from typing import Any

import soundfile

from companion.audio import Samples, find_audio_device, portaudio
from companion.errors import BadInput, DeviceMissing
from companion.voice.mixer import Mixer

_DEAD_AFTER_SECONDS = 3.0


class Loudspeaker:
    def __init__(self, device: str) -> None:
        sounddevice = portaudio()
        index, details = find_audio_device(device, "output")
        self.name: str = details["name"]
        self.mixer = Mixer(int(details["default_samplerate"]))
        # Is given every block played, with the sentence that it belongs to.
        self.tap: Callable[[Samples, str], None] = lambda *_: None
        self._last_block_at = time.monotonic()
        try:
            self._stream = sounddevice.OutputStream(
                device=index,
                samplerate=self.mixer.rate,
                channels=min(2, details["max_output_channels"]),
                dtype="float32",
                latency=0.1,
                callback=self._fill,
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise DeviceMissing(
                f"The speaker {self.name} would not open: {error.args[0]}. "
                "Close other programs that use it, or choose another with --speaker."
            ) from error

    @property
    def alive(self) -> bool:
        """PortAudio raises nothing when a device dies: its callbacks just stop."""
        return time.monotonic() - self._last_block_at < _DEAD_AFTER_SECONDS

    def _fill(self, out: Any, count: int, *_: Any) -> None:
        self._last_block_at = time.monotonic()
        sentence, block = self.mixer.saying, self.mixer.read(count)
        out[:] = block[:, None]
        self.tap(block, sentence)

    def close(self) -> None:
        if self.alive:
            self._stream.stop()  # lets the last words out of the device's buffer
        self._stream.close()
        del self.tap  # the C callback keeps us alive for good, but need not keep the listener


class WavSpeaker:
    def __init__(self, path: str) -> None:
        self.name = path
        self.mixer = Mixer(22_050)
        self._owed = 0.0
        try:
            open(path, "wb").close()  # libsndfile does not say why it cannot write
            self._file = soundfile.SoundFile(path, "w", self.mixer.rate, 1, "PCM_16", format="WAV")
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another.") from error

    def play_for(self, seconds: float) -> None:
        count, self._owed = divmod(self._owed + seconds * self.mixer.rate, 1)
        self._file.write(self.mixer.read(int(count)))

    def play_out(self) -> None:
        while self.mixer.busy:
            self.play_for(0.01)
        self._file.flush()

    def close(self) -> None:
        self._file.close()
