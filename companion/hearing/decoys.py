"""Words that give table talk somewhere to go other than the grammar, for Vosk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from companion.hearing.pronounce import Phones, pronunciations
from companion.hearing.sound_alikes import near
from companion.language.grammar import Grammar, vocabulary

UNKNOWN = "[unk]"  # some models lack it
_MOST_STRAYS = 2


@dataclass(frozen=True)
class DecoyWords:
    talk: str
    strays: str  # these change no meaning, and are what a breath or a knock is taken for


ENGLISH = DecoyWords(
    talk="""
        about all are at back be but can come did do don't for from get go going good got had he her
        here him how if is it's just know like little look me mom my no not now okay on or our out
        really right rubbish said see she so some that them then there they think this to up very
        want was we well what when where who why will with yes you your
    """,
    strays="the a and huh i it oh uh um",
)


class Decoys:
    def __init__(self, words: DecoyWords, is_known: Callable[[str], bool]) -> None:
        self._strays = set(words.strays.split())
        self._words = list(filter(is_known, f"{words.talk} {words.strays}".split()))
        self._unknown = [UNKNOWN] if is_known(UNKNOWN) else []
        self._sounds: dict[str, list[Phones]] = {}

    def learn(self, words: list[str]) -> None:
        self._sounds |= pronunciations(w for w in (*self._words, *words) if w not in self._sounds)

    def beside(self, grammar: Grammar) -> list[str]:
        """Those that could not take the place of a real word, as "for" would that of "four"."""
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
