"""How a figure is said, as a small network of words for the recognisers to follow.

It only proposes. What the words mean is for the reader of figures to say.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum, auto
from functools import cache
from typing import NamedTuple

from companion.decks.units import UNITS, Unit
from companion.language.numbers import in_words

NUMERAL = "#"  # stands for any number that a recogniser has written in digits


class Place(Enum):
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


_DIGITS = [in_words(n) for n in range(1, 10)]
_TEENS = [in_words(n) for n in range(10, 20)]
_TENS = [in_words(n) for n in range(20, 100, 10)]
_NOUGHTS = ("zero", "oh")
_PLACINGS = [in_words(n, "ordinal") for n in range(1, 21)]
_PARTS = ("a half", "a quarter", "three quarters")
_SMALLER = {"ft": "in", "st": "lb", "lb": "oz", "h": "min", "min": "s", "m": "cm", "£": "p"}
_NICKNAMES = {"kg": ("kilo", "kilos"), "£": ("quid",), "$": ("bucks",), "°C": ("celsius",)}
_RATINGS = ("out of five", "out of ten", "out of a hundred")


@cache
def figure_steps(likely: frozenset[str], possible: frozenset[str]) -> tuple[Step, ...]:
    """Given the symbols of the units to listen for. "/10" is a rating, and "#1" a placing."""

    def rarity(symbol: str) -> Rarity:
        return Rarity(0 if symbol in likely else 1 if symbol in possible else 2)

    steps = [
        *_numbers(),
        *_placings(rarity("#1")),
        *(step for unit in UNITS.values() for step in _measured(unit, rarity(unit.symbol))),
        *_steps(Place.AMOUNT, _RATINGS, Place.END, rarity("/10")),
        Step(Place.WHOLE, "bc", Place.END, max(Rarity.RARE, rarity("BC"))),
    ]
    # "Pounds" are both a weight and money, and are as likely as the likelier.
    return tuple({s[:3]: s for s in sorted(steps, key=lambda step: -step.rarity)}.values())


def _steps(
    start: Place, wordings: Iterable[str], end: Place, rarity: Rarity = Rarity.USUAL
) -> list[Step]:
    return [Step(start, wording, end, rarity) for wording in wordings]


def _below_a_hundred(start: Place, tens: Place, end: Place, *, digits: bool) -> Iterator[Step]:
    yield from _steps(start, (*_DIGITS * digits, *_TEENS), end)
    yield from _steps(start, _TENS, tens)
    yield from _steps(tens, ("", *_DIGITS), end)
    yield Step(start, NUMERAL, end, Rarity.UNLIKELY)


def _numbers() -> Iterator[Step]:
    p, rare, unlikely = Place, Rarity.RARE, Rarity.UNLIKELY
    yield Step(p.START, "", p.NUMBER)
    yield from _steps(p.START, ("minus", "about"), p.NUMBER, rare)
    others = ("negative", "around", "roughly", "over", "under", "more than", "less than", "up to")
    yield from _steps(p.START, others, p.NUMBER, unlikely)

    yield from _below_a_hundred(p.NUMBER, p.TENS, p.SMALL, digits=True)
    yield Step(p.NUMBER, "zero", p.SMALL)
    yield from _steps(p.NUMBER, ("nought", "nil"), p.WHOLE, unlikely)
    yield Step(p.SMALL, "hundred", p.HUNDREDS)
    yield Step(p.NUMBER, "a hundred", p.HUNDREDS)
    yield Step(p.NUMBER, "hundred", p.HUNDREDS, rare)
    yield from _steps(p.HUNDREDS, ("", "and"), p.REST)
    yield from _below_a_hundred(p.REST, p.REST_TENS, p.WHOLE, digits=True)
    # In pairs or one by one: "one eighty", "nineteen sixty seven", "one oh five".
    yield from _steps(p.SMALL, ("", *_NOUGHTS), p.DIGITS)
    yield from _steps(p.DIGITS, (*_DIGITS, *_NOUGHTS), p.DIGITS)
    yield Step(p.SMALL, "", p.REST)
    yield from (Step(place, "", p.WHOLE) for place in (p.HUNDREDS, p.DIGITS))

    yield Step(p.WHOLE, "point", p.POINT)
    yield from _steps(p.NUMBER, ("point", "nought point"), p.POINT, rare)
    yield from _steps(p.POINT, (*_DIGITS, *_NOUGHTS), p.DECIMALS)
    yield from _steps(p.POINT, (*_TEENS, *_TENS, NUMERAL), p.DECIMALS, unlikely)
    yield from (Step(p.DECIMALS, "", place) for place in (p.POINT, p.FRACTION))
    yield Step(p.WHOLE, "and a half", p.FRACTION)
    yield from _steps(p.WHOLE, (f"and {part}" for part in _PARTS[1:]), p.FRACTION, rare)
    yield from _steps(p.NUMBER, ("a half", "half a"), p.FRACTION, rare)
    yield from _steps(p.NUMBER, (*_PARTS[1:], "a quarter of a", "half"), p.FRACTION, unlikely)
    yield Step(p.WHOLE, "", p.FRACTION)

    yield from _steps(p.FRACTION, ("thousand", "million"), p.SCALED)
    yield Step(p.FRACTION, "billion", p.SCALED, rare)
    yield from _steps(p.FRACTION, ("trillion", "lakh", "crore", "grand", "k"), p.SCALED, unlikely)
    yield from _steps(p.NUMBER, ("a thousand", "a million"), p.SCALED, rare)
    yield from (Step(p.SCALED, "", p.NUMBER), Step(p.SCALED, "and", p.REST))
    yield from (Step(place, "", p.AMOUNT) for place in (p.FRACTION, p.SCALED))
    yield Step(p.AMOUNT, "", p.END)
    # A range needs digits, or "two two nine" would pass for one.
    yield from (
        Step(p.AMOUNT, "to", p.UPPER, unlikely),
        Step(p.UPPER, NUMERAL, p.FRACTION, unlikely),
    )

    yield from _below_a_hundred(p.PART, p.PART_TENS, p.PART_SAID, digits=True)
    yield Step(p.PART_SAID, "", p.END)


def _placings(rarity: Rarity) -> list[Step]:
    first, later = _PLACINGS[:10], _PLACINGS[10:]
    return [
        *_steps(Place.START, first, Place.END, rarity),
        *_steps(Place.START, later, Place.END, max(rarity, Rarity.RARE)),
        *_steps(Place.TENS, first[:9], Place.END, Rarity.UNLIKELY),
    ]


def _measured(unit: Unit, rarity: Rarity) -> Iterator[Step]:
    names = [name.lower() for name in (unit.several, *_NICKNAMES.get(unit.symbol, ()))]
    names += [name.replace(" an ", " per ").replace(" a ", " per ") for name in names]
    # A singular is mostly told from its plural by the number before it.
    singular = rarity if unit.symbol == "ft" else Rarity(min(rarity + 1, Rarity.UNLIKELY))
    ends = [(Place.AMOUNT, Place.END)]
    ends += [(Place.WHOLE, Place.PART)] * (unit.symbol in _SMALLER)
    ends += [(Place.PART_SAID, Place.END)] * (unit.symbol in _SMALLER.values())
    for start, end in ends:
        yield from _steps(start, names, end, rarity)
        yield Step(start, unit.one.lower(), end, singular)
