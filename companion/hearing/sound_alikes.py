"""Spells a word that a model lacks with words that it has: "keelback" as "keel back"."""

from collections.abc import Callable, Iterator
from functools import cache

from companion.hearing.pronounce import VOWELS, Phones, dictionary_entries

_CLOSE = (
    "P B",
    "T D",
    "K G",
    "F V",
    "TH DH",
    "TH T",
    "S Z",
    "SH ZH",
    "CH JH",
    "M N",
    "N NG",
    "V W",
)
_EXTRA_WORD_COST, _CLOSE_PHONE_COST, _DROPPED_PHONE_COST = 0.4, 1.0, 1.5


class SoundAlikes:
    def __init__(self, is_known: Callable[[str], bool]) -> None:
        self._by_sound: dict[Phones, str] = {}
        for word, phones in dictionary_entries():
            if "." not in word and is_known(word):
                self._by_sound.setdefault(tuple(phones.split()), word)

    def spell(self, phones: Phones) -> str | None:
        """The nearest run of known words, if it differs in no more than about one sound in four."""

        @cache
        def best_from(start: int) -> tuple[float, tuple[str, ...]]:
            if start == len(phones):
                return 0.0, ()
            options: list[tuple[float, tuple[str, ...]]] = [(float("inf"), ())]
            for end in range(start + 1, min(len(phones), start + 14) + 1):
                rest_cost, rest = best_from(end)
                options += [
                    (cost + _EXTRA_WORD_COST * bool(rest) + rest_cost, (word, *rest))
                    for cost, sound in near(phones[start:end])
                    if (word := self._by_sound.get(sound))
                ]
            return min(options)

        cost, words = best_from(0)
        return " ".join(words) if words and cost <= 0.5 + len(phones) / 3 else None


def near(phones: Phones) -> Iterator[tuple[float, Phones]]:
    """The sounds themselves, and those that differ in one phone, each with its cost."""
    yield 0.0, phones
    for at, phone in enumerate(phones):
        close = [p for pair in _CLOSE if phone in pair.split() for p in pair.split()]
        for other in VOWELS if phone in VOWELS else close:
            yield _CLOSE_PHONE_COST, (*phones[:at], other, *phones[at + 1 :])
        yield _DROPPED_PHONE_COST, phones[:at] + phones[at + 1 :]
