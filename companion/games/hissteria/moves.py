"""The moves that only Hissteria has."""

from dataclasses import dataclass

from companion.games.moves import Move


@dataclass(frozen=True)
class ShowAgain(Move):
    """The withdrawal of a player's hand, or cards of a dropped set. By default, whose are due."""

    kind = "show_again"
    player: str | None = None
