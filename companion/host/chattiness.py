"""Carries the choice of commentary from game to game, and keeps it for the next run."""

from collections.abc import Callable, Sequence

from companion.base.errors import CompanionError
from companion.games.remarks import CommentaryChosen
from companion.games.requests import Commentary
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.storage.settings import save_setting


class Chattiness:
    def __init__(self, level: Commentary, tell: Callable[[str], None]) -> None:
        self._level, self._tell = level, tell

    def seat(self, table: Table) -> None:
        table.commentator.level = self._level
        table.audiences.append(self._follow)

    def _follow(self, batch: Sequence[Announcement]) -> None:
        for event in (each.event for each in batch):
            if isinstance(event, CommentaryChosen):
                self._level = event.level
                try:
                    save_setting("commentary", event.level)
                except CompanionError as error:
                    self._tell(f"That choice lasts only for this run. {error}")
