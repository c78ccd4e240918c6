"""Seconds of play. The clock knows nothing of the wall: it moves only when it is told to."""

from dataclasses import dataclass

from companion.games.setup import Setup

_WARN_WITH_LEFT = (300.0, 60.0)


@dataclass
class Clock:
    played: float = 0.0
    paused: bool = False
    turn_began: float = 0.0

    def remaining(self, setup: Setup) -> float | None:
        return None if setup.seconds is None else max(0.0, exact(setup.seconds - self.played))

    def turn_ends(self, setup: Setup) -> float | None:
        return None if setup.turn_seconds is None else exact(self.turn_began + setup.turn_seconds)


def exact(seconds: float) -> float:
    """The time rounded, so that many small steps add up to the same moment as one long one."""
    return round(seconds, 6)


def warning_times(setup: Setup) -> list[float]:
    """Half time, five minutes left and one minute left, where the limit is long enough."""
    if (limit := setup.seconds) is None:
        return []
    return sorted({exact(limit - left) for left in (limit / 2, *_WARN_WITH_LEFT) if left < limit})
