"""Keeps a slow voice's phrases on the disk. Names, figures and remarks recur from game to game."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from companion.sound.audio import silence
from companion.voice.synthesisers import Clip, SynthesisFailed, read_clip
from companion.voice.wav import whole_wav

_MOST_PHRASES = 1000  # about 70 MB
_PAUSE_SECONDS = 0.15
_BREAK = re.compile(r"(?:(?<=[!?:])|(?<=[a-z]{3}\.)) (?=\w)")  # not after "St." or "No."


class KeptPhrases:
    def __init__(self, folder: Path, voice: str) -> None:
        """Keeps them in a folder. `voice` is whatever would make the same words sound different."""
        self._folder, self._voice = folder, voice

    def clip(self, text: str, synthesise: Callable[[str], Clip]) -> Clip:
        first, *rest = (self._phrase(each, synthesise) for each in _BREAK.split(text))
        pause = silence(int(_PAUSE_SECONDS * first.rate))
        parts = (part for clip in rest for part in (pause, clip.samples))
        return Clip(np.concatenate([first.samples, *parts]), first.rate)

    def _phrase(self, text: str, synthesise: Callable[[str], Clip]) -> Clip:
        name = hashlib.sha256(f"{self._voice}\n{text}".encode()).hexdigest()[:32]
        path = self._folder / f"{name}.wav"
        with suppress(OSError, SynthesisFailed):
            if len((clip := read_clip(path.read_bytes())).samples):
                path.touch()
                return clip
        clip = synthesise(text)
        with suppress(OSError):  # a full disk costs only time
            self._make_room()
            with whole_wav(path, clip.rate) as write:
                write(clip.samples)
        return clip

    def _make_room(self) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        if len(files := list(self._folder.iterdir())) >= _MOST_PHRASES:
            files.sort(key=lambda file: file.stat().st_mtime)
            for file in files[: _MOST_PHRASES // 10]:
                file.unlink()
