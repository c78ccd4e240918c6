"""Follows codes from frame to frame, through the gaps that fingers and blur make."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.sight.sightings import Sighting

_GONE_AFTER_SECONDS = 1.0
_SPEED_SECONDS = 0.05
_BACKGROUND_GONE_AFTER_SECONDS = 10.0  # players and their cards hide it for a while


@dataclass(eq=False)
class Track:
    """One stay of a code in view."""

    code: Sighting
    first_seen: float
    last_seen: float
    previous_stay_ended: float | None
    counted: bool = False
    path: deque[tuple[float, complex]] = field(default_factory=lambda: deque(maxlen=60))

    @property
    def speed(self) -> float:
        """Its speed, in its own widths a second. It is infinite until two sightings can tell."""
        for t, centre in reversed(self.path):
            if (seconds := self.path[-1][0] - t) >= _SPEED_SECONDS:
                return abs(centre - self.code.centre) / seconds / self.code.size
        return math.inf

    def stayed_within(self, distance: float, seconds: float) -> bool:
        """Whether it has kept this close to where it is now, for this long."""
        for t, centre in reversed(self.path):
            if abs(centre - self.code.centre) > distance:
                return False
            if self.path[-1][0] - t >= seconds:
                return True
        return False


class Tracks:
    def __init__(self) -> None:
        self.in_view: dict[str, Track] = {}
        self._last_seen: dict[str, float] = {}

    def update(self, codes: Iterable[Sighting], t: float) -> None:
        self.in_view = {
            payload: track
            for payload, track in self.in_view.items()
            if t - track.last_seen <= _GONE_AFTER_SECONDS
        }
        for code in codes:
            fresh = Track(code, t, t, self._last_seen.get(code.payload))
            track = self.in_view.setdefault(code.payload, fresh)
            track.code, track.last_seen = code, t
            if not code.stale:
                track.path.append((t, code.centre))
            self._last_seen[code.payload] = t


class IdleCards:
    """Cards that are only lying about. One is ignored for as long as it stays where it is."""

    def __init__(self) -> None:
        self._places: dict[str, tuple[Sighting, float]] = {}

    @property
    def codes(self) -> list[Sighting]:
        return [code for code, _ in self._places.values()]

    def add(self, code: Sighting, t: float) -> None:
        self._places[code.payload] = code, t

    def remove(self, payload: str) -> None:
        del self._places[payload]

    def without(self, codes: Sequence[Sighting], t: float) -> list[Sighting]:
        """The codes that are not background."""
        rest = list(codes)
        for payload, (place, last_seen) in list(self._places.items()):
            same = [code for code in codes if code.payload == payload]
            unmoved = [
                c for c in same if c.sized_like(place) and abs(c.centre - place.centre) < place.size
            ]
            if t - last_seen > _BACKGROUND_GONE_AFTER_SECONDS or (same and not unmoved):
                self.remove(payload)
            elif unmoved:
                self.add(place, t)
                rest = [code for code in rest if code not in unmoved]
        return rest
