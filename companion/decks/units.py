"""The one table of units, with their sizes. Their names are in each language's units.toml."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from companion.base.language import ENGLISH
from companion.decks.number_words import SCALES

# Under each kind, the size of each unit by its symbol.
_SIZES: dict[str, dict[str, float | str]] = {
    "length": {
        "mm": 0.001, "cm": 0.01, "m": 1, "km": 1000,
        "in": 0.0254, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344, "nmi": 1852,
    },
    "area": {
        "cm²": 0.0001, "m²": 1, "km²": 10**6, "ha": 10**4,
        "acre": 4046.8564224, "ft²": 0.09290304, "mi²": 2589988.110336,
    },
    "volume": {"ml": 1, "cc": 1, "cl": 10, "l": 1000, "m³": 10**6},
    "mass": {
        "mg": 0.001, "g": 1, "kg": 1000, "t": 10**6,
        "ton": 10**6, "short ton": 907184.74, "long ton": 1016046.9088,
        "oz": 28.349523125, "lb": 453.59237, "st": 6350.29318,
    },
    "time": {
        "ms": 0.001, "s": 1, "min": 60, "h": 3600, "day": 86400, "week": 604800,
        "month": 2629800, "year": 31557600, "decade": 315576000, "century": 3155760000,
    },
    "speed": {"km/h": 1, "mph": 1.609344, "m/s": 3.6, "km/s": 3600, "kn": 1.852},
    "power": {
        "W": 1, "kW": 1000, "MW": 10**6,
        "hp": 745.69987158227, "bhp": 745.69987158227, "PS": 735.49875,
    },
    "force": {"N": 1, "kN": 1000},
    "torque": {"Nm": 1, "lb ft": 1.3558179483314},
    "energy": {"kJ": 1, "kcal": 4.184},
    "frequency": {"Hz": 1, "kHz": 1000, "MHz": 10**6, "GHz": 10**9},
    "data": {"byte": 0.001, "kB": 1, "MB": 1000, "GB": 10**6, "TB": 10**9},
    "temperature": {"°C": 1, "°F": "5/9", "K": 1},
    "angle": {"°": 1},
    "turning": {"rpm": 1},
    "share": {"%": 0.01},
    "£": {"£": 1, "p": 0.01},
    "$": {"$": 1},
    "€": {"€": 1},
    "₹": {"₹": 1},
    "¥": {"¥": 1},
}  # fmt: skip
# The unit that may go unsaid after another, as in "five foot eleven".
NEXT_SMALLER = {"ft": "in", "st": "lb", "lb": "oz", "h": "min", "min": "s", "m": "cm", "£": "p"}
_ABSOLUTE_ZERO = {"°C": Fraction("-273.15"), "°F": Fraction("-459.67")}
CURRENCIES = ("£", "$", "€", "₹", "¥")


@dataclass(frozen=True)
class Unit:
    """A unit, with its English names."""

    symbol: str
    kind: str  # units of one kind can be compared
    size: Fraction = Fraction(1)
    one: str = ""
    several: str = ""
    spellings: tuple[str, ...] = ()


def _unit(symbol: str, kind: str, size: float | str) -> Unit:
    one, several, *spellings = ENGLISH.data("units")["names"][symbol]
    return Unit(symbol, kind, Fraction(str(size)), one, several, tuple(spellings))


def _plain(spelling: str) -> str:
    """The spelling, less what no unit depends on: case, full stops, 'meter', 'km2'."""
    text = spelling.lower().replace(".", "").replace("meter", "metre").replace("liter", "litre")
    text = re.sub(r"(?<=[mti])\^?([23])$", lambda power: "²³"[power[1] == "3"], text)
    text = re.sub(r"^(?:sq|square) (\w{1,2})$", r"\1²", text.replace("° ", "°"))
    return re.sub(r" ?/ ?| (?:per|an?) ", "/", text)


UNITS = {
    symbol: _unit(symbol, kind, size)
    for kind, sizes in _SIZES.items()
    for symbol, size in sizes.items()
}
# Where two units share a spelling, the earlier has it: "pounds" are a weight, "kn" are knots.
_BY_SPELLING = {
    _plain(spelling): unit
    for unit in reversed(UNITS.values())
    for spelling in (unit.symbol, unit.one, unit.several, *unit.spellings)
} | {"degree": UNITS["°"], "degrees": UNITS["°"]}
del _BY_SPELLING["nm"], _BY_SPELLING["k"]  # in lower case, nanometres and thousands
_RATES = {("km", "h"): "km/h", ("mi", "h"): "mph", ("m", "s"): "m/s", ("km", "s"): "km/s"}


@lru_cache(maxsize=4096)
def known_unit(spelling: str) -> Unit | None:
    """The unit spelt so, if the table has it. '/10' is the unit of a rating out of ten."""
    if re.fullmatch(r"/[1-9]\d{0,8}", spelling):
        return Unit(spelling, "share", Fraction(1, int(spelling[1:])))
    if unit := UNITS.get(spelling) or _BY_SPELLING.get(_plain(spelling)):
        return unit
    far, _, long = (_BY_SPELLING.get(part) for part in _plain(spelling).partition("/"))
    return UNITS.get(_RATES.get((far.symbol, long.symbol), "")) if far and long else None


def symbol_of(spelling: str) -> str:
    """One spelling for 'm', 'Metres' and 'meter'. An unknown unit stays as it is."""
    unit = known_unit(spelling)
    return unit.symbol if unit else spelling


def kind_of(spelling: str) -> str:
    """A name shared by units that can be compared. An unknown unit is a kind of its own."""
    unit = known_unit(spelling)
    return unit.kind if unit else spelling and f"other {_plain(spelling).removesuffix('s')}"


def converted(amount: float, unit: str, to: str) -> float | None:
    """The amount in a unit of its kind, or None. Rounded, so equal measures are equal floats."""
    if kind_of(unit) != kind_of(to):
        return None
    old, new = known_unit(unit), known_unit(to)
    if old is None or new is None or old == new:
        return amount
    absolute = (_exactly(amount) - _ABSOLUTE_ZERO.get(old.symbol, 0)) * old.size
    return tidy(absolute / new.size + _ABSOLUTE_ZERO.get(new.symbol, 0))


def _exactly(amount: float) -> Fraction:
    """The fraction that was rounded to the amount: 5.91666666666667 feet are 71/12."""
    simple = Fraction(amount).limit_denominator(100_000)
    return simple if tidy(simple) == amount else Fraction(str(amount))


def tidy(amount: float | Fraction, digits: int = 15) -> float:
    """The amount without the noise of arithmetic. Whole numbers come back as int."""
    number = float(amount if amount == int(amount) else f"{float(amount):.{digits}g}")
    return int(number) if number.is_integer() else number


def distance(amount: float, others: Iterable[float]) -> float:
    """How many times larger or smaller than the nearest of the others, as a logarithm."""
    ratios = (abs(amount / other) for other in others if other)
    return min((abs(math.log(ratio)) for ratio in ratios if ratio), default=math.inf)


def scale_in(unit: str) -> tuple[int, str]:
    """A heading's unit as a multiple of a plain one: '£m', 'millions', 'thousand km'."""
    if known_unit(unit):
        return 1, unit
    parts = re.findall(r"[£$€₹¥]|[^\s£$€₹¥]+", unit)
    money = any(symbol_of(part) in CURRENCIES for part in parts)
    for at, part in enumerate(parts):
        word = part.lower().removesuffix("s")
        if size := SCALES.get("million" if money and word == "m" else word):
            return size, " ".join(parts[:at] + parts[at + 1 :]).removeprefix("of ")
    return 1, unit


def names_a_unit(text: str) -> bool:
    """Whether a heading's text is a known unit, a multiple such as 'millions', or both."""
    size, unit = scale_in(text)
    return known_unit(unit) is not None or (size >= 1000 and not unit)
