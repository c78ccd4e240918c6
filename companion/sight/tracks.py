"""Follows codes from frame to frame, through the gaps that fingers and blur make."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.sight.qr import Code

_GONE_AFTER_SECONDS = 1.0


@dataclass(eq=False)
class Track:
    """One stay of a code in view."""

    code: Code
    first_seen: float
    last_seen: float
    previous_stay_ended: float | None
    counted: bool = False
    path: deque[tuple[float, complex]] = field(default_factory=lambda: deque(maxlen=60))

    def stayed_within(self, code_widths: float, seconds: float) -> bool:
        """Whether it has kept this close to where it is now, for this long."""
        for t, centre in reversed(self.path):
            if abs(centre - self.code.centre) > code_widths * self.code.size:
                return False
            if self.last_seen - t >= seconds:
                return True
        return False


class Tracks:
    def __init__(self) -> None:
        self.in_view: dict[str, Track] = {}
        self._last_seen: dict[str, float] = {}

    def update(self, codes: Iterable[Code], t: float) -> None:
        self.in_view = {
            payload: track
            for payload, track in self.in_view.items()
            if t - track.last_seen <= _GONE_AFTER_SECONDS
        }
        for code in codes:
            fresh = Track(code, t, t, self._last_seen.get(code.payload))
            track = self.in_view.setdefault(code.payload, fresh)
            track.code, track.last_seen = code, t
            track.path.append((t, code.centre))
            self._last_seen[code.payload] = t
