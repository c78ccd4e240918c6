"""Decides which of the cards in view are being played, and from which seat.

Until seats are known, cards count in the order they arrive. If a round ends with all its cards
lying still side by side, the camera is overhead, and their places are the seats from then on.
"""

import cmath
import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from companion.sight.sightings import Sighting
from companion.sight.tracks import IdleCards, Track, Tracks

# "private" is for cards shown to the camera alone: one close up, or a whole hand further off.
Layout = Literal["auto", "held", "overhead", "private"]

# Sizes are shares of the picture's shorter side. On a laptop a 35 mm code at 45 cm is about 0.11.
_NEAR = 0.11
_SURELY_HELD = 0.18
_BACKGROUND_RATIO = 0.6  # a code this much smaller than the cards in play is behind them
_START_SECONDS = 0.2
_EAGER_SECONDS = 5.0
_LANDING_SECONDS = 1.0
_ONE_INSTANT = 0.15  # seconds: cards that land together come out of their blur a look apart
# In code widths a second. A card on its way may pass over another's seat, so there it must stop.
_STOPPED, _SLOW = 1.5, 5.0


@dataclass(frozen=True)
class Arrival:
    payload: str
    player: str | None  # None: whoever is next
    last_seen: float | None  # when this card last left the view
    leftover: bool  # the round that it was played in has not been cleared away
    beside: tuple[str, ...] = ()  # the other cards in the same frame


