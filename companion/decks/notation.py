"""The type of a figure, and how one is printed."""

import re
from dataclasses import dataclass
from decimal import Decimal

from companion.decks.units import CURRENCIES, converted, kind_of, known_unit, tidy

# How a figure is written, where that is not as a number and a unit. Each is a kind of category too.
YEAR, RANK, TIME, FEET_AND_INCHES = "year", "rank", "time", "feet and inches"


@dataclass(frozen=True)
class Figure:
    """An amount, with its unit and the way that it was written."""

    amount: float
    unit: str = ""  # a standard symbol, an unknown unit as given, or "/10" for a rating
    written: str = ""
    form: str = ""  # YEAR, RANK, TIME or FEET_AND_INCHES
    qualifier: str = ""  # "about", "over", "under", or "range", whose amount is its middle
    scaled: bool = False  # given in thousands, millions or the like
    doubt: str = ""  # the text, for as long as it has other readings

    @property
    def ambiguous(self) -> bool:
        """Whether other figures could show it to mean something else, as with '67m'."""
        return bool(self.doubt)

    @property
    def out_of(self) -> int | None:
        return int(self.unit[1:]) if self.unit[:1] == "/" and self.unit[1:].isdecimal() else None

    def in_unit(self, unit: str) -> float | None:
        """The amount in that unit, or None if the two cannot be compared."""
        if not unit or not self.unit:
            return None if unit and self.form in (YEAR, RANK) else self.amount
        return converted(self.amount, self.unit, unit)

    def comparable_with(self, other: "Figure") -> bool:
        return self.in_unit(other.unit) is not None and other.in_unit(self.unit) is not None

    def __str__(self) -> str:
        return self.written or printed(self.amount, self.unit, self.form)


def printed(amount: float, unit: str = "", form: str = "", scale: str = "") -> str:
    """A figure in print: '£100', '1:30', '3rd'. A `scale` such as 'bn' follows the digits."""
    sign, size = "-" * (amount < 0), abs(amount)
    if form == YEAR:
        return f"{size:.0f}" + " BC" * (amount < 0)
    if form == RANK and amount == int(amount):
        last = 0 if 10 < amount % 100 < 14 else int(amount) % 10
        return f"{amount:.0f}" + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    if parts := parts_of(size, unit, form):
        if form == FEET_AND_INCHES:
            return sign + " ".join(f"{count} {symbol}" for count, symbol in parts)
        later = (f":{'0' * (count < 10)}{_digits(count)}" for count, _ in parts[1:])
        return f"{sign}{parts[0][0]}{''.join(later)}"
    if unit.startswith(CURRENCIES):
        pennies = not scale and unit in CURRENCIES and size != int(size) and round(size, 2) == size
        return f"{sign}{unit[0]}{f'{size:,.2f}' if pennies else _digits(size)}{scale}{unit[1:]}"
    if (known := known_unit(unit)) and unit in (known.one, known.several):
        unit = known.one if size == 1 and not scale else known.several
    gap = "" if re.fullmatch(r"/\d+|p|", unit) else " "
    return f"{sign}{_digits(size)}{scale}{gap}{unit}"


def parts_of(size: float, unit: str, form: str) -> list[tuple[float, str]]:
    """A time or a height as counts of its units, largest first. Nothing for any other figure."""
    if form == FEET_AND_INCHES and kind_of(unit) == "length":
        feet, inches = divmod(round(converted(size, unit, "in") or 0, 4), 12)
        return [(int(feet), "ft"), (tidy(round(inches, 4)), "in")]
    if form == TIME and kind_of(unit) == "time":
        minutes, seconds = divmod(round(converted(size, unit, "s") or 0, 6), 60)
        last = (tidy(round(seconds, 6)), "s")
        in_hours = converted(1, unit, "h") == 1
        if not in_hours and (minutes < 60 or converted(1, unit, "min") == 1):
            return [(int(minutes), "min"), last]
        hours = [(int(minutes // 60), "h"), (int(minutes % 60), "min")]
        return [*hours] if in_hours and not seconds else [*hours, last]
    return []


def _digits(size: float) -> str:
    return f"{Decimal(str(size)):,f}" if size == 0 or size >= 1e-9 else str(size)
