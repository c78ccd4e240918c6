"""Keeps in a deck's folder the figures that play supplies or checks, and follows an undo."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.decks.folder import load_folder
from companion.decks.keeping import Rivals, keep_checks, keep_figure
from companion.decks.model import UNREAD, Cell, Deck
from companion.games.events import Event
from companion.games.game import Figures, Place
from companion.games.moves import Confirm, Reply, corrects_a_value
from companion.games.remarks import DeckChanged, Notice
from companion.referee.table import Table
from companion.storage.schema import Record
from companion.storage.steps import Change


class FigureKeeper:
    """One game's writer to a deck. Only a confirmed correction overrules what others wrote."""

    def __init__(self, table: Table, folder: Path, earlier: Iterable[Record]) -> None:
        """Takes up the `earlier` changes, which this game made before it was resumed."""
        self._table, self._folder = table, folder
        self._found: dict[Place, Cell] = {}  # before this game wrote there
        self._written: dict[Place, Cell] = {}
        self._checked: Figures = {}  # as far as the deck has been told
        for each in earlier:
            self._note(DeckChanged(each["card"], each["category"], each["was"], each["value"]))

    def keep(self, change: Change) -> list[Event]:
        """Writes a move's figures, before it is saved or announced, so no kill can lose them."""
        before, after = (self._own(e.figures_learnt()) for e in (self._table.game, change.game))
        confirmed = corrects_a_value(change.move) or isinstance(change.move, Confirm | Reply)
        checked = self._own(change.game.figures_checked(as_it_stands=True))
        news: list[Event] = []
        try:
            for place in sorted(dict(before.items() ^ after.items())):
                held = _cell(load_folder(self._folder), place)
                wanted = after.get(place, self._found.get(place, held))
                is_ours = held == self._written.get(place, UNREAD)
                if wanted != held and (is_ours or (confirmed and place in after)):
                    cell, rivals = self._as_dealt(place)
                    is_as_read = wanted == cell and place not in checked
                    keep_figure(self._folder, *place, wanted, rivals if is_as_read else None)
                    news.append(self._note(DeckChanged(*place, held, wanted)))
            earlier = self._own(self._table.game.figures_checked(as_it_stands=True))
            if withdrawn := earlier.keys() - checked.keys():
                keep_checks(self._folder, {at: self._as_dealt(at) for at in withdrawn})
        except CompanionError as error:
            news.append(Notice(msg("That counts for this game only. {fault}", fault=error)))
        return news

    def keep_checks(self, *, as_it_stands: bool = False) -> None:
        """Writes what has been checked. A kill before this loses a check, which does no harm."""
        checked = self._own(self._table.game.figures_checked(as_it_stands=as_it_stands))
        known, self._checked = self._checked, checked
        if new := {at: (value, None) for at, value in checked.items() - known.items()}:
            with suppress(CompanionError):  # they stay unchecked, and are only said once more
                keep_checks(self._folder, new)

    def _own(self, figures: Figures) -> Figures:
        """Those of the deck that the game began with. Any others are kept with their new cards."""
        deck = self._table.first_deck
        return {
            (name, label): value
            for (name, label), value in figures.items()
            if deck.has_card(name) and label in deck.card(name).values
        }

    def _as_dealt(self, place: Place) -> tuple[Cell, Rivals]:
        card, label = self._table.first_deck.card(place[0]), place[1]
        return card.cell(label), card.unchecked.get(label)

    def _note(self, change: DeckChanged) -> DeckChanged:
        place = change.card, change.category
        if place not in self._written or self._written[place] != change.was:
            self._found[place] = change.was
        self._written[place] = change.value
        return change


def _cell(deck: Deck, place: Place) -> Cell:
    name, label = place
    if not deck.has_card(name) or label not in (card := deck.card(name)).values:
        raise CompanionError(
            msg("The deck no longer has {category} for {card}.", category=label, card=name)
        )
    return card.cell(label)
