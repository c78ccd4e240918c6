"""From a stream of sound to the sentences of a grammar that were said in it."""

import math
import threading
from dataclasses import dataclass
from typing import Literal

import numpy as np

from companion.hearing.echo import EchoGuard
from companion.hearing.endpoint import Endpointer, Utterance
from companion.hearing.engine import Engine, Recognition
from companion.hearing.evidence import Decision, SecondOpinion, Weigher
from companion.hearing.gists import OPENING_WORDS
from companion.hearing.rumble import RumbleFilter
from companion.hearing.voices import BLOCK
from companion.language.grammar import Grammar, awaits_a_value
from companion.sound.audio import SPEECH_RATE, Samples

Mode = Literal["open", "wake", "push"]
_SECONDS_TO_BEGIN = 5.0  # after the wake word or the button
_LONGEST_VALUE = 4.0  # seconds
_LONGEST_PAUSE_SECONDS, _LONGEST_BEGINNING_SECONDS, _LONGEST_JOINED_SECONDS = 0.7, 2.0, 3.5
TALK_DECIBELS = 12.0  # what stands out by less is the room, not somebody at the table
_MOST_AT_A_TIME = 2 * BLOCK  # so that no lull goes by unnoticed
_MOST_LOOKS_AHEAD = 2  # at one utterance. Talk has many lulls, and each look costs.

_Beginning = tuple[Utterance, float]  # what may be half a sentence, with the quiet before it


@dataclass(frozen=True)
class _Weighed:
    utterance: Utterance
    grammar: Grammar
    addressed: bool
    decision: Decision | None
    beginning: _Beginning | None


