"""The columns that hold a card's facts, one to a cell."""

import itertools
import re
from collections.abc import Iterable

from companion.base.text import key
from companion.decks.model import Deck

# In a sheet's row of kinds: over sentences to tell, and over short facts such as a diet.
FACT, DETAIL = "fact", "detail"
_HEADING = re.compile(r"((fun|interesting|top) )?facts?( \d+)?|did you know|trivia")


def heads_facts(heading: str) -> bool:
    return _HEADING.fullmatch(key(heading)) is not None


def fact_columns(deck: Deck, headings: Iterable[str]) -> list[str]:
    """A category, clue or detail may be called Facts too, and stays what it is."""
    taken = {key(label) for label in (*(c.label for c in deck.categories), *deck.clues)}
    taken.update(map(key, deck.details))
    return [heading for heading in headings if heads_facts(heading) and key(heading) not in taken]


def fact_cells(deck: Deck) -> list[dict[str, str]]:
    """For each card, its details and facts by heading, as they are written to a sheet."""
    most = max((len(card.facts) for card in deck.cards), default=0)
    spare = len(deck.categories) + len(deck.clues) + len(deck.details)
    headings = fact_columns(deck, (f"fact {n + 1}" for n in range(most + spare)))[:most]
    return [
        {label: card.details.get(label, "") for label in deck.details}
        | dict(itertools.zip_longest(headings, card.facts, fillvalue=""))
        for card in deck.cards
    ]
