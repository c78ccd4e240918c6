"""A loudspeaker, and its twin that writes a WAV file."""

from collections.abc import Callable
from typing import Any, Protocol

import soundfile

from companion.base.errors import BadInput
from companion.sound.audio import SPEECH_RATE, Samples, stream_resampler
from companion.sound.ports import Port
from companion.voice.mixer import Mixer


class Speaker(Protocol):
    """Whatever plays what it reads from its mixer, in its own time."""

    name: str
    fault: str  # why it could not be opened, with the cure
    mixer: Mixer

    @property
    def alive(self) -> bool: ...

    def close(self) -> None: ...


class Loudspeaker(Port):
    kind, noun, flag = "output", "speaker", "--speaker"

    def __init__(self, device: str) -> None:
        super().__init__(device)
        self.mixer = Mixer(SPEECH_RATE)
        # Is given every block played, at the recognisers' rate, with the sentence that it is from.
        self.tap: Callable[[Samples, str], None] | None = None
        self._prepare(SPEECH_RATE)

    def close(self) -> None:
        self.disconnect()
        # The C callback keeps us alive for good, but need not keep the listener or a resampler.
        self.tap = None
        self._prepare(SPEECH_RATE)

    def _prepare(self, rate: int) -> None:
        self.mixer.restart(rate, keep=self.alive)
        self._resample = stream_resampler(rate, SPEECH_RATE)

    def _exchange(self, block: Any) -> None:
        sentence, samples = self.mixer.saying, self.mixer.read(len(block))
        block[:] = samples[:, None]
        if tap := self.tap:
            tap(self._resample(samples), sentence)


class WavSpeaker:
    alive, fault = True, ""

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
