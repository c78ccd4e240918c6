"""A page's microphone, which sends 16-bit samples at the recognisers' rate."""

import threading
from collections import deque

import numpy as np

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.host.sources import TimedSound
from companion.sound.audio import SPEECH_RATE, silence

_BLOCK = SPEECH_RATE // 20
_MOST_BLOCKS = 120  # six seconds: any older are dropped
_BREAK_BLOCKS = 10  # of silence, so that words on the two sides of a break are not joined
_PATIENCE_SECONDS = 0.25


class LentMicrophone:
    def __init__(self, name: str) -> None:
        self.name = name
        self._blocks: deque[TimedSound] = deque(maxlen=_MOST_BLOCKS)
        self._due = 0  # the number of the next sample
        self._news = threading.Condition()

    def take(self, number: int, pcm: bytes, at: float) -> None:
        """Queues what is new of the sound. `number` and `at` are of its first sample."""
        if not pcm or len(pcm) % 2:
            raise BadInput(msg("The sound is not a whole number of 16-bit samples."))
        samples = np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)
        with self._news:
            if number > self._due > 0:
                before = (at - n * _BLOCK / SPEECH_RATE for n in range(_BREAK_BLOCKS, 0, -1))
                self._blocks += (TimedSound(silence(_BLOCK), each) for each in before)
            for start in range(max(0, self._due - number), len(samples), _BLOCK):
                block = samples[start : start + _BLOCK]
                self._blocks.append(TimedSound(block, at + start / SPEECH_RATE))
            self._due = max(self._due, number + len(samples))
            self._news.notify()

    def forget(self) -> None:
        """Drops what is queued, which another microphone may have heard already."""
        with self._news:
            self._blocks.clear()

    def read(self) -> TimedSound | None:
        with self._news:
            self._news.wait_for(lambda: self._blocks, _PATIENCE_SECONDS)
            return self._blocks.popleft() if self._blocks else None
