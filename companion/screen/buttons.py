"""A button, and the questions that the page asks before pressing it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal

from companion.base.errors import BadInput
from companion.decks.figures import parse_figure
from companion.language.requests import Request
from companion.screen.web import Form


class NoLongerOffered(BadInput):
    """A choice, such as a set, that somebody else has just taken."""


class Stake(Enum):
    """What a press relies on. If that changed after the page was drawn, the press is too late."""

    NOTHING = auto()
    ROUND = auto()
    OWN_PLAY = auto()  # the round, and the player's own card, value or guess in it
    CLUE = auto()  # the round, and the clue or showing that it has reached
    QUESTION = auto()
    PAUSE = auto()
    EVERY_MOVE = auto()


@dataclass(frozen=True)
class Ask:
    field: str
    kind: Literal["player", "choice", "card", "cards", "number"]
    prompt: str
    options: tuple[Any, ...] = ()  # for cards: the sets to choose from, or none for the whole deck
    most: int = 1  # of cards
    blank_allowed: bool = False  # of a number
    private: bool = False  # others should look away

    def answer(self, form: Form, cards: frozenset[str]) -> Any:
        """No error repeats the answer, which may be a secret."""
        if self.kind == "number":
            text = form.need(self.field, str)
            number = parse_figure(text)
            if number is None and (text or not self.blank_allowed):
                raise BadInput("That is not a number.")
            return number
        if self.kind == "cards":
            chosen = tuple(sorted(set(form.several(self.field, str))))
            if not chosen or not cards.issuperset(chosen):
                raise BadInput("Choose cards from this deck.")
            return chosen
        choice = form.need(self.field, str)
        if self.kind == "card":
            if choice not in cards:
                raise BadInput("Choose a card from this deck.")
            return choice
        for option in self.options:
            if str(option) == choice:
                return option
        raise NoLongerOffered("That is not one of the choices.")


@dataclass(frozen=True)
class Button:
    id: str
    label: str
    act: Callable[..., Request | None]  # takes the answers, and gives the request to make
    place: Literal["main", "bar", "more"] = "main"
    stake: Stake = Stake.ROUND
    asks: tuple[Ask, ...] = ()
    player: str | None = None
    look: Literal["", "plain", "yes", "no", "buzzer", "buzzer lit"] = ""
    hint: str = ""
    confirm: str = ""
    enabled: bool = True
