"""Turns what the camera sees into moves, where a card may have to be read first."""

from collections.abc import Callable

from companion.decks.model import Card
from companion.host.watching import CardWatcher
from companion.learning.in_play.looks import Looks
from companion.referee.table import Table
from companion.sight.spotter import Arrival, Layout

Showing = Callable[[str, str | None, bool], None]  # a payload, its player, and whether quietly


class LearningWatcher(CardWatcher):
    def __init__(
        self, table: Table, layout: Layout, beep: Callable[[], None], looks: Looks, show: Showing
    ) -> None:
        super().__init__(table, layout, beep)
        self._looks, self._show_in_turn = looks, show

    def _is_ours(self, payload: str) -> bool:
        return payload in self._looks.caught or super()._is_ours(payload)

    def _payload_of(self, card: Card) -> str:
        return self._looks.payload_of(card, self._table.deck)

    def _show(self, arrival: Arrival) -> None:
        if not arrival.leftover:
            self._show_in_turn(arrival.payload, arrival.player, self._is_tidying(arrival))
