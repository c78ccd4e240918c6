"""The one reader of figures, for typing, speech, sheets, deck folders and printed cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.base.language import ENGLISH
from companion.decks.clocks import Clocks, counted_in
from companion.decks.model import Category
from companion.decks.notation import FEET_AND_INCHES, RANK, TIME, YEAR, Figure
from companion.decks.number_words import LARGEST, parse_figure
from companion.decks.reading import LONGEST_FIGURE, readings
from companion.decks.units import (
    CURRENCIES,
    converted,
    distance,
    kind_of,
    known_unit,
    scale_in,
    symbol_of,
    tidy,
)

__all__ = [
    "LARGEST", "Figure", "Scale", "context_of", "is_no_value", "mark_proved_by",
    "on_one_scale", "parse_figure", "read_figure", "settled", "unclear_times", "value_in",
]  # fmt: skip

Beside = Iterable[Figure | str]  # other figures of the round or column, or their units
_NO_VALUE = set(ENGLISH.data("numbers")["no_value"])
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
        figures = [each for each in given if isinstance(each, Figure)]
        timed = (symbol_of(unit) for _, unit in headings if kind_of(unit) == "time")
        self.clocks = Clocks(figures, next(timed, ""), declared=_of_form(TIME) in figures)

    def fitting(self, figure: Figure) -> list[Figure]:
        """The readings that suit: none if nothing tells, and several if it could be either."""
        if not (options := _options(figure) if figure.ambiguous else ()):
            return []
        times = [option for option in options if option.form == TIME]
        if len(times) == len(options):
            return self._times(figure, times)
        if not options[0].unit and options[-1].form:  # "one thirty", "five eleven"
            if len(times) > 1 and TIME in self.forms:
                return self._times(figure, times) or times[:1]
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
        nearer = distance(multiple.amount, others) < distance(plain.amount, others)
        return [multiple] if nearer and max(others) >= 10_000 else []

    def _times(self, figure: Figure, times: Sequence[Figure]) -> list[Figure]:
        by_way = {counted_in(each): each for each in times}
        ways = self.clocks.fitting(figure if figure.form == TIME else times[0])
        return [by_way[way] for way in ways if way in by_way]


def _options(figure: Figure) -> tuple[Figure, ...]:
    """The readings of an ambiguous figure, with the decimal mark that it was read by."""
    itself = replace(figure, doubt="")
    both = (readings(figure.doubt, mark) for mark in ".,")
    return next((found for found in both if itself in found and len(found) > 1), ())


def _likeliest(figure: Figure, context: _Context) -> Figure:
    fitting = context.fitting(figure)
    if len(fitting) > 1:
        return replace(fitting[0], doubt=figure.doubt)
    return fitting[0] if fitting else figure


def _as_times(figures: list[Figure], beside: list[Figure | str]) -> list[Figure]:
    """The figures, with "two oh five" as 2:05 beside a time, to tell as much as that does."""
    if not any(isinstance(each, Figure) and each.form == TIME for each in (*figures, *beside)):
        return figures

    def as_time(figure: Figure) -> Figure:
        times = [each for each in _options(figure) if each.form == TIME]
        return replace(times[0], doubt=figure.doubt * (len(times) > 1)) if times else figure

    return [as_time(each) if each.ambiguous and not each.unit else each for each in figures]


def unclear_times(figures: Iterable[Figure], beside: Beside = (), unit: str = "") -> list[int]:
    """The places of the times that the others do not settle, such as 12:30 beside 1:02:03.

    Given the `unit` that bare numbers would take, also of those that seem to be in another.
    """
    beside = list(beside)
    figures = _as_times(list(figures), beside)
    context = _Context([*figures, *beside])
    if TIME not in context.forms:
        return []
    as_settled = _Context([*settled(figures, beside), *beside]).clocks

    def is_unclear(figure: Figure) -> bool:
        if figure.form == TIME:
            return len(context.fitting(figure)) > 1
        bare = bool(unit) and not figure.unit and not figure.form
        return bare and as_settled.could_be_in_another_unit(figure, unit)

    return [at for at, each in enumerate(figures) if is_unclear(each)]


def settled(figures: Iterable[Figure], beside: Beside = ()) -> list[Figure]:
    """The figures of a round or column, each read in the light of the others."""
    figures, beside = list(figures), list(beside)
    if not any(each.ambiguous for each in figures):
        return figures
    figures = _as_times(figures, beside)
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
    beside, given = list(beside), list(figures)
    figures, unclear = settled(given, beside), unclear_times(given, beside)
    kinds = [kind_of(figure.unit) for figure in figures if figure.unit]
    kind = max(kinds, key=kinds.count, default="")
    unit = next((figure.unit for figure in figures if kind_of(figure.unit) == kind), "")
    amounts = [figure.in_unit(unit) for figure in figures]
    context = _Context([*figures, *beside])
    measured = [a for f, a in zip(figures, amounts, strict=True) if f.unit and a is not None]
    units = {each for figure in figures for each in _PARTS.get(figure.form, (figure.unit,))}

    def rivals(at: int, figure: Figure) -> list[float | None]:
        if not figure.unit and not figure.form and unit:  # perhaps meant in another of the units
            others = (converted(figure.amount, each, unit) for each in units)
            gap = distance(figure.amount, measured)
            return [a for a in others if a and (kind == "share" or distance(a, measured) < gap)]
        if figure.form == TIME:
            return [f.in_unit(unit) for f in _options(figure) if at in unclear and f.form == TIME]
        return [each.in_unit(unit) for each in context.fitting(figure)]

    def order(amount: float | None, place: int) -> list[tuple[bool, bool]]:
        others = (a for at, a in enumerate(amounts) if at != place and a is not None)
        return [] if amount is None else [(amount > a, amount < a) for a in others]

    unsure = (
        at
        for at, figure in enumerate(figures)
        if any(order(rival, at) != order(amounts[at], at) for rival in rivals(at, figure))
    )
    return Scale(unit, tuple(figures), tuple(amounts), tuple(unsure))


def context_of(category: Category) -> list[Figure | str]:
    """What a category tells of its figures, to give as `beside`."""
    unit = f"/{category.out_of}" if category.out_of else category.unit
    return [unit, *([_of_form(category.kind)] if category.kind in _PARTS else [])]


def _of_form(form: str) -> Figure:
    return Figure(0, "", "0", form)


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
