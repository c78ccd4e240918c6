"""The units that a category's values might be said in."""

import re
from collections.abc import Iterable

from companion.base.text import key
from companion.decks.model import Category
from companion.decks.notation import FEET_AND_INCHES, RANK, TIME, YEAR
from companion.decks.units import UNITS, known_unit, scale_in

# Words of a heading that suggest a measure, and its everyday units.
_MEASURES = {
    "length height width depth girth wingspan span range distance size tall long altitude": (
        "cm m km in ft mi"
    ),
    "speed velocity pace": "km/h mph kn",
    "weight mass payload": "g kg t lb st",
    "age lifespan life gestation time duration acceleration": "s min h day month year",
    "price cost value worth fee wage salary budget": "£ $ €",
    "power": "hp bhp kW",
    "area": "km² mi² acre",
    "engine capacity volume": "cc l",
    "temperature": "°C °F",
    "rating score skill percentage accuracy": "% /10",
}
_OF_A_FORM = {YEAR: "BC", RANK: "#1", TIME: "s min h", FEET_AND_INCHES: "ft in m cm"}
# For a heading that tells nothing.
_COMMONEST = "cm m km in ft mi km/h mph kg t lb s year £ $ % /10 #1"


def units_for(categories: Iterable[Category]) -> tuple[frozenset[str], frozenset[str]]:
    """The symbols of those that are likely, and of those that are merely possible."""
    found = [_likely(category) for category in categories]
    return frozenset().union(*found), frozenset(() if all(found) else _COMMONEST.split())


def _likely(category: Category) -> set[str]:
    if category.kind in _OF_A_FORM:
        return set(_OF_A_FORM[category.kind].split())
    if category.out_of:
        return {"%", "/10"}
    everyday = [units.split() for units in _MEASURES.values()]
    for written in (category.unit, *re.findall(r"[(\[](.+?)[)\]]", category.label)):
        if unit := known_unit(scale_in(written)[1]):
            alike = (s for each in everyday for s in each if s in UNITS)
            return {unit.symbol, *(s for s in alike if UNITS[s].kind == unit.kind)}
    words = set(key(category.label).split())
    fitting = (units for hints, units in _MEASURES.items() if words.intersection(hints.split()))
    return {symbol for units in fitting for symbol in units.split()}
