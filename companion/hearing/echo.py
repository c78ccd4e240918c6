"""Keeps the referee from acting on its own voice, while letting players begin before it ends.

WebRTC's echo canceller subtracts what the speaker played. Until it has shown that it copes with
this room, the microphone is simply silenced while the referee talks. Even then one glitch can
throw it, and what leaks through can sound like any call. So speech never counts if it repeats the
referee's words, and in the midst of them only if it is beyond doubt.

WebRTC also mangles a voice that comes over the referee's, so the recognisers get Speex's result.
"""

import queue
from collections import deque
from statistics import median

import numpy as np
from pywebrtc_audio import AudioProcessor

from companion.base.text import key
from companion.hearing import speex
from companion.sound.audio import SPEECH_RATE, Blocks, Samples, silence, stream_resampler

_FRAME = SPEECH_RATE // 100  # the canceller works on 10 ms at a time
_AUDIBLE = 1e-3
_TAIL_SECONDS = 0.25  # the room's reverberation
_CLEAR_ECHO = 0.45  # correlation
_MOST_FRAMES_EARLY, _MOST_FRAMES_LATE = 30, 100
_UNPROVEN_RING_SECONDS = 1.0  # a television or a Bluetooth speaker can be this late
_FRAMES_OF_PROOF = 150
_SHARE_CANCELLED = 0.8
_SHARE_TO_STAY_PROVEN = 0.5  # a player who talks over the referee looks like a failure
_FRAMES_TO_JUDGE_BACKLOG = 200


class EchoReference:
    """What the speaker played, lined up with what the microphone heard.

    Both devices' callbacks write to one queue, so its order says which came first, however late
    the listener reads it.
    """

    def __init__(self, speaker_rate: int) -> None:
        self._arrivals: queue.SimpleQueue[tuple[Samples, str] | float] = queue.SimpleQueue()
        self._resample = stream_resampler(speaker_rate, SPEECH_RATE)
        self._frames = Blocks(_FRAME)
        self._waiting: deque[tuple[Samples, str]] = deque()
        self._backlogs: list[int] = []
        self._seconds_heard = 0.0

    def played(self, samples: Samples, sentence: str) -> None:
        self._arrivals.put((samples, sentence))

    def heard(self, seconds: float) -> None:
        self._arrivals.put(seconds)

    def next_frame(self) -> tuple[Samples, str]:
        """The played frame that goes with the microphone's next one, and its sentence."""
        self._seconds_heard -= _FRAME / SPEECH_RATE
        while self._seconds_heard < -1e-6 and not self._arrivals.empty():
            arrival = self._arrivals.get()
            if isinstance(arrival, tuple):
                frames = self._frames(self._resample(arrival[0]))
                self._waiting += ((frame, arrival[1]) for frame in frames)
            else:
                self._seconds_heard += arrival
        # Frames that always wait would reach the canceller after their own echo.
        self._backlogs.append(len(self._waiting))
        if len(self._backlogs) == _FRAMES_TO_JUDGE_BACKLOG or len(self._waiting) > 50:
            spare = min(self._backlogs) if len(self._waiting) <= 50 else len(self._waiting)
            for _ in range(spare - 2):
                self._waiting.popleft()
            self._backlogs.clear()
        return self._waiting.popleft() if self._waiting else (silence(_FRAME), "")


class _TrackRecord:
    """Whether a canceller copes with this room."""

    def __init__(self) -> None:
        self.proven = False
        self._frames: deque[bool] = deque(maxlen=3 * _FRAMES_OF_PROOF)

    def note(self, cancelled: bool) -> None:
        self._frames.append(cancelled)
        share, count = _SHARE_TO_STAY_PROVEN if self.proven else _SHARE_CANCELLED, len(self._frames)
        self.proven = count >= _FRAMES_OF_PROOF and sum(self._frames) >= share * count


