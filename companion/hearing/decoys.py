"""Words that give table talk somewhere to go other than the grammar, for Vosk."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from companion.base.language import Language
from companion.hearing.pronounce import Phones, pronunciations
from companion.hearing.sound_alikes import near
from companion.language.grammar import Grammar, vocabulary

UNKNOWN = "[unk]"  # some models lack it
_MOST_STRAYS = 2


class Decoys:
    def __init__(self, language: Language, is_known: Callable[[str], bool]) -> None:
        words = language.data("hearing")["decoys"]
        self._strays = set(words["strays"])
        self._words = list(filter(is_known, (*words["talk"], *words["strays"])))
        self._unknown = [UNKNOWN] if is_known(UNKNOWN) else []
        self._sounds: dict[str, list[Phones]] = {}

    def learn(self, words: list[str]) -> None:
        self._sounds |= pronunciations(w for w in (*self._words, *words) if w not in self._sounds)

    def beside(self, grammar: Grammar) -> list[str]:
        """The decoys that could not pass for a real word, as "for" would for "four"."""
        needed = tuple(tuple(slot for slot in each if not slot.optional) for each in grammar)
        words = vocabulary(grammar)
        taken = {sound for word in words for sound in self._sounds.get(word, ())}
        for word in vocabulary(needed):
            taken.update(close for sound in self._sounds.get(word, ()) for _, close in near(sound))
        return self._unknown + [
            decoy
            for decoy in self._words
            if decoy in words or taken.isdisjoint(self._sounds.get(decoy, ()))
        ]

    def without_strays(self, words: Sequence[str]) -> Iterator[tuple[int, ...]]:
        """The places of the words that may be the sentence: all, then all but a stray or two."""
        strays = [at for at, word in enumerate(words) if word in self._strays]
        for count in range(_MOST_STRAYS + 1):
            for dropped in combinations(strays, count):
                yield tuple(at for at in range(len(words)) if at not in dropped)