class Listener:
    def __init__(
        self,
        engine: Engine,
        echo: EchoGuard | None = None,
        mode: Mode = "open",
        second: SecondOpinion | None = None,
    ) -> None:
        self._weigher, self._echo, self._mode = Weigher(engine, second), echo, mode
        self._without_rumble, self._endpointer = RumbleFilter(), Endpointer()
        self.reports_every_miss = False
        self._pushed = threading.Event()
        self._now = 0.0
        self._open_from = self._open_until = self._talk_ended = -math.inf
        self._last_sentence = "", -math.inf
        self._beginning: _Beginning | None = None
        self._foreseen: list[_Weighed] = []  # of the utterance under way
        for each in (engine, second):
            if each:
                each.learn(OPENING_WORDS)

    def push(self) -> None:
        """Admit the next sentence. Any thread may call this."""
        self._pushed.set()

    def feed(self, samples: Samples, grammar: Grammar) -> list[Recognition]:
        """The sentences that end in this block. One with no text is an attempt that failed."""
        if self._pushed.is_set():
            self._pushed.clear()
            self._open_from, self._open_until = self._now, self._now + _SECONDS_TO_BEGIN
        found = []
        for start in range(0, len(samples), _MOST_AT_A_TIME):
            sound = self._without_rumble(samples[start : start + _MOST_AT_A_TIME])
            cleaned, whole = self._echo.separated(sound) if self._echo else (sound, sound)
            self._now += len(cleaned) / SPEECH_RATE
            utterances = self._endpointer.feed(cleaned, whole)
            found += [heard for each in utterances if (heard := self._sentence_in(each, grammar))]
            if pending := self._endpointer.pending:
                self._look_ahead(pending, grammar)
        return found

    def _look_ahead(self, pending: Utterance, grammar: Grammar) -> None:
        """Recognises at the first lull, to have the answer when that proves to be the end."""
        self._foreseen = [each for each in self._foreseen if each.utterance.end > pending.onset]
        if any(each.utterance is pending for each in self._foreseen):
            return
        fruitless = sum(not each.decision for each in self._foreseen)
        if fruitless < _MOST_LOOKS_AHEAD and (self._mode != "push" or self._is_addressed(pending)):
            self._foreseen.append(weighed := self._weighed(pending, grammar))
            self._endpointer.patient = bool(weighed.decision and weighed.decision.may_go_on)

    def _is_addressed(self, utterance: Utterance) -> bool:
        return self._open_from < utterance.end and utterance.onset < self._open_until

    def _sentence_in(self, utterance: Utterance, grammar: Grammar) -> Recognition | None:
        addressed = self._is_addressed(utterance)
        if self._mode == "push" and not addressed:
            return None
        foreseen = (
            each
            for each in self._foreseen
            if each.utterance is utterance
            and (each.grammar, each.addressed) == (grammar, addressed)
        )
        weighed = next(foreseen, None) or self._weighed(utterance, grammar)
        decision, self._beginning = weighed.decision, weighed.beginning
        if self._echo and self._is_own(decision, utterance, self._echo):
            return None
        if not (decision and decision.text):
            if is_talk := utterance.prominence > TALK_DECIBELS:
                self._talk_ended = utterance.end
            if decision and decision.hailed:
                self._open_until = utterance.end + _SECONDS_TO_BEGIN
                return None
            a_value = awaits_a_value(grammar) and utterance.end - utterance.onset < _LONGEST_VALUE
            attempt = decision or (a_value and is_talk)
            if addressed or self.reports_every_miss:
                return Recognition("", sure=False) if attempt or is_talk else None
            missed = attempt and self._mode == "open"
            return Recognition("", sure=False) if missed else None
        if not (addressed or decision.hailed or self._mode == "open"):
            return None
        said, ended = self._last_sentence
        self._last_sentence = decision.text if decision.likely else "", utterance.end
        if decision.text == said and utterance.onset - ended < _LONGEST_PAUSE_SECONDS:
            return None  # noise has cut one word in two
        # The answer to "Did you say...?" needs no wake word.
        asking = not decision.sure and self._mode != "open"
        self._open_until = utterance.end + 2 * _SECONDS_TO_BEGIN if asking else -1.0
        return Recognition(decision.text, decision.sure, sentence=decision.sentence)

    def _weighed(self, utterance: Utterance, grammar: Grammar) -> _Weighed:
        # A pause may fall within a sentence, as in "Ben, ... can I have the rat snake?".
        addressed, quiet = self._is_addressed(utterance), utterance.onset - self._talk_ended
        beginning = (utterance, quiet) if utterance.prominence > TALK_DECIBELS else None
        if self._beginning and (joined := _joined(self._beginning[0], utterance)):
            beginning = joined, self._beginning[1]
            decision = self._weigher.decide(joined, grammar, beginning[1], addressed=addressed)
            if decision and decision.text and decision.likely:
                return _Weighed(utterance, grammar, addressed, decision, None)
        decision = self._weigher.decide(utterance, grammar, quiet, addressed=addressed)
        understood = decision and (decision.text or decision.hailed)
        return _Weighed(utterance, grammar, addressed, decision, None if understood else beginning)

    def _is_own(self, decision: Decision | None, utterance: Utterance, echo: EchoGuard) -> bool:
        text, sure = (decision.text, decision.beyond_doubt) if decision else ("", False)
        head_start = echo.seconds - self._now  # the guard stays on from one game to the next
        start, end = utterance.onset + head_start, utterance.end + head_start
        own = echo.is_own(text, start, end, sure=sure)
        self._beginning = None if own else self._beginning
        return own


def _joined(first: Utterance, second: Utterance) -> Utterance | None:
    pause, length = second.onset - first.end, second.end - first.onset
    if (
        pause > _LONGEST_PAUSE_SECONDS
        or first.end - first.onset > _LONGEST_BEGINNING_SECONDS
        or length > _LONGEST_JOINED_SECONDS
    ):
        return None
    samples = np.concatenate([first.samples, second.samples])
    prominence = max(first.prominence, second.prominence)
    return Utterance(samples, first.onset, second.end, prominence, (first.voice + second.voice) / 2)
