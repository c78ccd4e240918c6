"""Keeps in a deck's folder the figures that play supplies, and takes back those that are undone."""

from collections.abc import Sequence
from pathlib import Path

from companion.base.errors import CompanionError
from companion.decks.keeping import forget_figure, keep_figure
from companion.language.remarks import Notice
from companion.referee.announcements import Announcement
from companion.referee.table import Table


class FigureKeeper:
    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self._folder = table, folder
        self._kept = table.game.figures_learnt()
        table.audiences.append(self._follow)

    def _follow(self, _: Sequence[Announcement]) -> None:
        kept, self._kept = self._kept, self._table.game.figures_learnt()
        try:
            for name, label in dict(kept.items() ^ self._kept.items()):
                card = self._table.deck.with_figures(self._kept).card(name)
                if label in card.unread:
                    forget_figure(self._folder, name, label)
                else:
                    keep_figure(self._folder, name, label, card.values[label])
        except CompanionError as error:
            self._table.announce(Notice(f"That counts for this game only. {error}"))
