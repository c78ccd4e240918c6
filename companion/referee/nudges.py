"""Speaks the next name when people hesitate."""

from collections.abc import Callable, Sequence

from companion.games.game import Due
from companion.games.remarks import Heard, Waiting
from companion.referee.announcements import Announcement
from companion.referee.table import Table

# Seconds of quiet before the first nudge and the second. There is no third.
_FOR_A_CARD = (3.0, 15.0)
_FOR_WORDS = (12.0, 30.0)
_CARD_DUE = (Due.CARDS, Due.HANDS, Due.READING)


class Nudger:
    def __init__(self, table: Table, speaking: Callable[[], bool]) -> None:
        self._table, self._speaking = table, speaking
        self._quiet = 0.0
        self._given = 0
        table.audiences.append(self._follow)

    def tick(self, seconds: float) -> None:
        table, view = self._table, self._table.game.view()
        if table.clock.paused or view.due is Due.NOTHING or self._speaking():
            return
        self._quiet += seconds
        # With every card down and no figure due, the call was missed.
        showing = view.due in _CARD_DUE or (view.shown and not view.pending)
        patience = _FOR_A_CARD if showing and not table.cards_by_name else _FOR_WORDS
        if self._given < len(patience) and self._quiet >= patience[self._given]:
            given = self._given + 1
            table.announce(Waiting(table.waiting_for))
            self._given = given

    def _follow(self, batch: Sequence[Announcement]) -> None:
        if any(not isinstance(each.event, Heard) for each in batch):
            self._quiet, self._given = 0.0, 0
