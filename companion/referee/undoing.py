"""How far an undo reaches. Once time is up, that is the last round, which is played again."""

from dataclasses import replace

from companion.base.messages import msg
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Game, Refusal
from companion.storage.history import History
from companion.storage.steps import Change

_NOT_BY_PLAY = ("agreed", "players_left")


def undoing(
    history: History, request: rq.Undo | rq.UndoRound, *, time_is_up: bool
) -> tuple[Change, mv.Move]:
    """The undo, and the move by which time runs out after it."""
    if isinstance(request, rq.UndoRound):
        request = rq.Undo(max(1, history.steps_in_last_round()))
    if request.steps < 1 or request.steps != int(request.steps):
        raise Refusal(msg("Undo takes a whole number of steps."))
    undo = history.after_undo(int(request.steps))
    return _after_time(undo, history.game) if time_is_up else (undo, mv.TimeUp())


def ending_after_undo(game: Game) -> mv.Move:
    """The move by which time runs out again: the round is played once more, if the game allows."""
    return mv.Overtime() if game.accepts(mv.Overtime()) else mv.TimeUp()


def _after_time(undo: Change, later: Game) -> tuple[Change, mv.Move]:
    """The undo and its ending once time is up, when one that would lose play is refused."""
    game, verdicts = undo.game, _verdicts_lost(undo)
    by_play = later.result and later.result.reason not in _NOT_BY_PLAY
    if verdicts > bool(by_play):
        raise Refusal(msg("Time is up, so only the last round can be undone."))
    if game.time_up or game.result or not (ending := game.apply(mv.TimeUp())[0].result):
        return undo, mv.TimeUp()
    if (verdicts or not by_play) and (again := ending_after_undo(game)) != mv.TimeUp():
        return undo, again
    corrects = isinstance(undo.taken_back[0], ev.Amended | ev.Reassigned)
    if verdicts or not (corrects or ending == later.result):
        raise Refusal(msg("Time is up, so that could not be played again."))
    events = [event for event in undo.events if not isinstance(event, ev.Turn | ev.TopCard)]
    return replace(undo, events=events), mv.TimeUp()


def _verdicts_lost(undo: Change) -> int:
    """How many verdicts it takes back, but for those that only replaced another."""
    count, replacing = 0, False
    for event in undo.taken_back:
        if isinstance(event, ev.Amended):
            replacing = event.replaces is not None
        elif isinstance(event, ev.Reassigned):
            replacing = replacing or bool(getattr(event, "set", None))
        elif isinstance(event, ev.Verdict):
            count, replacing = count + (not replacing), False
    return count
