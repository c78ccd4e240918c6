"""The games with a bought pack, whose cards the referee can count but not see."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, cast

from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Due, Refusal, View
from companion.games.guess import GuessTheSnake
from companion.games.piles import Piles
from companion.games.trumps import Classic, Trump, Trumps


@dataclass(frozen=True, kw_only=True)
class ReadAloudTrumps(Trumps):
    """Players read their values out, and what they say is what counts."""

    options = ()
    values: Mapping[str, float | None] = field(default_factory=dict)

    def view(self) -> View:
        view = super().view()
        return replace(
            view, due=Due.VALUES if view.due is Due.CARDS else view.due, shown=tuple(self.values)
        )

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        if isinstance(move, mv.ReadOut):
            return mv.Value(move.value, move.player)
        if isinstance(move, mv.Call) and move.category == self.category and move.value is not None:
            return mv.Value(move.value, move.player)
        return move

    @property
    def _awaiting(self) -> tuple[str, ...]:
        return tuple(p for p in self._holders_from(self.caller) if p not in self.values)

    def _plays(self) -> tuple[ev.Play, ...]:
        return tuple(ev.Play(p, None, self.values.get(p)) for p in self._holders_from(self.caller))

    def _piles_with_shown(self) -> Piles:
        piles = self.piles
        for player in self._holders_from(self.caller):
            if player in self.values:
                piles = piles.played(player, None)
        return piles

    def _cleared(self) -> Self:
        return replace(self, values={})

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Call() if move.value is not None:
                called = super()._apply(replace(move, value=None), events)
                return called._value(mv.Value(move.value), events)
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
        game = replace(self, values={**self.values, player: move.value})
        following = next(iter(game._awaiting), None)
        events.append(ev.ValueRead(player, self.category, move.value, following))
        return game._advance(events)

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


class ReadAloudGuess(GuessTheSnake):
    """A person reads the clues and judges the guesses. The referee prompts, and keeps count."""

    options = ("rounds",)

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Next() if not self.secret:
                stand_in = next(
                    card.name for card in self.deck.cards if card.name not in self.spent
                )
                return self._show(mv.Show((stand_in,)), events)
            case mv.Judge():
                return self._count_guess(self._guesser(move), move.correct, None, events)
            case mv.Show() | mv.Guess():
                raise Refusal("I cannot see this pack. The reader says who is right or wrong.")
        return super()._apply(move, events)

    def _check_under_way(self) -> None:
        if not self.secret:
            raise Refusal(f"{self.reader}, say next to begin.")
