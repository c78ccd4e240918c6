"""How a figure is said, as a small network of words for the recognisers to follow.

It only proposes. What the words mean is for the reader of figures to say. The steps are in each
language's figures.toml.
"""

from collections.abc import Callable, Iterator
from enum import Enum, IntEnum, auto
from functools import cache
from typing import NamedTuple

from companion.base.language import ENGLISH, Language
from companion.base.messages import msg
from companion.decks.units import NEXT_SMALLER, UNITS
from companion.language.numbers import stays_singular
from companion.language.templates import Templates, section

NUMERAL = "#"  # stands for any number that a recogniser has written in digits


class Place(Enum):
    """How far a figure has got."""

    START = auto()
    NUMBER = auto()  # after any "minus" or "about"
    TENS = auto()
    SMALL = auto()  # after a number below a hundred
    HUNDREDS = auto()
    REST = auto()  # of "one hundred and", or of "nineteen"
    REST_TENS = auto()
    DIGITS = auto()  # said one by one
    WHOLE = auto()
    POINT = auto()
    DECIMALS = auto()
    FRACTION = auto()  # after "three and a half" or "three point five"
    SCALED = auto()
    AMOUNT = auto()
    UPPER = auto()  # after "two to"
    PART = auto()  # after "six foot"
    PART_TENS = auto()
    PART_SAID = auto()
    END = auto()


class Rarity(IntEnum):
    USUAL = 0
    RARE = 1
    UNLIKELY = 2  # left to a recogniser that is not led astray by having more to choose from


class Step(NamedTuple):
    start: Place
    wording: str  # empty for a step that takes no word
    end: Place
    rarity: Rarity = Rarity.USUAL


@cache
def figure_steps(
    likely: frozenset[str], possible: frozenset[str], language: Language = ENGLISH
) -> tuple[Step, ...]:
    """The network, given the units to listen for. "/10" is a rating, "#1" a placing."""

    def rarity(symbol: str) -> Rarity:
        if symbol in ("rare", "unlikely"):
            return Rarity[symbol.upper()]
        return Rarity(0 if symbol in likely else 1 if symbol in possible else 2)

    steps = [
        *_listed("numbers", rarity, language),
        *(step for unit in UNITS for step in _measured(unit, rarity(unit), language)),
        *_listed("endings", rarity, language),
    ]
    # "Pounds" are both a weight and money, and are as likely as the likelier.
    return tuple({s[:3]: s for s in sorted(steps, key=lambda step: -step.rarity)}.values())


def _listed(name: str, rarity: Callable[[str], Rarity], language: Language) -> Iterator[Step]:
    templates = Templates(language, "figures")
    for start, template, end, *limits in language.data("figures")[name]:
        if unknown := min({start, end} - Place.__members__.keys(), default=""):
            raise templates.fault(template, msg("{name} has no meaning here.", name=unknown))
        rarest = max(map(rarity, limits), default=Rarity.USUAL)
        for way in templates.expanded(template):
            yield Step(Place[start], way, Place[end], rarest)


def _measured(unit: str, rarity: Rarity, language: Language) -> Iterator[Step]:
    one, several, *_ = section(language, "units", "names")[unit]
    names = (several, *language.data("units").get("nicknames", {}).get(unit, ()))
    # A singular is mostly told from its plural by the number before it.
    rarer = Rarity(min(rarity + 1, Rarity.UNLIKELY))
    singular = rarity if stays_singular(unit, language) else rarer
    ends = [(Place.AMOUNT, Place.END)]
    ends += [(Place.WHOLE, Place.PART)] * (unit in NEXT_SMALLER)
    ends += [(Place.PART_SAID, Place.END)] * (unit in NEXT_SMALLER.values())
    for start, end in ends:
        yield from (Step(start, name.lower(), end, rarity) for name in names)
        yield Step(start, one.lower(), end, singular)
