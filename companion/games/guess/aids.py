"""What guessers are told of a card: its clues, hints, and three names to choose from."""

import hashlib
from collections.abc import Iterable, Iterator

from companion.decks.clues import BLANK, without_names
from companion.decks.model import Deck
from companion.games.events import Clue
from companion.games.guess.events import GuessView, Hinted

NAMES = 3


def shuffled(names: Iterable[str], seed: object) -> list[str]:
    """An order that the seed alone fixes, in every version of Python."""
    return sorted(names, key=lambda name: hashlib.sha256(f"{seed}:{name}".encode()).digest())


def clue_for(deck: Deck, secret: str, number: int) -> Clue:
    card, label = deck.card(secret), deck.clues[number - 1]
    value, text = card.values.get(label), without_names(deck, card, card.clues.get(label, ""))
    if value is not None and without_names(deck, card, str(value)) == BLANK:
        value, text = None, BLANK
    return Clue(
        label, number, len(deck.clues), value, text, value is not None and card.is_in_doubt(label)
    )


def names_offered(deck: Deck, secret: str, played: frozenset[str], seed: str) -> tuple[str, ...]:
    """The secret's three, when the cards in play are put in threes without regard to it.

    Any card of a three would bring up the same names, so they favour none. Where the cards do not
    divide by three, one or two pairs are left, and each borrows a third name.
    """
    left = shuffled((card.name for card in deck.cards if card.name not in played), seed)
    in_pairs = min(len(left), 2 * (-len(left) % NAMES))
    at = left.index(secret)
    start = at - at % 2 if at < in_pairs else at - (at - in_pairs) % NAMES
    names = (*left[start:], *left[:start], *shuffled(played, seed))[:NAMES]
    return tuple(sorted(names, key=lambda name: (name.casefold(), name)))


def next_hint(deck: Deck, secret: str, view: GuessView, seed: str) -> Hinted | None:
    if not view.offered:
        return next((hint for hint in _hints(deck, secret) if hint not in view.hints), None)
    # A letter or a set would tell three names apart, so one is struck off, and two always stay.
    standing = [name for name in view.offered if name not in view.ruled_out]
    if len(standing) < NAMES:
        return None
    return Hinted("not", shuffled(set(standing) - {secret}, f"hint:{seed}")[0])


def _hints(deck: Deck, secret: str) -> Iterator[Hinted]:
    card = deck.card(secret)
    shares_a_set = card.set and 1 < len(deck.cards_of(card.set)) < len(deck.cards)
    if card.set and shares_a_set and without_names(deck, card, card.set) == card.set:
        yield Hinted("set", card.set)
    if len(letters := [each for each in secret if each.isalnum()]) > 1:
        yield Hinted("letter", letters[0].upper())
