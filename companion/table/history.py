"""A game's moves so far, with the state before each, which makes undo exact."""

from dataclasses import dataclass

from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Game, Refusal
from companion.games.moves import Move
from companion.text import counted


@dataclass(frozen=True)
class _Entry:
    before: Game
    move: Move
    events: list[Event]


class History:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._entries: list[_Entry] = []

    def play(self, move: Move) -> list[Event] | None:
        """Apply a move and return its events, or None if it changes nothing and is not kept."""
        game, events = self.game.apply(move)
        if not events and (move.is_step or game is self.game):
            return None
        self._entries.append(_Entry(self.game, move, events))
        self.game = game
        return events

    def undo(self, steps: int) -> list[Event]:
        start, found = len(self._entries), 0
        while found < steps and start > 0:
            start -= 1
            found += self._entries[start].move.is_step
        if not found:
            raise Refusal("There is nothing to undo.")
        if found < steps:
            raise Refusal(f"I can undo only {counted(found, 'step')}.")
        undone = [event for entry in self._entries[start:] for event in entry.events]
        later, self.game = self.game, self._entries[start].before
        del self._entries[start:]
        return self.game.taken_back(later, undone)

    def steps_in_last_round(self) -> int:
        """How many steps lead back to the start of this round, or else of the one just ended."""
        steps = 0
        for entry in reversed(self._entries):
            if steps and any(isinstance(event, ev.Verdict) for event in entry.events):
                break
            steps += entry.move.is_step
        return steps