class Spotter:
    def __init__(self, layout: Layout = "auto") -> None:
        self.seats: dict[str, complex] = {}
        self._layout = layout
        self._tracks = Tracks()
        self._started: float | None = None
        self._background = IdleCards()
        self._counted: dict[str, Sighting] = {}
        self._sizes: deque[float] = deque(maxlen=6)
        self._last_round: dict[str, Track | None] = {}
        self._to_seat: Mapping[str, str] = {}
        self._playing: set[str] = set()
        self._seats_in_doubt = False

    def watch(self, codes: Sequence[Sighting], t: float) -> None:
        self._started = t if self._started is None else self._started
        moving = self._background.without(codes, t)
        # Where a spare print of a card is in view too, the nearer one is the one that matters.
        nearest = {code.payload: code for code in sorted(moving, key=lambda code: code.size)}
        self._tracks.update(nearest.values(), t)
        for code in nearest.values():
            track = self._tracks.in_view[code.payload]
            lying_about = t - self._started <= _START_SECONDS or (
                self._behind(track) and track.stayed_within(0.1 * code.size, 1.5)
            )
            if lying_about and not track.counted and code.size < _SURELY_HELD:
                self._background.add(code, t)
                del self._tracks.in_view[code.payload]
            elif track.counted and t - track.first_seen < _LANDING_SECONDS:
                self._counted[code.payload] = code  # it may have been counted on its way down
        if self._to_seat and self._layout == "auto" and self._last_round_lies_still(t):
            self._learn_seats()

    def arrivals(self, t: float) -> list[Arrival]:
        """The cards that have newly come into play. Each stay in view gives at most one."""
        ready = [
            track
            for track in self._tracks.in_view.values()
            if track.last_seen == t and not track.counted and self._in_play(track)
        ]
        instant = min((track.first_seen for track in ready), default=t) + _ONE_INSTANT
        if t < instant + _ONE_INSTANT and self._others_are_landing(ready, instant):
            return []
        ready.sort(key=lambda track: (max(track.first_seen, instant), self._clockwise(track)))
        found = self._eager_first_card(ready[0].code, t) if ready and not self._counted else []
        for track in ready:
            payload = track.code.payload
            leftover = payload in self._last_round and any(
                fellow and self._tracks.in_view.get(other) is fellow
                for other, fellow in self._last_round.items()
            )
            self._count(track.code)
            beside = tuple(p for p, each in self._tracks.in_view.items() if each.last_seen == t)
            seat = self._seat(track.code)
            found.append(Arrival(payload, seat, track.previous_stay_ended, leftover, beside))
        return found

    def doubt_seats(self) -> None:
        """Has the seats learnt again from this round, since a card went to the wrong player."""
        self._seats_in_doubt = True

    def round_ended(self, owners: Mapping[str, str]) -> None:
        """Learn from a finished round. `owners` maps each payload played to its player."""
        self._last_round = {payload: self._tracks.in_view.get(payload) for payload in owners}
        self._playing = set(owners.values())
        relearn, self._seats_in_doubt = self._seats_in_doubt and bool(self.seats), False
        usable = len(owners) > 1 and all(payload in self._counted for payload in owners)
        unseated = not self._playing <= set(self.seats)
        self._to_seat = owners if usable and (unseated or relearn) else {}
        if relearn or self._layout == "overhead":
            self._learn_seats()

    def _others_are_landing(self, ready: Sequence[Track], instant: float) -> bool:
        # Until seats are known, the order matters, so cards that came together count together.
        return not self.seats and any(
            track not in ready and not track.counted and not self._behind(track)
            for track in self._tracks.in_view.values()
            if abs(track.first_seen - instant + _ONE_INSTANT) <= _ONE_INSTANT
        )

    def _learn_seats(self) -> None:
        self.seats |= {player: self._counted[card].centre for card, player in self._to_seat.items()}
        self._to_seat = {}

    def _last_round_lies_still(self, t: float) -> bool:
        # No hand holds a card this still.
        tracks = [track for track in self._last_round.values() if track]
        return len(tracks) == len(self._last_round) and all(
            t - track.last_seen < 0.3
            and track.stayed_within(0.006, 0.25)
            and track.code.sized_like(tracks[0].code)
            for track in tracks
        )

    def _in_play(self, track: Track) -> bool:
        if self._behind(track):
            return False
        if self.seats and not self._held_up(track.code):
            seat = self._seat(track.code)
            return seat is not None and (track.speed < _STOPPED or self._empty_seats() == {seat})
        return track.speed < _SLOW or (track.code.size >= _NEAR and self._layout != "overhead")

    def _empty_seats(self) -> set[str]:
        """Those that played in the last round, and have no card down in this one."""
        return self._playing - {
            self._seat(track.code)
            for track in self._tracks.in_view.values()
            if track.counted and track not in self._last_round.values()
        }

    def _behind(self, track: Track) -> bool:
        if self.seats or self._layout == "overhead":
            return False
        largest = max(each.code.size for each in self._tracks.in_view.values())
        usual = min(_NEAR, _BACKGROUND_RATIO * median(self._sizes or [0.0]))
        if self._layout == "private" and len(self._tracks.in_view) > 1:
            usual = 0.0
        return track.code.size < max(usual, _BACKGROUND_RATIO * largest)

    def _held_up(self, code: Sighting) -> bool:
        return self._layout == "auto" and code.size * _BACKGROUND_RATIO > median(self._sizes)

    def _seat(self, code: Sighting) -> str | None:
        """The seat that the card is clearly nearest to. The middle of the table is nobody's."""
        if not self.seats:
            return None
        nearest, second, *_ = sorted(self.seats, key=lambda p: abs(self.seats[p] - code.centre))
        distance = abs(self.seats[nearest] - code.centre)
        reach = min(abs(self.seats[nearest] - at) for p, at in self.seats.items() if p != nearest)
        clear = distance < 0.6 * abs(self.seats[second] - code.centre) and distance < 0.6 * reach
        return nearest if clear and not self._held_up(code) else None

    def _clockwise(self, track: Track) -> float:
        """Orders cards laid at one instant: from the last card counted, else from the near edge."""
        tracks = self._tracks.in_view.values()
        middle = sum(each.code.centre for each in tracks) / len(tracks)
        counted = [each for each in tracks if each.counted]
        start = counted[-1].code.centre - middle if counted else cmath.rect(1, math.pi / 2 - 0.3)
        return (cmath.phase(track.code.centre - middle) - cmath.phase(start)) % math.tau

    def _eager_first_card(self, second: Sighting, t: float) -> list[Arrival]:
        # A lone card in view from the start was being played if another like it soon follows.
        alike = [code for code in self._background.codes if code.sized_like(second)]
        if len(alike) != 1 or t - (self._started or 0.0) > _EAGER_SECONDS:
            return []
        self._background.remove(alike[0].payload)
        self._tracks.update(alike, t)
        self._count(alike[0])
        return [Arrival(alike[0].payload, None, None, leftover=False)]

    def _count(self, code: Sighting) -> None:
        self._counted[code.payload] = code
        self._sizes.append(code.size)
        if track := self._tracks.in_view.get(code.payload):
            track.counted = True
