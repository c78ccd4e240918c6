"""Sees that what a game learns of its pack is kept, at its end or on leaving, and says so."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.base.errors import CompanionError
from companion.base.messages import Words, msg, plural
from companion.decks.model import Deck
from companion.host.learners import Learner
from companion.referee.table import Table
from companion.storage.journal import Journal


@dataclass(frozen=True)
class KeptPack:
    deck: Deck
    is_unnamed: bool  # it has just been given a title, which its owner has yet to confirm


class PackInPlay:
    def __init__(
        self, journal: Journal, say: Callable[[Words], None], tell: Callable[[Words], None]
    ) -> None:
        self._journal, self._say, self._tell = journal, say, tell
        self._table: Table | None = None
        self.learner: Learner | None = None
        self.kept: KeptPack | None = None  # the latest
        self._has_failed = False

    @property
    def busy(self) -> bool:
        return bool(self.learner and self.learner.busy)

    def seat(self, table: Table, learner: Learner | None) -> None:
        self._table, self.learner, self.kept, self._has_failed = table, learner, None, False

    def note_named(self, deck: Deck) -> None:
        if self.kept and self.kept.deck.code == deck.code:
            self.kept = KeptPack(deck, is_unnamed=False)

    def keep(self) -> None:
        if not (self.learner and (table := self._table)):
            return
        tell = self._say if table.game.result else self._tell
        try:
            is_first = not self._journal.deck_folder(table.game_id)
            deck = self.learner.keep()
        except CompanionError as error:
            if not self._has_failed:
                tell(error.words)
            self._has_failed = True
            return
        self._has_failed = False
        if deck:
            earlier = self.kept
            self.kept = KeptPack(deck, is_first or bool(earlier and earlier.is_unnamed))
            if not earlier or len(earlier.deck.cards) != len(deck.cards):
                tell(_news_of(deck))

    def close(self) -> None:
        self.keep()
        if self.learner and self._table:
            self.learner.close(for_good=bool(self._table.game.result) and not self._has_failed)
        self._table = self.learner = None


def _news_of(deck: Deck) -> Words:
    if deck.size == len(deck.cards):
        return plural(
            "I have kept all {count} card, as {title}.",
            "I have kept all {count} cards, as {title}.",
            deck.size,
            title=deck.title,
        )
    return msg(
        "I have kept {count} of the {size} cards, as {title}. I will learn the rest as we play.",
        count=len(deck.cards),
        size=deck.size,
        title=deck.title,
    )
