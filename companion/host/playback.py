"""Lines up a speaker and a microphone that have a network between them, for the echo guard.

The machine's own pair are lined up by the order of their callbacks. That fails when sound comes
in bursts, so these go by the time at which each block was played or heard.
"""

import math
import time
from collections import deque

from companion.hearing.echo import EchoGuard, EchoReference
from companion.sound.audio import SPEECH_RATE, Samples, silence

_KEPT_SECONDS = 15.0  # longer than any sound can wait to be heard
_JITTER_SECONDS = 0.12
_OWN_SPEAKER_PATIENCE, _OWN_MICROPHONE_PATIENCE = 0.3, 5.0  # a recogniser holds up the microphone


class _Pace:
    """The places of a stream's blocks, from times that may be late but are never early."""

    def __init__(self, patience: float) -> None:
        self._patience = patience  # seconds of lateness, after which some is taken to be lost
        self._next, self._late_for = -math.inf, math.inf

    def place(self, at: float, count: int) -> int:
        seconds, lateness = count / SPEECH_RATE, at - self._next / SPEECH_RATE
        self._late_for = self._late_for + seconds if lateness > _JITTER_SECONDS else 0.0
        if lateness < -_JITTER_SECONDS or self._late_for > self._patience:
            self._next, self._late_for = round(at * SPEECH_RATE), 0.0
        self._next += count
        return int(self._next) - count


class Playback:
    """What the referee has lately played. One thread adds to it while another reads."""

    def __init__(self) -> None:
        self._blocks: deque[tuple[int, Samples, str]] = deque()
        self._own_pace = _Pace(_OWN_SPEAKER_PATIENCE)

    def add(self, samples: Samples, sentence: str, at: float) -> None:
        self._keep(round(at * SPEECH_RATE), samples, sentence)

    def add_now(self, samples: Samples, sentence: str) -> None:
        self._keep(self._own_pace.place(time.monotonic(), len(samples)), samples, sentence)

    def between(self, start: int, end: int) -> tuple[Samples, str]:
        played, sentence = silence(end - start), ""
        for first, samples, words in reversed(self._blocks.copy()):
            if first + len(samples) + SPEECH_RATE < start:
                break
            if (low := max(start, first)) < (high := min(end, first + len(samples))):
                played[low - start : high - start] = samples[low - first : high - first]
                sentence = sentence or words
        return played, sentence

    def _keep(self, first: int, samples: Samples, sentence: str) -> None:
        if samples.any():
            self._blocks.append((first, samples, sentence))
            while self._blocks[0][0] < first - _KEPT_SECONDS * SPEECH_RATE:
                self._blocks.popleft()


class Pairing:
    """One microphone with one speaker. Its guard has to prove itself afresh, as any new one."""

    def __init__(self, playback: Playback, *, borrowed_microphone: bool) -> None:
        self._playback, self._reference = playback, EchoReference(SPEECH_RATE)
        self._pace = _Pace(0.0 if borrowed_microphone else _OWN_MICROPHONE_PATIENCE)
        self.guard = EchoGuard(self._reference)

    def heard(self, count: int, at: float) -> None:
        """Lines up these samples, just before the guard is given them."""
        start = self._pace.place(at, count)
        self._reference.played(*self._playback.between(start, start + count))
        self._reference.heard(count / SPEECH_RATE)
