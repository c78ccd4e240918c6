"""What stops a deck from being played, and what merely deserves a look."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from companion.base.text import counted, key, listed, listed_up_to
from companion.decks.clues import without_names
from companion.decks.model import LONGEST_CODE, Deck

MOST_CARDS, MOST_CATEGORIES = 1000, 30
_CODE_PART = re.compile(r"[A-Z0-9]+")


def faults(deck: Deck) -> list[str]:
    found = []
    if len(deck.cards) < 2:
        found.append("It has fewer than two cards. Add rows to cards.csv.")
    if not (deck.categories or deck.clues or deck.sets):
        found.append("It has no categories, clues or sets. Add some to deck.toml.")
    found += _code_faults(deck)
    played_on = {key(label) for label in (*(c.label for c in deck.categories), *deck.clues)}
    found += [
        f"{label} is a category or a clue, so it cannot be a detail too. Take it out of one list."
        for label in deck.details
        if key(label) in played_on
    ]
    named: dict[str, list[tuple[str, tuple[str, ...]]]] = {
        "categories": [(category.label, category.names) for category in deck.categories],
        "sets": [(card_set.name, card_set.names) for card_set in deck.sets],
        "terms": [(term.name, term.names) for term in deck.terms],
        "cards": [(f"id {card.id}", (card.name,)) for card in deck.cards],
    }
    for plural, owners in named.items():
        for name, sharers in _shared(owners):
            found.append(f"The {plural} {listed(sharers)} share the name {name!r}. Rename one.")
        for owner, names in owners:
            if not all(map(key, names)):
                found.append(f"Among the {plural}, {owner!r} has a name with no letter or digit.")
    return found


def warnings(deck: Deck) -> list[str]:
    found = [
        f"{name!r} fits {listed(sharers)}."
        for name, sharers in _shared((card.name, card.names) for card in deck.cards)
    ]
    for category in deck.categories:
        label = category.label
        values = [card.values[label] for card in deck.cards if label not in card.unread]
        if unread := [card.name for card in deck.cards if label in card.unread]:
            found.append(
                f"{label} has not been read on {listed_up_to(3, unread)}. "
                "The referee asks for it when it is played."
            )
        if len(set(values)) == 1 and not unread:
            found.append(f"Every card has the same {category.label}, so it always draws.")
        elif blanks := values.count(None):
            found.append(f"{category.label} is empty on {counted(blanks, 'card')}; empty loses.")
    found += [f"{name} cannot lose in any category." for name in _unbeatable(deck)]
    for card in deck.cards:
        for label, text in card.clues.items():
            if not text:
                found.append(f"{card.name} has no clue for {label}.")
            elif (read := without_names(deck, card, text)) != text:
                found.append(f"{label} would give {card.name} away, so it is read as {read!r}.")
    used = {card.set for card in deck.cards}
    found += [f"The set {each.name} has no cards." for each in deck.sets if each.name not in used]
    design, texts = deck.design, set(map(key, (*deck.details, *deck.clues)))
    found += [
        f"[design] names {label}, which is not one of the deck's details or clues."
        for label in (design.subtitle, design.warning, *design.leave_off)
        if label and key(label) not in texts
    ]
    return found


def _unbeatable(deck: Deck) -> list[str]:
    cards = list(deck.cards) if deck.categories else []
    for category in deck.categories:
        if any(category.label in card.unread for card in deck.cards):
            return []
        best = category.best(card.values[category.label] for card in deck.cards)
        cards = [card for card in cards if card.values[category.label] == best]
    return [card.name for card in cards]


def _code_faults(deck: Deck) -> Iterator[str]:
    if not _CODE_PART.fullmatch(deck.code):
        yield f"The deck's code {deck.code!r} may hold only the letters A to Z and digits."
    for card in deck.cards:
        if not _CODE_PART.fullmatch(card.id):
            yield f"The id {card.id!r} of {card.name} may hold only the letters A to Z and digits."
        elif len(deck.payload(card)) > LONGEST_CODE:
            yield (
                f"The code {deck.payload(card)} is over {LONGEST_CODE} characters. "
                "Shorten the deck's code or the card's id."
            )
    for card_id, sharers in _shared((card.name, [card.id]) for card in deck.cards):
        yield f"{listed(sharers)} share the id {card_id}. Give each card its own."


def _shared(owners: Iterable[tuple[str, Iterable[str]]]) -> Iterator[tuple[str, list[str]]]:
    """Each name that several owners have, with those owners."""
    sharers = defaultdict(list)
    spelling = {}
    for owner, names in owners:
        for name_key, name in {key(name): name for name in names}.items():
            sharers[name_key].append(owner)
            spelling[name_key] = name
    return ((spelling[name], found) for name, found in sharers.items() if len(found) > 1)
