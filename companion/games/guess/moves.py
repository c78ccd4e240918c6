"""The moves that only Guess the Snake has."""

from dataclasses import dataclass

from companion.base.messages import msg
from companion.games.moves import Move, Pass


class Hint(Move):
    kind = "hint"


@dataclass(frozen=True)
class GiveUp(Pass):
    """Giving up on a card. With no `player` it is for all, unless somebody spoke `alone`."""

    kind = "give_up"
    check = msg("Give up on this card?")
    alone: bool = False


class AllGiveUp(Move):
    kind = "all_give_up"
    check = GiveUp.check
