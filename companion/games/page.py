"""What a game shows on the page, and its buttons. A page is given public knowledge alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any, ClassVar, Literal

from companion.base.messages import Words, msg, msg_in
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.faces import Json
from companion.games.game import Due, View
from companion.games.requests import Request
from companion.games.setup import Setup


class Stake(Enum):
    """What a press relies on. If that changed after the page was drawn, the press is too late."""

    NOTHING = auto()
    ROUND = auto()
    OWN_PLAY = auto()  # the round, and the player's own card, value or guess in it
    OWN_HAND = auto()  # the player's hand alone, whatever happens to the others'
    CLUE = auto()  # the round, and the clue or showing that it has reached
    QUESTION = auto()
    PAUSE = auto()
    EVERY_MOVE = auto()


@dataclass(frozen=True)
class Input:
    """Something that the page asks before it presses a button. A number comes as a Figure."""

    field: str
    kind: Literal["player", "choice", "card", "cards", "number", "text"]
    prompt: Words
    options: tuple[Any, ...] = ()  # for cards: the sets to choose from, or none for the whole deck
    most: int = 1  # of cards
    blank_allowed: bool = False  # of a number
    private: bool = False  # others should look away
    prompts: Mapping[str, Words] | None = None  # in place of the prompt, by the answer before
    among: tuple[str, ...] = ()  # the only cards to list
    marks: tuple[tuple[str, Words], ...] = ()  # cards that cannot be right, each with the reason
    reminders: tuple[tuple[Words, Words], ...] = ()  # labels and texts that the list would hide


@dataclass(frozen=True)
class Buzz:
    """A claim to the floor or, when not `on`, giving it up."""

    player: str
    on: bool = True


Act = Callable[..., Request | Buzz | None]  # takes the inputs as keywords


@dataclass(frozen=True)
class Button:
    id: str  # opaque, but released pages send it back, so it is never changed
    label: Words
    act: Act
    place: Literal["main", "bar", "more", "stage"] = "main"  # the last is for a game's own script
    stake: Stake = Stake.ROUND
    asks: tuple[Input, ...] = ()
    player: str | None = None
    look: Literal["", "plain", "yes", "no", "buzzer", "buzzer lit"] = ""
    hint: Words = ""
    confirm: Words = ""
    enabled: bool = True
    where_buzzed: bool = False  # only a page on which `player` buzzed has it
    for_hands: tuple[str, ...] = ()  # if these were entered on pages, only those pages have it
    needs: tuple[Request, ...] = ()  # it is offered only while one of these would be accepted


def doing(action: Request | Buzz) -> Act:
    return lambda: action


def own_button(name: str, label: Words, act: Act, player: str, *asks: Input) -> Button:
    return Button(name, label, act, stake=Stake.OWN_PLAY, asks=asks, player=player)


def show_button(player: str, label: Words, ask: Input) -> Button:
    """A button that stands in for the camera."""

    def show(cards: str | tuple[str, ...]) -> Request:
        return mv.Show((cards,) if isinstance(cards, str) else cards, player)

    return own_button(f"show {player}", label, show, player, ask)


def next_button(label: Words) -> Button:
    return Button("next", label, mv.Next, stake=Stake.CLUE)


@dataclass(frozen=True)
class Page:
    """A game's page, by default just the last verdict. A phrase with no blanks gets a button."""

    role: ClassVar[Words] = msg_in("the player on turn", "Plays")
    script: ClassVar[Path | None] = None  # a module whose default export draws each kind of stage

    deck: Deck
    setup: Setup
    view: View
    verdict: ev.Verdict | None  # the latest
    since: Sequence[ev.Event]  # what has happened after it
    verdict_in_words: Words = ""
    buzzed: tuple[str, ...] = ()  # the first has the floor

    def buttons(self) -> Iterator[Button]:
        yield from ()

    def corrections(self) -> Iterator[Button]:
        """The buttons that are offered after the game's end too."""
        yield from ()

    def stage(self) -> Json:
        """What the middle of the page shows. If `settled`, it stays beside the result."""
        return {"kind": "headline", "headline": self.verdict_in_words, "settled": True}

    def seat(self, player: str) -> Json:
        view = self.view
        return self._seat(player, view.held.get(player), view.scores.get(player), out=False)

    @staticmethod
    def recap(deck: Deck, verdict: Mapping[str, Any]) -> tuple[Words, Words]:
        """A line and its detail, from a verdict as the journal keeps it."""
        return verdict.get("say", ""), ""

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player for player in self.setup.players if player not in self.view.gone)

    def reassign_button(self) -> Button:
        whose = Input("player", "player", msg("Whose was the last card?"), self.present)
        label = msg("That was someone else's card")
        moves = tuple(map(mv.Reassign, self.present))
        return Button("Reassign", label, mv.Reassign, "more", asks=(whose,), needs=moves)

    def _seat(self, player: str, cards: float | None, points: float | None, *, out: bool) -> Json:
        view = self.view
        on_turn = player == view.turn and view.due not in (Due.HANDS, Due.NOTHING)
        states = (
            (player in view.gone, msg("Has left")),
            (out, msg_in("a player with no cards left", "Out")),
            (on_turn, self.role),
            (player in view.shown, msg("Card down")),
        )
        return {
            "name": player,
            "cards": cards,
            "points": points,
            "guesses": None,
            "turn": on_turn,
            "out": out or player in view.gone,
            "status": next((state for holds, state in states if holds), ""),
        }
