"""Events: what everyone at the table may know. A hidden card never enters one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from companion.base.messages import Words
from companion.decks.figures import Figure

Scores = Mapping[str, float]
Ending = Literal["all_cards", "no_cards", "time", "agreed", "players_left", "finished"]


@dataclass(frozen=True)
class Event:
    name: ClassVar[str]


class Verdict(Event):
    """An event that settles a round, an ask or a drop."""

    names: ClassVar[set[str]] = set()  # of every kind of verdict

    def __init_subclass__(cls) -> None:
        Verdict.names.update(filter(None, [vars(cls).get("name")]))

    @property
    def outcome(self) -> str | bool | None:
        """Who won, or whether it succeeded."""
        return getattr(self, "player", None)


@dataclass(frozen=True)
class Play:
    """A player's card in a finished round. A skipped round's card may be unseen."""

    player: str
    card: str | None
    value: float | None = None
    written: str = ""  # as on the card, while `value` is in the round's unit
    unchecked: bool = False  # it was read from a picture, so a verdict has to say it


@dataclass(frozen=True)
class Turn(Event):
    name = "turn"
    player: str


@dataclass(frozen=True)
class TurnPassed(Event):
    name = "turn_passed"
    player: str


@dataclass(frozen=True)
class Called(Event):
    name = "called"
    player: str
    category: str


@dataclass(frozen=True)
class Shown(Event):
    """A card that has been put down. It is named only in the open stage."""

    name = "shown"
    player: str
    card: str | None = None


@dataclass(frozen=True)
class TopCard(Event):
    """The caller's card, where the referee holds them all. The others have nothing to choose."""

    name = "top_card"
    player: str
    card: str


@dataclass(frozen=True)
class ValueRead(Event):
    name = "value_read"
    player: str
    category: str
    value: float | None
    next: str | None
    figure: Figure | None = None


@dataclass(frozen=True)
class ValueUnclear(Event):
    """A value that is due again, since its two readings would give different verdicts."""

    name = "question"
    player: str
    figure: Figure


@dataclass(frozen=True)
class Reassigned(Event):
    name = "reassigned"
    player: str


@dataclass(frozen=True)
class Corrected(Event):
    name = "corrected"
    player: str
    category: str
    said: float
    value: float | None


@dataclass(frozen=True)
class RoundEnded(Verdict):
    plays: tuple[Play, ...]
    counts: Mapping[str, int]
    round: int = field(default=0, kw_only=True)


@dataclass(frozen=True)
class Amended(Event):
    """The opening of a correction. If it `replaces` a verdict, so does the new one."""

    name = "amended"
    round: int
    replaces: RoundEnded | None = None
    restarts: bool = False  # the next round had begun, with the wrong caller


@dataclass(frozen=True)
class UnknownCard(Event):
    name = "unknown_card"
    player: str
    first: bool


@dataclass(frozen=True)
class CategoriesRead(Event):
    """Categories that have been found on the cards. On the `first` card, there may be none."""

    name = "categories_read"
    categories: tuple[str, ...]
    first: bool


@dataclass(frozen=True)
class CategoryMissed(Event):
    name = "category_missed"
    category: str
    wins: str
    any_card_read: bool


@dataclass(frozen=True)
class DirectionSet(Event):
    name = "direction_set"
    category: str
    wins: str


@dataclass(frozen=True)
class PackResized(Event):
    name = "pack_resized"
    size: int
    counts: Mapping[str, int]


@dataclass(frozen=True)
class ValueDue(Event):
    """A figure that is needed or doubted. With no `card`, its card was never learnt."""

    name = "value_due"
    player: str
    category: str
    card: str | None
    why: Literal["unread", "doubted", "disputed"] = "unread"
    read: float | None = None  # from the card's picture
    said: float | None = None  # by the player, who disputes that


@dataclass(frozen=True)
class FiguresRecalled(Event):
    """The unchecked figures of the last verdict, said again."""

    name = "figures_recalled"
    category: str
    plays: tuple[Play, ...]


