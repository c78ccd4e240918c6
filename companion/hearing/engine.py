"""What a recogniser is."""

from typing import Protocol

from companion.audio import Samples
from companion.language.grammar import Grammar


class Engine(Protocol):
    name: str

    def learn(self, words: list[str]) -> list[str]:
        """Get ready to hear these words. Returns those that it cannot hear by any means."""

    def recognise(self, samples: Samples, grammar: Grammar) -> str:
        """The likeliest words of one utterance. They need not be a sentence of the grammar."""
