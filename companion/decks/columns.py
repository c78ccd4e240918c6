"""A category's column of figures, as a sheet or a deck folder holds it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from companion.base.messages import Words, msg
from companion.decks.figures import (
    Figure,
    context_of,
    read_figure,
    settled,
    unclear_times,
    value_in,
)
from companion.decks.model import Category, Deck, Kind, written
from companion.decks.notation import FEET_AND_INCHES, TIME
from companion.decks.units import kind_of, known_unit, symbol_of

_UNITS_OF_FORM = {TIME: ("s", "min", "h"), FEET_AND_INCHES: ("ft", "in")}
# Translators: what a category holds, as in "5 kg cannot be compared with a year".
KINDS = {
    "number": msg("a number"),
    "year": msg("a year"),
    "rank": msg("a rank"),
    "rating": msg("a rating"),
}


def completed(category: Category, figures: Sequence[Figure]) -> tuple[Category, list[Figure]]:
    """The category with the unit and kind that its figures show, and the figures as settled."""
    figures = settled(figures, context_of(category))
    units = Counter(figure.unit for figure in figures if figure.unit)
    usual = next((f for unit, _ in units.most_common(1) for f in figures if f.unit == unit), None)
    if usual and usual.out_of and category.unit != "%":
        category = replace(category, out_of=category.out_of or usual.out_of)
    elif usual and not (category.unit or category.out_of or category.kind in ("year", "rank")):
        category = replace(category, unit=_unit_for(usual, figures))
    if category.kind in _UNITS_OF_FORM and not category.unit:
        category = replace(category, unit=_UNITS_OF_FORM[category.kind][0])
    if category.kind == "number" and not category.out_of:
        in_parts = [figure for figure in figures if figure.form in _UNITS_OF_FORM]
        if in_parts and 3 * len(in_parts) >= units.total():
            form = in_parts[0].form
            if symbol_of(category.unit) in _UNITS_OF_FORM[form]:
                category = replace(category, kind=cast(Kind, form))
    return category, figures


def unclear_time(
    category: Category, figures: Sequence[Figure], cell_at: Callable[[int], Words]
) -> Words | None:
    """Says which is the first time that the column does not settle, if there is one."""
    if (category.kind == TIME and category.unit) or not any(f.form == TIME for f in figures):
        return None
    unit = symbol_of(completed(category, figures)[0].unit)
    for at in unclear_times(figures, context_of(category), unit):
        if figures[at].form == TIME:
            return msg(
                "{cell} could be in minutes or in hours, beside the other times. "
                "Write hours, minutes and seconds, as in 0:12:30 or 12:30:00.",
                cell=cell_at(at),
            )
        return msg(
            "{cell} could be seconds, minutes or hours, beside the other times. Give it a unit.",
            cell=cell_at(at),
        )
    return None


def value_on_a_card(deck: Deck, label: str, figure: Figure) -> float | None:
    """A figure given in play, read in the light of what the deck's cards have in that category."""
    category = deck.category(label)
    if figure.ambiguous and kind_of(category.unit) == "time":
        values = (card.values[label] for card in deck.cards)
        known = [read_figure(f"{value} {category.unit}") for value in values if value]
        [figure] = settled([figure], [*context_of(category), *filter(None, known)])
    return value_in(category, figure)


def _unit_for(usual: Figure, figures: Sequence[Figure]) -> str:
    """The unit, which says how a time prints: 1:30 in h, 75:30 in min, 1:15:30 in s."""
    if usual.form == TIME:
        times = [figure for figure in figures if figure.form == TIME]
        if any(" h" in each.written for each in times) and not any(f.amount % 60 for f in times):
            return "h"
        long = [each for each in times if each.amount >= 3600]
        return "min" if long and all(each.written.count(":") == 1 for each in long) else "s"
    known = known_unit(usual.unit)
    return known.several if known and known.symbol == known.one else usual.unit


def as_cell(category: Category, value: float | None) -> str | float | None:
    """A value for a sheet: times and heights as they are written, where that loses nothing."""
    if category.kind not in _UNITS_OF_FORM or value is None:
        return value
    text = written(category, value)
    figure = read_figure(text)
    return text if figure and value_in(category, figure) == value else value