@dataclass(frozen=True)
class RoundWon(RoundEnded):
    name = "round_won"
    player: str
    category: str
    value: float | None
    from_centre: int

    @property
    def card(self) -> str | None:
        return next((play.card for play in self.plays if play.player == self.player), None)


@dataclass(frozen=True)
class RoundDrawn(RoundEnded):
    name = "round_drawn"
    category: str
    value: float | None
    centre: int
    same_category: bool


@dataclass(frozen=True)
class RoundSkipped(RoundEnded):
    name = "round_skipped"
    centre: int


@dataclass(frozen=True)
class Clue(Event):
    """A clue: a category's has a `value`, and any other a `text`. Either may be missing."""

    name = "clue"
    label: str
    number: int
    of: int
    value: float | None = None
    text: Words = ""
    in_doubt: bool = False  # the value was read from a picture, and may have been misread


@dataclass(frozen=True)
class Guessed(Event):
    name = "guessed"
    player: str
    correct: bool
    card: str | None
    guesses_left: int


@dataclass(frozen=True)
class Revealed(Verdict):
    """The secret `card`, unless the referee never saw it, and any `player` who guessed it."""

    name = "revealed"
    card: str | None
    reader: str | None
    player: str | None
    scores: Scores


@dataclass(frozen=True)
class CardsShown(Event):
    """Progress in showing a hand or a dropped set: numbers, never names."""

    name = "cards_shown"
    player: str
    count: int
    missing: int


@dataclass(frozen=True)
class CardsWithdrawn(Event):
    """Cards that were shown but no longer count, and can be shown again."""

    name = "cards_withdrawn"
    player: str
    count: int


@dataclass(frozen=True)
class HandDue(Event):
    name = "hand_due"
    player: str
    count: int


@dataclass(frozen=True)
class AnswerDue(Event):
    name = "answer_due"
    player: str
    target: str
    card: str


@dataclass(frozen=True)
class SetDue(Event):
    name = "set_due"
    player: str
    set: str
    missing: int


@dataclass(frozen=True)
class Asked(Verdict):
    name = "asked"
    player: str
    target: str
    card: str
    given: bool

    @property
    def outcome(self) -> bool:
        return self.given


@dataclass(frozen=True)
class SetDropped(Verdict):
    name = "set_dropped"
    set: str
    player: str
    complete: bool
    to: tuple[str, ...]
    points_each: float
    scores: Scores

    @property
    def outcome(self) -> bool:
        return self.complete


@dataclass(frozen=True)
class SetsAwarded(Event):
    """The sets that are left, which go to the last team with cards."""

    name = "sets_awarded"
    team: str
    sets: tuple[str, ...]


@dataclass(frozen=True)
class Foul(Event):
    """A lie that has come out. It is `about` the card denied, or the set that was not held."""

    name = "foul"
    player: str
    kind: Literal["card_denied", "set_not_held"]
    about: str


class Skipped(Event):
    """An ask, a drop or a turn that is given up."""

    name = "skipped"


@dataclass(frozen=True)
class PlayerOut(Event):
    name = "player_out"
    player: str


@dataclass(frozen=True)
class PlayerLeft(Event):
    name = "player_left"
    player: str


@dataclass(frozen=True)
class Recounted(Event):
    name = "recounted"
    counts: Mapping[str, int]
    centre: int
    missing: int


class LastRound(Event):
    name = "last_round"


class LastRoundAgain(LastRound):
    """A last round that is played again, having been undone after time ran out."""


@dataclass(frozen=True)
class Returned:
    """A card that goes back after an undo. `card` is None where its name is not public."""

    player: str
    card: str | None


@dataclass(frozen=True)
class Undone(Event):
    """What an undo takes back. `centre` is that pile's size, if cards go back to it."""

    name = "undone"
    returned: tuple[Returned, ...] = ()
    centre: int = 0
    call: str | None = None
    sets: tuple[str, ...] = ()
    staying: tuple[Returned, ...] = ()  # cards that are down again, and go back to nobody
    correction: int | None = None  # the round whose correction is off


@dataclass(frozen=True)
class GameOver(Event):
    name = "game_over"
    winners: tuple[str, ...]
    scores: Scores
    reason: Ending
