"""What a host needs of a lobby, which attends to the players between games."""

from collections.abc import Sequence
from typing import Protocol

from companion.host.controls import Control
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.sight.sightings import Sighting


class BetweenGames(Protocol):
    @property
    def grammar(self) -> Grammar: ...

    def prepare(self) -> Grammar:
        """Returns all that it may listen for until the next game."""

    def greet(self) -> None: ...

    def hear(self, text: str, sure: bool = True) -> None: ...

    def hear_sentence(self, sentence: Sentence, sure: bool = True) -> None: ...

    def type_line(self, line: str) -> None: ...

    def see(self, codes: Sequence[Sighting], control: Control | None) -> None: ...
