"""All that is known of an utterance, as the named figures that the judge weighs."""

import math
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

import numpy as np
from rapidfuzz import fuzz

from companion.hearing.endpoint import Utterance
from companion.hearing.engine import Recognition, Transcript
from companion.hearing.gists import Candidate, reading_of
from companion.language.grammar import Grammar
from companion.language.numbers import in_words

Features = dict[str, float]
LEAST_LOG = -12.0  # stands for a sentence that Whisper did not find at all
_LOG_OF_A_NEGATIVE = -3.0  # few values are, and "mine is ten" sounds just like "minus ten"
_QUIET_DECIBELS = 22.0  # of prominence
_A_LETTER_OR_TWO = 0.3
_DRAWN_OUT = 0.5  # nearly twice as long as its words usually take
_FIGURES = re.compile(r"\d[\d,]{0,11}(?<!,)")


Seconded = dict[Hashable, tuple[float, Candidate]]


def _by_gist(opinions: Mapping[str, float], grammar: Grammar) -> Seconded:
    """Whisper's sentences by what they ask for, likeliest first, each in its best words."""
    found: Seconded = {}
    for text in sorted(opinions, key=lambda text: -opinions[text]):
        if reading := reading_of(text, grammar):
            log = opinions[text] + _LOG_OF_A_NEGATIVE * reading.negative
            before, reading = found.get(reading.gist, (-math.inf, reading))
            found[reading.gist] = float(np.logaddexp(before, log)), reading
    return dict(sorted(found.items(), key=lambda item: -item[1][0]))


