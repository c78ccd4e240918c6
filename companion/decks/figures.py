"""The one reader of figures, for typing, speech, sheets, deck folders and printed cards."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.decks.model import Category
from companion.decks.notation import FEET_AND_INCHES, RANK, TIME, YEAR, Figure
from companion.decks.numerals import LARGEST, decimal_mark_of, parse_figure
from companion.decks.reading import LONGEST_FIGURE, readings
from companion.decks.sheet import NO_VALUE
from companion.decks.units import (
    CURRENCIES,
    converted,
    kind_of,
    known_unit,
    scale_in,
    symbol_of,
    tidy,
)

__all__ = [
    "LARGEST", "Figure", "Scale", "context_of", "decimal_mark_of", "is_no_value", "mark_proved_by",
    "on_one_scale", "parse_figure", "read_figure", "settled", "value_in",
]  # fmt: skip

Beside = Iterable[Figure | str]  # other figures of the round or column, or their units
_NO_VALUE = NO_VALUE | {
    "unk", "unkn", "n.a", "n / a", "n/k", "n/d", "n.d.", "tba", "tbc", "??", "???", "---", "−",
    "not known", "not applicable", "not available", "no data", "no value",
}  # fmt: skip
_ENOUGH = 50  # figures of a long column, to show how large its figures are
_PARTS = {TIME: ("s", "min"), FEET_AND_INCHES: ("ft", "in")}


def is_no_value(text: str) -> bool:
    """Whether the text says that there is no figure: 'n/a', 'unknown', '-', or nothing."""
    said = text.strip().lower()
    return said in _NO_VALUE or (len(said) > 1 and said.removesuffix(".") in _NO_VALUE)


def read_figure(text: str, beside: Beside = (), decimal_mark: str | None = None) -> Figure | None:
    """The figure that all of the text gives, in digits or words, or None.

    Unless `decimal_mark` says otherwise, 1,234 is a thousand and more, and 4,5 a decimal.
    """
    if len(text) > LONGEST_FIGURE:
        return None
    for mark in decimal_mark or ".,":
        if found := readings(text, mark):
            if len(found) == 1:
                return found[0]
            figure = replace(found[0], doubt=text)
            return _likeliest(figure, _Context(beside)) if beside else figure
    return None


def mark_proved_by(texts: Iterable[str]) -> str | None:
    """The mark that some figure among the texts proves to be the decimal one, if any does."""
    for text in (text for text in texts if "." in text or "," in text):
        readable = [mark for mark in ".," if read_figure(text, decimal_mark=mark)]
        if len(readable) == 1:
            return readable[0]
    return None


class _Context:
    """What the unambiguous figures and the units of a round or column show."""

    def __init__(self, beside: Beside) -> None:
        given = list(beside)
        plain = [each for each in given if isinstance(each, Figure) and not each.ambiguous]
        headings = [scale_in(each) for each in given if isinstance(each, str)]
        self.units = {symbol_of(unit) for _, unit in headings} | {each.unit for each in plain}
        self.kinds = {kind_of(unit) for unit in self.units if unit}
        self.forms = {each.form for each in given if isinstance(each, Figure)}
        if TIME in self.forms:  # 1:30 is a time, whichever it is
            self.kinds.add("time")
        self.scaled = [figure for figure in plain if figure.scaled][:_ENOUGH]
        self.figures = plain[:: len(plain) // _ENOUGH + 1]
        self.in_multiples = any(size > 1 for size, _ in headings)

    def fitting(self, options: Sequence[Figure]) -> list[Figure]:
        """The readings that suit: none if nothing tells, and several if it could be either."""
        if all(option.form == TIME for option in options):
            return self._times(*options)
        if not options[0].unit and options[-1].form:  # "one thirty", "five eleven"
            return [option for option in options[1:] if option.form in self.forms][:1]
        multiple = next((option for option in options if option.scaled), None)
        if alike := [option for option in options if kind_of(option.unit) in self.kinds]:
            return alike[:1]
        if multiple is None:
            return []
        if self.in_multiples or self.units.intersection(CURRENCIES):
            return [multiple]
        plain = next(option for option in options if option is not multiple)
        others = [figure.amount for figure in self.figures]
        if scaled := self.scaled:
            a_race = all(f.written.endswith("k") and f.amount < 100 * plain.amount for f in scaled)
            return [plain, multiple] if a_race and plain.unit == "m" else [multiple]  # 800m, 5k
        nearer = _distance(multiple.amount, others) < _distance(plain.amount, others)
        return [multiple] if nearer and max(others) >= 10_000 else []

    def _times(self, minutes: Figure, hours: Figure) -> list[Figure]:
        plain = [f for f in self.figures if f.form != TIME or f.written[-1].isalpha()]
        others = [seconds for f in plain if f.unit and (seconds := f.in_unit("s"))]
        if not others:
            return [hours] if "h" in self.units else [minutes] if {"s", "min"} & self.units else []
        near, far = sorted((minutes, hours), key=lambda each: _distance(each.amount, others))
        return [near] if _distance(near.amount, others) < math.log(4) else [near, far]


def _distance(amount: float, others: Iterable[float]) -> float:
    """How many times larger or smaller than the nearest of the others, as a logarithm."""
    ratios = (abs(amount / other) for other in others if other)
    return min((abs(math.log(ratio)) for ratio in ratios if ratio), default=math.inf)


def _options(figure: Figure) -> tuple[Figure, ...]:
    """The readings of an ambiguous figure, with the decimal mark that it was read by."""
    itself = replace(figure, doubt="")
    both = (readings(figure.doubt, mark) for mark in ".,")
    return next((found for found in both if itself in found and len(found) > 1), ())


def _likeliest(figure: Figure, context: _Context) -> Figure:
    options = _options(figure) if figure.ambiguous else ()
    fitting = context.fitting(options) if options else []
    if len(fitting) > 1:
        return replace(fitting[0], doubt=figure.doubt)
    return fitting[0] if fitting else figure


def settled(figures: Iterable[Figure], beside: Beside = ()) -> list[Figure]:
    """The figures of a round or column, each read in the light of the others."""
    figures = list(figures)
    context = _Context([*figures, *beside])
    figures = [_likeliest(figure, context) for figure in figures]
    # With nothing else to go by, 2m and 3M are at least of one kind.
    doubtful = [f for f in figures if f.ambiguous and (f.unit or f.scaled) and f.form != TIME]
    if not doubtful:
        return figures
    lead = doubtful[0]
    context = _Context(["million" if lead.scaled else lead.unit])
    return [
        replace(_likeliest(figure, context), doubt=figure.doubt)
        if figure.ambiguous and figure.form != TIME and figure.scaled != lead.scaled
        else figure
        for figure in figures
    ]


@dataclass(frozen=True)
class Scale:
    """A round's figures in one unit. Where `odd` or `unsure` names any, ask before judging."""

    unit: str
    figures: tuple[Figure, ...]  # as settled
    amounts: tuple[float | None, ...]
    unsure: tuple[int, ...] = ()  # places of figures with another reading that changes the order

    @property
    def odd(self) -> tuple[int, ...]:
        """The places of the figures that cannot be compared with the rest."""
        return tuple(at for at, amount in enumerate(self.amounts) if amount is None)


