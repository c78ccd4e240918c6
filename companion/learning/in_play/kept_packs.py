"""Whether a pack that its players took to be new has been learnt already."""

from dataclasses import dataclass
from pathlib import Path

from companion.base.text import key
from companion.decks.library import deck_folders, is_own, playable
from companion.decks.model import SURE_FIGURE, Card, Deck
from companion.learning.in_play.rows import rows_for
from companion.learning.review import Review

_WITH_ITS_NAME, _WITHOUT = 3, 5  # figures that must agree, for a card to be the same


@dataclass(frozen=True)
class KeptCard:
    folder: Path
    deck: Deck
    card: Card


def kept_card_like(first: Review) -> KeptCard | None:
    """The card of the owner's learnt packs that a first card is, if it is surely just one."""
    found = [
        KeptCard(folder, deck, card)
        for folder, deck in playable(filter(is_own, deck_folders().values()))
        if deck.by_picture
        for card in _cards_like(first, deck)
    ]
    return found[0] if len(found) == 1 else None


def _cards_like(first: Review, deck: Deck) -> list[Card]:
    (read,) = first.cards
    values = {
        label: rival.value
        for label, row in rows_for(deck, first, ()).items()
        for rival in read.figures[row.key].rivals
        if rival.chance >= SURE_FIGURE and rival.value is not None
    }

    def is_alike(card: Card) -> bool:
        same = [card.values[n] == value for n, value in values.items() if n not in card.unread]
        enough = _WITH_ITS_NAME if key(card.name) == key(read.name) else _WITHOUT
        # One that differs may be a misreading, but may be another year's edition.
        return all(same) and len(same) >= enough

    return list(filter(is_alike, deck.cards))
