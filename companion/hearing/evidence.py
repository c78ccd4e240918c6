"""Decides whether an utterance is to be acted on, asked about or ignored, whatever the engine.

All evidence is in the units of an engine's margin. The weights were set on the recordings of
`scripts/bench hearing`, so measure again after changing one.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from companion.hearing.endpoint import Utterance
from companion.hearing.engine import Engine, is_costly
from companion.hearing.openings import with_openings
from companion.hearing.readings import Reading, reading_of
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.sound.audio import Samples

_ACT, _ASK, _NEARLY = 5.0, -5.0, -15.0
_BEYOND_DOUBT = 35.0  # no second opinion is needed
_QUIET_ROOM_DECIBELS = 22.0  # of prominence

# What counts against a sentence.
_FOR_A_FILLER_OR_VALUE, _FOR_A_STRANGE_VALUE, _FOR_A_VALUE_THAT_IS_DUE = 30.0, 50.0, 10.0
_AMID_TALK, _AMID_SECONDS = 25.0, 2.0
_SHORTEST_WORD_SECONDS, _A_SECOND_TOO_SHORT = 0.27, 250.0
_A_DECIBEL_OF_NOISE, _ACT_IN_NOISE = 4.0, 25.0  # these two are for an engine on its own

# And for it.
_FOR_BEING_ADDRESSED = _FOR_A_DISTINCTIVE_NAME = 20.0

# The second opinion's log-probabilities.
_EVEN_ODDS, _STRONG = -2.5, -3.0
_WORST, _WORST_IF_LOOSE = -6.0, -7.0
_POINTS_A_LOG, _A_LOG_OF_DISSENT = 16.0, 24.0
_LOG_A_LETTER, _FREE_LETTERS = 0.15, 8  # a long sentence is unlikely, however clearly it is said
_UNSECONDED, _UNSUPPORTED = -12.0, 20.0
_SECONDS_AT_LEAST, _SECONDS_A_LETTER, _A_SECOND_UNEXPLAINED = 0.55, 0.1, 64.0
_CLEAR_LEAD = 16.0


class SecondOpinion(Protocol):
    def learn(self, words: list[str]) -> None: ...

    def sentences(self, samples: Samples, grammar: Grammar, hint: str = "") -> dict[str, float]: ...


@dataclass(frozen=True)
class Decision:
    """With no text, it is either the wake word alone or a failed attempt at a sentence."""

    text: str
    sure: bool
    hailed: bool = False
    beyond_doubt: bool = False
    sentence: Sentence | None = field(default=None, compare=False)


class Weigher:
    def __init__(self, engine: Engine, second: SecondOpinion | None = None) -> None:
        self._engine, self._second = engine, second

    def decide(
        self, utterance: Utterance, grammar: Grammar, quiet_before: float, *, addressed: bool
    ) -> Decision | None:
        """`addressed`: the referee has just been hailed, or the button pushed."""
        heard = self._engine.recognise(utterance.samples, with_openings(grammar))
        first = reading_of(heard.text, grammar)
        margin = heard.margin - _suspicion(first) if first else -float("inf")
        seconds = utterance.end - utterance.onset
        noise = max(0.0, _QUIET_ROOM_DECIBELS - utterance.prominence)
        amid_talk = _AMID_TALK * (quiet_before < _AMID_SECONDS)
        setting = _FOR_BEING_ADDRESSED if addressed else -amid_talk
        too_short = _A_SECOND_TOO_SHORT * max(0.0, _SHORTEST_WORD_SECONDS - seconds)
        alone = margin + setting - too_short - _A_DECIBEL_OF_NOISE * noise
        if first and first.distinctive and not (noise or amid_talk or self._second):
            alone += _FOR_A_DISTINCTIVE_NAME

        settled = first and heard.sure and not (noise or first.loose) and alone > _BEYOND_DOUBT
        longest = min(_seconds_to_say(_longest_name(grammar)), 3.0) + 0.5 * bool(noise or addressed)
        chatter = setting < 0 and (too_short or not noise)
        hopeless = not first and (seconds > longest or chatter)
        if not self._second or settled or hopeless:
            sure = heard.sure and alone > (_ACT_IN_NOISE if noise else _ACT)
            return _outcome(first, alone, sure=sure)

        opinions = self._second.sentences(utterance.samples, with_openings(grammar), heard.text)
        ranked = _weighed(first, margin, alone, opinions, grammar, seconds)
        if not ranked:
            return None
        (points, best), *rest = ranked
        clear = not rest or points - rest[0][0] > _CLEAR_LEAD
        if is_costly(grammar) and not heard.sure:  # a guess is spent only on Whisper's own word
            clear = clear and max(opinions.values(), default=_WORST) > _STRONG
        points += (setting - too_short * (not noise)) / 2  # noise hides the ends of a word
        return _outcome(best, points + _ACT, sure=clear and points > 0)


def _outcome(reading: Reading | None, points: float, *, sure: bool) -> Decision | None:
    if not reading or points <= _NEARLY:
        return None
    if points <= _ASK:
        return Decision("", sure=False)
    beyond_doubt = sure and points > _BEYOND_DOUBT
    return Decision(reading.text, sure, reading.hailed, beyond_doubt, reading.sentence)


def _seconds_to_say(letters: int) -> float:
    """Slowly, as a child might."""
    return _SECONDS_AT_LEAST + _SECONDS_A_LETTER * letters


def _longest_name(grammar: Grammar) -> int:
    """In letters. Any number at all counts as a long one."""
    slots = {slot for pattern in grammar for slot in pattern}
    if any(slot.number_expected for slot in slots):
        return 20
    return max((len(name) for s in slots if s.from_deck for name in s.spoken), default=8)


def _suspicion(reading: Reading) -> float:
    if reading.value_due:
        return _FOR_A_VALUE_THAT_IS_DUE
    return _FOR_A_FILLER_OR_VALUE * reading.loose + _FOR_A_STRANGE_VALUE * reading.strange_value


def _weighed(
    first: Reading | None,
    margin: float,
    alone: float,
    opinions: dict[str, float],
    grammar: Grammar,
    seconds: float,
) -> list[tuple[float, Reading]]:
    """The first engine's sentence and the second's favourite, best first."""
    seconded: dict[Hashable, tuple[float, Reading]] = {}
    for text in sorted(opinions, key=lambda text: opinions[text]):
        if reading := reading_of(text, grammar):
            before, _ = seconded.get(reading.gist, (-float("inf"), None))
            seconded[reading.gist] = float(np.logaddexp(before, opinions[text])), reading

    def points(log: float, reading: Reading) -> float:
        log += _LOG_A_LETTER * max(0, reading.letters - _FREE_LETTERS)
        log = max(log, _WORST_IF_LOOSE if reading.loose else _WORST)
        unexplained = _A_SECOND_UNEXPLAINED * max(0.0, seconds - _seconds_to_say(reading.letters))
        return _POINTS_A_LOG * (log - _EVEN_ODDS) - unexplained

    found = []
    top, favourite = max(seconded.values(), key=lambda each: each[0], default=(_WORST, None))
    if first:
        log, reading = seconded.get(first.gist, (-float("inf"), first))
        reading = reading if log > _WORST else first
        total = points(log, first) + max(margin, _UNSECONDED)
        if favourite and favourite.gist != first.gist and top > _STRONG:
            total -= _A_LOG_OF_DISSENT * (top - _STRONG)
        elif not first.loose:  # Whisper is often merely at a loss with a rare word
            total = max(total, alone - _UNSUPPORTED)
        found.append((total, reading))
    if favourite and not (first and favourite.gist == first.gist):
        found.append((points(top, favourite) + _UNSECONDED - _suspicion(favourite) / 2, favourite))
    return sorted(found, key=lambda each: -each[0])
