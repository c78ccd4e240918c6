"""What is waiting to be heard, handed to the speaker a block at a time."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion.sound.audio import Samples, silence

_FADE_SECONDS = 0.02
_KNEE = 0.6


@dataclass(eq=False)
class QueuedSentence:
    """A sentence in the queue. It holds its place while it is being synthesised."""

    text: str
    lasting: bool = False  # still worth hearing after a newer verdict
    samples: Samples | None = None
    part: str = ""  # the words to synthesise, where the sentence is said in two lines
    aside: bool = False  # it gives way to anything at all


class Mixer:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.gain = 1.0
        self._lock = threading.Lock()
        self._lines: deque[QueuedSentence] = deque()
        self._overlay = silence()

    def restart(self, rate: int, *, keep: bool) -> None:
        """Adapts to a speaker that has been opened afresh. What waited for a dead one is stale."""
        with self._lock:
            if rate != self.rate or not keep:
                self.rate, self._lines, self._overlay = rate, deque(), silence()

    @property
    def busy(self) -> bool:
        return bool(self._lines) or len(self._overlay) > 0

    @property
    def saying(self) -> str:
        with self._lock:
            return self._lines[0].text if self._lines else ""

    def add(self, line: QueuedSentence) -> None:
        with self._lock:
            self._lines.append(line)

    def next_unsynthesised(self) -> QueuedSentence | None:
        with self._lock:
            return next((line for line in self._lines if line.samples is None), None)

    def beep(self) -> None:
        t = np.arange(int(0.08 * self.rate)) / self.rate
        tone = (0.3 * np.sin(2 * np.pi * 1320 * t) * np.hanning(len(t))).astype(np.float32)
        self.overlay(np.concatenate([tone, silence(len(tone))]))

    def overlay(self, sound: Samples) -> None:
        with self._lock:
            self._overlay = np.concatenate([self._overlay, sound])

    def cut_off_stale(self) -> None:
        self._keep_only(lambda line: line.lasting)

    def cut_off_asides(self) -> None:
        self._keep_only(lambda line: not line.aside)

    def _keep_only(self, kept: Callable[[QueuedSentence], bool]) -> None:
        with self._lock:
            playing = self._lines[0] if self._lines else None
            self._lines = deque(filter(kept, self._lines))
            if playing and not kept(playing) and playing.samples is not None:
                tail = playing.samples[: int(_FADE_SECONDS * self.rate)]
                fade = np.linspace(1, 0, len(tail), dtype=np.float32)
                self._lines.appendleft(QueuedSentence("", samples=tail * fade))

    def read(self, count: int) -> Samples:
        block, filled = silence(count), 0
        with self._lock:
            while filled < count and self._lines and self._lines[0].samples is not None:
                part, rest = np.split(self._lines[0].samples, [count - filled])
                block[filled : filled + len(part)] = part
                filled += len(part)
                self._lines[0].samples = rest
                if not len(rest):
                    self._lines.popleft()
            part, self._overlay = np.split(self._overlay, [count])
        block[: len(part)] += part
        block *= self.gain
        return _rounded_off(block) if self.gain > 1 else np.clip(block, -1, 1)


def _rounded_off(block: Samples) -> Samples:
    """Softens the peaks. Speech is near the top already, and would crackle if only clipped."""
    over = np.maximum(np.abs(block) - _KNEE, 0)
    eased = (1 - _KNEE) * np.tanh(over / (1 - _KNEE))
    return np.asarray(block - np.sign(block) * (over - eased), np.float32)
