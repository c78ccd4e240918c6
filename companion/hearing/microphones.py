"""A microphone, and its twin, a sound file. Both give mono blocks at the recognisers' rate."""

import queue
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.hearing.echo import EchoReference
from companion.sound.audio import SPEECH_RATE, Samples, open_sound_file, silence, stream_resampler
from companion.sound.ports import Port

_BLOCK_SECONDS = 0.03
_PATIENCE_SECONDS = 3.0
_SILENT_BLOCKS_AT_THE_END = 28  # lets an utterance that runs to the end of a file finish
_FADING = 0.8  # from one block to the next
_LOUDER_TO_SWITCH = 4.0  # in power. Two that are both live are not switched between in mid-word.


class LiveChannel:
    """One channel of several. In an average, a lone live one is halved and opposed ones cancel."""

    def __init__(self) -> None:
        self._channel = 0
        self._powers = np.zeros(1)

    def __call__(self, block: Samples) -> Samples:
        """Takes a row for each moment, and returns a copy of the liveliest column."""
        if block.shape[1] == 1 or not len(block):
            return block[:, 0].copy()
        if len(self._powers) != block.shape[1]:
            self._channel, self._powers = 0, np.zeros(block.shape[1])
        self._powers = _FADING * self._powers + block.var(axis=0)  # a DC offset is not life
        if self._powers.max() > _LOUDER_TO_SWITCH * self._powers[self._channel]:
            self._channel = int(self._powers.argmax())
        return block[:, self._channel].copy()


class Microphone(Port):
    kind = "input"
    block_seconds = 0.064

    def __init__(
        self, device: str, reference: EchoReference | None = None, *, connect: bool = True
    ) -> None:
        super().__init__(device)
        self._reference = reference
        self._wanted = False  # what is said while the rest starts up is not for the referee
        self._blocks: queue.Queue[Samples | None] = queue.Queue()
        self._live_channel = LiveChannel()
        self._prepare(SPEECH_RATE)
        if connect:
            self.connect()

    @property
    def listening(self) -> bool:
        return self._wanted and self.alive

    def read(self) -> Samples | None:
        """The next block, or None if none comes."""
        self._wanted = True
        try:
            block = self._blocks.get(timeout=_PATIENCE_SECONDS)
        except queue.Empty:
            return None
        return None if block is None else self._resample(self._live_channel(block))

    def close(self) -> None:
        self.disconnect()
        self._blocks.put(None)
        # The C callback keeps us alive for good, and soxr complains of any resampler left at exit.
        self._reference = None
        self._prepare(SPEECH_RATE)

    def _preferred_rates(self) -> Sequence[int]:
        return (SPEECH_RATE,)

    def _prepare(self, rate: int) -> None:
        self._rate, self._resample = rate, stream_resampler(rate, SPEECH_RATE)

    def _exchange(self, block: Any) -> None:
        if not self._wanted:
            return
        self._blocks.put(block.copy())
        if reference := self._reference:
            reference.heard(len(block) / self._rate)


class AudioFile:
    alive = True
    fault: Words = ""

    def __init__(self, path: str) -> None:
        self.name = path
        self.position = 0.0
        self._file = open_sound_file(path)
        self._resample = stream_resampler(self._file.samplerate, SPEECH_RATE)
        self._block = max(1, round(_BLOCK_SECONDS * self._file.samplerate))
        self._silent_blocks, self._offset = 0, 0.0
        self._live_channel = LiveChannel()

    @property
    def next_at(self) -> float | None:
        return None if self._silent_blocks > _SILENT_BLOCKS_AT_THE_END else self.position

    def read(self) -> Samples | None:
        try:
            block = self._file.read(self._block, dtype="float32", always_2d=True)
        except RuntimeError as error:
            raise BadInput(
                msg("{file} is damaged: {cause} Record it again.", file=self.name, cause=error)
            ) from error
        samples = self._live_channel(np.nan_to_num(block, posinf=0, neginf=0))
        if len(samples) == self._block:
            self._offset = float(samples.mean())
        elif not len(samples):
            self._silent_blocks += 1
            if self._silent_blocks > _SILENT_BLOCKS_AT_THE_END:
                return None
            samples = silence(self._block) + self._offset  # or the end would click
        self.position += len(samples) / self._file.samplerate
        return self._resample(samples)

    def __iter__(self) -> Iterator[Samples]:
        while (samples := self.read()) is not None:
            yield samples

    def close(self) -> None:
        self._file.close()