class EchoGuard:
    def __init__(self, reference: EchoReference) -> None:
        self._reference = reference
        self._canceller = AudioProcessor(sample_rate=SPEECH_RATE, echo_cancellation=True)
        self._subtract = speex.Subtractor(found, _FRAME) if (found := speex.library()) else None
        self._frames = Blocks(_FRAME)
        self._now = 0.0
        self._spoken: deque[tuple[str, float, float]] = deque(maxlen=20)  # sentence, from, until
        self._cancelling, self._subtracting = _TrackRecord(), _TrackRecord()
        self._levels: deque[tuple[float, float]] = deque(maxlen=600)  # played and heard
        self._quiet_levels: deque[float] = deque([1e-4], maxlen=100)

    @property
    def seconds(self) -> float:
        """Of all the sound that it has been given."""
        return self._now

    def cleaned(self, samples: Samples) -> Samples:
        return self.separated(samples)[0]

    def separated(self, samples: Samples) -> tuple[Samples, Samples]:
        """The sound with no echo, to find speech in, and with the speech whole, to recognise."""
        frames = [(silence(), silence()), *map(self._separated_frame, self._frames(samples))]
        cleaned, whole = map(np.concatenate, zip(*frames, strict=True))
        return cleaned, whole

    def is_own(self, text: str, start: float, end: float, *, sure: bool = False) -> bool:
        """Whether words heard between these times could be the referee's."""
        nearby = [
            (sentence, began, ended)
            for sentence, began, ended in self._spoken
            if began < end + _TAIL_SECONDS and start < ended + 2 * _UNPROVEN_RING_SECONDS
        ]
        if not nearby:
            return False
        # The longer view is the steadier, but the delay may have grown since the last sentence.
        delay = max(self._delay(since=0.0), self._delay(since=nearby[-1][1] - 1))
        amid = any(end < ended + delay + _TAIL_SECONDS for _, _, ended in nearby)
        if amid and not (sure and self._cancelling.proven and self._subtracting.proven):
            return True
        ring = delay + _TAIL_SECONDS if self._cancelling.proven else 2 * _UNPROVEN_RING_SECONDS
        said = {w for words, _, ended in nearby if start < ended + ring for w in key(words).split()}
        repeated = [word in said for word in key(text).split()]
        if amid or not repeated:
            return any(repeated) if repeated else bool(said)
        return repeated[0] or 2 * sum(repeated) > len(repeated)

    def _delay(self, since: float) -> float:
        """How late the latest sound reached the microphone, going by its loudness alone."""
        played, heard = np.array(self._levels)[
            -round((self._now - since) * SPEECH_RATE / _FRAME) :
        ].T
        # Syllable by syllable, or a player who merely speaks next would pass for a late echo.
        played, heard = (
            each - np.convolve(each, np.ones(31) / 31, "same") for each in (played, heard)
        )
        lags = range(-_MOST_FRAMES_EARLY, _MOST_FRAMES_LATE)
        likeness = [float(np.roll(played, lag) @ heard) for lag in lags]
        if max(likeness) <= _CLEAR_ECHO * np.linalg.norm(played) * np.linalg.norm(heard):
            return 0.0  # headphones, or a player who is much louder than the echo
        return max(0, lags[int(np.argmax(likeness))]) * _FRAME / SPEECH_RATE

    def _separated_frame(self, heard: Samples) -> tuple[Samples, Samples]:
        played, sentence = self._reference.next_frame()
        self._now += _FRAME / SPEECH_RATE
        loudness = _level(heard)
        self._levels.append((_level(played), loudness))
        audible = sentence and self._levels[-1][0] > _AUDIBLE
        if audible:
            self._note(sentence)
        if not self._spoken or self._now > self._spoken[-1][2] + _UNPROVEN_RING_SECONDS:
            self._quiet_levels.append(max(loudness, 1e-4))
            return heard, heard
        cleaned = np.asarray(self._canceller.process(heard, played), np.float32)
        whole = self._subtract(heard, played) if self._subtract else cleaned
        if audible:
            floor = 2 * median(self._quiet_levels)
            self._cancelling.note(_level(cleaned) < max(0.1 * loudness, floor))
            self._subtracting.note(_level(whole) < max(0.3 * loudness, floor))
        if not self._cancelling.proven:
            return silence(_FRAME), silence(_FRAME)
        return cleaned, whole if self._subtracting.proven else cleaned

    def _note(self, sentence: str) -> None:
        began = self._now
        if self._spoken and self._spoken[-1][0] == sentence and self._now - self._spoken[-1][2] < 1:
            began = self._spoken.pop()[1]
        self._spoken.append((sentence, began, self._now))


def _level(frame: Samples) -> float:
    return float(np.sqrt(frame @ frame / len(frame)))
