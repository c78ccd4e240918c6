"""A loudspeaker, and its twin that writes a WAV file."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, msg
from companion.sound.audio import SPEECH_RATE, Samples, silence, stream_resampler
from companion.sound.ports import Port
from companion.voice.mixer import Mixer
from companion.voice.wav import whole_wav


class Speaker(Protocol):
    """Whatever plays what it reads from its mixer, in its own time."""

    mixer: Mixer

    @property
    def name(self) -> Words: ...

    @property
    def fault(self) -> Words:
        """Why it could not be opened, with the cure."""

    @property
    def alive(self) -> bool: ...

    def close(self) -> None: ...


class Loudspeaker(Port):
    kind = "output"
    block_seconds = 1 / 30  # three fill its buffer, so a verdict sounds no later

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
        self._resample, self._owed = stream_resampler(rate, SPEECH_RATE), 0

    def _exchange(self, block: Any) -> None:
        if not self.mixer.busy:
            block.fill(0)
            count, self._owed = divmod(self._owed + len(block) * SPEECH_RATE, self.mixer.rate)
            if tap := self.tap:
                tap(silence(count), "")
            return
        sentence, samples = self.mixer.saying, self.mixer.read(len(block))
        block[:] = samples[:, None]
        if tap := self.tap:
            tap(self._resample(samples), sentence)


class WavSpeaker:
    """A speaker that writes a WAV file, which appears when it is closed."""

    alive, fault = True, ""

    def __init__(self, path: str) -> None:
        self.name = path
        self.mixer = Mixer(22_050)
        self._owed = 0.0
        self._unfinished = ExitStack()
        try:
            self._write = self._unfinished.enter_context(whole_wav(Path(path), self.mixer.rate))
        except OSError as error:
            raise BadInput(
                msg(
                    "Cannot write {path}: {cause}. Choose another.", path=path, cause=error.strerror
                )
            ) from error
        self._failure: OSError | None = None

    def play_for(self, seconds: float) -> None:
        count, self._owed = divmod(self._owed + seconds * self.mixer.rate, 1)
        samples = self.mixer.read(int(count))
        if not self._failure:
            try:
                self._write(samples)
            except OSError as error:
                self._failure = error
                self._unfinished.__exit__(type(error), error, None)
        if self._failure:
            raise self._unwritten(self._failure)

    def play_out(self) -> None:
        while self.mixer.busy:
            self.play_for(0.01)

    def close(self) -> None:
        try:
            self._unfinished.close()
        except OSError as error:
            raise self._unwritten(error) from error

    def _unwritten(self, error: OSError) -> CompanionError:
        return CompanionError(
            msg(
                "Cannot write {path}: {cause}. Make room, or choose another --speaker.",
                path=self.name,
                cause=error.strerror,
            )
        )
