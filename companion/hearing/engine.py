"""What a recogniser is."""

from dataclasses import dataclass, field
from typing import Protocol

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.sound.audio import Samples

GRAMMARS_KEPT = 16  # ready for use. A pack that is being learnt brings another with each card.


class UnusableModel(BadInput):
    """A model that cannot be loaded or tried. `why` has no full stop, so that it can be quoted."""

    def __init__(self, why: Words) -> None:
        super().__init__(msg("{why}.", why=why))
        self.why = why


@dataclass(frozen=True)
class Recognition:
    text: str
    sure: bool = True
    margin: float = 0.0  # an engine's odds that this was said rather than talk, in natural logs
    sentence: Sentence | None = field(default=None, compare=False)  # a listener adds it
    stray: float = 0.0  # its odds that other words were said too, in the same units


@dataclass(frozen=True)
class Transcript:
    """What was heard with no grammar."""

    text: str
    log: float  # the mean log-probability of its tokens


def is_costly(grammar: Grammar) -> bool:
    return any(slot.costly for pattern in grammar for slot in pattern)


class Engine(Protocol):
    name: str

    def learn(self, words: list[str]) -> list[str]:
        """Get ready to hear these words. Returns those that it cannot hear by any means."""

    def recognise(self, samples: Samples, grammar: Grammar) -> Recognition:
        """The likeliest words of one utterance. They need not be a sentence of the grammar.

        It is unsure where another of the users' names fits nearly as well.
        """
