"""What made-up cards say: the figures of one category, printed alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

Chance = np.random.Generator
T = TypeVar("T")
_UNITS = "l l l l l m m cm kg g t s cc hp PS kW km/h mph lbs ft in % % yrs mm kN Nm bhp oz"
_KINDS = {
    "score": 10,
    "decimal": 6,
    "thousands": 2,
    "year": 1,
    "frost": 1,
    "feet": 0.5,
    "times": 0.5,
}
_NO_VALUE = ("N/A", "n/a", "Unknown", "-", "None")


def one_of(choices: Sequence[T], chance: Chance) -> T:
    return choices[int(chance.integers(len(choices)))]


@dataclass(frozen=True)
class RowForm:
    kind: str
    most: float
    spread: float  # of the logarithm; with none, figures are even from 0 to the most
    decimals: int
    trimmed: bool  # 2 rather than 2.0
    marks: str  # before decimals, and between thousands
    unit: str
    gaps: float  # the share of cards with no value

    @classmethod
    def any(cls, chance: Chance) -> "RowForm":
        shares = np.array(list(_KINDS.values()))
        kind = list(_KINDS)[chance.choice(len(shares), p=shares / shares.sum())]
        most = {
            "score": one_of((5, 10, 10, 20, 30, 50, 100, 100, 200, 250, 1000), chance),
            "thousands": 10 ** chance.uniform(3.3, 5.3),
        }.get(kind, 10 ** chance.uniform(0.3, 2))
        has_unit = chance.random() < {"score": 0.2, "decimal": 0.6, "thousands": 0.5}.get(kind, 0)
        return cls(
            kind,
            most,
            chance.uniform(0.15, 1.6) * (chance.random() < (0.35 if kind == "score" else 0.8)),
            one_of((1, 1, 2), chance),
            chance.random() < 0.45,
            one_of((".,", ".,", ",.", ". ", ", ", "."), chance),
            one_of(("", " "), chance) + one_of(_UNITS.split(), chance) if has_unit else "",
            0.2 * (chance.random() < 0.08),
        )

    @classmethod
    def large(cls, chance: Chance) -> "RowForm":
        most, spread = 10 ** chance.uniform(3.5, 6), chance.uniform(0.6, 1.8)
        unit = one_of((" €", " €", " $", " cm³", " km²", " kg", ""), chance)
        return replace(cls.any(chance), kind="thousands", most=most, spread=spread, unit=unit)

    def text(self, chance: Chance) -> str:
        if chance.random() < self.gaps:
            return _NO_VALUE[int(self.most * 7) % len(_NO_VALUE)]
        size = np.exp(self.spread * (chance.normal() - 1)) if self.spread else chance.random()
        amount = self.most * size
        if self.kind == "year":
            return str(2024 - int(amount * 4) % 900)
        if self.kind == "frost":
            return f"{round(amount - self.most / 2)}°C"
        if self.kind == "feet":
            return f"{chance.integers(2, 9)}'{chance.integers(12)}\""
        if self.kind == "times":
            return f"{chance.integers(1, 5)} x {round(amount * 5) + 1}"
        if self.kind == "score":
            return f"{round(amount)}{self.unit}"
        if self.kind == "thousands":
            text = f"{round(amount, -int(chance.integers(3))):,.0f}"
        else:
            text = f"{amount:.{self.decimals}f}"
            if self.trimmed:
                text = f"{amount:.0f}" if chance.random() < 0.3 else f"{float(text):g}"
        return text.translate({ord("."): self.marks[0], ord(","): self.marks[1:]}) + self.unit
