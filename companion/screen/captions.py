"""The latest things that the referee said and heard."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from companion.language.remarks import Heard, Refused
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.screen.web import Json

_KEPT = 30


class Captions:
    def __init__(self) -> None:
        self.lines: deque[Json] = deque(maxlen=_KEPT)
        self.count = 0

    def add(self, text: str, kind: str = "said") -> None:
        if text:
            self.count += 1
            self.lines.append({"number": self.count, "kind": kind, "text": text})

    def follow(self, table: Table) -> None:
        """Begins with what was said before, if the game is a resumed one."""
        self.lines.clear()
        for events in reversed(list(islice(table.happened(), _KEPT))):
            self.add(" ".join(filter(None, (table.narrator.say(e, events) for e in events))))
        table.audiences.append(self._caption)

    def _caption(self, batch: Sequence[Announcement]) -> None:
        for event in (each.event for each in batch):
            if isinstance(event, Heard):
                self.add(event.text, "heard" if event.sure else "unsure")
        refused = any(isinstance(each.event, Refused) for each in batch)
        self.add(" ".join(each.say for each in batch if each.say), "refused" if refused else "said")
