"""A bought pack, of which only the size and the headings on its cards are known."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.base.errors import BadInput
from companion.base.text import key
from companion.decks.check import MOST_CARDS, MOST_CATEGORIES, faults
from companion.decks.headings import direction, kind_by_heading
from companion.decks.model import Card, Category, Deck

SNAKE_PACK = "snakes-of-india"
USUAL_PACK_SIZE = 30
# The published pack's headings, from its rule sheet. Its figures are its own, and are not here.
_SNAKE_CATEGORIES: tuple[Category, ...] = (
    Category("Length"),
    Category("Girth"),
    Category("Speed"),
    Category("Venom toxicity", other_names=("venom", "toxicity")),
    Category("Endemism score", other_names=("endemism",)),
)
_SNAKE_CLUES: tuple[str, ...] = (
    "Length", "Girth", "Speed", "Active during", "Habitat", "Venom toxicity", "Endemism score",
    "Distribution", "Description",
)  # fmt: skip


def unlisted_deck(headings: Sequence[str], size: int) -> Deck:
    """Headings such as "Speed" and "Year built:low" serve both as categories and as clues."""
    if not 2 <= size <= MOST_CARDS or not 1 <= len(headings) <= MOST_CATEGORIES:
        raise BadInput(
            f"A pack has 2 to {MOST_CARDS:,} cards, and 1 to {MOST_CATEGORIES} categories."
        )
    if list(map(key, headings)) == [key(SNAKE_PACK)]:
        title, categories, clues = "Snakes of India", _SNAKE_CATEGORIES, _SNAKE_CLUES
    else:
        title, categories = "Your own pack", tuple(map(_category, headings))
        clues = tuple(category.label for category in categories)
    deck = resized(Deck("none", title, "NONE", categories, (), clues, unlisted=True), size)
    if found := faults(deck):
        raise BadInput(" ".join(found))
    return deck


def resized(deck: Deck, size: int) -> Deck:
    blank = dict.fromkeys(category.label for category in deck.categories)
    return replace(deck, cards=tuple(Card(str(n), f"Card {n}", blank) for n in range(1, size + 1)))


def _category(heading: str) -> Category:
    label, *way = re.split(r"\s*:\s*", heading, maxsplit=1)
    kind = kind_by_heading(label)
    category = Category(label, "low" if kind else "high", kind or "number")
    if not way:
        return category
    if not (wins := direction(way[0])):
        raise BadInput(f"After {label}: write low or high, not {way[0]!r}.")
    return replace(category, wins=wins)
