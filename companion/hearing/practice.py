"""A group tries a deck's names, and learns what to say instead of those that fail."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from companion.base.language import ENGLISH
from companion.base.messages import Words, listed, msg, sentences
from companion.base.text import key
from companion.decks.model import Deck

Expected = Literal["category", "card", "value"]
_MOST_TRIES = 3
_SHORT_LETTERS = 8


class HeardName(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def sure(self) -> bool: ...


@dataclass(frozen=True)
class Try:
    name: str
    outcome: Literal["right", "doubtful", "wrong", "missed"]
    heard: str
    taken_for: str


class Practice:
    def __init__(self, deck: Deck, expect: Expected) -> None:
        self._cards = expect == "card"
        categories = {each.label: each.names for each in deck.categories}
        self._names = {c.name: c.names for c in deck.cards} if self._cards else categories
        self._tries: dict[str, list[Try]] = {}

    @property
    def tried(self) -> int:
        return len(self._tries)

    def names(self) -> Iterator[str]:
        """The names to say. Each comes again until it is heard, or has had its tries."""
        for name in self._names:
            for _ in range(_MOST_TRIES):
                yield name
                if self._tries[name][-1].outcome == "right":
                    break

    def note(self, name: str, attempt: HeardName | None) -> Try:
        if not (attempt and attempt.text):
            found = Try(name, "missed", "", "")
        elif attempt.name == name:
            found = Try(name, "right" if attempt.sure else "doubtful", attempt.text, "")
        else:
            found = Try(name, "wrong", attempt.text, attempt.name or attempt.text)
        self._tries.setdefault(name, []).append(found)
        return found

    def advice(self) -> dict[str, Words]:
        """What to say instead, for each name that failed more often than it worked."""
        return {
            name: self._advice_on(name, tries)
            for name, tries in self._tries.items()
            if 2 * sum(each.outcome == "right" for each in tries) < len(tries)
        }

    def _advice_on(self, name: str, tries: list[Try]) -> Words:
        mistaken = list(dict.fromkeys(each.taken_for for each in tries if each.taken_for))
        if mistaken:
            trouble = msg("{name} was taken for {others}.", name=name, others=listed(mistaken))
        else:
            trouble = msg("{name} was hard to hear.", name=name)
        lead = ENGLISH.data("hearing")["practice"]["card" if self._cards else "category"]
        ways = [*(each for each in self._names[name] if key(each) != key(name)), f"{lead} {name}"]
        quoted = listed((f'"{each}"' for each in ways), "or")
        if self._cards:
            cure = msg("Or give the card a pronunciation, spelt as you say it.")
        elif len(name) <= _SHORT_LETTERS:
            cure = msg(
                'Longer names are easier, so you could add "{name} value" as another name.',
                name=name,
            )
        else:
            cure = msg("Or add an everyday word of two or more syllables as another name.")
        return sentences(trouble, msg("Try saying {ways}.", ways=quoted), cure)
