"""Honour Hissteria: no hand is shown, and the referee knows only what has become public."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.base.messages import Words, listed, msg, sentences
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Refusal, card_count
from companion.games.hissteria import events as own
from companion.games.hissteria.fouls import Claims
from companion.games.hissteria.rules import Hissteria

_ONLY_IN_A_DROP = msg("In honour play, cards are shown only when a set is dropped.")


@dataclass(frozen=True)
class _OpenDrop:
    player: str
    set: str
    showing: tuple[str, ...]  # a camera cannot tell whose card it sees, so players take turns
    shown: Mapping[str, str] = field(default_factory=dict)  # card and holder

    def shown_by(self, player: str) -> tuple[str, ...]:
        return tuple(card for card, holder in self.shown.items() if holder == player)


@dataclass(frozen=True, kw_only=True)
class HonourHissteria(Hissteria):
    open_ask: ev.AnswerDue | None = None
    open_drop: _OpenDrop | None = None
    claims: Claims = field(default_factory=Claims)
    taken_away: Mapping[str, str] = field(default_factory=dict)  # known cards of those who left

    @property
    def _strict(self) -> bool:
        """Whether the impossible is refused. Games saved under the first rules let it pass."""
        return self.setup.rules_version > 1

    def view(self, player: str | None = None) -> own.HissteriaView:
        view = super().view(player)
        if not (drop := self.open_drop):
            return view
        shown = {each: drop.shown_by(each) for each in drop.shown.values()}
        missing = tuple(self._unshown(drop))
        return replace(view, may_show_again=tuple(shown), set_shown=shown, set_missing=missing)

    @property
    def _pending(self) -> ev.AnswerDue | ev.SetDue | None:
        if drop := self.open_drop:
            return ev.SetDue(drop.showing[0], drop.set, len(self._unshown(drop)))
        return self.open_ask

    def _unshown(self, drop: _OpenDrop) -> list[str]:
        cards = self.deck.cards_of(drop.set)
        return [card for card in cards if card not in drop.shown and card not in self.taken_away]

    def _choices(self, player: str) -> Iterator[mv.Move]:
        yield from (*super()._choices(player), mv.Reply(True, player), mv.Reply(False, player))
        if self.open_drop and self.open_drop.showing[0] == player:
            yield mv.Next()

    def overlooks(self, card: str) -> bool:
        return not self.open_drop or card not in self._unshown(self.open_drop)

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        closed = replace(self, open_ask=None, open_drop=None, last_show=None)
        skipped = own.DropCalledOff(self.open_drop.set) if self.open_drop else ev.Skipped()
        match move:
            case mv.Reply() if self.open_ask:
                return closed._reply(self.open_ask, move, events)
            case mv.Next() if self.open_drop:
                return closed._next_to_show(self.open_drop, events)
            case mv.Skip() if self._pending:
                events += [skipped, *closed.prompts()]
                return closed
            case mv.Leave() if self._pending:
                events.append(skipped)
                return closed._apply(move, events)
        return super()._apply(move, events)

    def _might_hold(self, players: Sequence[str], set_name: str) -> bool:
        if super()._might_hold(players, set_name):
            return True
        return bool(self._unseen_of(set_name)) and max(map(self._unseen_in_hand, players)) > 0

    def _unseen_of(self, set_name: str) -> frozenset[str]:
        return frozenset(self.deck.cards_of(set_name)).difference(self.holders, self.taken_away)

    def _unseen_in_hand(self, player: str) -> int:
        return self.counts[player] - list(self.holders.values()).count(player)

    def _check_could_hold(self, player: str, cards: Sequence[str]) -> None:
        """Refuses cards that cannot be the player's, telling only what everyone has seen."""
        if self._strict and (reason := self._why_not_held(player, cards)):
            raise Refusal(sentences(reason, msg("If I am wrong, undo or recount.")))

    def _why_not_held(self, player: str, cards: Sequence[str]) -> Words | None:
        for card in cards:
            if leaver := self.taken_away.get(card):
                return msg("{card} left the game with {player}.", card=card, player=leaver)
            if (holder := self.holders.get(card, player)) != player:
                return msg(
                    "I saw {holder} take {card}, so {player} cannot have it.",
                    holder=holder,
                    card=card,
                    player=player,
                )
        if sum(card not in self.holders for card in cards) <= self._unseen_in_hand(player):
            return None
        known = listed(card for card, holder in self.holders.items() if holder == player)
        held = card_count(self.counts[player])
        return msg(
            "{player} has only {cards}, counting {known}.", player=player, cards=held, known=known
        )

    def _forgetting(self) -> Self:
        game = replace(self, holders={}, taken_away={}, claims=Claims())
        return replace(game, open_ask=None, open_drop=None)

    def _put_ask(self, ask: mv.Ask, events: list[Event]) -> Self:
        events.append(due := ev.AnswerDue(self.asker, ask.target, ask.card))
        return replace(self, open_ask=due)

    def _reply(self, ask: ev.AnswerDue, reply: mv.Reply, events: list[Event]) -> Self:
        if reply.player not in (None, ask.target):
            raise Refusal(msg("It is for {target} to answer.", target=ask.target))
        game, set_name = self, self._check_in_play(self.deck.card(ask.card).set)
        cards = self.deck.cards_of(set_name)
        if self.asker not in map(self.holders.get, cards):
            unknown = self._unseen_of(set_name)
            game = replace(self, claims=self.claims.held_one_of(self.asker, set_name, unknown))
        if reply.yes:
            self._check_could_hold(ask.target, [ask.card])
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
            raise Refusal(_ONLY_IN_A_DROP)
        if not set(show.cards) <= set(self.deck.cards_of(drop.set)):
            raise Refusal(msg("Show only cards of {set}.", set=drop.set))
        player = show.player or self._shower_of(show.cards, drop)
        new = [card for card in dict.fromkeys(show.cards) if drop.shown.get(card) != player]
        if not new:
            return self
        for card in filter(drop.shown.get, new):
            other = drop.shown[card]
            raise Refusal(
                msg(
                    "{other} has shown {card}. If that was a slip: {other} shows again.",
                    other=other,
                    card=card,
                )
            )
        drop = replace(drop, shown={**drop.shown, **dict.fromkeys(new, player)})
        if len(drop.shown_by(player)) > self.counts[player]:
            held = card_count(self.counts[player])
            raise Refusal(msg("{player} has only {cards}.", player=player, cards=held))
        self._check_could_hold(player, drop.shown_by(player))
        events.append(own.SetCardsShown(player, len(new), len(self._unshown(drop)), tuple(new)))
        return replace(self, open_drop=drop) if self._unshown(drop) else self._close(drop, events)

    def _shower_of(self, cards: Sequence[str], drop: _OpenDrop) -> str:
        """Whoever is known to hold them, or else whoever is due to show."""
        holders = {self.holders.get(card) for card in (cards if self._strict else cards[:1])}
        return (holders.pop() if len(holders) == 1 else None) or drop.showing[0]

    def _show_again(self, player: str | None, events: list[Event]) -> Self:
        if not (drop := self.open_drop):
            raise Refusal(_ONLY_IN_A_DROP)
        player = player or drop.showing[0]
        if not (withdrawn := drop.shown_by(player)):
            raise Refusal(msg("{player} has shown none of {set}.", player=player, set=drop.set))
        shown = {card: holder for card, holder in drop.shown.items() if holder != player}
        showing = tuple(dict.fromkeys((player, *drop.showing)))
        game = replace(self, open_drop=replace(drop, shown=shown, showing=showing))
        events += [ev.CardsWithdrawn(player, len(withdrawn)), *game.prompts()]
        return game

    def _next_to_show(self, drop: _OpenDrop, events: list[Event]) -> Self:
        if len(drop.showing) == 1:
            if self._can_be_judged(drop):
                return self._close(drop, events)
            events.append(own.CardsMissing(drop.set, tuple(self._unshown(drop))))
        showing = drop.showing[1:] or self._showing_order(drop.player)
        game = replace(self, open_drop=replace(drop, showing=showing))
        events += game.prompts()
        return game

    def _can_be_judged(self, drop: _OpenDrop) -> bool:
        """Whether the cards that nobody shows can have left with a player, or been lost."""
        unaccounted = [card for card in self._unshown(drop) if card not in self.holders]
        if unaccounted and not drop.shown and self._strict:
            return False
        unseen = sum(len(self._unseen_of(name)) for name in self.sets_left)
        return len(unaccounted) <= unseen - sum(map(self._unseen_in_hand, self.counts))

    def _close(self, drop: _OpenDrop, events: list[Event]) -> Self:
        game = replace(self, open_drop=None)._found(drop.shown, events)
        holders = {game.holders.get(card) for card in self.deck.cards_of(drop.set)}
        if holders.isdisjoint(self._side_of(drop.player)):
            events.append(ev.Foul(drop.player, "set_not_held", drop.set))
        return game._judged(drop.player, drop.set, events)

    def _leave(self, player: str, events: list[Event], *, prompt: bool) -> Self:
        known = {card: p for card, p in self.holders.items() if p == player and self._strict}
        game = replace(self, taken_away={**self.taken_away, **known})
        return super(HonourHissteria, game)._leave(player, events, prompt=prompt)

    def _carry_on(self, events: list[Event], *, prompt: bool = False) -> Self:
        game = self._without_lost_sets() if self._strict else self
        return super(HonourHissteria, game)._carry_on(events, prompt=prompt)
