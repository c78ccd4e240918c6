"""From a stream of sound to the sentences of a grammar that were said in it."""

import math
import threading
from typing import Literal

import numpy as np

from companion.hearing import openings
from companion.hearing.echo import EchoGuard
from companion.hearing.endpoint import Endpointer, Utterance
from companion.hearing.engine import Engine, Recognition
from companion.hearing.evidence import Decision, SecondOpinion, Weigher
from companion.language.grammar import Grammar, awaits_a_value
from companion.sound.audio import SPEECH_RATE, Samples

Mode = Literal["open", "wake", "push"]
_SECONDS_TO_BEGIN = 5.0  # after the wake word or the button
_LONGEST_VALUE = 4.0  # seconds
_LONGEST_PAUSE_SECONDS, _LONGEST_BEGINNING_SECONDS, _LONGEST_JOINED_SECONDS = 0.7, 2.0, 3.5


class Listener:
    def __init__(
        self,
        engine: Engine,
        echo: EchoGuard | None = None,
        mode: Mode = "open",
        second: SecondOpinion | None = None,
    ) -> None:
        self._weigher, self._echo, self._mode = Weigher(engine, second), echo, mode
        self._endpointer = Endpointer()
        self.reports_every_miss = False
        self._pushed = threading.Event()
        self._now = 0.0
        self._open_from = self._open_until = self._talk_ended = -math.inf
        self._last_sentence = "", -math.inf
        self._beginning: tuple[Utterance, float] | None = None  # with the quiet before it
        for each in (engine, second):
            if each:
                each.learn(openings.WORDS)

    def push(self) -> None:
        """Admit the next sentence. Any thread may call this."""
        self._pushed.set()

    def feed(self, samples: Samples, grammar: Grammar) -> list[Recognition]:
        """The sentences that end in this block. One with no text is an attempt that failed."""
        if self._pushed.is_set():
            self._pushed.clear()
            self._open_from, self._open_until = self._now, self._now + _SECONDS_TO_BEGIN
        cleaned, whole = self._echo.separated(samples) if self._echo else (samples, samples)
        self._now += len(cleaned) / SPEECH_RATE
        utterances = self._endpointer.feed(cleaned, whole)
        return [heard for each in utterances if (heard := self._sentence_in(each, grammar))]

    def _sentence_in(self, utterance: Utterance, grammar: Grammar) -> Recognition | None:
        addressed = self._open_from < utterance.end and utterance.onset < self._open_until
        if self._mode == "push" and not addressed:
            return None
        decision = self._decision(utterance, grammar, addressed=addressed)
        if self._echo and self._is_own(decision, utterance, self._echo):
            return None
        if not (decision and decision.text):
            self._talk_ended = utterance.end
            if decision and decision.hailed:
                self._open_until = utterance.end + _SECONDS_TO_BEGIN
                return None
            a_value = awaits_a_value(grammar) and utterance.end - utterance.onset < _LONGEST_VALUE
            attempt = (decision or a_value) and self._mode == "open"
            missed = addressed or self.reports_every_miss or attempt
            return Recognition("", sure=False) if missed else None
        if not (addressed or decision.hailed or self._mode == "open"):
            return None
        said, ended = self._last_sentence
        self._last_sentence = decision.text if decision.sure else "", utterance.end
        if decision.text == said and utterance.onset - ended < _LONGEST_PAUSE_SECONDS:
            return None  # noise has cut one word in two
        # The answer to "Did you say...?" needs no wake word.
        asking = not decision.sure and self._mode != "open"
        self._open_until = utterance.end + 2 * _SECONDS_TO_BEGIN if asking else -1.0
        return Recognition(decision.text, decision.sure, sentence=decision.sentence)

    def _decision(
        self, utterance: Utterance, grammar: Grammar, *, addressed: bool
    ) -> Decision | None:
        """A pause may fall within a sentence, as in "Ben, ... can I have the rat snake?"."""
        beginning, self._beginning = self._beginning, None
        whole, quiet = utterance, utterance.onset - self._talk_ended
        if beginning and (joined := _joined(beginning[0], utterance)):
            decision = self._weigher.decide(joined, grammar, beginning[1], addressed=addressed)
            if decision and decision.text and decision.sure:
                return decision
            whole = joined
        decision = self._weigher.decide(utterance, grammar, quiet, addressed=addressed)
        if not (decision and (decision.text or decision.hailed)):
            self._beginning = whole, beginning[1] if beginning and whole is not utterance else quiet
        return decision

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
    return Utterance(samples, first.onset, second.end, prominence)
