"""Notices when a control card is shown, and does what it says in a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.base.messages import msg
from companion.base.text import key
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.phrases import Topic
from companion.games.remarks import Refused
from companion.host.controls import Control, control_with
from companion.referee.table import Table
from companion.sight.sightings import Sighting

_GONE_AFTER_SECONDS = 1.0
_LYING_AFTER_SECONDS = 4.0
_TOGETHER_SECONDS = 0.25
_REQUESTS: dict[str, rq.Request] = {
    "yes": rq.Answer(True),
    "no": rq.Answer(False),
    "undo": rq.Undo(),
    "next": mv.Next(),
    "score": rq.Query("score"),
    "end": mv.EndGame(),
    "louder": rq.TurnVolume(True),
    "quieter": rq.TurnVolume(False),
    "off": rq.ShutDown(),
}


@dataclass
class _CardInView:
    code: Sighting
    still_since: float
    last_seen: float


class ControlReader:
    """A reader that notices each showing of a card once. One left in view never acts again."""

    def __init__(self) -> None:
        self._sightings: dict[Control, _CardInView] = {}
        self._arrived: list[Control] = []
        self._arrived_at = 0.0

    def shown(self, codes: Sequence[Sighting], t: float) -> Control | None:
        for code in codes:
            if (control := control_with(code.payload)) and self._is_new(control, code, t):
                self._arrived.append(control)
                self._arrived_at = t
        if not self._arrived or t - self._arrived_at < _TOGETHER_SECONDS:
            return None
        arrived, self._arrived = self._arrived, []
        # Several are a sheet, or a fan to pick from.
        return arrived[0] if len(arrived) == 1 else None

    def _is_new(self, control: Control, code: Sighting, t: float) -> bool:
        before = self._sightings.get(control)
        if before is None:
            self._sightings[control] = _CardInView(code, t, t)
            return True
        same_place = abs(code.centre - before.code.centre) < before.code.size / 4
        uncovered = same_place and before.last_seen - before.still_since > _LYING_AFTER_SECONDS
        new = t - before.last_seen > _GONE_AFTER_SECONDS and not uncovered
        if new or not same_place:
            before.code, before.still_since = code, t
        before.last_seen = t
        return new


def obey(control: Control, table: Table) -> None:
    player = next((p for p in table.setup.players if key(p) == key(control.meaning)), None)
    match control.kind, control.meaning:
        case "player", _ if player and Topic.WHO in table.topics:
            table.request(rq.Who(player))
        case "player", _ if player:
            pass  # it may lie on the table as a place card
        case "command", "yes" if not table.question and Topic.ALLOW in table.topics:
            table.request(rq.Allow())
        case "command", meaning if meaning in _REQUESTS:
            table.request(_REQUESTS[meaning], confirm=meaning == "end")
        case "command", "pause":
            table.request(rq.Resume() if table.clock.paused else rq.Pause())
        case _:
            table.announce(Refused(msg("That card is for setting up. End this game first.")))
