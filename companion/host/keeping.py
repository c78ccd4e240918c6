"""Keeps in a deck's folder the figures that play supplies, and takes back those that are undone."""

from collections.abc import Iterable
from pathlib import Path

from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.decks.folder import load_folder
from companion.decks.keeping import keep_figure
from companion.decks.model import UNREAD, Deck
from companion.games.events import Event
from companion.games.moves import corrects_a_value
from companion.games.remarks import DeckChanged, Notice
from companion.referee.table import Table
from companion.storage.schema import Record
from companion.storage.steps import Change

Place = tuple[str, str]  # a card and a category
Cell = float | str | None


class FigureKeeper:
    """One game's writer to a deck. Only a confirmed correction overrules what others wrote."""

    def __init__(self, table: Table, folder: Path, earlier: Iterable[Record]) -> None:
        """Takes up the `earlier` changes, which this game made before it was resumed."""
        self._table, self._folder = table, folder
        self._found: dict[Place, Cell] = {}  # before this game wrote there
        self._written: dict[Place, Cell] = {}
        for each in earlier:
            self._note(DeckChanged(each["card"], each["category"], each["was"], each["value"]))

    def keep(self, change: Change) -> list[Event]:
        """Writes a move's figures, before it is saved or announced, so no kill can lose them."""
        before, after = self._table.game.figures_learnt(), change.game.figures_learnt()
        confirmed = corrects_a_value(change.move)
        news: list[Event] = []
        try:
            for place in sorted(dict(before.items() ^ after.items())):
                held = _cell(load_folder(self._folder), place)
                wanted = after.get(place, self._found.get(place, held))
                is_ours = held == self._written.get(place, UNREAD)
                if wanted != held and (is_ours or (confirmed and place in after)):
                    news.append(self._write(DeckChanged(*place, held, wanted)))
        except CompanionError as error:
            news.append(Notice(msg("That counts for this game only. {fault}", fault=error)))
        return news

    def _write(self, change: DeckChanged) -> DeckChanged:
        keep_figure(self._folder, change.card, change.category, change.value)
        self._note(change)
        return change

    def _note(self, change: DeckChanged) -> None:
        place = change.card, change.category
        if place not in self._written or self._written[place] != change.was:
            self._found[place] = change.was
        self._written[place] = change.value


def _cell(deck: Deck, place: Place) -> Cell:
    name, label = place
    if not deck.has_card(name) or label not in (card := deck.card(name)).values:
        raise CompanionError(
            msg("The deck no longer has {category} for {card}.", category=label, card=name)
        )
    return UNREAD if label in card.unread else card.values[label]
