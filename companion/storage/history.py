"""One game's moves: the latest in memory, and all of them in the journal.

Resuming replays the moves that stand, and so does an undo that reaches beyond those in memory.
"""

from collections.abc import Iterator, Sequence

from companion.base.errors import BadInput
from companion.games.catalogue import deal
from companion.games.game import Refusal
from companion.storage.clock import Clock
from companion.storage.damage import noticed_in
from companion.storage.journal import Journal
from companion.storage.schema import GARBLED, Record, SavedGame
from companion.storage.steps import Change, MadeMove, Steps

_MOVES_HELD = 100


class History(Steps):
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self._journal, self._saved = journal, saved
        self._length = journal.length(saved.id)
        self._load(_MOVES_HELD)

    def ends_with_an_undo(self) -> bool:
        last = self._journal.actions(self._saved.id, self._length - 1)
        return any(action["kind"] == "undo" for action in last)

    def finish(self, game_over: Record) -> None:
        self._journal.finish(self._saved.id, game_over)

    def commit(self, change: Change, events: Sequence[Record], clock: Clock) -> None:
        """Saves the change, and only then makes it."""
        self._journal.append(self._saved.id, self._length, change.action, events, clock)
        self._length += 1
        self.accept(change)
        self._from_the_deal &= len(self._entries) <= _MOVES_HELD
        del self._entries[:-_MOVES_HELD]

    def _backwards(self, at_least: int = 0) -> Iterator[MadeMove]:
        given = 0
        while given < len(self._entries) or not self._from_the_deal:
            if given < len(self._entries):
                yield self._entries[-(given := given + 1)]
            else:
                self._load(2 * max(at_least, given) + _MOVES_HELD)

    def _load(self, held: int) -> None:
        """Replays the game, and holds this many of its moves. A failure changes nothing."""
        try:
            steps = Steps(deal(self._saved.deck, self._saved.setup))
            for action in self._journal.standing_moves(self._saved.id):
                steps.replay(action)
                del steps._entries[:-held]
        except (Refusal, BadInput, *GARBLED) as error:
            raise noticed_in(self._journal.path) from error
        self.game, self._entries = steps.game, steps._entries
        self._from_the_deal: bool = len(self._entries) < held
