"""What the speaker played, lined up with what the microphone heard.

Both devices' callbacks write to one queue, so its order says which came first, however late the
listener reads it. Any change in the pairing costs a canceller seconds of learning. So a callback
that is merely late changes nothing: only a lasting gap does, as when a device has lost sound.
"""

import queue
from collections import deque
from statistics import median

from companion.sound.audio import SPEECH_RATE, Blocks, Samples, silence, stream_resampler

FRAME = SPEECH_RATE // 100  # the cancellers work on 10 ms at a time
# In frames.
_SPAN_TO_JUDGE, _GAP_TO_MEND, _GAP_TO_MEND_AT_ONCE = 60, 4, 50
_NOTHING = silence(FRAME), ""


class EchoReference:
    def __init__(self, speaker_rate: int) -> None:
        self._arrivals: queue.Queue[tuple[Samples, str] | float] = queue.Queue()
        self._resample = stream_resampler(speaker_rate, SPEECH_RATE)
        self._frames = Blocks(FRAME)
        self._waiting: deque[tuple[Samples, str]] = deque()
        self._played = self._paired = 0  # counts of frames
        self._heard = self._judged = 0.0
        self._gaps: list[float] = []
        self._rough = True  # the pairing rests on one callback
        # From which heard frame on, and by how many frames the played ones are behind.
        self._shifts = deque([(0.0, 0)])

    def played(self, samples: Samples, sentence: str) -> None:
        self._arrivals.put((samples, sentence))

    def heard(self, seconds: float) -> None:
        self._arrivals.put(seconds)

    @property
    def is_late(self) -> bool:
        """Whether the next frame has yet to come from the speaker."""
        return self._next_wanted() >= self._played

    def next_frame(self) -> tuple[Samples, str]:
        """The played frame that goes with the microphone's next one, and its sentence."""
        wanted = self._next_wanted()
        from_the_end = self._played - wanted
        self._paired += 1
        while len(self._waiting) > max(0, from_the_end):
            self._waiting.popleft()
        return self._waiting.popleft() if 0 < from_the_end == len(self._waiting) else _NOTHING

    def _next_wanted(self) -> int:
        while not self._arrivals.empty():
            if isinstance(arrival := self._arrivals.get(), tuple):
                frames = self._frames(self._resample(arrival[0]))
                self._waiting += [(frame, arrival[1]) for frame in frames]
                self._played += len(frames)
            else:
                self._judge(arrival * SPEECH_RATE / FRAME)
        while len(self._shifts) > 1 and self._shifts[1][0] <= self._paired:
            self._shifts.popleft()
        return self._paired - self._shifts[0][1]

    def _judge(self, frames_heard: float) -> None:
        began, shift = self._heard, self._shifts[-1][1]
        self._heard += frames_heard
        self._gaps.append(gap := self._heard - self._played - shift)
        if not (rough := not began or abs(gap) >= _GAP_TO_MEND_AT_ONCE):
            if self._heard - self._judged < _SPAN_TO_JUDGE:
                return
            gap = median(self._gaps)
        self._gaps, self._judged = [], self._heard
        if abs(gap) > (1 if self._rough else _GAP_TO_MEND):
            self._shifts.append((began, shift + round(gap)))
        self._rough = rough
