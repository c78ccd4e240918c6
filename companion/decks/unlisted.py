"""A bought pack, of which only the size and the headings on its cards are known."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.base.errors import BadInput
from companion.base.messages import IN_ENGLISH, Wording, Words, digits, listed, msg, sentences
from companion.base.text import key
from companion.decks.check import MOST_CARDS, MOST_CATEGORIES, faults
from companion.decks.directions import (
    REASONS,
    Reason,
    evident_kind,
    is_a_race,
    stated_direction,
    winner,
)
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


def unlisted_deck(headings: Sequence[str], size: int, word: Wording = IN_ENGLISH) -> Deck:
    """A pack whose headings, such as "Speed" and "Year built:low", are categories and clues.

    Its title is stored with a game, so it is worded here.
    """
    if not 2 <= size <= MOST_CARDS or not 1 <= len(headings) <= MOST_CATEGORIES:
        fault = msg(
            "A pack has 2 to {cards} cards, and 1 to {categories} categories.",
            cards=digits(MOST_CARDS, ","),
            categories=MOST_CATEGORIES,
        )
        raise BadInput(fault)
    if list(map(key, headings)) == [key(SNAKE_PACK)]:
        title, categories, clues = "Snakes of India", _SNAKE_CATEGORIES, _SNAKE_CLUES
    else:
        title, categories = word(msg("Your own pack")), _categories(headings)
        clues = tuple(category.label for category in categories)
    deck = resized(Deck("none", title, "NONE", categories, (), clues, unlisted=True), size)
    if found := sentences(*faults(deck)):
        raise BadInput(found)
    return deck


def headings_of(deck: Deck) -> tuple[str, ...]:
    """The headings from which `unlisted_deck` makes this pack again."""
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


def category_headed(heading: str) -> tuple[Category, Words]:
    """The category, and why it wins the way it does."""
    label, wins = stated_direction(heading)
    if not wins and (found := _AFTER_A_COLON.fullmatch(heading)):
        label = found["label"]
        if not (wins := direction(found["way"])):
            way = repr(found["way"])
            raise BadInput(msg("After {name}: write low or high, not {way}.", name=label, way=way))
    if not wins and (unclear := _SAYS_WHO_WINS.search(heading)):
        fault = msg("In place of {remark}, put a colon and write low or high.", remark=unclear[0])
        raise BadInput(fault)
    kind = evident_kind(label)
    guess: Reason | None = kind or ("race" if is_a_race(label) else None)
    short = _WITH_A_UNIT.fullmatch(label)
    category = Category(
        label,
        wins or ("low" if guess else "high"),
        kind or "number",
        other_names=(short["name"],) if short else (),
    )
    return category, REASONS["told" if wins else guess or "default"]


def with_direction(heading: str, wins: Wins) -> str:
    return f"{category_headed(heading)[0].label}:{wins}"


def turned_round(headings: Sequence[str], wanted: str) -> tuple[str, ...]:
    """The headings, with the category of that name won the other way."""
    categories = _categories(headings)
    for at, category in enumerate(categories):
        if key(stated_direction(wanted)[0]) in map(key, category.names):
            wins = stated_direction(wanted)[1] or ("high" if category.wins == "low" else "low")
            return (*headings[:at], with_direction(headings[at], wins), *headings[at + 1 :])
    labels = listed([category.label for category in categories], "or")
    raise BadInput(msg("Give the number of cards, or else {categories}.", categories=labels))


def directions_of(deck: Deck) -> list[Words]:
    return [sentences(each.label, winner(each.wins), between=": ") for each in deck.categories]


def _categories(headings: Sequence[str]) -> tuple[Category, ...]:
    """The categories, each also called without its unit, unless another could be meant."""
    found = [category_headed(heading)[0] for heading in headings]
    names = Counter(key(name) for category in found for name in category.names)
    return tuple(
        replace(each, other_names=tuple(n for n in each.other_names if names[key(n)] == 1))
        for each in found
    )
