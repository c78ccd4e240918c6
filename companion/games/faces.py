"""Cards, as the page draws them."""

from typing import Any

from companion.base.messages import sentences
from companion.base.text import key
from companion.decks.colours import as_hex, colour_of, deep, ink_on
from companion.decks.fronts import Front
from companion.decks.model import Category, Deck, written

Json = dict[str, Any]

_MOST_ROWS = 7


def catalogue(deck: Deck) -> Json:
    """What the pickers list: the whole deck, in an order that says nothing of any hand."""
    cards = [] if deck.unlisted else sorted(deck.cards, key=lambda card: key(card.name))
    return {
        "sets": [each.name for each in deck.sets],
        "cards": [{"name": c.name, "also": c.other_names, "set": c.set} for c in cards],
    }


def face(deck: Deck, name: str, called: str | None = None, played: str = "") -> Json:
    """The face of a card that everyone has seen. `played` is the called value, as it counted."""
    card, categories = deck.card(name), _rows_around(deck, called)
    front = Front(deck, card)
    return {
        "name": name,
        "set": card.set,
        "picture": {"deck": deck.name, "card": card.id} if card.picture else None,
        "real": deck.by_picture,
        "notes": sentences(*front.footnotes(categories), between="  "),
        "rows": [
            {
                "label": each.label + front.mark(each),
                "value": played if played and each.label == called else front.figure(each),
                "called": each.label == called,
            }
            | ({"printed": front.label(each)} if each.printed_as else {})
            for each in categories
        ],
        "look": _look(front),
    }


def _look(front: Front) -> Json:
    """The rest of what is printed."""
    deck, card = front.deck, front.card
    colour = colour_of(deck, card.set)
    colours = {"set": colour, "on-set": ink_on(colour), "deep-set": deep(colour)}
    return {
        "colours": {name: as_hex(each) for name, each in colours.items()},
        "index": front.index,
        "subtitle": front.subtitle,
        "warning": front.warning,
        "grave": front.is_gravest_warning,
        "fact": card.facts[0] if card.facts else "",
        "credit": card.picture and card.picture_credit,
        "file": card.picture,  # so that no browser shows a picture that has been replaced
    }


def row(category: Category, value: float | None, called: str | None, mark: str = "") -> Json:
    label = category.label
    return {"label": label + mark, "value": written(category, value), "called": label == called}


def _rows_around(deck: Deck, called: str | None) -> tuple[Category, ...]:
    at = next((n for n, each in enumerate(deck.categories) if each.label == called), 0)
    first = max(0, min(at - _MOST_ROWS // 2, len(deck.categories) - _MOST_ROWS))
    return deck.categories[first : first + _MOST_ROWS]
