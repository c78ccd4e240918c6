"""A bought pack, of which only the size and the headings on its cards are known."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.base.errors import BadInput
from companion.base.text import key, listed
from companion.decks.check import MOST_CARDS, MOST_CATEGORIES, faults
from companion.decks.directions import evident_kind, is_a_race, stated_direction
from companion.decks.headings import direction
from companion.decks.model import Card, Category, Deck, Wins

SNAKE_PACK = "snakes-of-india"
USUAL_PACK_SIZE = 30
_AFTER_A_COLON = re.compile(r"(?P<label>.*?)\s*:\s*(?P<way>[^:()\[\]\d]*)")  # not that of (m:ss)
_SAYS_WHO_WINS = re.compile(r"(?i)\(\w+(?:est|er) wins\)")  # the oldest has a low year, a high age
_WITH_A_UNIT = re.compile(r"(?P<name>.*\w.*?) ?[(\[][^()\[\]]+[)\]]")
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
        title, categories = "Your own pack", _categories(headings)
        clues = tuple(category.label for category in categories)
    deck = resized(Deck("none", title, "NONE", categories, (), clues, unlisted=True), size)
    if found := faults(deck):
        raise BadInput(" ".join(found))
    return deck


def headings_of(deck: Deck) -> tuple[str, ...]:
    """Those from which `unlisted_deck` makes it again."""
    if deck.categories == _SNAKE_CATEGORIES:
        return (SNAKE_PACK,)
    return tuple(
        each.label
        if each.wins == category_headed(each.label)[0].wins
        else f"{each.label}:{each.wins}"
        for each in deck.categories
    )


def resized(deck: Deck, size: int) -> Deck:
    blank = dict.fromkeys(category.label for category in deck.categories)
    return replace(deck, cards=tuple(Card(str(n), f"Card {n}", blank) for n in range(1, size + 1)))


def category_headed(heading: str) -> tuple[Category, str]:
    """And why it wins the way it does."""
    label, wins = stated_direction(heading)
    if not wins and (found := _AFTER_A_COLON.fullmatch(heading)):
        label = found["label"]
        if not (wins := direction(found["way"])):
            raise BadInput(f"After {label}: write low or high, not {found['way']!r}.")
    if not wins and (unclear := _SAYS_WHO_WINS.search(heading)):
        raise BadInput(f"In place of {unclear[0]}, put a colon and write low or high.")
    kind = evident_kind(label)
    guess = f"it is a {kind}" if kind else "it is a race" if is_a_race(label) else ""
    short = _WITH_A_UNIT.fullmatch(label)
    category = Category(
        label,
        wins or ("low" if guess else "high"),
        kind or "number",
        other_names=(short["name"],) if short else (),
    )
    return category, "you said so" if wins else guess or "that is the default"


def with_direction(heading: str, wins: Wins) -> str:
    return f"{category_headed(heading)[0].label}:{wins}"


def turned_round(headings: Sequence[str], wanted: str) -> tuple[str, ...]:
    """With the category of that name won the other way."""
    categories = _categories(headings)
    for at, category in enumerate(categories):
        if key(stated_direction(wanted)[0]) in map(key, category.names):
            wins = stated_direction(wanted)[1] or ("high" if category.wins == "low" else "low")
            return (*headings[:at], with_direction(headings[at], wins), *headings[at + 1 :])
    labels = listed([category.label for category in categories], "or")
    raise BadInput(f"Give the number of cards, or else {labels}.")


def directions_of(deck: Deck) -> list[str]:
    return [f"{each.label}: {each.wins}est wins" for each in deck.categories]


def _categories(headings: Sequence[str]) -> tuple[Category, ...]:
    """A category can be called without its unit, unless another could be meant."""
    found = [category_headed(heading)[0] for heading in headings]
    names = Counter(key(name) for category in found for name in category.names)
    return tuple(
        replace(each, other_names=tuple(n for n in each.other_names if names[key(n)] == 1))
        for each in found
    )
