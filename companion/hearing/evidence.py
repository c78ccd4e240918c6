"""The judge: decides whether an utterance is to be acted on, asked about or ignored.

Whisper is asked first where it is installed, being both the better and the quicker. The engine is
asked if that leaves any doubt.
"""

from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Protocol

from companion.hearing.endpoint import Utterance
from companion.hearing.engine import Engine, Transcript, is_costly
from companion.hearing.features import Evidence
from companion.hearing.gists import Candidate, with_openings
from companion.hearing.odds import Model, probability
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.sound.audio import Samples

# Probabilities that the sentence is what was meant.
ACT, ASK, _A_MISS = 0.6, 0.4, 0.2  # a call is repeated aloud, and easily taken back
ACT_WITH_CARE = 0.8  # on a value, which decides a round
_ACT_ON_THE_ENGINE, _OBEY_THE_ENGINE = 0.95, 0.85  # a call, and a command
_ACT_IF_COSTLY = 0.9
_BEYOND_DOUBT, _BEYOND_THE_ENGINES_DOUBT = 0.92, 0.9
_AMPLE_MARGIN = 40.0  # an engine alone needs this to be beyond doubt, and Vosk never has it
SETTLED, HOPELESS = 0.95, 0.03  # by Whisper alone
_ENGINE_NEEDS_DECIBELS = 18.0  # over the noise, to find a sentence where Whisper found none
LONGEST_SECONDS = 5.5


class SecondOpinion(Protocol):
    """A recogniser that gives the odds of each likely sentence, as Whisper does."""

    def learn(self, words: list[str]) -> None: ...

    def sentences(self, samples: Samples, grammar: Grammar, hint: str = "") -> dict[str, float]: ...

    def transcript(self, samples: Samples) -> Transcript: ...


@dataclass(frozen=True)
class Decision:
    """What to do about an utterance. With no text, it is the wake word or a failed attempt."""

    text: str
    sure: bool
    hailed: bool = False
    beyond_doubt: bool = False
    sentence: Sentence | None = field(default=None, compare=False)
    may_go_on: bool = field(default=False, compare=False)  # as a number may, after a pause
    likely: bool = field(default=False, compare=False)  # it is sure, or is asked about to be safe


class Weigher:
    def __init__(self, engine: Engine, second: SecondOpinion | None = None) -> None:
        self._engine, self._second = engine, second

    def decide(
        self, utterance: Utterance, grammar: Grammar, quiet_before: float, *, addressed: bool
    ) -> Decision | None:
        """Judges an utterance. It is `addressed` just after the wake word or the button."""
        if utterance.end - utterance.onset > LONGEST_SECONDS:
            return None
        evidence = Evidence(utterance, grammar, float("inf") if addressed else quiet_before)
        if not self._second:
            self.ask_engine(evidence)
            return _on_the_engines_word(evidence)
        self.ask_whisper(evidence)
        chance, reading = likeliest("whisper", evidence)
        if chance > SETTLED or (
            chance < HOPELESS and utterance.prominence < _ENGINE_NEEDS_DECIBELS
        ):
            return outcome(chance, reading)
        self.ask_engine(evidence)
        its = evidence.engines_reading
        if its and not its.heard.isascii() and chance < ASK:  # Whisper can spell no other script
            return _on_the_engines_word(replace(evidence, opinions={}, transcript=None))
        self.ask_whisper_again(evidence)
        return outcome(*max(likeliest("both", evidence), _unopposed(evidence), key=itemgetter(0)))

    def ask_engine(self, evidence: Evidence) -> None:
        grammar = with_openings(evidence.grammar)
        evidence.take_first(self._engine.recognise(evidence.utterance.samples, grammar))

    def ask_whisper(self, evidence: Evidence, hint: str = "") -> None:
        if not self._second:
            return
        samples = evidence.utterance.samples
        opinions = self._second.sentences(samples, with_openings(evidence.grammar), hint)
        evidence.take(opinions)
        if evidence.seconded or hint:
            evidence.transcript = self._second.transcript(samples)

    def ask_whisper_again(self, evidence: Evidence) -> None:
        """Asks about the engine's sentence, which Whisper may have dropped at the first word."""
        if (its := evidence.engines_reading) and its.gist not in evidence.seconded:
            self.ask_whisper(evidence, its.heard)


def _on_the_engines_word(evidence: Evidence) -> Decision | None:
    # Alone, it takes remarks and echoes for calls, so the referee asks far more often.
    chance, reading = likeliest("engine", evidence)
    act = _OBEY_THE_ENGINE
    if reading and reading.names_a_card_or_term:
        act = _ACT_ON_THE_ENGINE if evidence.is_plain(reading) else 1.0
    ample = evidence.first and evidence.first.margin > _AMPLE_MARGIN
    return outcome(chance, reading, act, _BEYOND_THE_ENGINES_DOUBT if ample else 1.0)


def likeliest(model: Model, evidence: Evidence) -> tuple[float, Candidate | None]:
    weighed = (
        (probability(model, evidence.features(each)), each) for each in evidence.candidates()
    )
    return max(weighed, key=lambda each: each[0], default=(0.0, None))


def _unopposed(evidence: Evidence) -> tuple[float, Candidate | None]:
    # Whisper is deaf to some rare words, such as "girth". There the engine's word stands.
    if (its := evidence.engines_reading) and its.is_a_name and evidence.leaves_room_for(its):
        chance = probability("engine", evidence.features(its))
        if chance > ACT_WITH_CARE:
            most = _BEYOND_DOUBT if its.gist in evidence.seconded else _ACT_IF_COSTLY
            return min(chance, most), its
    return 0.0, None


def outcome(
    chance: float, reading: Candidate | None, act: float = ACT, certain: float = _BEYOND_DOUBT
) -> Decision | None:
    if not reading or chance < _A_MISS:
        return None
    if chance < ASK:
        return Decision("", False, may_go_on=reading.value_due)
    text, sentence, value_due = reading.text, reading.sentence, reading.value_due
    if sentence and is_costly((sentence.pattern,)):
        act = max(act, _ACT_IF_COSTLY)
    elif value_due:
        act = ACT_WITH_CARE
    sure, beyond_doubt, likely = chance > act, chance > certain, chance > min(act, ACT_WITH_CARE)
    return Decision(text, sure, reading.hailed, beyond_doubt, sentence, value_due, likely)
