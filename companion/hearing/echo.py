"""Keeps the referee from acting on its own voice, while letting players begin before it ends.

WebRTC's echo canceller subtracts what the speaker played. Until it has shown that it copes with
this room, the microphone is simply silenced while the referee talks. Even then one glitch can
throw it, and what leaks through can sound like any call. So speech never counts if it repeats the
referee's words, and in the midst of them only if it is beyond doubt.

WebRTC also mangles a voice that comes over the referee's, so the recognisers get Speex's result.
"""

import math
from collections import deque
from statistics import median

import numpy as np
from pywebrtc_audio import AudioProcessor

from companion.base.text import key
from companion.hearing import speex
from companion.hearing.echo_reference import FRAME, EchoReference
from companion.sound.audio import SPEECH_RATE, Blocks, Samples, silence

__all__ = ["EchoGuard", "EchoReference"]

_AUDIBLE = 1e-3
_TAIL_SECONDS = 0.25  # the room's reverberation
_CLEAR_ECHO = 0.45  # correlation
_MOST_FRAMES_EARLY, _MOST_FRAMES_LATE = 30, 100
_UNPROVEN_RING_SECONDS = 1.0  # a television or a Bluetooth speaker can be this late
_FRAMES_OF_PROOF = 150
_SHARE_CANCELLED = 0.8
_SHARE_TO_STAY_PROVEN = 0.5  # a player who talks over the referee looks like a failure
_MOST_FRAMES_HELD = 15  # while the speaker is late in saying what it played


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
        self._subtract = speex.Subtractor(found, FRAME) if (found := speex.library()) else None
        self._frames = Blocks(FRAME)
        self._held: deque[Samples] = deque()
        self._now = self._floor = 0.0
        self._played_at = -math.inf
        self._spoken: deque[tuple[str, float, float]] = deque(maxlen=20)  # sentence, from, until
        self._cancelling, self._subtracting = _TrackRecord(), _TrackRecord()
        self._levels: deque[tuple[float, float]] = deque(maxlen=600)  # played and heard
        self._quiet_levels: deque[float] = deque([1e-4], maxlen=100)

    @property
    def seconds(self) -> float:
        """The length of all the sound that it has given back."""
        return self._now

    def cleaned(self, samples: Samples) -> Samples:
        return self.separated(samples)[0]

    def separated(self, samples: Samples) -> tuple[Samples, Samples]:
        """The sound with no echo, to find speech in, and with the speech whole, to recognise."""
        self._held += self._frames(samples)
        frames = []
        while self._held and not self._should_wait():
            frames.append(self._separated_frame(self._held.popleft()))
        if not frames:
            return silence(), silence()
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
            -round((self._now - since) * SPEECH_RATE / FRAME) :
        ].T
        # Syllable by syllable, or a player who merely speaks next would pass for a late echo.
        played, heard = (
            each - np.convolve(each, np.ones(31) / 31, "same") for each in (played, heard)
        )
        lags = range(-_MOST_FRAMES_EARLY, _MOST_FRAMES_LATE)
        likeness = [float(np.roll(played, lag) @ heard) for lag in lags]
        if max(likeness) <= _CLEAR_ECHO * np.linalg.norm(played) * np.linalg.norm(heard):
            return 0.0  # headphones, or a player who is much louder than the echo
        return max(0, lags[int(np.argmax(likeness))]) * FRAME / SPEECH_RATE

    def _should_wait(self) -> bool:
        speaking = self._now - self._played_at < _TAIL_SECONDS
        return speaking and len(self._held) <= _MOST_FRAMES_HELD and self._reference.is_late

    def _separated_frame(self, heard: Samples) -> tuple[Samples, Samples]:
        played, sentence = self._reference.next_frame()
        self._now += FRAME / SPEECH_RATE
        loudness = _level(heard)
        self._levels.append((_level(played) if sentence else 0.0, loudness))
        if audible := self._levels[-1][0] > _AUDIBLE:
            self._played_at = self._now
            self._note(sentence)
        if (since := self._now - self._played_at) > _UNPROVEN_RING_SECONDS:
            self._quiet_levels.append(max(loudness, 1e-4))
            self._floor = 0.0
            return heard, heard
        cleaned = np.asarray(self._canceller.process(heard, played), np.float32)
        whole = cleaned
        if self._subtract:
            whole = self._subtract(heard, played) if since < speex.REACH_SECONDS else heard
        if audible:
            floor = self._floor = self._floor or 2 * median(self._quiet_levels)
            self._cancelling.note(_level(cleaned) < max(0.1 * loudness, floor))
            self._subtracting.note(_level(whole) < max(0.3 * loudness, floor))
        if not self._cancelling.proven:
            return silence(FRAME), silence(FRAME)
        return cleaned, whole if self._subtracting.proven else cleaned

    def _note(self, sentence: str) -> None:
        began = self._now
        if self._spoken and self._spoken[-1][0] == sentence and self._now - self._spoken[-1][2] < 1:
            began = self._spoken.pop()[1]
        self._spoken.append((sentence, began, self._now))


def _level(frame: Samples) -> float:
    return math.sqrt(float(frame.dot(frame)) / len(frame))
