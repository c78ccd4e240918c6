"""Calls of categories that were missed on the cards, or whose labels were misread."""

import re
from contextlib import suppress

from rapidfuzz import fuzz

from companion.base.errors import BadInput
from companion.base.language import Language
from companion.base.text import key
from companion.decks.columns import value_on_a_card
from companion.decks.figures import Figure, read_figure
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import Category, Deck
from companion.decks.unlisted import category_headed
from companion.games import moves as mv
from companion.language.templates import ways_or_english

_SAME_LABEL = 85  # of 100; Height and Weight are 83 alike
_MOST_WORDS, _LONGEST = 6, 40
_THEN_A_VALUE = re.compile(r"(?P<label>.*?[^\W\d_].*?)[\s,]+(?P<value>[-£$€]?\d[^()]*)")


def call_of_missed(
    label: str, value: float | None = None, figure: Figure | None = None
) -> mv.CallMissed:
    category, _ = category_headed(label)
    return mv.CallMissed(category.label, value, figure=figure, wins=category.wins)


def loose_call(text: str, deck: Deck, language: Language) -> mv.Call | None:
    """The call of the category that reads much like the text, or else of one with that label."""
    openings = "|".join(map(re.escape, ways_or_english("words.calling", language)))
    label, figure = re.sub(rf"(?i)^(?:{openings}) ", "", text.strip(" .!")), None
    if not _like(label, deck) and (parts := _THEN_A_VALUE.fullmatch(label)):
        figure = read_figure(parts["value"])
        label = parts["label"] if figure else label
    if category := _like(label, deck):
        return mv.Call(
            category.label, value_on_a_card(deck, category.label, figure) if figure else None
        )
    is_short = len(label) <= _LONGEST and len(label.split()) <= _MOST_WORDS
    is_words = sum(map(str.isalpha, label)) > 1 and not set(label) & set("?@")
    if is_short and is_words and key(label) not in map(key, CARD_COLUMNS):
        with suppress(BadInput):
            label = label.capitalize() if label.isupper() or label.islower() else label
            return call_of_missed(label, figure.amount if figure else None)
    return None


def _like(text: str, deck: Deck) -> Category | None:
    def likeness(category: Category) -> float:
        return max(fuzz.ratio(a, b) for a in _ways(text) for n in category.names for b in _ways(n))

    alike = (each for each in deck.categories if likeness(each) >= _SAME_LABEL)
    # In "speed 12", the figure is no misspelling.
    fitting = [each for each in alike if _digits(text) in ("", _digits(each.label))]
    return max(fitting, key=likeness, default=None)


def _ways(label: str) -> set[str]:
    """The label as letters alone, with and without its unit."""
    return {key(each).replace(" ", "") for each in (label, re.split(r"[(/]", label)[0])} - {""} or {
        ""
    }


def _digits(label: str) -> str:
    return "".join(filter(str.isdecimal, re.sub(r"\(.*?\)", "", label)))
