"""Who buzzed first in Guess. The rest wait their turn, in the order that they buzzed."""

from collections.abc import Sequence

from companion.games import events as ev
from companion.games.guess.events import Passed
from companion.referee.announcements import Announcement
from companion.referee.table import Table

HOLD_SECONDS = 20.0  # long enough to find a card in the list


class Buzzers:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.queue: tuple[str, ...] = ()
        self.held_until = 0.0  # on the game's clock, so that a pause stops it
        self._pages: dict[str, tuple[str, ...]] = {}
        table.audiences.append(self._follow)

    @property
    def holder(self) -> str | None:
        return self.queue[0] if self.queue else None

    def buzz(self, player: str, page: str = "") -> None:
        self._pages[player] = tuple(dict.fromkeys((*self.pages_of(player), page)))
        if player not in self.queue:
            self._line_up((*self.queue, player))

    def pages_of(self, player: str) -> tuple[str, ...]:
        """The pages on which the player's buzz was made. No other can give it up."""
        return self._pages[player] if player in self.queue else ()

    def release(self, player: str) -> None:
        self._line_up(tuple(each for each in self.queue if each != player))

    def check_time(self) -> None:
        if self.queue and self._table.clock.played >= self.held_until:
            self._line_up(self.queue[1:])

    def _line_up(self, queue: tuple[str, ...]) -> None:
        before, self.queue = self.holder, queue
        if self.holder != before:
            self.held_until = self._table.clock.played + HOLD_SECONDS
            self._table.hold_for(self.holder)

    def _follow(self, batch: Sequence[Announcement]) -> None:
        for event in (each.event for each in batch):
            if isinstance(event, ev.Revealed | ev.Undone | ev.GameOver):
                self._line_up(())
            elif isinstance(event, ev.Guessed | ev.PlayerLeft | Passed) and event.player:
                self.release(event.player)
