"""Synthesised players, none of whom supplied the recogniser's pronunciations."""

import importlib.util
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from companion.demo.voices import VOICES, spoken
from companion.sound.audio import SPEECH_RATE, Samples, resampled
from companion.voice.synthesisers import Piper
from scripts.benchmarks.sounds import Recording


def voices(piper_models: Sequence[Path]) -> Iterator[tuple[str, Callable[[str], Samples]]]:
    if piper_models and not importlib.util.find_spec("piper"):
        raise SystemExit("Piper is not installed. Run this with COMPANION_PIPER=1.")
    for voice in (*VOICES, "kal16"):
        yield f"flite {voice}", partial(spoken, voice=voice)
    for model in piper_models:
        with closing(Piper(model, pace=1)) as piper:
            yield f"Piper {model.stem}", partial(piper_says, piper)


def synthesised(lines: Mapping[str, str], piper_models: Sequence[Path]) -> list[Recording]:
    """Each line in each voice, over a room's hiss. `lines` gives what each should be heard as."""
    chance, found = np.random.default_rng(1), []
    for name, say in voices(piper_models):
        for line, meaning in lines.items():
            sound = np.pad(0.5 * say(line), SPEECH_RATE // 2)
            sound += chance.normal(0, 0.002, len(sound))
            found.append(Recording(f"{name}: {line}", meaning, sound, name))
    return found


def piper_says(piper: Piper, text: str) -> Samples:
    clip = piper.synthesise(text)
    return resampled(clip.samples, clip.rate, SPEECH_RATE)
