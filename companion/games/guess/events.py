"""The events and the view that only Guess the Snake has. All of it is public."""

from dataclasses import dataclass
from typing import Literal

from companion.games.events import Event
from companion.games.game import View


@dataclass(frozen=True)
class NamesOffered(Event):
    """Names in alphabetical order, one of which is the card's."""

    name = "names_offered"
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Hinted(Event):
    """A hint: the card's set, its first letter, a name that it is not, or who is to hint."""

    name = "hinted"
    about: Literal["set", "letter", "not", "reader"]
    text: str


@dataclass(frozen=True)
class Passed(Event):
    """A pass. `player` is None if it is not known who spoke, or if it was for everyone."""

    name = "passed"
    player: str | None
    gave_up: bool


@dataclass(frozen=True)
class GuessWithdrawn(Event):
    """A guess that is undone, with its points. `card` is None if the referee never knew it."""

    name = "guess_withdrawn"
    player: str
    card: str | None
    points: int


@dataclass(frozen=True)
class GuessView(View):
    played: frozenset[str] = frozenset()  # cards that have been named and have left the game
    wrong: frozenset[str] = frozenset()  # guessed in this round
    offered: tuple[str, ...] = ()
    hints: tuple[Hinted, ...] = ()

    @property
    def ruled_out(self) -> frozenset[str]:
        return self.played | self.wrong | {h.text for h in self.hints if h.about == "not"}
