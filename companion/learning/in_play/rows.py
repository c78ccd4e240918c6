"""Which row of a reading is which category of the game, whose labels may have been read worse."""

from collections.abc import Collection, Iterator

from rapidfuzz import fuzz

from companion.base.text import key
from companion.decks.model import Category, Deck
from companion.learning.review import CategoryReview, Review

_SAME_LABEL, _LIKE_LABEL = 85, 50  # of 100; Height and Weight are 83 alike
_CALLED_FIRST = 60


def fitting_rows(
    deck: Deck, review: Review, called: Collection[str]
) -> Iterator[tuple[float, str, str]]:
    """Each label of the deck with the key of a row that it may be, after a score."""
    cards = {card.key: card for card in review.cards}
    for category in deck.categories:
        label = category.label
        for row in review.categories:
            same = [
                card.values[label] == read.rivals[0].value
                for card in deck.cards
                if card.picture in cards and label not in card.unread
                if (read := cards[card.picture].figures[row.key]).rivals
            ]
            likeness = _likeness(category, row)
            # What players have read out for a missed category must agree beyond chance.
            enough = 1 if likeness >= _LIKE_LABEL or label not in called else 3 - row.doubtful
            if likeness >= _SAME_LABEL or sum(same) >= max(enough, 0.6 * len(same)):
                share = sum(same) / max(1, len(same))
                yield likeness + 100 * share + _CALLED_FIRST * (label in called), label, row.key


def rows_for(deck: Deck, review: Review, called: Collection[str]) -> dict[str, CategoryReview]:
    """The row of each category that has one, by label."""
    rows, found = {row.key: row for row in review.categories}, {}
    for _, label, row_key in sorted(fitting_rows(deck, review, called), reverse=True):
        if label not in found and row_key in rows:
            found[label] = rows.pop(row_key)
    return found


def _likeness(category: Category, row: CategoryReview) -> float:
    printed = () if row.doubtful else (row.printed, row.category.label)
    pairs = ((ours, theirs) for ours in category.names for theirs in printed)
    return max((fuzz.ratio(*(key(e).replace(" ", "") for e in pair)) for pair in pairs), default=0)
