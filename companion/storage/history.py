"""A game's moves: the latest in memory, and all of them in the journal.

A checkpoint every hundred moves keeps resuming and undoing as quick late in a game as early on.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from companion.base.errors import BadInput, JournalDamaged
from companion.games.catalogue import deal
from companion.games.events import Event
from companion.games.game import Game, Refusal
from companion.games.moves import Move
from companion.storage import checkpoints
from companion.storage.clock import Clock
from companion.storage.journal import Journal
from companion.storage.schema import GARBLED, Record, SavedGame
from companion.storage.steps import Change, OutOfReach, Steps

_CHECKPOINT_EVERY = 100

T = TypeVar("T")


class History:
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self._journal, self._saved = journal, saved
        self._load(back=1)  # not the very latest checkpoint, which would leave nothing to undo

    @property
    def game(self) -> Game:
        return self._steps.game

    def happened(self) -> Iterator[Sequence[Event]]:
        return self._steps.happened()

    def after_move(self, move: Move) -> Change | None:
        return self._steps.after_move(move)

    def after_undo(self, steps: int) -> Change:
        return self._reaching_back(lambda: self._steps.after_undo(steps))

    def steps_in_last_round(self) -> int:
        return self._reaching_back(lambda: self._steps.in_last_round())

    def commit(self, change: Change, events: Sequence[Record], clock: Clock) -> None:
        """Save the change, and only then make it."""
        due = self._actions and self._actions % _CHECKPOINT_EVERY == 0
        checkpoint = checkpoints.packed(self.game) if due else None
        self._journal.append(
            self._saved.id, self._actions, change.action, events, clock, checkpoint
        )
        self._actions += 1
        self._steps.accept(change)
        self._steps.keep_only(_CHECKPOINT_EVERY)

    def _reaching_back(self, ask: Callable[[], T]) -> T:
        back = 1
        while True:
            try:
                return ask()
            except OutOfReach:
                back = self._load(2 * back)

    def _load(self, back: int) -> int:
        """Replay from a checkpoint this far back, or further if need be. Returns how far."""
        try:
            first, steps = self._starting_point(back)
            actions = self._journal.actions(self._saved.id, first)
            for action in actions:
                steps.replay(action)
        except OutOfReach:
            return self._load(2 * back)
        except (Refusal, BadInput, *GARBLED) as error:
            raise JournalDamaged(self._journal.path) from error
        self._steps: Steps = steps
        self._actions: int = first + len(actions)
        return back

    def _starting_point(self, back: int) -> tuple[int, Steps]:
        deck, setup = self._saved.deck, self._saved.setup
        found = self._journal.checkpoint(self._saved.id, back)
        if found and (game := checkpoints.unpacked(found[1], deck, setup)):
            return found[0], Steps(game, from_the_deal=False)
        return 0, Steps(deal(deck, setup))
