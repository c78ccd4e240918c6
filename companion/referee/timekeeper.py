"""Moves a game's clock on, and knows which warning or limit comes next."""

import math
from dataclasses import replace

from companion.games import moves as mv
from companion.games.game import Game
from companion.games.remarks import TimeWarning
from companion.storage.clock import Clock, exact, warning_times
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame

_SAVE_EVERY_SECONDS = 2.0


class Timekeeper:
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self.clock, self._setup = saved.clock, saved.setup
        self.turn_is_held = False  # somebody has the floor, and the turn's own limit waits
        self.ending: mv.Move = mv.TimeUp()  # the move that is due once time has run out
        self._journal, self._game_id = journal, saved.id
        self._saved_at, self._verdict_at = self.clock.played, -math.inf

    @property
    def since_the_verdict(self) -> float:
        return self.clock.played - self._verdict_at

    @property
    def is_up(self) -> bool:
        return self.clock.remaining(self._setup) == 0

    def forget_the_verdict(self) -> None:
        self._verdict_at = -math.inf

    def step(self, until: float, game: Game) -> TimeWarning | None:
        """Moves the clock on, but stops early at a warning, which it returns, or at a limit."""
        clock, warnings = self.clock, warning_times(self._setup)
        stops = (until, *warnings, self._setup.seconds, self._turn_ends(game))
        stop = min(t for t in stops if t is not None and t > clock.played)
        if self.turn_is_held:
            clock.turn_began = exact(clock.turn_began + stop - clock.played)
        clock.played = stop
        remaining = clock.remaining(self._setup) or 0.0
        return TimeWarning(remaining, half_time=remaining == stop) if stop in warnings else None

    def move_due(self, game: Game) -> mv.Move | None:
        if self.is_up and not game.time_up:
            return self.ending
        ends = self._turn_ends(game)
        return mv.TurnOver() if ends is not None and self.clock.played >= ends else None

    def as_after(self, *, new_turn: bool) -> Clock:
        """The clock to save with a move. It counts only once `moved` is told of it."""
        return replace(self.clock, turn_began=self.clock.played) if new_turn else self.clock

    def moved(self, saved: Clock, *, verdict: bool) -> None:
        self.clock.turn_began, self._saved_at = saved.turn_began, saved.played
        self._verdict_at = saved.played if verdict else self._verdict_at

    def set_paused(self, paused: bool) -> None:
        self._journal.save_clock(self._game_id, replace(self.clock, paused=paused))
        self.clock.paused = paused

    def halt(self) -> None:
        self.clock.paused, self._saved_at = True, self.clock.played

    def save(self, *, if_stale: bool = False) -> None:
        if not if_stale or self.clock.played - self._saved_at >= _SAVE_EVERY_SECONDS:
            self._journal.save_clock(self._game_id, self.clock)
            self._saved_at = self.clock.played

    def _turn_ends(self, game: Game) -> float | None:
        limited = self._setup.turn_seconds and not self.turn_is_held and game.view().due.is_a_turn
        return self.clock.turn_ends(self._setup) if limited else None
