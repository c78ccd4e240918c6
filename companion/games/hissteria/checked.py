"""Checked Hissteria: the referee sees every hand, and then answers and judges by itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from companion.base.text import counted
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Refusal, SecretFault
from companion.games.hissteria.events import HissteriaView
from companion.games.hissteria.rules import Hissteria


class CheckedHissteria(Hissteria):
    @property
    def _unseen(self) -> dict[str, int]:
        seen = Counter(self.holders.values())
        return {p: self.counts[p] - seen[p] for p in self.setup.seats_after(self.setup.dealer)}

    @property
    def _pending(self) -> ev.HandDue | None:
        return next((ev.HandDue(p, count) for p, count in self._unseen.items() if count), None)

    def view(self, player: str | None = None) -> HissteriaView:
        awaiting = tuple(each for each, unseen in self._unseen.items() if unseen)
        seen = tuple(each for each in self.setup.players if each in self.holders.values())
        return replace(super().view(player), awaiting=awaiting, may_show_again=seen)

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
        if doubled := [card for card in show.cards if card in new and card in self.holders]:
            raise SecretFault(
                f"{player}, that doubles a card that I have seen in another hand.",
                "that doubles a card in another hand. If you do hold it, the other player "
                "has to show again.",
                {card: show.cards.index(card) + 1 for card in doubled},
            )
        for card in new:
            self._check_in_play(self.deck.card(card).set)
        missing = self._unseen[player] - len(new)
        if missing < 0:
            size = counted(self.counts[player], "card")
            begun = player in self.holders.values()
            cure = f"To start that hand afresh: {player} shows again." if begun else "Check them."
            raise Refusal(f"{player} should have {size}, and that is more. {cure}")
        events.append(ev.CardsShown(player, len(new), missing))
        game = replace(self, holders={**self.holders, **dict.fromkeys(sorted(new), player)})
        return game if missing else game._carry_on(events, prompt=True)

    def _show_again(self, player: str | None, events: list[Event]) -> Self:
        if not (player := player or (self._pending.player if self._pending else None)):
            raise Refusal(f"Whose hand? Give a name, as in: {self.asker} shows again.")
        holders = {card: holder for card, holder in self.holders.items() if holder != player}
        if len(holders) == len(self.holders):
            raise Refusal(f"I have seen none of {player}'s cards.")
        game = replace(self, holders=holders)
        events += [ev.CardsWithdrawn(player, len(self.holders) - len(holders)), *game.prompts()]
        return game

    def _carry_on(self, events: list[Event], *, prompt: bool = False) -> Self:
        game = self if self._pending else self._without_lost_sets()
        return super(CheckedHissteria, game)._carry_on(events, prompt=prompt)
