"""The recordings, and calls mixed with noise."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from companion.sound.audio import SPEECH_RATE, Blocks, Samples, resampled

_FRAME = SPEECH_RATE // 100
_FLITE_VOICES_LEFT_OUT = ("rms", "slt")


@dataclass(frozen=True)
class Recording:
    name: str
    text: str
    samples: Samples
    speaker: str = ""

    @property
    def left_out(self) -> bool:
        """Half the real speakers are never fitted on. A file's number stands in for no name."""
        if self.speaker.startswith(("flite", "Piper")):
            return self.speaker.removeprefix("flite ") in _FLITE_VOICES_LEFT_OUT
        return bool(zlib.crc32((self.speaker or self.name.split("_")[-1]).encode()) & 2)


def recordings(folder: Path, *prefixes: str) -> list[Recording]:
    """Those whose path in the manifest begins with one of the prefixes."""
    with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
        rows = [row for row in csv.DictReader(manifest) if row["file"].startswith(prefixes)]
    return [
        Recording(
            Path(row["file"]).stem,
            row["text"],
            sound_in(folder / row["file"]),
            row.get("speaker") or row.get("speaker_or_blank", ""),
        )
        for row in rows
    ]


def sound_in(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32")
    return resampled(samples, rate, SPEECH_RATE)


def as_microphone(samples: Samples) -> list[Samples]:
    """In the blocks that `companion hear` would read, and with its silence at the end."""
    return Blocks(3 * _FRAME)(np.pad(samples, (0, 84 * _FRAME)))


def _powers(samples: Samples) -> Samples:
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return np.asarray(frames.var(axis=1))


def speech_span(samples: Samples) -> tuple[float, float]:
    """The first and last seconds that are within 30 dB of the loudest."""
    powers = _powers(samples)
    loud = np.flatnonzero(powers > powers.max() / 1000)
    return loud[0] * _FRAME / SPEECH_RATE, (loud[-1] + 1) * _FRAME / SPEECH_RATE


def speech_power(samples: Samples) -> float:
    """Of the frames within 20 dB of the loudest, so that silence around a call does not count."""
    powers = _powers(samples)
    return float(powers[powers > powers.max() / 100].mean())


def with_noise(
    call: Samples,
    noise: Samples,
    chance: np.random.Generator,
    before: float = 1.0,
    after: float = 1.0,
    decibels: float = 10.0,
) -> Samples:
    """The call over a stretch of the noise, which begins before it and goes on after."""
    speech = speech_power(call)
    padded = np.pad(call, (int(before * SPEECH_RATE), int(after * SPEECH_RATE)))
    stretch = noise.take(chance.integers(len(noise)) + np.arange(len(padded)), mode="wrap")
    mixed = padded + stretch * np.sqrt(speech / stretch.var() / 10 ** (decibels / 10))
    return np.asarray(mixed / max(1.0, np.abs(mixed).max()), np.float32)
