"""What a new edition of a deck changes, in words."""

from collections.abc import Iterator

from companion.base.text import key, listed_up_to
from companion.decks.model import Category, Deck, written

_MOST_NAMED = 8


def changes(earlier: Deck, deck: Deck) -> list[str]:
    """Cards are told apart by their ids."""
    found = [
        f"{title}: {listed_up_to(_MOST_NAMED, items)}."
        for title, items in _differences(earlier, deck)
        if items
    ]
    if not found:
        return ["No card, figure or category differs from the earlier edition."]
    return [*found, "Printed cards show the earlier edition, so print again those that differ."]


def _differences(earlier: Deck, deck: Deck) -> Iterator[tuple[str, list[str]]]:
    was, ids = {card.id: card for card in earlier.cards}, {card.id for card in deck.cards}
    cards = [(was[card.id], card) for card in deck.cards if card.id in was]
    yield "New cards", [card.name for card in deck.cards if card.id not in was]
    yield "Cards taken out", [card.name for card in earlier.cards if card.id not in ids]
    yield "Renamed", [f"{old.name} to {new.name}" for old, new in cards if old.name != new.name]
    before, after = ({key(c.label): c for c in each.categories} for each in (earlier, deck))
    categories = [(before[name], after[name]) for name in after if name in before]
    yield "New categories", [after[name].label for name in after if name not in before]
    yield "Categories taken out", [before[name].label for name in before if name not in after]
    yield "Now won the other way", [_way(new) for old, new in categories if old.wins != new.wins]
    yield (
        "New units",
        [f"{new.label} in {new.unit or 'none'}" for old, new in categories if old.unit != new.unit],
    )
    yield (
        "Changed figures",
        [
            f"{new.label} of {card.name} from {written(old, had)} to {written(new, has)}"
            for old_card, card in cards
            for old, new in categories
            if (had := old_card.values[old.label]) != (has := card.values[new.label])
        ],
    )
    yield "In another set", [new.name for old, new in cards if old.set != new.set]
    points = {each.name: each.points for each in earlier.sets}
    yield (
        "Sets worth other points",
        [each.name for each in deck.sets if points.get(each.name, each.points) != each.points],
    )
    yield "Changed clues", [new.name for old, new in cards if old.clues != new.clues]
    yield (
        "Changed facts",
        [new.name for old, new in cards if (old.facts, old.details) != (new.facts, new.details)],
    )


def _way(category: Category) -> str:
    return f"{category.label} ({category.wins}est wins)"
