"""Sentences to sound, through the first synthesiser that works."""

import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial

import numpy as np

from companion.base.errors import DeviceMissing
from companion.base.messages import Words, msg, sentences
from companion.base.text import clean
from companion.voice.kept import KeptPhrases
from companion.voice.synthesisers import Clip, Piper, Synthesiser, SynthesisFailed

_FAILURES_BEFORE_RETIRING = 2
_RETRY_SECONDS = 30.0
_SECONDS_A_LETTER_AT_LEAST = 0.015  # a quarter of the usual pace: anything shorter was cut off
_MARKUP = re.compile(r"[\[\]<>{}\\|*_#~^]")  # synthesisers obey these, or read them out


class Speech:
    def __init__(
        self, synthesisers: Sequence[Synthesiser], kept: KeptPhrases | None = None
    ) -> None:
        """Takes the best first. Only Piper's phrases are `kept`: the rest outrun the disk."""
        self._synthesisers, self._kept = synthesisers, kept
        self._failures: Counter[str] = Counter()
        self._failed_at = 0.0
        self.on_change: Callable[[Words], None] = lambda _: None
        self.clip = lru_cache(maxsize=8)(self._synthesise)

    @property
    def name(self) -> str:
        return self._in_service()[0].name

    def close(self) -> None:
        for synthesiser in self._synthesisers:
            synthesiser.close()

    def retry_retired(self, after: float = _RETRY_SECONDS) -> None:
        """Tries a failed synthesiser again. It is for an idle moment, since it may hang again."""
        retired = [each for each in self._synthesisers if each not in self._in_service()]
        if retired and time.monotonic() - self._failed_at >= after:
            with suppress(SynthesisFailed):
                self._attempt(retired[0], "Testing.")
                self.on_change(msg("My usual voice is working again."))

    def _in_service(self) -> list[Synthesiser]:
        *preferred, last_resort = self._synthesisers
        working = [s for s in preferred if self._failures[s.name] < _FAILURES_BEFORE_RETIRING]
        return [*working, last_resort]

    def _synthesise(self, text: str) -> Clip:
        plain = clean(_MARKUP.sub(" ", text))
        causes, usual = [], self.name
        for synthesiser in self._in_service():
            try:
                clip = self._spoken_by(synthesiser, plain)
            except SynthesisFailed as failure:
                causes.append(msg("{voice}: {fault}", voice=synthesiser.name, fault=failure))
            else:
                if self.name != usual:
                    self.on_change(msg("My usual voice has stopped, so I am using a spare."))
                return clip
        why = sentences(*causes, between="; ")
        raise DeviceMissing(msg("No voice works ({causes}). Install espeak-ng.", causes=why))

    def _spoken_by(self, synthesiser: Synthesiser, text: str) -> Clip:
        if not (self._kept and isinstance(synthesiser, Piper)):
            return self._attempt(synthesiser, text)
        with suppress(OSError):
            synthesiser.start()  # now, and not when a verdict first needs a new phrase
        return self._kept.clip(text, partial(self._attempt, synthesiser))

    def _attempt(self, synthesiser: Synthesiser, text: str) -> Clip:
        try:
            clip = _trimmed(synthesiser.synthesise(text))
            if clip.seconds <= _SECONDS_A_LETTER_AT_LEAST * sum(map(str.isalpha, text)):
                raise SynthesisFailed(msg("its sound was empty or cut short"))
        except SynthesisFailed:
            self._failures[synthesiser.name] += 1
            self._failed_at = time.monotonic()
            raise
        self._failures[synthesiser.name] = 0
        return clip


def _trimmed(clip: Clip) -> Clip:
    loud = np.flatnonzero(np.abs(clip.samples) > 0.005)
    return Clip(clip.samples[loud[0] : loud[-1] + 1] if len(loud) else clip.samples[:0], clip.rate)
