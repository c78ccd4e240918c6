"""A run of moves with the state before each, which makes undo exact."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.base.messages import msg, plural
from companion.decks.updates import Update
from companion.games import events as ev
from companion.games.catalogue import spec_for
from companion.games.events import Event
from companion.games.game import Game, Refusal
from companion.games.moves import Learn, Meet, Move
from companion.games.story import with_story
from companion.storage.schema import Record


@dataclass(frozen=True)
class MadeMove:
    before: Game
    move: Move
    events: list[Event]


@dataclass(frozen=True)
class Change:
    """What a move or an undo would do. Nothing has happened until it is accepted."""

    game: Game
    events: list[Event]
    move: Move | None = None
    steps: int = 0  # of an undo
    undone: int = 0  # entries
    taken_back: Sequence[Event] = ()  # what they had caused
    unlearnt: tuple[Update, ...] = ()  # and what they had taught of the pack

    @property
    def action(self) -> Record:
        return self.move.record() if self.move else {"kind": "undo", "steps": self.steps}


class Steps:
    """A game, and the latest moves that led to it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._entries: list[MadeMove] = []

    def after_move(self, move: Move) -> Change | None:
        """What a move would do, or None if it changes nothing and is not worth keeping."""
        game, events = self.game.apply(move)
        if not events and (move.is_step or game is self.game):
            return None
        game = with_story(spec_for(game.setup.game, game.deck).story, self.game, game, events)
        return Change(game, events, move)

    def after_undo(self, steps: int) -> Change:
        entries: deque[MadeMove] = deque()
        found = 0
        for entry in self._backwards(steps):
            entries.appendleft(entry)
            if (found := found + entry.move.is_step) == steps:
                break
        else:
            fewer = plural("I can undo only {count} step.", "I can undo only {count} steps.", found)
            raise Refusal(fewer if found else msg("There is nothing to undo."))
        game, undone = entries[0].before, [event for entry in entries for event in entry.events]
        events = game.taken_back(self.game, undone)
        if game.result:  # the ending that a correction had replaced
            events = [*(e for e in events if not isinstance(e, ev.Turn | ev.GameOver)), game.result]
        taught = (e.move.updates for e in entries if isinstance(e.move, Meet | Learn))
        return Change(game, events, None, steps, len(entries), undone, sum(taught, ()))

    def accept(self, change: Change) -> None:
        if change.move:
            self._entries.append(MadeMove(self.game, change.move, change.events))
        else:
            del self._entries[-change.undone :]
        self.game = change.game

    def replay(self, action: Record) -> None:
        if action["kind"] == "undo":
            self.accept(self.after_undo(action["steps"]))
        elif change := self.after_move(Move.from_record(action)):
            self.accept(change)

    def happened(self) -> Iterator[Sequence[Event]]:
        return (entry.events for entry in reversed(self._entries))

    def steps_in_last_round(self) -> int:
        """How many steps lead back to the start of this round, or else of the one just ended."""
        steps, corrected, overruled = 0, None, False
        for entry in self._backwards():
            verdict = next((e for e in entry.events if isinstance(e, ev.Verdict)), None)
            number = verdict.round if isinstance(verdict, ev.RoundEnded) else None
            if verdict and steps and not overruled and (number is None or number != corrected):
                return steps
            corrected = number if verdict else corrected  # its earlier verdicts go with it
            overruled = any(isinstance(e, ev.Reassigned) for e in entry.events) and number is None
            steps += entry.move.is_step
        return steps

    def _backwards(self, at_least: int = 0) -> Iterator[MadeMove]:
        """Every move that stands, newest first."""
        return reversed(self._entries)