@dataclass
class Evidence:
    """All that is known of an utterance. A recogniser's part is empty until it is asked."""

    utterance: Utterance
    grammar: Grammar
    quiet_before: float
    first: Recognition | None = None
    opinions: Mapping[str, float] = field(default_factory=dict)
    transcript: Transcript | None = None
    seconded: Seconded = field(init=False)
    engines_reading: Candidate | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.take(self.opinions)
        if self.first:
            self.take_first(self.first)

    @property
    def in_quiet(self) -> bool:
        return self.utterance.prominence > _QUIET_DECIBELS

    def take_first(self, first: Recognition) -> None:
        self.first, self.engines_reading = first, reading_of(first.text, self.grammar)

    def take(self, opinions: Mapping[str, float]) -> None:
        self.opinions, self.seconded = opinions, _by_gist(opinions, self.grammar)

    def candidates(self) -> list[Candidate]:
        """Whisper's favourite, and the engine's if it differs."""
        found = {gist: reading for gist, (_, reading) in list(self.seconded.items())[:1]}
        if first := self.engines_reading:
            found.setdefault(first.gist, first)
        return list(found.values())

    def features(self, reading: Candidate) -> Features:
        found = self._of_the_sound(reading) | _of_the_sentence(reading)
        if self.first:
            found |= self._of_the_engine(self.first, reading)
        if self.transcript:
            found |= self._of_whisper(reading) | self._of_the_transcript(self.transcript, reading)
        return found

    def leaves_room_for(self, reading: Candidate) -> bool:
        """Whether, in a quiet room, Whisper has heard neither another sentence nor a longer one."""
        found = self.features(reading)
        return (
            self.in_quiet
            and next(iter(self.seconded), reading.gist) == reading.gist
            and not found["transcript is another sentence"]
            and found["transcript has more"] < _A_LETTER_OR_TWO
        )

    def is_plain(self, reading: Candidate) -> bool:
        """Whether it was said plainly. Otherwise the engine can be wrong however sure it is.

        It finds a short name in a long word that noise or echoes have blurred, and a number in the
        last word of "my speed is terrible".
        """
        drawn_out = self._of_the_sound(reading)["too long for its words"] > _DRAWN_OUT
        return self.in_quiet and not drawn_out and not reading.begins_as_a_remark

    def _of_the_sound(self, reading: Candidate) -> Features:
        seconds = self.utterance.end - self.utterance.onset
        pace = math.log((seconds + 0.1) / (0.3 + 0.06 * reading.letters))  # 0 is usual
        return {
            "noise": _share(self.utterance.prominence, 32, 8),
            "hardly stands out": _share(self.utterance.prominence, 12, 6),
            "hardly a voice": 1 - self.utterance.voice,
            "very short": _share(seconds, 0.4, 0.1),
            "too long for its words": _share(pace, 0.1, 1.1),
            "too short for its words": _share(pace, -0.1, -1.1),
            "soon after talk": _share(self.quiet_before, 2.5, 1.0),
            "straight after talk": _share(self.quiet_before, 1.0, 0.4),
        }

    def _of_the_engine(self, first: Recognition, reading: Candidate) -> Features:
        its = self.engines_reading
        agrees = bool(its and its.gist == reading.gist)
        margin = max(first.margin, -100.0)
        return {
            "engine agrees": agrees,
            "engine's margin": agrees * _share(margin, -80, 100),
            "engine's margin above nothing": agrees * _share(margin, 0, 40),
            "engine heard more": agrees * _share(first.stray, 0, 100),
            "engine has a close second": agrees and not first.sure,
            "engine prefers another": (bool(its) and not agrees) * _share(margin, -60, 60),
        }

    def _of_whisper(self, reading: Candidate) -> Features:
        log = self.seconded.get(reading.gist, (LEAST_LOG,))[0]
        others = (each for gist, (each, _) in self.seconded.items() if gist != reading.gist)
        rival = max(others, default=LEAST_LOG)
        return {
            "Whisper's odds": _share(log, LEAST_LOG, 0),
            "Whisper's odds when high": _share(log, -3, 0),
            "Whisper's odds a letter": _share(log / (reading.letters + 4), -1, 0),
            "Whisper's lead": _share(log - rival, -2, 5),
            "Whisper has a close second": _share(log - rival, 2, 0),
        }

    def _of_the_transcript(self, transcript: Transcript, reading: Candidate) -> Features:
        free, ours = _spelt(transcript.text), _spelt(reading.heard)
        its = reading_of(transcript.text, self.grammar) if len(free) < 2 * len(ours) + 20 else None
        same = free == ours or bool(its and its.gist == reading.gist)
        likeness = 1.0 if same else fuzz.ratio(free, ours) / 100
        within = fuzz.partial_ratio(free, ours) / 100
        more = (not same) * _share(len(free) - len(ours), 1, 6)
        confidence = _share(transcript.log, -1.8, -0.3)
        return {
            "transcript agrees": same,
            "transcript's likeness": likeness,
            "transcript has more": more,
            "transcript has this and more": more * _share(within, 0.6, 0.9),
            "transcript is sure of other words": (not same) * confidence,
            "transcript is sure of unlike words": (1 - likeness) * confidence,
            "transcript is another sentence": bool(its) and not same,
            "transcript is a question": transcript.text.endswith("?") and not reading.question,
        }


def _of_the_sentence(reading: Candidate) -> Features:
    return {
        "length": _share(math.log(reading.letters + 1), math.log(3), math.log(30)),
        "a short word": _share(reading.letters, 7, 3),
        "a command": not reading.names_something,
        "a filler and little else": reading.after_a_filler * _share(len(reading.text), 16, 4),
        "a value unasked": reading.with_a_number and not reading.value_due,
        "a value that no card holds": reading.strange_value,
        "a value is due": reading.value_due,
        "figures in that value": reading.value_due * _share(reading.figures, 1, 4),
    }


def _share(amount: float, none: float, whole: float) -> float:
    """From 0 to 1, as the amount goes from `none` to `whole`."""
    return min(1.0, max(0.0, (amount - none) / (whole - none)))


def _spelt(text: str) -> str:
    words = _FIGURES.sub(lambda found: in_words(int(found[0].replace(",", ""))), text.lower())
    return re.sub(r"[\W_]", "", words)
