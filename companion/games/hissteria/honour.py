"""Honour Hissteria: no hand is shown, and the referee knows only what has become public."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.base.text import counted
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Refusal
from companion.games.hissteria.fouls import Claims
from companion.games.hissteria.rules import Hissteria


@dataclass(frozen=True)
class _OpenDrop:
    player: str
    set: str
    showing: tuple[str, ...]  # a camera cannot tell whose card it sees, so players take turns
    shown: Mapping[str, str] = field(default_factory=dict)  # card and holder


@dataclass(frozen=True, kw_only=True)
class HonourHissteria(Hissteria):
    open_ask: ev.AnswerDue | None = None
    open_drop: _OpenDrop | None = None
    claims: Claims = field(default_factory=Claims)

    @property
    def _pending(self) -> ev.AnswerDue | ev.SetDue | None:
        if drop := self.open_drop:
            return ev.SetDue(drop.showing[0], drop.set, len(self._unshown(drop)))
        return self.open_ask

    def _unshown(self, drop: _OpenDrop) -> list[str]:
        return [card for card in self.deck.cards_of(drop.set) if card not in drop.shown]

    def _choices(self, player: str) -> Iterator[mv.Move]:
        yield from (*super()._choices(player), mv.Reply(True, player), mv.Reply(False, player))
        if self.open_drop and self.open_drop.showing[0] == player:
            yield mv.Next()

    def overlooks(self, card: str) -> bool:
        return not self.open_drop or card not in self._unshown(self.open_drop)

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        closed = replace(self, open_ask=None, open_drop=None, last_show=None)
        match move:
            case mv.Reply() if self.open_ask:
                return closed._reply(self.open_ask, move, events)
            case mv.Next() if self.open_drop:
                return closed._next_to_show(self.open_drop, events)
            case mv.Skip() if self._pending:
                events += [ev.Skipped(), *closed.prompts()]
                return closed
            case mv.Leave() if self._pending:
                events.append(ev.Skipped())
                return closed._apply(move, events)
        return super()._apply(move, events)

    def _might_hold(self, players: Sequence[str], set_name: str) -> bool:
        known = list(self.holders.values())
        has_unknown_cards = any(self.counts[player] > known.count(player) for player in players)
        return any(
            self.holders[card] in players if card in self.holders else has_unknown_cards
            for card in self.deck.cards_of(set_name)
        )

    def _forgetting(self) -> Self:
        return replace(self, holders={}, claims=Claims(), open_ask=None, open_drop=None)

    def _put_ask(self, ask: mv.Ask, events: list[Event]) -> Self:
        events.append(due := ev.AnswerDue(self.asker, ask.target, ask.card))
        return replace(self, open_ask=due)

    def _reply(self, ask: ev.AnswerDue, reply: mv.Reply, events: list[Event]) -> Self:
        if reply.player not in (None, ask.target):
            raise Refusal(f"It is for {ask.target} to answer.")
        game, set_name = self, self._check_in_play(self.deck.card(ask.card).set)
        cards = self.deck.cards_of(set_name)
        if self.asker not in map(self.holders.get, cards):
            unknown = frozenset(cards) - set(self.holders)
            game = replace(self, claims=self.claims.held_one_of(self.asker, set_name, unknown))
        if reply.yes:
            game = game._found({ask.card: ask.target}, events)
        elif self.holders.get(ask.card) == ask.target:
            events.append(ev.Foul(ask.target, "card_denied", ask.card))
        elif ask.card not in self.holders:
            game = replace(game, claims=game.claims.denied(ask.target, ask.card))
        return game._answered(ask.target, ask.card, given=reply.yes, events=events)

    def _found(self, holders: Mapping[str, str], events: list[Event]) -> Self:
        claims, fouls = self.claims, []
        for card, holder in holders.items():
            claims, proven = claims.found(card, holder)
            fouls += proven
        events += dict.fromkeys(fouls)
        return replace(self, claims=claims, holders={**self.holders, **holders})

    def _put_drop(self, player: str, set_name: str, events: list[Event]) -> Self:
        game = replace(self, open_drop=_OpenDrop(player, set_name, self._showing_order(player)))
        events += game.prompts()
        return game

    def _showing_order(self, dropper: str) -> tuple[str, ...]:
        seats = (*self._side_of(dropper), *self.setup.seats_from(dropper))
        return tuple(dict.fromkeys(self._with_cards(seats)))

    def _show(self, show: mv.Show, events: list[Event]) -> Self:
        if not (drop := self.open_drop):
            raise Refusal("In honour play, cards are shown only when a set is dropped.")
        if not set(show.cards) <= set(self.deck.cards_of(drop.set)):
            raise Refusal(f"Show only cards of {drop.set}.")
        player = show.player or self.holders.get(show.cards[0], drop.showing[0])
        new = [card for card in dict.fromkeys(show.cards) if drop.shown.get(card) != player]
        if not new:
            return self
        if any(card in drop.shown for card in new):
            raise Refusal("Someone else has shown that card.")
        drop = replace(drop, shown={**drop.shown, **dict.fromkeys(new, player)})
        if list(drop.shown.values()).count(player) > self.counts[player]:
            raise Refusal(f"{player} has only {counted(self.counts[player], 'card')}.")
        events.append(ev.CardsShown(player, len(new), len(self._unshown(drop))))
        return replace(self, open_drop=drop) if self._unshown(drop) else self._close(drop, events)

    def _next_to_show(self, drop: _OpenDrop, events: list[Event]) -> Self:
        if len(drop.showing) == 1:
            # Cards that nobody shows can only have left with a player, or been lost.
            unaccounted = [card for card in self._unshown(drop) if card not in self.holders]
            if len(unaccounted) <= self._cards_in_play - sum(self.counts.values()):
                return self._close(drop, events)
        showing = drop.showing[1:] or self._showing_order(drop.player)
        game = replace(self, open_drop=replace(drop, showing=showing))
        events += game.prompts()
        return game

    def _close(self, drop: _OpenDrop, events: list[Event]) -> Self:
        game = replace(self, open_drop=None)._found(drop.shown, events)
        holders = {game.holders.get(card) for card in self.deck.cards_of(drop.set)}
        if holders.isdisjoint(self._side_of(drop.player)):
            events.append(ev.Foul(drop.player, "set_not_held", drop.set))
        return game._judged(drop.player, drop.set, events)
