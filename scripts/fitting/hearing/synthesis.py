"""Says the lines in Piper's voices, and in two of flite's four."""

import zlib
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from companion.demo.voices import spoken
from companion.sound.audio import Samples
from companion.voice.synthesisers import Piper
from scripts.benchmarks.speakers import piper_says

_FLITE_VOICES = ("awb", "kal16")
_PACE = 1.15  # `as_another_person` mostly speeds it up


def said(texts: Sequence[str], models: Sequence[Path], kept: Path) -> list[Samples]:
    """The lines in each voice by turns. What is in `kept` is not made again."""
    kept.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        voices = [(voice, partial(spoken, voice=voice)) for voice in _FLITE_VOICES]
        for model in models:
            piper = stack.enter_context(closing(Piper(model, pace=_PACE)))
            voices.append((model.stem, partial(piper_says, piper)))
        sounds = []
        for text, (name, say) in zip(texts, cycle(voices)):
            path = kept / f"{name}-{zlib.crc32(text.encode())}.npy"
            if not path.exists():
                np.save(path, say(text[0].upper() + text[1:]))
            sounds.append(np.load(path))
    return sounds
