"""The latest things that the referee said and heard."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import islice

from companion.base.messages import Words, sentences
from companion.games.game import Game
from companion.games.phrases import Topic
from companion.games.remarks import Heard, NotCaught, Question, Refused, Waiting
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.screen.web import Json

_KEPT = 30
_UNTIL_THE_NEXT_MOVE = (Refused, Waiting, NotCaught, Question)


class Captions:
    def __init__(self) -> None:
        self.lines: deque[Json] = deque(maxlen=_KEPT)
        self.count = 0
        self.changes = 0
        self._pending: tuple[Json, Game] | None = None  # a line, and the state that it speaks of

    def add(self, text: Words, kind: str = "said") -> None:
        if text:
            self.count += 1
            self.changes += 1
            self.lines.append({"number": self.count, "kind": kind, "text": text})

    def follow(self, table: Table) -> None:
        """Captions a game, from what was said before if it is a resumed one."""
        self.lines.clear()
        for events in reversed(list(islice(table.happened(), _KEPT))):
            self.add(sentences(*(table.narrator.say(e, events) for e in events)))
        table.audiences.append(partial(self._caption, table))

    def _caption(self, table: Table, batch: Sequence[Announcement]) -> None:
        self._retire_what_is_resolved(table)
        for event in (each.event for each in batch):
            if isinstance(event, Heard):
                self.add(event.text, "heard" if event.sure else "unsure")
        if not (spoken := [each for each in batch if each.say]):
            return
        refused = any(isinstance(each.event, Refused) for each in batch)
        self.add(said := sentences(*(e.words for e in spoken)), "refused" if refused else "said")
        passing = all(isinstance(each.event, _UNTIL_THE_NEXT_MOVE) for each in spoken)
        if passing or table.word(said) == table.word(table.waiting_for):
            self._pending = self.lines[-1], table.game

    def _retire_what_is_resolved(self, table: Table) -> None:
        """Marks a line as resolved: many moves are silent, so no later one would replace it."""
        if not self._pending:
            return
        line, game = self._pending
        still_refused = line["kind"] == "refused" and Topic.ALLOW in table.topics
        if table.game is not game and not still_refused:
            line["resolved"], self._pending = True, None
            self.changes += 1
