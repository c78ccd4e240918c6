"""A category from its printed label and its figures."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.base.text import key
from companion.decks import headings
from companion.decks.figures import Figure
from companion.decks.model import Category, Kind
from companion.decks.notation import FEET_AND_INCHES, RANK, TIME, YEAR
from companion.decks.units import kind_of, known_unit, scale_in, symbol_of
from companion.learning.text import as_written

_SCALE = re.compile(r"(?i)[ (\[]*(?:out of |/ ?|\b[01] ?(?:-|–|to) ?)(5|10|20|100)[)\]]?$")
_BRACKETED = re.compile(r"(?P<label>.*\w.*?) ?[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]?")
_SPRINT = re.compile(r"(?i)\b0 ?(?:-|–|to|auf|à) ?(?:60|62|100)|accel|beschl")


@dataclass(frozen=True)
class Guess:
    category: Category
    why: str  # that it wins the way it does


def label_and_unit(printed: str) -> tuple[str, str]:
    found = _BRACKETED.fullmatch(printed)
    if not found:
        return printed, ""
    size, unit = scale_in(found["unit"])
    if known_unit(found["unit"]):
        return found["label"], symbol_of(found["unit"])
    if size > 1 or re.search(r"[/²°%$£€₹]|\bper\b|^[^\W\d]+s$", unit):
        return found["label"], found["unit"]
    return printed, ""


def guess_category(printed: str, figures: Sequence[Figure]) -> Guess:
    """The highest wins, unless the row is plainly a year, a rank or a sprint."""
    scale = None if _SPRINT.search(printed) else _SCALE.search(printed)
    label, unit = label_and_unit(printed[: scale.start()] or printed if scale else printed)
    units = Counter(figure.unit for figure in figures if figure.unit)
    if not unit and 3 * units.total() > len(figures):
        unit = units.most_common(1)[0][0]
    out_of = Figure(0, unit).out_of or (int(scale[1]) if scale else None)
    kind, why = _kind(label, unit, figures)
    lowest = kind in (YEAR, RANK)
    if _SPRINT.search(printed) and (kind_of(unit) == "time" or (not unit and "0" in printed)):
        lowest, why = True, "it is the time taken to reach a speed"
    category = Category(
        as_written(label or unit, names=False),
        "low" if lowest else "high",
        "rating" if out_of else kind,
        "" if out_of or kind == YEAR else unit,
        out_of,
    )
    return Guess(category, why)


def _kind(label: str, unit: str, figures: Sequence[Figure]) -> tuple[Kind, str]:
    forms = Counter(figure.form for figure in figures)
    form = forms.most_common(1)[0][0] if figures else ""
    usual = "that is the default"
    if form == TIME:
        return "time", usual
    if form == FEET_AND_INCHES:
        return "feet and inches", usual
    named = headings.kind_by_heading(label)
    amounts = [figure.amount for figure in figures]
    if amounts and key(unit) in ("", "year"):
        whole = [amount for amount in amounts if amount == int(amount)]
        dated = sum(1000 <= amount <= 2100 for amount in whole) >= 0.8 * len(amounts)
        recent = sum(1700 <= amount <= 2050 for amount in whole) >= 0.9 * len(amounts)
        if form == YEAR or (named == YEAR and dated):
            return "year", "it is a year"
        if form == RANK or (named == RANK and len(whole) == len(amounts) and _are_places(amounts)):
            return "rank", "it is a rank"
        if recent and len(amounts) > 5 and not headings.is_a_measure(label):
            return "year", "its values look like years"
    return "number", usual


def _are_places(amounts: Sequence[float]) -> bool:
    """A pack may call a score its 'rank', but cards seldom share a place in a table."""
    return min(amounts) >= 1 and len(set(amounts)) >= 0.8 * len(amounts)
