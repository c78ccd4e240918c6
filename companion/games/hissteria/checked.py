"""Checked Hissteria: the referee sees every hand, and then answers and judges by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.base.messages import msg, sentences
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Refusal, card_count
from companion.games.hissteria import events as own
from companion.games.hissteria.rules import Hissteria


@dataclass(frozen=True, kw_only=True)
class CheckedHissteria(Hissteria):
    """Checked play. Hands are compared only when all are in, so no answer depends on another."""

    doubles: frozenset[tuple[str, str]] = frozenset()  # cards that `holders` gives to another
    in_doubt: frozenset[str] = frozenset()  # players yet to show again since the hands clashed
    pages: Mapping[str, str] = field(default_factory=dict)

    def pages_of_hands(self) -> Mapping[str, str]:
        return self.pages

    def hands_changed_by(self, events: Sequence[Event]) -> set[str]:
        changes = ev.CardsShown | ev.CardsWithdrawn | own.CardsRestored
        players = {event.player for event in events if isinstance(event, changes)}
        return players | {event.was for event in events if isinstance(event, own.CardsReassigned)}

    def _hand_of(self, player: str) -> set[str]:
        return {card for card, holder in (*self.holders.items(), *self.doubles) if holder == player}

    def _with_hand(self, player: str, cards: set[str], page: str | None = None) -> Self:
        hands = {each: self._hand_of(each) for each in self.setup.players} | {player: cards}
        claims = sorted((card, each) for each, hand in hands.items() for card in hand)
        pages = {each: key for each, key in self.pages.items() if each != player}
        return replace(
            self,
            holders=(holders := dict(claims)),
            doubles=frozenset(claims).difference(holders.items()),
            in_doubt=self.in_doubt - {player},
            pages=pages if page is None else {**pages, player: page},
        )

    @property
    def _unseen(self) -> dict[str, int]:
        """How many cards each has yet to show: incomplete hands first, then those in doubt."""
        seats = self.setup.seats_after(self.setup.dealer)
        short = {p: n for p in seats if (n := self.counts[p] - len(self._hand_of(p)))}
        return short | {p: self.counts[p] for p in seats if p in self.in_doubt}

    @property
    def _pending(self) -> ev.HandDue | None:
        return next((ev.HandDue(p, count) for p, count in self._unseen.items()), None)

    def view(self, player: str | None = None) -> own.HissteriaView:
        seen = tuple(p for p in self.setup.players if self._hand_of(p) and p not in self.in_doubt)
        hand = tuple(sorted(self._hand_of(player))) if player and player in seen else ()
        view = super().view(player)
        return replace(view, awaiting=tuple(self._unseen), may_show_again=seen, hand=hand)

    def _put_ask(self, ask: mv.Ask, events: list[Event]) -> Self:
        given = self.holders.get(ask.card) == ask.target
        return self._answered(ask.target, ask.card, given=given, events=events)

    def _put_drop(self, player: str, set_name: str, events: list[Event]) -> Self:
        return self._judged(player, set_name, events)

    def _forgetting(self) -> Self:
        return replace(self, holders={}, doubles=frozenset(), in_doubt=frozenset(), pages={})

    def _show(self, show: mv.Show, events: list[Event]) -> Self:
        if not (due := self._pending):
            raise Refusal(msg("I have seen all the hands."))
        player = show.player or due.player
        page = self.pages.get(player, show.page)
        if show.page not in (None, page):
            raise Refusal(msg("{player}'s hand was entered on another screen.", player=player))
        # A page that added to what a camera had seen could find out what that was.
        taken_over = show.page is not None and player not in self.pages
        begun = set() if taken_over or player in self.in_doubt else self._hand_of(player)
        if not (new := set(show.cards) - begun):
            return self
        for card in new:
            self._check_in_play(self.deck.card(card).set)
        missing = self.counts[player] - len(begun) - len(new)
        if missing < 0:
            size = card_count(self.counts[player])
            fault = msg(
                "{player} should have {cards}, and that is more.", player=player, cards=size
            )
            afresh = msg("To start that hand afresh: {player} shows again.", player=player)
            raise Refusal(sentences(fault, afresh if begun else msg("Check them.")))
        events.append(ev.CardsShown(player, len(new), missing))
        game = self._with_hand(player, begun | new, page if begun else show.page)
        return game if missing else game._carry_on(events, prompt=True)

    def _show_again(self, player: str | None, events: list[Event]) -> Self:
        if not (player := player or (self._pending.player if self._pending else None)):
            raise Refusal(
                msg("Whose hand? Give a name, as in: {asker} shows again.", asker=self.asker)
            )
        if not (hand := self._hand_of(player)):
            raise Refusal(msg("I have seen none of {player}'s cards.", player=player))
        game = self._with_hand(player, set())
        events += [ev.CardsWithdrawn(player, len(hand)), *game.prompts()]
        return game

    def _leave(self, player: str, events: list[Event], *, prompt: bool) -> Self:
        game = self._with_hand(player, set())
        return super(CheckedHissteria, game)._leave(player, events, prompt=prompt)

    def _carry_on(self, events: list[Event], *, prompt: bool = False) -> Self:
        game, all_in = self, self._unseen.keys() <= self.in_doubt
        if all_in and not self.doubles:
            game = replace(self, in_doubt=frozenset())._without_lost_sets()
        elif all_in and not self.in_doubt:
            events.append(own.HandsClash())
            game = replace(self, in_doubt=frozenset(self._with_cards(self.setup.players)))
        return super(CheckedHissteria, game)._carry_on(events, prompt=prompt)
