"""The events and the view that only Hissteria has. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.games import events as ev
from companion.games.game import View


@dataclass(frozen=True)
class SetCardsShown(ev.CardsShown):
    """Cards of a dropped set, which are shown to all, unlike a hand."""

    cards: tuple[str, ...]


@dataclass(frozen=True)
class CardsReassigned(ev.Reassigned):
    """Cards that are given to another player. Any `set` that they had settled is judged again."""

    was: str
    count: int
    set: str | None


@dataclass(frozen=True)
class CardsRestored(ev.Event):
    """Cards that count again after an undo, having been withdrawn or given to another player."""

    name = "cards_restored"
    player: str
    count: int


class HandsClash(ev.Event):
    """The news that some card is in two hands. Which, or whose, would give a hand away."""

    name = "hands_clash"


@dataclass(frozen=True)
class CardsMissing(ev.Event):
    """The cards of a dropped set that nobody has shown, without which it cannot be judged."""

    name = "cards_missing"
    set: str
    cards: tuple[str, ...]


@dataclass(frozen=True)
class DropCalledOff(ev.Skipped):
    set: str


@dataclass(frozen=True)
class FoulWithdrawn(ev.Event):
    name = "foul_withdrawn"
    player: str
    about: str


@dataclass(frozen=True)
class HissteriaView(View):
    may_show_again: tuple[str, ...] = ()
    set_shown: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of a drop, by player
    set_missing: tuple[str, ...] = ()
