"""Cards, as the page draws them."""

from typing import Any

from companion.base.text import key
from companion.decks.model import Card, Category, Deck, written

Json = dict[str, Any]

_MOST_ROWS = 7
_MARKS = {"game rating": "*", "unverified": "†", "sourced": ""}


def catalogue(deck: Deck) -> Json:
    """What the pickers list: the whole deck, in an order that says nothing of any hand."""
    cards = [] if deck.unlisted else sorted(deck.cards, key=lambda card: key(card.name))
    return {
        "sets": [each.name for each in deck.sets],
        "cards": [{"name": c.name, "also": c.other_names, "set": c.set} for c in cards],
    }


def face(deck: Deck, name: str, called: str | None = None, played: str = "") -> Json:
    """Only for a card that everyone has seen. `played` is the called value, as it counted."""
    card = deck.card(name)
    rows = [(category, _basis(card, category)) for category in _rows_around(deck, called)]
    notes = sorted({f"{_MARKS[basis]} {basis}" for _, basis in rows if _MARKS[basis]})
    return {
        "name": name,
        "set": card.set,
        "picture": {"deck": deck.name, "card": card.id} if card.picture else None,
        "real": deck.by_picture,
        "notes": "  ".join(notes),
        "rows": [
            row(category, card.values.get(category.label), called, _MARKS[basis])
            | ({"value": "?"} if category.label in card.unread else {})
            | ({"value": played} if played and category.label == called else {})
            for category, basis in rows
        ],
    }


def row(category: Category, value: float | None, called: str | None, mark: str = "") -> Json:
    label = category.label
    return {"label": label + mark, "value": written(category, value), "called": label == called}


def _rows_around(deck: Deck, called: str | None) -> tuple[Category, ...]:
    at = next((n for n, each in enumerate(deck.categories) if each.label == called), 0)
    first = max(0, min(at - _MOST_ROWS // 2, len(deck.categories) - _MOST_ROWS))
    return deck.categories[first : first + _MOST_ROWS]


def _basis(card: Card, category: Category) -> str:
    return "unverified" if category.label in card.unverified else category.basis
