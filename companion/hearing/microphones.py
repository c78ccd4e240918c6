"""A microphone, and its twin, a sound file. Both give mono blocks at the recognisers' rate."""

import queue
from collections.abc import Iterator
from typing import Any

import numpy as np

from companion.audio import (
    SPEECH_RATE,
    Samples,
    find_audio_device,
    open_sound_file,
    portaudio,
    silence,
    stream_resampler,
)
from companion.errors import BadInput, DeviceMissing
from companion.hearing.echo import EchoReference

_BLOCK_SECONDS = 0.03
_DEAD_AFTER_SECONDS = 3.0
_SILENT_BLOCKS_AT_THE_END = 25  # lets an utterance that runs to the end of a file finish


class Microphone:
    def __init__(self, device: str, reference: EchoReference | None = None) -> None:
        sounddevice = portaudio()
        index, details = find_audio_device(device, "input")
        self.name: str = details["name"]
        self._reference = reference
        self._wanted = False  # what is said while the rest starts up is not for the referee
        self._blocks: queue.SimpleQueue[Samples] = queue.SimpleQueue()
        # USB microphones often refuse 16 kHz or mono, so their own formats are tried too.
        formats = [
            (rate, channels)
            for rate in (SPEECH_RATE, int(details["default_samplerate"]), 48_000, 44_100)
            for channels in (1, details["max_input_channels"])
        ]
        for self._rate, channels in formats:
            try:
                self._stream = sounddevice.InputStream(
                    device=index,
                    samplerate=self._rate,
                    channels=channels,
                    dtype="float32",
                    latency=0.1,
                    callback=self._keep,
                )
                self._stream.start()
            except sounddevice.PortAudioError as error:
                cause = error.args[0]
            else:
                self._resample = stream_resampler(self._rate, SPEECH_RATE)
                return
        raise DeviceMissing(
            f"The microphone {self.name} would not open: {cause}. "
            "Close other programs that use it, or choose another with --mic."
        )

    def _keep(self, block: Any, count: int, *_: Any) -> None:
        if not self._wanted:
            return
        self._blocks.put(block.mean(axis=1))  # any real work here would overflow on a Pi
        if self._reference:
            self._reference.heard(count / self._rate)

    def read(self) -> Samples | None:
        """The next block, or None if the device has died, which PortAudio does not report."""
        self._wanted = True
        try:
            return self._resample(self._blocks.get(timeout=_DEAD_AFTER_SECONDS))
        except queue.Empty:
            return None

    def close(self) -> None:
        self._stream.close()
        # The C callback keeps us alive for good, and soxr complains of any resampler left at exit.
        del self._reference, self._resample


class AudioFile:
    def __init__(self, path: str) -> None:
        self.name = path
        self.position = 0.0
        self._file = open_sound_file(path)
        self._resample = stream_resampler(self._file.samplerate, SPEECH_RATE)
        self._block = max(1, round(_BLOCK_SECONDS * self._file.samplerate))
        self._silent_blocks = 0

    def read(self) -> Samples | None:
        try:
            samples = self._file.read(self._block, dtype="float32", always_2d=True).mean(axis=1)
        except RuntimeError as error:
            raise BadInput(f"{self.name} is damaged: {error} Record it again.") from error
        if not len(samples):
            self._silent_blocks += 1
            if self._silent_blocks > _SILENT_BLOCKS_AT_THE_END:
                return None
            samples = silence(self._block)
        self.position += len(samples) / self._file.samplerate
        return self._resample(np.nan_to_num(samples))

    def __iter__(self) -> Iterator[Samples]:
        while (samples := self.read()) is not None:
            yield samples

    def close(self) -> None:
        self._file.close()
