"""Cuts a stream of sound into utterances.

A detector says whether there is a voice. In a busy room there always is, so an utterance must also
stand out from the background. That is judged in hindsight, as the background is learnt. Weak signs
of either are enough: the judge is told how weak they were.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from companion.hearing.background import VOWELS, WHOLE, Background
from companion.hearing.voices import BLOCK, VoiceDetector
from companion.sound.audio import SPEECH_RATE, Blocks, Samples, silence

_SECONDS = BLOCK / SPEECH_RATE
_STARTS_ABOVE, _ENDS_BELOW = 0.3, 0.2
_BLOCKS_BEFORE = 8  # soft onsets, such as the f of "formed", pass for background
_BLOCKS_AFTER, _BLOCKS_HIDDEN = 5, 3  # noise hides the ends of words, so pauses seem longer
_MOST_BLOCKS_LATE = 10  # the detector is slow to notice a voice in noise
_QUIET_BLOCKS_TO_END, _QUIET_BLOCKS_IF_PATIENT = 10, 21
_FEWEST_BLOCKS, _MOST_BLOCKS = 3, 220  # seven seconds: nothing that can be said takes longer
_KEPT = _MOST_BLOCKS + 2 * _QUIET_BLOCKS_IF_PATIENT

# In decibels over the background, and then under the utterance's own peak.
_STIRS, _STANDS_OUT, _LEAST_PROMINENCE, _CLEAR = 3.5, 4.5, 6.5, 24.0
_ECHOES = 32.0

# Silero misses a quiet voice, and one whose level is evened out. So the room is brought to one
# level, and only what would then be too loud is turned down.
_ROOM_DECIBELS, _LOUDEST_DECIBELS, _PEAK_BLOCKS = -35.0, -8.0, 30
_AWAKE_BLOCKS, _BLOCKS_ON_WAKING = 12, 5  # it sleeps while nothing stirs
_SAMPLES_AT_A_TIME_ASLEEP = 8 * BLOCK  # a call lasts longer, so this delays none


@dataclass(frozen=True)
class Utterance:
    samples: Samples
    onset: float  # seconds into the stream
    end: float
    prominence: float = float("inf")  # decibels, of its loudest moment over the background
    voice: float = 1.0  # how sure the detector was, on average


class Endpointer:
    """Finds utterances. `pending` is the one that will be given if the speaker does not go on.
    Setting `patient` allows that one a longer pause."""

    def __init__(self) -> None:
        self.pending: Utterance | None = None
        self.patient = False
        self._detector, self._background = VoiceDetector(), Background(_KEPT)
        self._blocks, self._kept_blocks = Blocks(BLOCK), Blocks(BLOCK)
        kept = _KEPT + _BLOCKS_BEFORE
        self._sound: deque[Samples] = deque([silence(BLOCK)] * kept, maxlen=kept)
        self._undetected: deque[Samples] = deque(maxlen=_BLOCKS_ON_WAKING)
        self._voice = np.zeros(_KEPT)  # for each recent block; 0 where there is none
        self._waiting: list[tuple[Samples, Samples]] = []
        self._heard = self._awake_until = 0
        self._asleep = False
        self._unjudged = 0  # blocks since the last utterance
        self._pause = _QUIET_BLOCKS_TO_END  # the longest within the utterance under way

    def feed(self, samples: Samples, to_keep: Samples | None = None) -> list[Utterance]:
        """The utterances that end in these samples, cut from `to_keep` if that is given."""
        self._waiting.append((samples, samples if to_keep is None else to_keep))
        if self._asleep and sum(len(each) for each, _ in self._waiting) < _SAMPLES_AT_A_TIME_ASLEEP:
            return []
        samples, to_keep = map(np.concatenate, zip(*self._waiting, strict=True))
        self._waiting.clear()
        blocks, kept = self._blocks(samples), self._kept_blocks(to_keep)
        if self._asleep and self._slept_through(blocks):
            self._sound += kept
            return []
        found = []
        for block, sound in zip(blocks, kept, strict=True):
            self._sound.append(sound)
            self._remember(block)
            if self._has_speech_to_judge():
                found += self._finished_utterances()
        steady = self._background.settled or self._background.dead
        self._asleep = (
            steady and self._heard > self._awake_until and not self._has_speech_to_judge()
        )
        return found

    def _has_speech_to_judge(self) -> bool:
        return bool(self.pending or self._voice[_KEPT - self._unjudged :].any())

    def _slept_through(self, blocks: list[Samples]) -> bool:
        if len(blocks) > _KEPT or not self._background.add_if_still(np.array(blocks), _STIRS):
            return False
        self._undetected += blocks
        self._voice[:] = 0
        self._heard += len(blocks)
        self._unjudged = min(self._unjudged + len(blocks), _KEPT)
        return True

    def _remember(self, block: Samples) -> None:
        self._background.add(block[None])
        self._heard += 1
        self._unjudged = min(self._unjudged + 1, _KEPT)
        chance = self._chance_of_a_voice(block)
        self._voice[:-1] = self._voice[1:]
        self._voice[-1] = chance * (chance > (_ENDS_BELOW if self._voice[-2] else _STARTS_ABOVE))

    def _chance_of_a_voice(self, block: Samples) -> float:
        background = self._background
        self._undetected.append(block)
        if background.room is None:
            return 0.0
        if not (background.settled or background.dead) or background.excess(1)[0] > _STIRS:
            if self._heard - self._awake_until > _BLOCKS_ON_WAKING:
                self._detector.reset()
            self._awake_until = self._heard + _AWAKE_BLOCKS
        if self._heard > self._awake_until:
            return 0.0
        peak = background.levels[-_PEAK_BLOCKS:, WHOLE].max()
        decibels = min(_ROOM_DECIBELS - background.room[WHOLE], _LOUDEST_DECIBELS - peak)
        gain = np.float32(10 ** (decibels / 20))
        loud = background.levels[-1, VOWELS] - background.room[VOWELS] > _LEAST_PROMINENCE
        chances = [self._detector(gain * each, loud=loud) for each in self._undetected]
        self._undetected.clear()
        return chances[-1]

    def _finished_utterances(self) -> list[Utterance]:
        background = self._background
        if not (background.settled or background.dead or not self._voice[-1]):
            return []  # too soon to tell, as when sound begins in the middle of a word
        loud = background.excess(_KEPT) > _STANDS_OUT
        loud[: -self._unjudged] = False
        speech = np.flatnonzero(loud & (self._voice > 0))
        levels = background.levels[speech, WHOLE]
        speech = speech[levels > levels.max(initial=-np.inf) - _ECHOES]
        quiet = _KEPT - 1 - (speech[-1] if len(speech) else -1)
        hidden = _BLOCKS_HIDDEN * (self._prominence(speech) < _CLEAR)
        if quiet < _BLOCKS_AFTER + hidden:
            self.pending, self.patient = None, False
            return []
        if self.patient:
            self._pause = _QUIET_BLOCKS_IF_PATIENT
        if not (finished := quiet >= self._pause + hidden) and self.pending:
            return []
        runs = np.split(speech, np.flatnonzero(np.diff(speech) > self._pause + hidden) + 1)
        found = [each for run in runs if (each := self._utterance(run, loud, hidden))]
        if not finished:
            self.pending = found[-1] if found else None
            return []
        if self.pending:  # it stands, though the background may have moved since
            found = [*(each for each in found if each.end < self.pending.onset), self.pending]
        if found or (len(speech) and speech[0] <= _QUIET_BLOCKS_IF_PATIENT) or background.settled:
            self._unjudged = 0
        self.pending, self.patient, self._pause = None, False, _QUIET_BLOCKS_TO_END
        return found

    def _prominence(self, run: np.ndarray) -> float:
        if (room := self._background.room) is None or not len(run):
            return 0.0
        return float(self._background.smoothed[run, VOWELS].max() - room[VOWELS])

    def _utterance(self, run: np.ndarray, loud: np.ndarray, hidden: int) -> Utterance | None:
        if len(run) < _FEWEST_BLOCKS or (prominence := self._prominence(run)) < _LEAST_PROMINENCE:
            return None
        if run[0] <= _QUIET_BLOCKS_IF_PATIENT:
            return None  # it began too long ago to be a call
        first, end = run[0], run[-1] + 1
        levels = self._background.levels[:, WHOLE]
        heard = loud & (levels > levels[run].max() - _ECHOES)
        while heard[first - 1] and first > run[0] - _MOST_BLOCKS_LATE:
            first -= 1
        blocks = list(self._sound)[first : _BLOCKS_BEFORE + end + _BLOCKS_AFTER + hidden]
        onset, ended = (float(self._heard - _KEPT + at) * _SECONDS for at in (first, end))
        voice = float(self._voice[run].mean())
        return Utterance(np.concatenate(blocks), onset, ended, prominence, voice)
