"""Classic and Trump with a pack learnt from photos, whose figures may be unread or misread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Self

from companion.decks.columns import value_on_a_card
from companion.decks.figures import value_in
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Doubt, Due, Figures, Refusal, View
from companion.games.page import Button, Input, doing, own_button
from companion.games.phrases import Phrase, Topic, simple, taking_a_figure
from companion.games.trumps.narration import TrumpsNarrator
from companion.games.trumps.page import TrumpsPage
from companion.games.trumps.phrases import CallPhrases, any_value, value_phrases
from companion.games.trumps.piles import Piles
from companion.games.trumps.rules import Classic, Shown, Trump, Trumps

_MOST_UNLEARNT = 30  # cards that a recount may add to the pack


@dataclass(frozen=True, kw_only=True)
class LearntTrumps(Trumps):
    """Showing no cards stands for a card that was never learnt."""

    taught: Figures = field(default_factory=dict)
    strangers: tuple[str, ...] = ()  # players with such a card down
    said: Mapping[str, float | None] = field(default_factory=dict)  # its value, by player
    pack_is_larger: bool = False  # than the deck, so the order of the piles cannot be known

    def figures_learnt(self) -> Figures:
        return self.taught

    def view(self, player: str | None = None) -> View:
        view, due = super().view(player), None if self.result else self._value_due
        shown = (*view.shown, *self.strangers)
        return replace(view, due=Due.VALUES if due else view.due, shown=shown, pending=due)

    def prompts(self) -> list[Event]:
        return [due] if (due := self._value_due) else super().prompts()

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        move = super().interpret(move, on_heels_of_verdict=on_heels_of_verdict)
        due = self._value_due
        if isinstance(move, mv.ReadOut | mv.Value) and due and move.player in (None, due.player):
            return mv.Value(move.value, due.player, figure=move.figure)
        if not isinstance(move, mv.Value):
            return move
        if not move.player:
            raise Refusal(f"Say whose value it is, as in: {self.caller} has five.")
        if self.category and move.player not in self._awaiting and not self.result:
            meant, amend = self, mv.Amend(self.round, move)
        elif self._on_the_table or move.correction:
            amend = self._of_last_round(move)
            meant = self.just_settled or self
        else:  # it is read out before its card is down, and will be checked against it
            return self.interpret(mv.ReadOut(move.value or 0, move.player, move.figure))
        agrees = (move.player, meant._amount(move)) in ((p.player, p.value) for p in meant._plays())
        return mv.ReadOut(move.value or 0) if agrees else amend

    @property
    def _awaiting(self) -> tuple[str, ...]:
        return tuple(player for player in super()._awaiting if player not in self.strangers)

    @property
    def _value_due(self) -> ev.ValueDue | None:
        if not (label := self.category):
            return None
        for player in self._holders_from(self.caller):
            if player in self.strangers and player not in self.said:
                return ev.ValueDue(player, label, None)
            name = self._card_of(player)
            if name and label in self.deck.card(name).unread and (name, label) not in self.taught:
                return ev.ValueDue(player, label, name)
        return None

    def _value_of(self, name: str, label: str) -> float | None:
        return self.taught.get((name, label), super()._value_of(name, label))

    def _play_of(self, player: str) -> ev.Play:
        if player in self.said:
            return self._play(player, None, self.said[player])
        return super()._play_of(player)

    def _piles_with_shown(self) -> Piles:
        piles = super()._piles_with_shown()
        for player in (each for each in self.strangers if self.piles.held[each]):
            piles = piles.played(player, None)
        return piles

    def _pack(self, held: int) -> list[str]:
        known = super()._pack(held)
        extra = min(_MOST_UNLEARNT, held + len(self.piles.centre) - len(known))
        return known + [f"\0{number}" for number in range(extra * self.pack_is_larger)]

    def _cleared(self) -> Self:
        return replace(super()._cleared(), strangers=(), said={})

    def _with_card(self, card: Shown) -> Self:
        if card.player in self.strangers:
            raise Refusal(f"{card.player} has already shown a card. Undo takes it back.")
        return super()._with_card(replace(card, allowed=card.allowed or self.pack_is_larger))

    def _advance(self, events: list[Event]) -> Self:
        if due := self._value_due:  # a value heard in passing is too unsure to keep
            return replace(self, claims={p: v for p, v in self.claims.items() if p != due.player})
        return super()._advance(events)

    def _played(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Show(cards=()):
                game = self._show_stranger(move.player, events)
            case mv.Value() if self._value_due:
                game = self._mended(move, events)
            case mv.Reassign() if self.strangers:
                raise Refusal("Undo takes that card back.")
            case _:
                game = super()._played(move, events)
        if (due := game._value_due) and due != self._value_due and due not in events:
            events.append(due)
        return game

    def _show_stranger(self, player: str | None, events: list[Event]) -> Self:
        player = player or next(iter(self._awaiting), None)
        if player is None or player not in self._awaiting:
            raise Refusal("I do not know that card, and am not waiting for one.")
        events.append(ev.UnknownCard(player, first=not self.pack_is_larger))
        return replace(self, strangers=(*self.strangers, player), pack_is_larger=True)

    def _mended(self, change: mv.Move, events: list[Event]) -> Self:
        if not isinstance(change, mv.Value):
            return super()._mended(change, events)
        player, label, value = change.player or "", self.category, self._amount(change)
        if label and player in self.strangers:
            game = replace(self, said={**self.said, player: value})
        elif label and (name := self._card_of(player)):
            game = replace(self, taught={**self.taught, (name, label): value})
        else:
            raise Refusal(f"{player} has no card in that round.")
        events.append(ev.ValueRead(player, label, value, None))
        return game._advance(events)

    def _amount(self, move: mv.Value) -> float | None:
        if not (move.figure and self.category):
            return move.value
        amount = value_on_a_card(self.deck, self.category, move.figure)
        if self.setup.edition < 3:  # those games took 2:05 for minutes, and their verdicts stand
            amount = value_in(self.deck.category(self.category), move.figure)
        if amount is None:
            raise Doubt(f"{move.figure} cannot be a value of {self.category}. What is on the card?")
        return amount


class LearntClassic(LearntTrumps, Classic):
    pass


class LearntTrump(LearntTrumps, Trump):
    pass


class LearntPhrases(CallPhrases):
    topics_when: ClassVar = {
        **{due: topics | {Topic.SETTLE} for due, topics in CallPhrases.topics_when.items()},
        Due.VALUES: {Topic.VALUE, Topic.SETTLE, Topic.MEND},
    }

    def own(self) -> Iterator[Phrase]:
        yield from super().own()
        yield from value_phrases(self.players, any_value(self.deck))
        yield simple(Topic.CARD, mv.Show(()), "unknown card", "a card you don't know")

    def advice(self) -> Mapping[Topic, str]:
        return {
            **super().advice(),
            Topic.VALUE: "Read out the value on your card.",
            Topic.SETTLE: f"If I misread a card, say: {self.players[-1]} has, and the value.",
        }


class LearntNarrator(TrumpsNarrator):
    always_says_the_value = True  # so that a misread figure is noticed

    def waiting_for(self, view: View) -> str:
        return (view.pending and self.say(view.pending, ())) or super().waiting_for(view)

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case ev.UnknownCard():
                counts = " My counts may be short, so recount before the end." * event.first
                return f"I do not know that card.{counts}"
            case ev.ValueDue():
                unread = "I could not read that one. " * bool(event.card)
                return f"{unread}{event.player}, what is your {event.category}?"
            case ev.ValueRead():
                return f"{event.player} has {self._value(event.category, event.value)}."
        return super().say(event, batch)


class LearntPage(TrumpsPage):
    def _playing(self) -> Iterator[Button]:
        if isinstance(due := self.view.pending, ev.ValueDue):
            player, card = due.player, f" on {due.card}" * bool(due.card)
            ask = Input("value", "number", f"{player}, your {due.category}{card}?", (), 1, True)
            reading = partial(taking_a_figure(mv.Value), player=player)
            yield own_button(f"value {player}", f"{player}'s value", reading, player, ask)
        yield from super()._playing()
        for player in self.view.awaiting:
            label, stranger = f"{player}'s card is not listed", doing(mv.Show((), player))
            yield replace(own_button(f"stranger {player}", label, stranger, player), place="more")

    def corrections(self) -> Iterator[Button]:
        yield from (*super().corrections(), *self._correcting_values())
