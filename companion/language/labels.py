"""The ways in which a category is named: as it is printed or shown, with its unit or without."""

import re
from collections.abc import Iterable, Iterator, Sequence

from companion.base.language import Language
from companion.base.text import key
from companion.decks.model import Category
from companion.decks.units import known_unit
from companion.language.grammar import Slot
from companion.language.names import wordings
from companion.language.numbers import unit_name
from companion.language.templates import Templates, ways_or_english

_BRACKETED = re.compile(r"[(\[（【](.*?)[)\]）】]")
_BEFORE_A_UNIT = re.compile(r"(?i)\s+in\s+|[\s,/]+")
_AFTER_A_COMMA = re.compile(r"\s*[,，:]\s.*|\s+[/–—-]\s.*")


def label_slot(categories: Sequence[Category], language: Language, field: str = "category") -> Slot:
    """The categories' names. One that could mean two means neither, unless it is one's own."""
    own = {way: each.label for each in categories for way in wordings(each.names, language)}
    said = _unshared(
        (way, each) for each in categories for way in wordings(_said(each, language), language)
    )
    typed = _unshared((key(name), each) for each in categories for name in _typed(each, language))
    lookup = (telling_words(categories, language) | typed).get
    return Slot(said | own, field, from_deck=True, lookup=lookup)


def telling_words(categories: Sequence[Category], language: Language) -> dict[str, str]:
    """The words that only one category has, such as "speed" of Top Speed, with its label."""
    small = set(map(key, ways_or_english("words.untelling", language)))
    return _unshared(
        (word, category)
        for category in categories
        for word in key(" ".join(category.names)).split()
        if len(word) > 2 and word not in small and not any(map(str.isdigit, word))
    )


def _unshared(names: Iterable[tuple[str, Category]]) -> dict[str, str]:
    owners: dict[str, set[str]] = {}
    for name, category in names:
        owners.setdefault(name, set()).add(category.label)
    return {name: labels.pop() for name, labels in owners.items() if len(labels) == 1}


def _said(category: Category, language: Language) -> Iterator[str]:
    for label, name, unit in _labels(category):
        yield from (label, name)
        if known_unit(unit):
            yield from _with_unit(name, unit_name(unit, 2, language), language)


def _typed(category: Category, language: Language) -> Iterator[str]:
    """The names with a unit's symbol. Nobody says "cm", so it need not be listened for."""
    for _, name, unit in _labels(category):
        if unit:
            yield from _with_unit(name, unit, language)


def _with_unit(name: str, unit: str, language: Language) -> list[str]:
    return Templates(language).ways("words.category_with_unit", category=name, unit=unit)


def _labels(category: Category) -> Iterator[tuple[str, str, str]]:
    """Each label that players can see, then the same without its unit, and the unit."""
    for label in filter(None, (category.label, category.printed_as)):
        name, unit = _apart(label)
        yield label, name, category.unit or unit


def _apart(label: str) -> tuple[str, str]:
    """A label's name and unit. What is in brackets is taken for the unit, in any language."""
    if bracketed := _BRACKETED.search(label):
        return _BRACKETED.sub(" ", label), bracketed[1]
    for gap in _BEFORE_A_UNIT.finditer(label):
        if known_unit(unit := label[gap.end() :]):
            return label[: gap.start()], unit
    return _AFTER_A_COMMA.sub("", label), ""
