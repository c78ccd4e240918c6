"""What else a figure might be, where its reader left no rivals, as release 0.2.0 did not.

That reader slipped in four ways. Each gives a rival, which is weighed by how well it would sit
among the category's other figures: a 10 among nineties is likelier to be 110 than among teens.
"""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

from companion.decks.model import Category, Rival
from companion.decks.units import tidy

_SLIP = 20 / 1532 / 4  # the chance of each kind: in 24 packs, 20 of its figures were wrong
_NARROWEST = 0.02  # of a category's spread, in natural logarithms, for when its figures are alike


class Misreadings:
    """The likely slips in one category, given all of its figures."""

    def __init__(self, category: Category, values: Iterable[float | None]) -> None:
        known = [value for value in values if value and value > 0]
        is_in_digits = category.kind not in ("time", "feet and inches")
        self._places = Counter(_places(_digits(value)) for value in known if is_in_digits)
        self._most = category.out_of or math.inf
        if self._places.total() > 1:
            low, self._middle, high = statistics.quantiles(map(math.log, known))
            self._spread = max((high - low) / 2, _NARROWEST)

    def rivals(self, value: float | None) -> tuple[Rival, ...]:
        weights = {value: 1.0}
        if value and value > 0 and self._places.total() > 1:
            own = self._fit(read := _digits(value))
            for text in _misread_as(read):
                if 0 < (other := tidy(float(text))) <= self._most:
                    weights[other] = _SLIP * self._fit(text) / own
        total = sum(weights.values()) / (1 - _SLIP)
        likeliest = sorted(weights, key=lambda each: -weights[each])
        return tuple(
            Rival(each, round(weights[each] / total, 4))
            for each in likeliest
            if each == value or weights[each] / total >= _SLIP
        )

    def _fit(self, text: str) -> float:
        """In proportion to the chance that a card has just this figure."""
        value, places = float(text), _places(text)
        away = (math.log(value) - self._middle) / self._spread
        density = (1 + away**2 / 2) ** -1.5 / value  # Student's, since packs have their giants
        return float(density * 10**-places * (self._places[places] + 1))


def _misread_as(read: str) -> Iterator[str]:
    """What the card may say."""
    if not read.startswith("0"):
        yield from (f"{digit}{read}" for digit in range(1, 10))  # its first digit was lost
    if read.startswith("1") and read[1:2] > "0":
        yield read[1:]  # a rule was taken for a 1
    if read.endswith("1") and len(read) > 1:
        yield read[:-1].rstrip(".")  # so was the l of a unit
    if "." not in read and len(read) > 1:
        yield f"{read[:-1]}.{read[-1]}"  # its decimal point was lost


def _digits(value: float) -> str:
    return f"{Decimal(str(value)).normalize():f}"


def _places(text: str) -> int:
    return len(text.partition(".")[2])
