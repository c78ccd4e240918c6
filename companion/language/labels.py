"""The ways in which a category is named: as it is printed or shown, with its unit or without."""

import re
from collections.abc import Iterable, Iterator, Sequence

from companion.base.text import key
from companion.decks.model import Category
from companion.decks.units import known_unit
from companion.language.grammar import Slot
from companion.language.names import wordings
from companion.language.numbers import unit_in_words

_BRACKETED = re.compile(r"[(\[（【](.*?)[)\]）】]")
_BEFORE_A_UNIT = re.compile(r"(?i)\s+in\s+|[\s,/]+")
_AFTER_A_COMMA = re.compile(r"\s*[,，:]\s.*|\s+[/–—-]\s.*")
_SMALL_WORDS = {"the", "and", "for", "per", "top", "max", "min", "out"}


def label_slot(categories: Sequence[Category], field: str = "category") -> Slot:
    """A wording that could mean two categories means neither, unless it is one's own name."""
    own = {wording: each.label for each in categories for wording in wordings(each.names)}
    said = _unshared((wording, each) for each in categories for wording in wordings(_said(each)))
    typed = _unshared((key(name), each) for each in categories for name in _typed(each))
    lookup = (telling_words(categories) | typed).get
    return Slot(said | own, field, from_deck=True, lookup=lookup)


def telling_words(categories: Sequence[Category]) -> dict[str, str]:
    """The words that only one category has, such as "speed" of Top Speed, with its label."""
    return _unshared(
        (word, category)
        for category in categories
        for word in key(" ".join(category.names)).split()
        if len(word) > 2 and word not in _SMALL_WORDS and not any(map(str.isdigit, word))
    )


def _unshared(names: Iterable[tuple[str, Category]]) -> dict[str, str]:
    owners: dict[str, set[str]] = {}
    for name, category in names:
        owners.setdefault(name, set()).add(category.label)
    return {name: labels.pop() for name, labels in owners.items() if len(labels) == 1}


def _said(category: Category) -> Iterator[str]:
    for label, name, unit in _labels(category):
        yield from (label, name)
        if (spelt := str(unit_in_words(unit, 2))) and known_unit(unit):
            yield from (f"{name} {spelt}", f"{name} in {spelt}")


def _typed(category: Category) -> Iterator[str]:
    """Nobody says "cm", so it need not be listened for."""
    for _, name, unit in _labels(category):
        yield from (f"{name} {unit}", f"{name} in {unit}") if unit else ()


def _labels(category: Category) -> Iterator[tuple[str, str, str]]:
    """Each that players can see, then the same without its unit, and the unit."""
    for label in filter(None, (category.label, category.printed_as)):
        name, unit = _apart(label)
        yield label, name, category.unit or unit


def _apart(label: str) -> tuple[str, str]:
    """What is set off by brackets or a comma is taken for the unit, whatever its language."""
    if bracketed := _BRACKETED.search(label):
        return _BRACKETED.sub(" ", label), bracketed[1]
    for gap in _BEFORE_A_UNIT.finditer(label):
        if known_unit(unit := label[gap.end() :]):
            return label[: gap.start()], unit
    return _AFTER_A_COMMA.sub("", label), ""
