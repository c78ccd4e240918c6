"""All that other programs may rely on. docs/api.md describes it."""

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import msg
from companion.cli.main import main
from companion.decks.library import find_deck
from companion.decks.model import Deck
from companion.games import events, moves
from companion.games.catalogue import register as add_game
from companion.games.choices import Choices
from companion.games.game import Due, Game, Refusal, View, best_scores_win
from companion.games.narration import GameNarrator
from companion.games.page import Button, Input, Page, show_button
from companion.games.phrases import Phrase, Phrases, Topic, named, simple
from companion.games.remarks import Refused
from companion.games.setup import find_player
from companion.games.spec import GameSpec, Option
from companion.games.story import Moment, Story
from companion.language.grammar import one_of, perhaps
from companion.referee.table import Table
from companion.storage.journal import Journal

__all__ = [
    "BadInput", "Button", "Choices", "CompanionError", "Deck", "Due", "Game", "GameNarrator",
    "GameSpec", "Input", "Moment", "Option", "Page", "Phrase", "Phrases", "Referee", "Refusal",
    "Story", "Topic", "View", "add_game", "best_scores_win", "events", "load_deck", "main", "moves",
    "named", "one_of", "perhaps", "show_button", "simple",
]  # fmt: skip

Record = dict[str, Any]


def load_deck(name_or_folder: str | PathLike[str]) -> Deck:
    return find_deck(fspath(name_or_folder))


class Referee:
    """One game, with no devices and nothing saved. Each action returns the events it caused."""

    def __init__(self, deck: Deck, choices: Choices) -> None:
        self.events: list[Record] = []
        setup, self._journal = choices.tried_with(deck), Journal(Path(":memory:"))
        self._table = Table(self._journal, self._journal.begin(deck, setup))
        self._table.audiences.append(lambda batch: self.events.extend(a.record() for a in batch))
        self._table.open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._journal.close()

    @property
    def over(self) -> bool:
        return self._table.game.result is not None

    def say(self, line: str) -> list[Record]:
        return self._caused_by(lambda: self._table.type_line(line))

    def move(self, move: moves.Move) -> list[Record]:
        if stranger := _not_at_the_table(move, self._table):
            refused = Refused(msg("There is no {name} in this game.", name=repr(stranger)))
            return self._caused_by(lambda: self._table.announce(refused))
        return self._caused_by(lambda: self._table.request(move))

    def wait(self, seconds: float) -> list[Record]:
        return self._caused_by(lambda: self._table.pass_time(seconds))

    def view(self, player: str | None = None) -> View:
        return self._table.game.view(player and self._seat(player))

    def legal_moves(self, player: str) -> Sequence[moves.Move]:
        return self._table.game.legal_moves(self._seat(player))

    def _seat(self, name: str) -> str:
        return find_player(name, self._table.setup.players, "player")

    def _caused_by(self, act: Callable[[], object]) -> list[Record]:
        before = len(self.events)
        act()
        return self.events[before:]


def _not_at_the_table(move: moves.Move, table: Table) -> object:
    """A name in the move that the game lacks. The rules trust names, as other ways in are safe."""
    deck, players = table.deck, table.setup.players
    cards = [card.name for card in deck.cards]
    known = {
        **dict.fromkeys(("player", "target", "counts"), players),
        **dict.fromkeys(("card", "cards"), cards),
        "category": [category.label for category in deck.categories],
        "set": [each.name for each in deck.sets],
    }
    for field in known.keys() & vars(move).keys():
        value = getattr(move, field) or ()
        for name in [value] if isinstance(value, str) else value:
            if name not in known[field]:
                return name
    return None
