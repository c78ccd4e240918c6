"""Questions that the referee has put, and whose answer becomes a move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.games import moves as mv
from companion.games.game import Refusal
from companion.language import requests as rq
from companion.language.phrases import Topic


class OpenQuestion(ABC):
    topics = frozenset({Topic.ANSWER})

    @property
    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def answered(self, request: rq.Request) -> "mv.Move | OpenQuestion | None":
        """The move to make, the next question, or None if `request` is no answer."""


@dataclass(frozen=True)
class Confirmation(OpenQuestion):
    move: mv.Move
    asking: str

    @property
    def text(self) -> str:
        return f"{self.asking}?"  # naming the answers would make a quick one sound like an echo

    def answered(self, request: rq.Request) -> mv.Move | None:
        said_yes = isinstance(request, rq.Answer) and request.yes
        return self.move if said_yes or request == self.move else None


def confirmation_for(request: rq.Request) -> Confirmation | None:
    """Table talk can be misheard as a command, so the drastic ones are confirmed."""
    match request:
        case mv.EndGame():
            return Confirmation(request, "End the game")
        case mv.Skip():
            return Confirmation(request, "Skip this round")
        case mv.Leave():
            return Confirmation(request, f"Is {request.player} leaving")
    return None


@dataclass(frozen=True)
class Counting(OpenQuestion):
    """A recount, one pile at a time."""

    topics = frozenset({Topic.ANSWER, Topic.FIGURE})
    waiting: tuple[str, ...]
    counts: Mapping[str, int] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return f"{self.waiting[0]}, how many cards have you got?"

    def answered(self, request: rq.Request) -> "mv.Move | Counting | None":
        if not isinstance(request, rq.Figure):
            return None
        if request.value < 0 or request.value != int(request.value):
            raise Refusal(f"I need a whole number. {self.text}")
        counts = {**self.counts, request.player or self.waiting[0]: int(request.value)}
        waiting = tuple(player for player in self.waiting if player not in counts)
        return replace(self, waiting=waiting, counts=counts) if waiting else mv.Recount(counts)
