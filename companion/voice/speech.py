"""Sentences to sound, through the first synthesiser that works."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from companion.errors import DeviceMissing
from companion.text import clean
from companion.voice.synthesisers import Clip, Synthesiser, SynthesisFailed

_FAILURES_BEFORE_RETIRING = 2
_SECONDS_A_LETTER_AT_LEAST = 0.015  # a quarter of the usual pace: anything shorter was cut off
_MARKUP = re.compile(r"[\[\]<>{}\\|*_#~^]")  # synthesisers obey these, or read them out


class Speech:
    def __init__(self, synthesisers: Sequence[Synthesiser]) -> None:
        self._synthesisers = synthesisers
        self._failures: Counter[str] = Counter()
        self.clip = lru_cache(maxsize=64)(self._synthesise)

    @property
    def name(self) -> str:
        return self._in_service()[0].name

    def close(self) -> None:
        for synthesiser in self._synthesisers:
            synthesiser.close()

    def _in_service(self) -> list[Synthesiser]:
        *preferred, last_resort = self._synthesisers
        working = [s for s in preferred if self._failures[s.name] < _FAILURES_BEFORE_RETIRING]
        return [*working, last_resort]

    def _synthesise(self, text: str) -> Clip:
        plain = clean(_MARKUP.sub(" ", text))
        causes = []
        for synthesiser in self._in_service():
            try:
                clip = _trimmed(synthesiser.synthesise(plain))
                if clip.seconds <= _SECONDS_A_LETTER_AT_LEAST * sum(map(str.isalpha, plain)):
                    raise SynthesisFailed("its sound was empty or cut short")
            except SynthesisFailed as failure:
                self._failures[synthesiser.name] += 1
                causes.append(f"{synthesiser.name}: {failure}")
            else:
                self._failures[synthesiser.name] = 0
                return clip
        raise DeviceMissing(f"No voice works ({'; '.join(causes)}). Install espeak-ng.")


def _trimmed(clip: Clip) -> Clip:
    loud = np.flatnonzero(np.abs(clip.samples) > 0.005)
    return Clip(clip.samples[loud[0] : loud[-1] + 1] if len(loud) else clip.samples[:0], clip.rate)
