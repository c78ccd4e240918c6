"""Classic and Trump with a bought pack, whose cards the referee can count but not see."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

from companion.decks.figures import Figure, Scale, context_of, on_one_scale
from companion.decks.notation import TIME
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Doubt, Due, Refusal, View
from companion.games.phrases import (
    PLEASE,
    Phrase,
    Topic,
    player_slot,
    simple,
    taking_a_figure,
)
from companion.games.trumps.phrases import (
    CALL_LEAD,
    CallPhrases,
    any_value,
    category_slot,
    value_phrases,
)
from companion.games.trumps.piles import Piles
from companion.games.trumps.rules import Classic, Trump, Trumps
from companion.language.grammar import one_of, perhaps
from companion.language.numbers import spoken_figure


@dataclass(frozen=True, kw_only=True)
class ReadAloudTrumps(Trumps):
    """Players read their values out, and what they say is what counts."""

    values: Mapping[str, float | None] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)  # the values, as they were given
    asked_again: frozenset[str] = frozenset()
    left_unsaid: bool = False  # the players named the winner before every value was given

    def view(self, player: str | None = None) -> View:
        view = super().view(player)
        values = {play.player: play.written for play in self._plays() if play.player in self.values}
        due = Due.VALUES if view.due is Due.CARDS else view.due
        return replace(view, due=due, shown=tuple(self.values), values=values)

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        on_this = isinstance(move, mv.Call) and move.category == self.category
        if isinstance(move, mv.ReadOut | mv.Call) and move.value is not None:
            reads_out = on_this or isinstance(move, mv.ReadOut)
            move = mv.Value(move.value, move.player, figure=move.figure) if reads_out else move
        match move:
            case mv.Amend(round=0):
                return self._of_last_round(move.change)
            case mv.Declare() if self.result or (self._on_the_table and on_heels_of_verdict):
                return self._of_last_round(move)
            case mv.Declare() if not self.category and self.round > 1:
                return replace(move, anew=True)
            case mv.Value() if not self.result:
                if move.player in self.values or (
                    move.correction and self.values and not move.player
                ):
                    return mv.Amend(self.round, move)
                if self.category and not (move.correction and self.just_settled):
                    return replace(move, correction=False)
        if isinstance(move, mv.Value) and self.just_settled:
            if not (move.player or move.correction):
                raise Refusal(f"{self.caller}, call a category first.")
            return self._of_last_round(move)
        return move

    @property
    def _awaiting(self) -> tuple[str, ...]:
        return tuple(p for p in self._holders_from(self.caller) if p not in self.values)

    @cached_property
    def _scale(self) -> Scale:
        assert self.category
        category = self.deck.category(self.category)
        if self.setup.edition < 3 and any(each.form == TIME for each in self.figures.values()):
            # Those games took 2:05 for minutes even beside 2:03:10, and their verdicts stand.
            category = replace(category, kind="time", unit=category.unit or "s")
        return on_one_scale(self.figures.values(), context_of(category))

    def _play_of(self, player: str) -> ev.Play:
        if player not in self.figures:
            return ev.Play(player, None, None, "-")
        at = list(self.figures).index(player)
        figure, amount = self._scale.figures[at], self._scale.amounts[at]
        play = self._play(player, None, amount)
        return replace(play, written=figure.written or play.written)

    def _piles_with_shown(self) -> Piles:
        piles = self.piles
        for player in self._holders_from(self.caller):
            if player in self.values:
                piles = piles.played(player, None)
        return piles

    def _cleared(self) -> Self:
        return replace(self, values={}, figures={}, asked_again=frozenset(), left_unsaid=False)

    def _played(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Call() if move.value is not None:
                called = super()._played(replace(move, value=None, figure=None), events)
                return called._value(mv.Value(move.value, figure=move.figure), events)
            case mv.Value():
                return self._round_meant(going_back=move.correction)._value(move, events)
            case mv.Declare(anew=True):
                return self._declare(move.player, events)
            case mv.Declare():
                return self._round_meant(going_back=False)._declare(move.player, events)
            case mv.Show() | mv.Reassign():
                raise Refusal("I cannot see this pack. Read out your value.")
        return super()._played(move, events)

    def _mended(self, change: mv.Move, events: list[Event]) -> Self:
        match change:
            case mv.Declare():
                return self._declare(change.player, events)
            case mv.Value() if self.category and not self.left_unsaid:
                return self._value(change, events)
        raise Refusal(f"Round {self.round} was settled without its values. Say who won it.")

    def _round_meant(self, *, going_back: bool) -> Self:
        """Games saved by the first release hold corrections as plain moves, which go back."""
        if (last := self._on_the_table) and (going_back or not self.category):
            return replace(last, time_up=self.time_up)
        if not self.category:
            raise Refusal(f"{self.caller}, call a category first.")
        return self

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
        meant = dict(zip(game.figures, game._scale.figures, strict=True))
        if game._scale.odd:
            rival = next(f for p, f in meant.items() if not f.comparable_with(meant[player]))
            raise Doubt(
                f"I cannot compare {spoken_figure(meant[player])} with {spoken_figure(rival)}. "
                f"{player}, what is your value? Or say who wins."
            )
        following, said = next(iter(game._awaiting), None), move.figure and meant[player]
        value = said.amount if said else move.value
        events.append(ev.ValueRead(player, self.category, value, following, said))
        # Asked once, a player who still gives no unit takes the round's. For 2:05 there is none.
        unsure = {list(meant)[at] for at in game._scale.unsure}
        unsure -= {
            each
            for each in game.asked_again & unsure
            if meant[each].form != TIME or self.setup.edition < 3
        }
        if unsure and not following:
            player = next(each for each in meant if each in unsure)
            events.append(ev.ValueUnclear(player, meant[player]))
            values = {p: value for p, value in game.values.items() if p != player}
            game = game._giving(player, None)
            return replace(game, values=values, asked_again=game.asked_again | {player})
        return game._advance(events)

    def _giving(self, player: str, figure: Figure | None) -> Self:
        figures = {p: f for p, f in {**self.figures, player: figure}.items() if f}
        values = {**self.values, player: figure.amount if figure else None}
        return replace(self, values=values, figures=figures)

    def _declare(self, winner: str | None, events: list[Event]) -> Self:
        playing = self._holders_from(self.caller)
        if winner:
            self._check_playing(winner)
        game = replace(
            self,
            values={player: self.values.get(player) for player in playing},
            left_unsaid=self.left_unsaid or bool(self._awaiting),
        )
        leaders = [winner] if winner else list(playing)
        return game._conclude(self.category or "", leaders, None, events)


class ReadAloudClassic(ReadAloudTrumps, Classic):
    pass


class ReadAloudTrump(ReadAloudTrumps, Trump):
    pass


class ValuePhrases(CallPhrases):
    topics_when: ClassVar = {
        Due.CALL: {Topic.CALL, Topic.SETTLE},
        Due.VALUES: {Topic.CALL, Topic.VALUE, Topic.SETTLE},
        Due.NOTHING: {Topic.SETTLE},
    }
    cards_named_when = ()

    def own(self) -> Iterator[Phrase]:
        category, player = (
            category_slot(self.deck, *self.deck.categories),
            player_slot(self.players),
        )
        call, value = taking_a_figure(mv.Call), any_value(self.deck)
        yield Phrase(Topic.CALL, (CALL_LEAD, category, PLEASE), mv.Call)
        yield Phrase(Topic.CALL, (CALL_LEAD, category, perhaps("is"), value), call)
        yield from value_phrases(self.players, value)
        won = (player, one_of("won the last round", "won last round"))
        yield Phrase(Topic.SETTLE, won, lambda player: mv.Amend(0, mv.Declare(player)))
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
