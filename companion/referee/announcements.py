"""Events as they leave the table, with their time and their words."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from companion.base.messages import IN_ENGLISH, Message, Wording, Words
from companion.games.events import Event


@dataclass(frozen=True)
class Announcement:
    event: Event
    t: float
    words: Words | None
    word: Wording = IN_ENGLISH  # the table's

    @cached_property
    def say(self) -> str | None:
        """Its words, in the table's language."""
        return self.word(self.words) if self.words else None

    def record(self) -> dict[str, Any]:
        """The JSON object that --json prints and the journal keeps."""
        t = round(self.t, 3)
        record = {"event": self.event.name, "t": int(t) if t == int(t) else t, **asdict(self.event)}
        record |= {name: self.word(v) for name, v in record.items() if isinstance(v, Message)}
        return {**record, "say": self.say} if self.say else record


# Takes everything that one move or remark caused, in order.
Audience = Callable[[Sequence[Announcement]], None]