def on_one_scale(figures: Iterable[Figure], beside: Beside = ()) -> Scale:
    """The figures in the first unit of the commonest kind. One with no unit takes that unit."""
    beside = list(beside)
    figures = settled(figures, beside)
    kinds = [kind_of(figure.unit) for figure in figures if figure.unit]
    kind = max(kinds, key=kinds.count, default="")
    unit = next((figure.unit for figure in figures if kind_of(figure.unit) == kind), "")
    amounts = [figure.in_unit(unit) for figure in figures]
    context = _Context([*figures, *beside])
    measured = [a for f, a in zip(figures, amounts, strict=True) if f.unit and a is not None]
    units = {each for figure in figures for each in _PARTS.get(figure.form, (figure.unit,))}

    def rivals(figure: Figure) -> list[float | None]:
        if not figure.unit and not figure.form and unit:  # perhaps meant in another of the units
            others = (converted(figure.amount, each, unit) for each in units)
            given = _distance(figure.amount, measured)
            return [a for a in others if a and (kind == "share" or _distance(a, measured) < given)]
        options = _options(figure) if figure.ambiguous else ()
        return [each.in_unit(unit) for each in context.fitting(options)] if options else []

    def order(amount: float | None, place: int) -> list[tuple[bool, bool]]:
        others = (a for at, a in enumerate(amounts) if at != place and a is not None)
        return [] if amount is None else [(amount > a, amount < a) for a in others]

    unsure = (
        at
        for at, figure in enumerate(figures)
        if any(order(rival, at) != order(amounts[at], at) for rival in rivals(figure))
    )
    return Scale(unit, tuple(figures), tuple(amounts), tuple(unsure))


def context_of(category: Category) -> list[Figure | str]:
    """What a category tells of its figures, to give as `beside`."""
    unit = f"/{category.out_of}" if category.out_of else category.unit
    return [unit, *([Figure(0, "", "0", category.kind)] if category.kind in _PARTS else [])]


def value_in(category: Category, figure: Figure) -> float | None:
    """The figure as a value of the category, or None if it cannot be one.

    A plain number's category with no unit of its own takes the amount in whatever unit is given.
    """
    [figure] = settled([figure], context_of(category))
    if figure.form in (YEAR, RANK):
        return figure.amount if category.kind == figure.form or not category.unit else None
    if category.out_of and kind_of(figure.unit) == "share":
        return figure.in_unit(f"/{category.out_of}")
    size, unit = scale_in(category.unit)
    if known_unit(figure.unit) and not unit and (category.out_of or category.kind in (YEAR, RANK)):
        return None
    amount = figure.in_unit(unit)
    # Under the heading "£m", 7.8 and £7.8m are the same.
    return tidy(amount / size) if amount is not None and figure.scaled else amount
