"""The units that a category's values might be said in."""

import re
from collections.abc import Iterable

from companion.base.language import ENGLISH, Language
from companion.base.text import key
from companion.decks.model import Category
from companion.decks.notation import FEET_AND_INCHES, RANK, TIME, YEAR
from companion.decks.units import UNITS, known_unit, scale_in
from companion.language.templates import with_english

_OF_A_FORM = {YEAR: "BC", RANK: "#1", TIME: "s min h", FEET_AND_INCHES: "ft in m cm"}
# For a heading that tells nothing.
_COMMONEST = "cm m km in ft mi km/h mph kg t lb s year £ $ % /10 #1"


def units_for(
    categories: Iterable[Category], language: Language = ENGLISH
) -> tuple[frozenset[str], frozenset[str]]:
    """The symbols of the units that are likely, and of those that are merely possible."""
    tables = (each.data("units").get("suggested_by", {}) for each in with_english(language))
    measures = [
        (units.split(), key(hints).split()) for each in tables for units, hints in each.items()
    ]
    found = [_likely(category, measures) for category in categories]
    return frozenset().union(*found), frozenset(() if all(found) else _COMMONEST.split())


def _likely(category: Category, measures: list[tuple[list[str], list[str]]]) -> set[str]:
    """Its likely units, given everyday ones with the words of a heading that suggest them."""
    if category.kind in _OF_A_FORM:
        return set(_OF_A_FORM[category.kind].split())
    if category.out_of:
        return {"%", "/10"}
    for written in (category.unit, *re.findall(r"[(\[](.+?)[)\]]", category.label)):
        if unit := known_unit(scale_in(written)[1]):
            alike = (s for units, _ in measures for s in units if s in UNITS)
            return {unit.symbol, *(s for s in alike if UNITS[s].kind == unit.kind)}
    words = set(key(category.label).split())
    return {symbol for units, hints in measures if words.intersection(hints) for symbol in units}
