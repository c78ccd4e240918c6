"""A column of numbers as a category: its label, unit, kind, direction and values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import cast, get_args

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed_up_to, msg, sentences
from companion.base.text import key
from companion.decks import headings as words
from companion.decks.clocks import HOURS, counted_in, unit_of_pattern
from companion.decks.columns import KINDS, completed, unclear_time
from companion.decks.directions import (
    Reason,
    counts_things,
    evident_kind,
    is_a_race,
    stated_direction,
)
from companion.decks.figures import LARGEST, Figure, mark_proved_by, settled, value_in
from companion.decks.model import Basis, Category, Kind, written
from companion.decks.notation import TIME, parts_of
from companion.decks.units import kind_of, names_a_unit, scale_in, symbol_of, tidy
from companion.importing.grid import SheetCell, figure_in, undressed
from companion.importing.layout import SheetColumn

_SCALE = re.compile(r"(?i)[ (\[]*(?:out of |/ ?|\b[01] ?(?:-|–|to) ?)(5|10|20|100)[)\]]?$")
_BRACKETED = re.compile(r"(?P<label>.+?) ?[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]")
_TRAILING = re.compile(r"(?P<label>.+?)(?:,? in |, ?| / |[ _])(?P<unit>[^ _]+)")
# Units that, at the end of a heading, are likelier to be words, as in "Launch year".
_WORDS_TOO = re.compile(
    r"(?i)year|in|day|month|week|min|second|decade|century|degree|stone|yard|revs|[bknpwy]|mo|ha"
)
_BRIEF = ("ms", "s", "min")
_COUNTED = re.compile(
    r"(?i)\b(population|people|inhabitants|speakers|visitors|followers|subscribers|fans|users"
    r"|views|streams|sales|sold|downloads|passengers|budget|revenue|gross|worth|price|cost|fee)\b"
)
# Translators: each is the {rule} of "In {label}, {rule}: {examples}."
_TAKEN_AS = {
    "range": msg("a range counts as its middle"),
    "over": msg("a bound counts as the bound itself"),
    "under": msg("a bound counts as the bound itself"),
    "about": msg("an estimate counts as exact"),
}
_TIMES_ARE = {  # by whether they are in hours, and whether that is still in doubt
    (True, False): msg("times are hours and minutes"),
    (True, True): msg("times are hours and minutes, unless you end the heading with (m:ss)"),
    (False, False): msg("times are minutes and seconds"),
    (False, True): msg("times are minutes and seconds, unless you end the heading with (h:mm)"),
}


@dataclass
class ColumnReading:
    category: Category
    values: list[float | None]
    why: Reason  # that it wins the way it does


def decimal_mark_in(column: SheetColumn) -> str | None:
    return mark_proved_by(undressed(cell.text) for cell in column.values if cell.number is None)


def read_category(column: SheetColumn, usual_mark: str | None, notes: list[Words]) -> ColumnReading:
    heading, told = stated_direction(column.heading)
    detail = column.details.get("wins", "")
    told = words.direction(detail) or told or stated_direction(f"{heading} {detail}")[1]
    race = is_a_race(heading, column.details.get("unit") or _unit_of_the_first(column))
    scale = None if race else _SCALE.search(heading)
    label, unit = _label_and_unit(heading[: scale.start()] or heading if scale else heading)
    if race and kind_of(unit) != "time" and unit_of_pattern(unit) is None:
        label, unit = heading, ""  # the km/h of "0-100 km/h" is not that of its figures
    unit = column.details.get("unit", "").strip("()[]") or unit
    clock = unit_of_pattern(unit)
    unit = unit if clock is None else clock
    counted = _COUNTED.search(label) is not None
    mark = decimal_mark_in(column) or usual_mark or _mark_by_size(column.values)
    figures = [_figure(cell, label, mark) for cell in column.values]
    if counted and not unit:  # where 67m is never metres
        figures = settled(figures, ["million"])
    out_of = column.details.get("out of") or (scale and scale[1]) or ""
    basis = column.details.get("basis")
    category = Category(
        label,
        kind=cast(Kind, _given_kind(column) or (TIME if clock else "number")),
        unit="million" if counted and unit.lower() == "m" else unit,
        out_of=int(out_of) if out_of.isdecimal() and int(out_of) else None,
        other_names=_other_names(column, label),
        basis=cast(Basis, basis) if basis in get_args(Basis) else "sourced",
        meaning=column.details.get("meaning", ""),
        printed_as=column.details.get("printed as", ""),
    )
    if unclear := unclear_time(category, figures, lambda at: _quoted(column.values[at], label)):
        raise BadInput(sentences(unclear, msg("Or end the heading with (m:ss) or (h:mm).")))
    category, figures = completed(category, figures)
    exact = [_value(c, f, category) for c, f in zip(column.values, figures, strict=True)]
    values = dict(zip(column.values, _shortened(exact, figures, category), strict=True))
    kind, why = _kind(column, category, exact, {figure.form for figure in figures})
    if race:
        why = "race"
    elif not told and kind_of(category.unit) == "time" and symbol_of(category.unit) in _BRIEF:
        why = "brief"
    category = replace(
        category,
        wins=told or ("low" if race or kind in ("year", "rank") else "high"),
        kind="rating" if category.out_of and kind == "number" else kind,
        unit="" if kind == "year" else category.unit,
    )
    notes += _assumptions(category, values, figures)
    in_order = [values.get(cell) for cell in column.cells]
    return ColumnReading(category, in_order, "sheet" if told else why)


def _quoted(cell: SheetCell, label: str, most: int | None = None) -> Words:
    text = repr(cell.text[:most])
    return msg("{place} ({label}): {text}", place=cell.place, label=label, text=text)


def _unit_of_the_first(column: SheetColumn) -> str:
    figure = figure_in(column.values[0].text) if column.values else None
    return figure.unit if figure else ""


def _label_and_unit(heading: str) -> tuple[str, str]:
    found = _BRACKETED.fullmatch(heading)
    if found and unit_of_pattern(found["unit"]) is not None:
        return found["label"], found["unit"]
    if found and (
        names_a_unit(found["unit"]) or re.search(r"[/²°%$£€₹]|\bper\b|^\w+s$", found["unit"])
    ):
        return found["label"], found["unit"]
    found = _TRAILING.fullmatch(heading)
    if found and names_a_unit(found["unit"]) and not _WORDS_TOO.fullmatch(found["unit"]):
        return found["label"], found["unit"].replace("m2", "m²")
    return heading, ""


def _other_names(column: SheetColumn, label: str) -> tuple[str, ...]:
    given = map(str.strip, column.details.get("also called", "").split(";"))
    spaced = " ".join(words.heading_words(label))
    return tuple(
        dict.fromkeys(name for name in (*given, spaced) if key(name) not in ("", key(label)))
    )


def _figure(cell: SheetCell, label: str, mark: str | None) -> Figure:
    if cell.number is not None:
        return Figure(tidy(cell.number), written=cell.text)
    if cell.in_hours and (hours := figure_in(f"{cell.text} h")):
        return replace(hours, doubt=cell.text)
    if mark and (figure := figure_in(cell.text, mark)):
        return figure
    readings = {figure.amount: figure for each in ".," if (figure := figure_in(cell.text, each))}
    if len(readings) > 1:
        fault = msg(
            "{cell} could be a decimal or a number of thousands.", cell=_quoted(cell, label)
        )
        terminal = msg("Give --decimal point or --decimal comma.")
        page = msg("Choose the decimal mark below.")
        raise BadInput(sentences(fault, by_place(terminal=terminal, page=page)))
    if not readings:
        fault = msg(
            "{cell} is not one number. Write one, or leave it empty.", cell=_quoted(cell, label, 40)
        )
        terminal = msg(
            'If the column is text, give --clue "{label}" or --ignore "{label}".', label=label
        )
        page = msg("If the column is text, use {label} as a clue, or leave it out.", label=label)
        raise BadInput(sentences(fault, by_place(terminal=terminal, page=page)))
    return readings.popitem()[1]


def _mark_by_size(cells: list[SheetCell]) -> str | None:
    """The decimal mark that sizes show: beside 950, the mark in 1,234 separates thousands."""
    figures = [figure for cell in cells if (figure := figure_in(cell.text))]
    digits = [found[0] for cell in cells if (found := re.search(r"\d(?:[.,]?\d)*", cell.text))]
    marks = {mark for each in digits for mark in ".," if mark in each}
    large = any(each.isdecimal() and len(each.lstrip("0")) > 2 for each in digits)
    if len(marks) == 1 and (large or any(figure.form == "year" for figure in figures)):
        return "." if marks == {","} else ","
    return None


def _value(cell: SheetCell, figure: Figure, category: Category) -> float:
    # The kind is not settled yet: under "Reign (years)", 44 BC may still show a column of years.
    dated = figure.form == "year" and symbol_of(category.unit) == "year"
    value = figure.amount if dated else value_in(category, figure)
    if value is None:
        fault = msg(
            "{cell} cannot be compared with {unit}. Use one unit for the column.",
            cell=_quoted(cell, category.label),
            unit=category.unit or KINDS["rating" if category.out_of else category.kind],
        )
        raise BadInput(fault)
    if abs(value) >= LARGEST:
        at = _quoted(cell, category.label)
        raise BadInput(msg("{cell} is too large to compare exactly. Use a larger unit.", cell=at))
    return value


def _shortened(values: list[float], figures: list[Figure], category: Category) -> list[float]:
    """Cuts what a conversion made endless to a length for a card, if no comparison changes."""
    if category.kind in ("time", "feet and inches"):
        return values
    endless = {
        value
        for value, figure in zip(values, figures, strict=True)
        if (value != figure.amount or figure.form) and value != tidy(value, digits=12)
    }
    ordered = sorted(set(values))
    for digits in range(6, 15):
        short = {value: tidy(value, digits) if value in endless else value for value in ordered}
        if all(low < high for low, high in pairwise(short.values())):
            return [short[value] for value in values]
    return values


def _assumptions(
    category: Category, values: dict[SheetCell, float], figures: list[Figure]
) -> Iterator[Words]:
    """What the report must say of how a column was read."""
    label, unit = category.label, f"/{category.out_of}" if category.out_of else category.unit
    units = {symbol_of(scale_in(unit)[1]), *(figure.unit for figure in figures)} - {""}
    if len(units) > 1 and not kind_of(unit).startswith("other") and category.kind != "time":
        usual = msg("ratings out of {most}", most=category.out_of) if category.out_of else unit
        yield msg(
            "{label} mixes units, so all of it is converted to {unit}.", label=label, unit=usual
        )
    if "ton" in units and len(units) > 1:
        yield msg(
            "In {label}, a ton is taken as a metric tonne of 1,000 kg. "
            "For another, write short tons (US) or long tons (UK).",
            label=label,
        )
    examples: dict[Words, list[Words]] = {}
    for (cell, value), figure in zip(values.items(), figures, strict=True):
        alone = figure_in(cell.text) if cell.number is None else None
        rule: Words | None = _TAKEN_AS.get(figure.qualifier)
        if alone and alone.ambiguous and (alone.unit, alone.scaled) != (figure.unit, figure.scaled):
            rule = rule or msg("the rest of the column shows what is meant")
        meant = written(category, value)
        if alone and alone.ambiguous and alone.form == figure.form == TIME and not rule:
            rule = _TIMES_ARE[counted_in(figure) == HOURS, bool(figure.ambiguous)]
            meant = " ".join(f"{n} {each}" for n, each in parts_of(abs(value), unit, TIME) if n)
        if rule:
            example = msg("{text} is {figure}", text=cell.text, figure=meant or 0)
            examples.setdefault(rule, []).append(example)
    for rule, found in examples.items():
        shown = listed_up_to(2, found)
        yield msg("In {label}, {rule}: {examples}.", label=label, rule=rule, examples=shown)


def _given_kind(column: SheetColumn) -> str:
    given = column.details.get("kind", "").lower()
    return given if given in get_args(Kind) else ""


def _kind(
    column: SheetColumn, category: Category, values: list[float], marked: set[str]
) -> tuple[Kind, Reason]:
    if category.kind in ("time", "feet and inches"):
        return category.kind, "default"
    if _given_kind(column):
        return category.kind, category.kind
    label, unit = category.label, category.unit
    named = evident_kind(label)
    if values and all(value == int(value) for value in values) and symbol_of(unit) in ("", "year"):
        dated = named == "year" and max(map(abs, values)) > 100 and max(values) <= 2200
        hinted = words.kind_by_heading(label) == "year" and not counts_things(label)
        dated = dated or (hinted and median(values) >= 1000 and max(values) <= 2200)
        if "year" in marked or dated:
            return "year", "year"
        if "rank" in marked or (named == "rank" and min(values) >= 1):
            return "rank", "rank"
        measured = words.is_a_measure(label) or unit or counts_things(label)
        if not measured and min(values) >= 1400 and 1700 <= max(values) <= 2050:
            return "year", "years"
    return "number", "default"
