"""Checked Hissteria: the referee sees every hand, and then answers and judges by itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from companion.base.text import counted
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Refusal, View
from companion.games.hissteria.rules import Hissteria


class CheckedHissteria(Hissteria):
    @property
    def _unseen(self) -> dict[str, int]:
        seen = Counter(self.holders.values())
        return {p: self.counts[p] - seen[p] for p in self.setup.seats_after(self.setup.dealer)}

    @property
    def _pending(self) -> ev.HandDue | None:
        return next((ev.HandDue(p, count) for p, count in self._unseen.items() if count), None)

    def view(self, player: str | None = None) -> View:
        awaiting = tuple(each for each, unseen in self._unseen.items() if unseen)
        return replace(super().view(player), awaiting=awaiting)

    def _might_hold(self, players: Sequence[str], set_name: str) -> bool:
        return any(self.holders.get(card) in players for card in self.deck.cards_of(set_name))

    def _put_ask(self, ask: mv.Ask, events: list[Event]) -> Self:
        given = self.holders.get(ask.card) == ask.target
        return self._answered(ask.target, ask.card, given=given, events=events)

    def _put_drop(self, player: str, set_name: str, events: list[Event]) -> Self:
        return self._judged(player, set_name, events)

    def _forgetting(self) -> Self:
        return replace(self, holders={})

    def _show(self, show: mv.Show, events: list[Event]) -> Self:
        """No refusal here names a card or its holder: everyone is listening."""
        if not (due := self._pending):
            raise Refusal("I have seen all the hands.")
        player = show.player or due.player
        new = {card for card in show.cards if self.holders.get(card) != player}
        if not new:
            return self
        if not new.isdisjoint(self.holders):
            raise Refusal(f"{player}, that doubles a card that I have seen in another hand.")
        for card in new:
            self._check_in_play(self.deck.card(card).set)
        missing = self._unseen[player] - len(new)
        if missing < 0:
            size = counted(self.counts[player], "card")
            raise Refusal(f"{player} should have {size}, and that is more. Undo, or recount.")
        events.append(ev.CardsShown(player, len(new), missing))
        game = replace(self, holders={**self.holders, **dict.fromkeys(sorted(new), player)})
        return game if missing else game._carry_on(events, prompt=True)

    def _carry_on(self, events: list[Event], *, prompt: bool = False) -> Self:
        game = self
        if not self._pending:  # a set can leave the game whole, with a player who leaves
            held = tuple(s for s in self.sets_left if self._might_hold(self.setup.players, s))
            game = replace(self, sets_left=held)
        return super(CheckedHissteria, game)._carry_on(events, prompt=prompt)
