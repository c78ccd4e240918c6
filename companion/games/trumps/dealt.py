"""Classic and Trump with no cards at hand: the referee deals, and turns every card itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Due, Refusal, View
from companion.games.setup import Setup
from companion.games.trumps.rules import Classic, Shown, Trump, Trumps


@dataclass(frozen=True, kw_only=True)
class DealtTrumps(Trumps):
    """`piles` is still only what a watcher could know. The true order is kept beside it."""

    unplayed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of the cards dealt

    @classmethod
    def deal(cls, deck: Deck, setup: Setup) -> Self:
        game = super().deal(deck, setup)
        cards = iter(sorted((card.name for card in deck.cards), key=setup.place_in_shuffle))
        counts = game.piles.counts.items()
        return replace(game, unplayed={p: tuple(next(cards) for _ in range(n)) for p, n in counts})

    def view(self, player: str | None = None) -> View:
        view = replace(super().view(player), awaiting=(), correctable=False)
        if self.result:
            return view
        own = (self._top(player),) if player and self.piles.held[player] else ()
        facing = self._top(self.caller) if self._person_calls and not player else None
        return replace(view, due=Due.MOVE if self._waits else view.due, hand=own, facing=facing)

    def prompts(self) -> list[Event]:
        rivals = self._holders_from(self.caller)[1:] * (
            self.setup.open_stage and self._person_calls
        )
        own = [ev.TopCard(self.caller, self._top(self.caller))] * self._person_calls
        return [*super().prompts(), *(ev.Shown(p, self._top(p)) for p in rivals), *own]

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        return move

    def overlooks(self, card: str) -> bool:
        return True

    def taken_back(self, later: Self, undone: Sequence[Event]) -> list[Event]:
        return [ev.Undone(), *self.prompts()]

    def _choices(self, player: str) -> Iterable[mv.Move]:
        return (*super()._choices(player), mv.Next())

    @property
    def _person_calls(self) -> bool:
        return not self.category and self.caller not in self.setup.computers

    @property
    def _waits(self) -> bool:
        """Nobody has a choice to make, so a person says when the next cards are turned."""
        return not self._person_calls and not self.shown

    def _top(self, player: str) -> str:
        if unplayed := self.unplayed[player]:
            return unplayed[0]
        batch = self.piles.held[player][0]
        return min(batch, key=lambda card: self.setup.place_in_shuffle(f"{self.round}:{card}"))

    def _in_the_open(self) -> dict[str, str]:
        players = self._holders_from(self.caller) if self.setup.open_stage else ()
        return {player: self._top(player) for player in players}

    def _played(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Next() | mv.TurnOver() if self._waits and self.category:
                return self._advance(events)
            case mv.Next() | mv.TurnOver() if self._waits:
                events.append(ev.Shown(self.caller))
                return replace(self, shown=(Shown(self.caller, self._top(self.caller)),))
            case mv.Next():
                raise Refusal(f"{self.caller}, call a category.")
            case mv.Call() if self._waits and not self.category:
                raise Refusal(f"It is {self.caller}'s call. Next turns the cards.")
            case mv.Show() | mv.Reassign() | mv.Recount() | mv.Skip() | mv.ReadOut():
                raise Refusal("I hold the cards in this game.")
        return super()._played(move, events)

    def _mended(self, change: mv.Move, events: list[Event]) -> Self:
        raise Refusal("I hold the cards in this game.")

    def _advance(self, events: list[Event]) -> Self:
        if not self.category:
            return self
        shown = tuple(Shown(p, self._top(p)) for p in self._holders_from(self.caller))
        unplayed = {player: cards[1:] for player, cards in self.unplayed.items()}
        return super(DealtTrumps, replace(self, shown=shown, unplayed=unplayed))._advance(events)


class DealtClassic(DealtTrumps, Classic):
    pass


class DealtTrump(DealtTrumps, Trump):
    pass
