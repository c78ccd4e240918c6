"""Classic and Trump with a bought pack, whose cards the referee can count but not see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import ClassVar, Self, cast

from companion.decks.figures import Figure, Scale, context_of, on_one_scale
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Doubt, Due, Refusal, View
from companion.games.page import Button, Input, own_button
from companion.games.trumps.narration import TrumpsNarrator
from companion.games.trumps.page import TrumpsPage
from companion.games.trumps.phrases import CALL_LEAD, CallPhrases, category_slot
from companion.games.trumps.piles import Piles
from companion.games.trumps.rules import Classic, Trump, Trumps
from companion.language.grammar import Slot, one_of, perhaps
from companion.language.numbers import spoken_figure
from companion.language.phrases import (
    MINE,
    PLEASE,
    Phrase,
    Topic,
    player_slot,
    simple,
    taking_a_figure,
)

_VALUE = Slot(
    {"blank": None, "no value": None},
    "value",
    any_number=True,
    any_figure=True,
    number_expected=True,
)
# For the recognisers to listen for. The figure itself takes up whichever is said.
_UNITS = perhaps(
    "metres", "centimetres", "kilometres", "feet", "inches", "miles", "kilos", "kilograms",
    "tonnes", "miles an hour", "kilometres an hour", "years", "seconds", "percent", "out of ten",
    "miles per hour",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class ReadAloudTrumps(Trumps):
    """Players read their values out, and what they say is what counts."""

    values: Mapping[str, float | None] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)  # the values, as they were given
    asked_again: frozenset[str] = frozenset()

    def view(self, player: str | None = None) -> View:
        view = super().view(player)
        return replace(
            view, due=Due.VALUES if view.due is Due.CARDS else view.due, shown=tuple(self.values)
        )

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        if isinstance(move, mv.ReadOut):
            return mv.Value(move.value, move.player, figure=move.figure)
        if isinstance(move, mv.Call) and move.category == self.category and move.value is not None:
            return mv.Value(move.value, move.player, figure=move.figure)
        return move

    @property
    def _awaiting(self) -> tuple[str, ...]:
        return tuple(p for p in self._holders_from(self.caller) if p not in self.values)

    @cached_property
    def _scale(self) -> Scale:
        assert self.category
        return on_one_scale(self.figures.values(), context_of(self.deck.category(self.category)))

    def _plays(self) -> tuple[ev.Play, ...]:
        scale = self._scale if self.figures else Scale("", (), ())
        plays = {
            player: ev.Play(player, None, amount, figure.written)
            for player, figure, amount in zip(
                self.figures, scale.figures, scale.amounts, strict=True
            )
        }
        return tuple(plays.get(p) or ev.Play(p, None) for p in self._holders_from(self.caller))

    def _piles_with_shown(self) -> Piles:
        piles = self.piles
        for player in self._holders_from(self.caller):
            if player in self.values:
                piles = piles.played(player, None)
        return piles

    def _cleared(self) -> Self:
        return replace(self, values={}, figures={}, asked_again=frozenset())

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Call() if move.value is not None:
                called = super()._apply(replace(move, value=None, figure=None), events)
                return called._value(mv.Value(move.value, figure=move.figure), events)
            case mv.Value():
                return self._round_meant(going_back=move.correction)._value(move, events)
            case mv.Declare():
                return self._round_meant(going_back=False)._declare(move.player, events)
            case mv.Show() | mv.Reassign():
                raise Refusal("I cannot see this pack. Read out your value.")
        return super()._apply(move, events)

    def _round_meant(self, *, going_back: bool) -> Self:
        """This round, or the one just settled: if no other has begun, or to correct it."""
        if self.just_settled and (going_back or not self.category):
            return replace(cast(Self, self.just_settled), time_up=self.time_up)
        if not self.category:
            raise Refusal(f"{self.caller}, call a category first.")
        return replace(self, just_settled=None)

    def _check_playing(self, player: str) -> None:
        if not self.piles.held[player]:
            raise Refusal(f"{player} is out of the game.")

    def _value(self, move: mv.Value, events: list[Event]) -> Self:
        assert self.category
        unnamed = list(self.values)[-1:] if move.correction else self._awaiting
        if not (move.player or unnamed):
            raise Refusal(f"Say whose value it is, as in: {self.caller} has five.")
        player = move.player or unnamed[0]
        self._check_playing(player)
        figure = None if move.value is None else move.figure or Figure(move.value)
        game = self._giving(player, figure)
        settled = dict(zip(game.figures, game._scale.figures, strict=True))
        if game._scale.odd:
            rival = next(f for p, f in settled.items() if not f.comparable_with(settled[player]))
            raise Doubt(
                f"I cannot compare {spoken_figure(settled[player])} with {spoken_figure(rival)}. "
                f"{player}, what is your value? Or say who wins."
            )
        following, said = next(iter(game._awaiting), None), move.figure and settled[player]
        value = said.amount if said else move.value
        events.append(ev.ValueRead(player, self.category, value, following, said))
        # Asked once, a player who still gives no unit takes the round's.
        unsure = {list(settled)[at] for at in game._scale.unsure} - game.asked_again
        if unsure and not following:
            player = next(each for each in settled if each in unsure)
            events.append(ev.ValueUnclear(player, settled[player]))
            values = {p: value for p, value in game.values.items() if p != player}
            game = game._giving(player, None)
            return replace(game, values=values, asked_again=game.asked_again | {player})
        return game._advance(events)

    def _giving(self, player: str, figure: Figure | None) -> Self:
        figures = {p: f for p, f in {**self.figures, player: figure}.items() if f}
        values = {**self.values, player: figure.amount if figure else None}
        return replace(self, values=values, figures=figures)

    def _declare(self, winner: str | None, events: list[Event]) -> Self:
        assert self.category
        playing = self._holders_from(self.caller)
        if winner:
            self._check_playing(winner)
        game = replace(self, values={player: self.values.get(player) for player in playing})
        return game._conclude(self.category, [winner] if winner else list(playing), None, events)


class ReadAloudClassic(ReadAloudTrumps, Classic):
    pass


class ReadAloudTrump(ReadAloudTrumps, Trump):
    pass


class ValuePhrases(CallPhrases):
    topics_when: ClassVar = {
        Due.CALL: {Topic.CALL, Topic.SETTLE},
        Due.VALUES: {Topic.CALL, Topic.VALUE, Topic.SETTLE},
    }
    cards_named_when = ()

    def own(self) -> Iterator[Phrase]:
        category, player = (
            category_slot(self.deck, *self.deck.categories),
            player_slot(self.players),
        )
        value = (_VALUE, _UNITS)
        call, read = taking_a_figure(mv.Call), taking_a_figure(mv.Value)
        yield Phrase(Topic.CALL, (CALL_LEAD, category, PLEASE), mv.Call)
        yield Phrase(Topic.CALL, (CALL_LEAD, category, perhaps("is"), *value), call)
        yield Phrase(Topic.VALUE, (MINE, *value), read)
        yield Phrase(Topic.SETTLE, (player, one_of("has"), *value), read)
        corrected = partial(read, correction=True)
        yield Phrase(Topic.SETTLE, (player, one_of("had", "said"), *value), corrected)
        yield Phrase(Topic.SETTLE, (one_of("correction", "i said"), *value), corrected)
        yield Phrase(Topic.SETTLE, (player, one_of("wins", "won")), mv.Declare)
        yield simple(Topic.SETTLE, mv.Declare(), "draw", "a draw", "it's a draw")

    def advice(self) -> Mapping[Topic, str]:
        last = self.players[-1]
        return {
            **super().advice(),
            Topic.VALUE: "Read out your values in turn.",
            Topic.SETTLE: f"If I mishear, say: {last} had, and the value. "
            f"Or settle it yourselves: {last} wins, or draw.",
        }


class ValueNarrator(TrumpsNarrator):
    def waiting_for(self, view: View) -> str:
        if view.due is Due.VALUES:
            return (
                f"{view.awaiting[0]}, your {view.category}?" + " Tap your name." * self.taps_words
            )
        return super().waiting_for(view)

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case ev.ValueRead():
                following = f" {event.next}?" if event.next else ""
                plain = self._value(event.category, event.value)
                said = spoken_figure(event.figure) if event.figure else plain
                return f"{event.player}, {said}.{following}"
            case ev.ValueUnclear():
                said = spoken_figure(event.figure, with_unit=False)
                return f"{event.player}, {said} what? Say it again, with its unit."
            case ev.RoundWon():  # its values have just been repeated
                return self._win(replace(event, value=None))
        return super().say(event, batch)


class ValuePage(TrumpsPage):
    def _playing(self) -> Iterator[Button]:
        for player in self.view.awaiting if self.view.category else ():
            prompt = f"{player}, your {self.view.category}?"
            ask = Input("value", "number", prompt, blank_allowed=True)
            reading = partial(taking_a_figure(mv.Value), player=player)
            yield own_button(f"value {player}", f"{player}'s value", reading, player, ask)
        if not self.view.category and not self.verdict:
            return  # there is no round to settle or correct
        yield Button(
            "draw", "Call the round a draw", mv.Declare, "more", look="plain", needs=(mv.Declare(),)
        )
        asks = (
            Input("player", "player", "Whose value was wrong?", self.present),
            Input("value", "number", "Which value?", blank_allowed=True),
        )
        correct = partial(taking_a_figure(mv.Value), correction=True)
        yield Button("Value correction=True", "Correct a value", correct, "more", asks=asks)
        winner = Input("player", "player", "Who wins the round?", self.present)
        yield Button("Declare", "Name the round's winner", mv.Declare, "more", asks=(winner,))
