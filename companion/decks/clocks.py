"""Whether a time such as 2:05 is in minutes or in hours, going by the times beside it."""

import math
import re
from collections.abc import Sequence
from functools import cached_property

from companion.decks.notation import TIME, Figure
from companion.decks.units import converted, distance, kind_of

MINUTES, HOURS = "min", "h"
_UNIT_OF_PATTERN = {"h:m": "h", "m:s": "s", "h:m:s": ""}
_CLEARLY_NEARER = math.log(6)
_ENOUGH = 50  # times of a long column


def unit_of_pattern(text: str) -> str | None:
    """'h' for 'hh:mm' and 's' for 'min:sec'. 'h:mm:ss' leaves it open. None for any other text."""
    return _UNIT_OF_PATTERN.get(re.sub(r"(\w)\w*(?:\.\w+)?", r"\1", text.lower()))


def counted_in(time: Figure) -> str:
    """What the number before the one colon stands for, as it has been read."""
    return HOURS if time.written.endswith(" h") else MINUTES


class Clocks:
    """A round's or column's times. If `declared`, they are known to be in the heading's `unit`."""

    def __init__(self, figures: Sequence[Figure], unit: str, *, declared: bool) -> None:
        self._figures, self._unit, self._declared = figures, unit, declared and bool(unit)

    def fitting(self, time: Figure) -> list[str]:
        """MINUTES or HOURS; neither if nothing tells, and both if it has to be asked."""
        usual = self._usual(time)
        if not self._known:
            return [usual] if self._unit else []
        own = self._shown(time)
        if own and (own == usual or self._declared):
            return [own]
        if self._declared:
            return [usual, MINUTES if usual == HOURS else HOURS]
        nearer, further = sorted((MINUTES, HOURS), key=lambda way: self._distance(time, way))
        ways = {own, *self._shown_by_the_rest} - {None}
        if ways == {usual}:
            return [usual]
        return [nearer] if ways == {nearer} else [nearer, further]

    def could_be_in_another_unit(self, bare: Figure, unit: str) -> bool:
        """Whether a bare number seems not to be in `unit`, as 8 beside 7:30 is not seconds."""
        if self._unit or self._declared:
            return False
        gaps = {
            each: distance(converted(bare.amount, each, "s") or 0, self._all)
            for each in ("s", MINUTES, HOURS, unit)
        }
        return min(gaps.values()) < gaps[unit]

    def _usual(self, time: Figure) -> str:
        return (HOURS if self._unit == HOURS else MINUTES) if self._unit else counted_in(time)

    def _shown(self, time: Figure) -> str | None:
        """The reading that the known times bear out. The unusual one must lie close to them."""
        nearer, further = sorted((MINUTES, HOURS), key=lambda way: self._distance(time, way))
        gap = self._distance(time, nearer)
        # Songs of 3:45 do stand beside a symphony of 1:02:03, but seldom beside one of "1 h".
        close = gap < math.log(4 if self._in_words else 2)
        clear = self._distance(time, further) - gap > _CLEARLY_NEARER
        return nearer if clear and (close or nearer == self._usual(time)) else None

    def _distance(self, time: Figure, way: str) -> float:
        scale = 1 if way == counted_in(time) else 60 if way == HOURS else 1 / 60
        return distance(time.amount * scale, self._known)

    @cached_property
    def _shown_by_the_rest(self) -> set[str | None]:
        return {self._shown(each) for each in self._figures if each.form == TIME and each.ambiguous}

    @cached_property
    def _in_words(self) -> list[float]:
        return _seconds([f for f in self._figures if not f.ambiguous and f.written[-1:].isalpha()])

    @cached_property
    def _known(self) -> list[float]:
        """The seconds of the times that have one reading."""
        if self._declared:
            return self._in_words
        plain = [each for each in self._figures if not each.ambiguous]
        return _seconds([f if f.unit or f.form else Figure(f.amount, self._unit) for f in plain])

    @cached_property
    def _all(self) -> list[float]:
        return _seconds(self._figures)


def _seconds(figures: Sequence[Figure]) -> list[float]:
    times = (each for each in figures if kind_of(each.unit) == "time")
    found = sorted(filter(None, (each.in_unit("s") for each in times)))
    return found[:: len(found) // _ENOUGH + 1] + found[-1:]
