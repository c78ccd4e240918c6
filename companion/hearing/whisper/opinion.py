"""What Whisper makes of an utterance, given what can be said."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from rapidfuzz import fuzz

from companion.base.text import key
from companion.hearing.engine import GRAMMARS_KEPT, Transcript
from companion.hearing.pronounce import homophones
from companion.hearing.whisper import weights
from companion.hearing.whisper.network import EncodedSound, Transformer
from companion.hearing.whisper.search import BeamSearch
from companion.hearing.whisper.spelling import Speller
from companion.language.grammar import Grammar, Slot
from companion.sound.audio import SPEECH_RATE, Samples

_MOST_PHRASES_PROMPTED = 56


@lru_cache(maxsize=1)
def _loaded(folder: Path, _modified: float) -> tuple[Transformer, BeamSearch]:
    # One copy serves every game.
    network = Transformer(weights.load(folder))
    return network, BeamSearch(network)


@dataclass
class _Heard:
    samples: Samples
    sound: EncodedSound
    transcript: Transcript | None = None


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._network, self._search = _loaded(folder, folder.stat().st_mtime)
        self._latest: _Heard | None = None
        self._homophones: dict[str, set[str]] = {}
        self._speller = lru_cache(GRAMMARS_KEPT)(partial(Speller, homophones=self._homophones))

    def learn(self, words: list[str]) -> None:
        self._homophones |= homophones(word for word in words if word not in self._homophones)

    def sentences(self, samples: Samples, grammar: Grammar, hint: str = "") -> dict[str, float]:
        """The likely ones, with their log-probabilities. `hint` is a guess at the words."""
        phrases = list(dict.fromkeys(_phrases(grammar, every_name=True)))
        if len(phrases) > _MOST_PHRASES_PROMPTED:
            phrases = list(dict.fromkeys(_phrases(grammar, every_name=False)))
        if len(phrases) > _MOST_PHRASES_PROMPTED:
            guess = key(hint or self.transcript(samples).text)
            nearest = sorted(phrases, key=lambda phrase: -fuzz.WRatio(phrase, guess))
            phrases = sorted(nearest[:_MOST_PHRASES_PROMPTED])
        prompt = "".join(f" {phrase.capitalize()}." for phrase in phrases)
        sound = self._heard(samples).sound
        return self._search.sentences(sound, self._speller(grammar), prompt, hint)

    def transcript(self, samples: Samples) -> Transcript:
        heard, seconds = self._heard(samples), len(samples) / SPEECH_RATE
        heard.transcript = heard.transcript or self._search.transcript(heard.sound, seconds)
        return heard.transcript

    def _heard(self, samples: Samples) -> _Heard:
        if not (self._latest and self._latest.samples is samples):
            self._latest = None  # two at once would raise the peak of memory
            self._latest = _Heard(samples, self._network.listen(samples))
        return self._latest


def _phrases(grammar: Grammar, *, every_name: bool) -> Iterator[str]:
    """The commands that stand alone, and then the users' own names, which Whisper may not know."""
    needed = [[slot for slot in pattern if not slot.optional] for pattern in grammar]
    commands = [slots[0] for slots in needed if len(slots) == 1 and not slots[0].from_deck]
    for slot in (*commands, *(slot for slots in needed for slot in slots if slot.from_deck)):
        if not slot.any_number:
            yield from slot.spoken if every_name and slot.from_deck else _main_wordings(slot)


def _main_wordings(slot: Slot) -> list[str]:
    """One for each meaning: the one that is most like it, where the meaning is itself a name."""
    ways: dict[object, list[str]] = {}
    for wording in slot.spoken:
        ways.setdefault(slot.meanings[wording], []).append(wording)
    return [
        max(each, key=partial(fuzz.ratio, str(meaning).lower())) if slot.from_deck else each[0]
        for meaning, each in ways.items()
    ]
