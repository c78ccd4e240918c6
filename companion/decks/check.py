"""What stops a deck from being played, and what merely deserves a look."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from companion.base.messages import Message, Words, listed, listed_up_to, msg, plural
from companion.base.text import key
from companion.decks.clues import without_names
from companion.decks.model import LONGEST_CODE, Deck

MOST_CARDS, MOST_CATEGORIES = 1000, 30
_CODE_PART = re.compile(r"[A-Z0-9]+")


def faults(deck: Deck) -> Iterator[Words]:
    if len(deck.cards) < 2:
        yield msg("It has fewer than two cards. Add rows to cards.csv.")
    if deck.pack_size > MOST_CARDS:
        yield msg("Its pack_size is over {most}. Correct that in deck.toml.", most=MOST_CARDS)
    if not (deck.categories or deck.clues or deck.sets):
        yield msg("It has no categories, clues or sets. Add some to deck.toml.")
    yield from _code_faults(deck)
    for label in deck.details:
        if deck.is_played_on(label):
            yield msg(
                "{label} is a category or a clue, so it cannot be a detail too. "
                "Take it out of one list.",
                label=label,
            )
    named: dict[Words, list[tuple[str, tuple[str, ...]]]] = {
        msg("categories"): [(category.label, category.names) for category in deck.categories],
        msg("sets"): [(card_set.name, card_set.names) for card_set in deck.sets],
        msg("terms"): [(term.name, term.names) for term in deck.terms],
        msg("cards"): [(f"id {card.id}", (card.name,)) for card in deck.cards],
    }
    for things, owners in named.items():
        for name, sharers in _shared(owners):
            # Translators: {things} is "categories", "sets", "terms" or "cards".
            yield msg(
                "The {things} {owners} share the name {name}. Rename one.",
                things=things,
                owners=sharers,
                name=repr(name),
            )
        for owner in (owner for owner, names in owners if not all(map(key, names))):
            yield msg(
                "Among the {things}, {owner} has a name with no letter or digit.",
                things=things,
                owner=repr(owner),
            )


def warnings(deck: Deck) -> Iterator[Words]:
    for name, sharers in _shared((card.name, card.names) for card in deck.cards):
        yield msg("{name} fits {cards}.", name=repr(name), cards=sharers)
    for label in (category.label for category in deck.categories):
        values = [card.values[label] for card in deck.cards if label not in card.unread]
        if unread := [card.name for card in deck.cards if label in card.unread]:
            yield msg(
                "{label} has not been read on {cards}. The referee asks for it when it is played.",
                label=label,
                cards=listed_up_to(3, unread),
            )
        if doubted := [card.name for card in deck.cards if card.is_in_doubt(label)]:
            yield msg(
                "{label} may have been misread on {cards}. The referee asks if it matters.",
                label=label,
                cards=listed_up_to(3, doubted),
            )
        if len(set(values)) == 1 and not unread:
            yield msg("Every card has the same {label}, so it always draws.", label=label)
        elif blanks := values.count(None):
            yield plural(
                "{label} is empty on {count} card; empty loses.",
                "{label} is empty on {count} cards; empty loses.",
                blanks,
                label=label,
            )
    for name in _unbeatable(deck):
        yield msg("{card} cannot lose in any category.", card=name)
    for card in deck.cards:
        for label, text in card.clues.items():
            if not text:
                yield msg("{card} has no clue for {label}.", card=card.name, label=label)
            elif (read := without_names(deck, card, text)) != text:
                yield msg(
                    "{label} would give {card} away, so it is read as {clue}.",
                    label=label,
                    card=card.name,
                    clue=Message(lambda word, clue: repr(word(clue)), read),
                )
    for name in (each.name for each in deck.sets if not deck.cards_of(each.name)):
        yield msg("The set {name} has no cards.", name=name)
    design, texts = deck.design, set(map(key, (*deck.details, *deck.clues)))
    for label in (design.subtitle, design.warning, *design.leave_off):
        if label and key(label) not in texts:
            yield msg(
                "[design] names {label}, which is not one of the deck's details or clues.",
                label=label,
            )


def unchecked_note(deck: Deck) -> Words:
    """How many figures nobody has checked, if any. It is no fault, since play checks them."""
    count = sum(label not in card.unread for card in deck.cards for label in card.unchecked)
    note = plural(
        "{count} figure was read from a picture and is unchecked. A verdict will say it.",
        "{count} figures were read from pictures and are unchecked. Verdicts will say them.",
        count,
    )
    return note if count else ""


def _unbeatable(deck: Deck) -> list[str]:
    cards = list(deck.cards) if deck.categories else []
    for category in deck.categories:
        if any(category.label in card.unread for card in deck.cards):
            return []
        best = category.best(card.values[category.label] for card in deck.cards)
        cards = [card for card in cards if card.values[category.label] == best]
    return [card.name for card in cards]


def _code_faults(deck: Deck) -> Iterator[Words]:
    if not _CODE_PART.fullmatch(deck.code):
        yield msg(
            "The deck's code {code} may hold only the letters A to Z and digits.",
            code=repr(deck.code),
        )
    for card in deck.cards:
        if not _CODE_PART.fullmatch(card.id):
            yield msg(
                "The id {id} of {card} may hold only the letters A to Z and digits.",
                id=repr(card.id),
                card=card.name,
            )
        elif len(deck.payload(card)) > LONGEST_CODE:
            yield msg(
                "The code {code} is over {most} characters. "
                "Shorten the deck's code or the card's id.",
                code=deck.payload(card),
                most=LONGEST_CODE,
            )
    for card_id, sharers in _shared((card.name, [card.id]) for card in deck.cards):
        yield msg("{cards} share the id {id}. Give each card its own.", cards=sharers, id=card_id)


def _shared(owners: Iterable[tuple[str, Iterable[str]]]) -> Iterator[tuple[str, Words]]:
    """Each name that several owners have, with a list of those owners."""
    sharers = defaultdict(list)
    spelling = {}
    for owner, names in owners:
        for name_key, name in {key(name): name for name in names}.items():
            sharers[name_key].append(owner)
            spelling[name_key] = name
    return ((spelling[name], listed(found)) for name, found in sharers.items() if len(found) > 1)
