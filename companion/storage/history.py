"""One game's moves: the latest in memory, and all of them in the journal.

Resuming replays the moves that stand, and so does an undo that reaches beyond those in memory.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from companion.base.errors import BadInput
from companion.games.catalogue import deal
from companion.games.events import Event
from companion.games.game import Game, Refusal
from companion.games.moves import Move
from companion.storage.clock import Clock
from companion.storage.damage import noticed_in
from companion.storage.journal import Journal
from companion.storage.schema import GARBLED, Record, SavedGame
from companion.storage.steps import Change, OutOfReach, Steps

_MOVES_HELD = 100

T = TypeVar("T")


class History:
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self._journal, self._saved = journal, saved
        self._length = journal.length(saved.id)
        self._steps = self._replayed(_MOVES_HELD)

    @property
    def game(self) -> Game:
        return self._steps.game

    def happened(self) -> Iterator[Sequence[Event]]:
        return self._steps.happened()

    def ends_with_an_undo(self) -> bool:
        last = self._journal.actions(self._saved.id, self._length - 1)
        return any(action["kind"] == "undo" for action in last)

    def finish(self, game_over: Record) -> None:
        self._journal.finish(self._saved.id, game_over)

    def after_move(self, move: Move) -> Change | None:
        return self._steps.after_move(move)

    def after_undo(self, steps: int) -> Change:
        return self._reaching_back(lambda: self._steps.after_undo(steps), steps)

    def steps_in_last_round(self) -> int:
        return self._reaching_back(lambda: self._steps.in_last_round())

    def commit(self, change: Change, events: Sequence[Record], clock: Clock) -> None:
        """Saves the change, and only then makes it."""
        self._journal.append(self._saved.id, self._length, change.action, events, clock)
        self._length += 1
        self._steps.accept(change)
        self._steps.keep_only(_MOVES_HELD)

    def _reaching_back(self, ask: Callable[[], T], at_least: int = 0) -> T:
        while True:
            try:
                return ask()
            except OutOfReach:
                self._steps = self._replayed(2 * max(at_least, self._steps.held) + _MOVES_HELD)

    def _replayed(self, held: int) -> Steps:
        try:
            steps = Steps(deal(self._saved.deck, self._saved.setup))
            for action in self._journal.standing_moves(self._saved.id):
                steps.replay(action)
                steps.keep_only(held)
        except (Refusal, BadInput, *GARBLED) as error:
            raise noticed_in(self._journal.path) from error
        return steps
