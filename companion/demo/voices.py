"""Synthesised players, and a sound track of what they say."""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.sound.audio import SPEECH_RATE, Samples, resampled
from companion.voice.synthesisers import read_clip
from companion.voice.wav import whole_wav

VOICES = ("rms", "awb", "slt")  # flite's, so that no player sounds like the referee


def spoken(text: str, voice: str) -> Samples:
    if not shutil.which("flite"):
        raise CompanionError(
            msg("The demo's players speak with flite. Install it, or use scripts/run.")
        )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "line.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        clip = read_clip(path.read_bytes())
    return resampled(clip.samples, clip.rate, SPEECH_RATE)


def write_track(path: Path, lines: Sequence[tuple[float, Samples]], seconds: float) -> None:
    """Each line at its time, over a room's hiss."""
    track = np.random.default_rng(1).normal(0, 0.002, int(seconds * SPEECH_RATE))
    for start, samples in lines:
        stretch = track[int(start * SPEECH_RATE) :][: len(samples)]
        stretch += 0.7 * samples[: len(stretch)]
    try:
        with whole_wav(path, SPEECH_RATE) as write:
            write(track.astype(np.float32))
    except OSError as error:
        raise CompanionError(
            msg("Cannot write {path}: {cause}. Make room.", path=path, cause=error.strerror)
        ) from error
