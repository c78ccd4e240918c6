"""One model for every correction: it names its round, which is then settled again."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from companion.base.messages import msg
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Doubt, Game, NeedsFigure, Refusal

_MOST_MOVES_SINCE = 50  # then the verdict stands, so that an idle table's state stays small
_TRUE_WHOEVER_WON = (mv.Leave, mv.TimeUp, mv.Overtime, mv.EndGame, mv.Confirm)


@dataclass(frozen=True, kw_only=True)
class Correctable(Game):
    """A game in which the round under way can be corrected, and so can the last one settled."""

    round: int = 1
    just_settled: Self | None = None  # the moment before the last verdict
    last_verdict: Event | None = None
    since: tuple[mv.Move, ...] = ()  # the moves made after it

    @abstractmethod
    def _played(self, move: mv.Move, events: list[Event]) -> Self: ...

    @abstractmethod
    def _mended(self, change: mv.Move, events: list[Event]) -> Self:
        """This round, with `change` in place of what it corrects."""

    @property
    def on_the_table(self) -> Self | None:
        """The last round, for as long as nobody has moved on from its verdict."""
        return None if any(move.is_step for move in self.since) else self.just_settled

    def of_last_round(self, change: mv.Move) -> mv.Amend:
        if not self.just_settled:
            raise Refusal(msg("There is no earlier round to correct. Undo goes further back."))
        return mv.Amend(self.just_settled.round, change)

    def _settled_by(self, verdict: ev.RoundEnded, after: Self) -> Self:
        before = replace(self, just_settled=None, last_verdict=None, since=())
        return replace(after, just_settled=before, last_verdict=verdict, since=())

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        if not isinstance(move, mv.Amend):
            game = self._played(move, events)
        elif move.round == self.round and not self.result:
            events.append(ev.Amended(self.round))
            game = self._mended(move.change, events)
        else:
            return self._settled_again(move, events)
        if game is self or not game.just_settled or game.just_settled is not self.just_settled:
            return game
        if len(self.since) == _MOST_MOVES_SINCE:
            return replace(game, just_settled=None, since=())
        return replace(game, since=(*self.since, move))

    def _settled_again(self, amend: mv.Amend, events: list[Event]) -> Self:
        before, old = self.just_settled, self.last_verdict
        if not (before and before.round == amend.round and isinstance(old, ev.RoundEnded)):
            raise Refusal(
                msg(
                    "Round {round} can no longer be corrected. Undo goes back to it.",
                    round=amend.round,
                )
            )
        again: list[Event] = []
        game = before._mended(amend.change, again)
        for answer in amend.answers:
            game = game._played(answer, again) if game.round == before.round else game
        if game.round == before.round and isinstance(due := game.view().pending, ev.ValueDue):
            raise NeedsFigure(due, amend)
        if game.round == before.round:
            raise Doubt(msg("That could mean more than one thing. Say it again, with its unit."))
        same = any(isinstance(new, ev.RoundEnded) and new.outcome == old.outcome for new in again)
        in_last_round = self.time_up and not self.result and self.setup.rules_version > 2
        for move in self.since:
            if in_last_round and move == mv.TimeUp():  # it is still played, though it may restart
                move = mv.Overtime()
            if not game.result and (same or isinstance(move, _TRUE_WHOEVER_WON)):
                with suppress(Refusal):
                    game = game._apply(move, [])
        begun = any(m.is_step and not isinstance(m, _TRUE_WHOEVER_WON) for m in self.since)
        events.append(ev.Amended(amend.round, old, restarts=begun and not same))
        events += (event for event in again if not isinstance(event, ev.Turn))
        events += [] if game.result else game.prompts()
        return game
