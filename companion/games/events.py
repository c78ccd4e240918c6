"""Events: what everyone at the table may know. A hidden card never enters one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

Scores = Mapping[str, float]
Ending = Literal["all_cards", "no_cards", "time", "agreed", "players_left"]


@dataclass(frozen=True)
class Event:
    name: ClassVar[str]


@dataclass(frozen=True)
class Play:
    """A player's card in a finished round. A skipped round's card may be unseen."""

    player: str
    card: str | None
    value: float | None = None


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
    """`card` is given only in the open stage."""

    name = "shown"
    player: str
    card: str | None = None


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
class RoundEnded(Event):
    plays: tuple[Play, ...]
    counts: Mapping[str, int]


@dataclass(frozen=True)
class RoundWon(RoundEnded):
    name = "round_won"
    player: str
    category: str
    value: float
    from_centre: int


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


@dataclass(frozen=True)
class LastRound(Event):
    name = "last_round"


@dataclass(frozen=True)
class Returned:
    """A card that goes back after an undo. `card` is None where its name is not public."""

    player: str
    card: str | None


@dataclass(frozen=True)
class Undone(Event):
    """`centre` is the size of the centre pile, where cards have to go back to it."""

    name = "undone"
    returned: tuple[Returned, ...] = ()
    centre: int = 0
    call: str | None = None
    awaiting: tuple[str, ...] = ()


@dataclass(frozen=True)
class GameOver(Event):
    name = "game_over"
    winners: tuple[str, ...]
    scores: Scores
    reason: Ending
