"""Events as they leave the table, with their time and their words."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from companion.games.events import Event


@dataclass(frozen=True)
class Announcement:
    event: Event
    t: float
    say: str | None

    def record(self) -> dict[str, Any]:
        """The JSON object that --json prints and the journal keeps."""
        t = round(self.t, 3)
        record = {"event": self.event.name, "t": int(t) if t == int(t) else t, **asdict(self.event)}
        return {**record, "say": self.say} if self.say else record


# Takes everything that one move or remark caused, in order.
Audience = Callable[[Sequence[Announcement]], None]
