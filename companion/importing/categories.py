"""A column of numbers as a category: its label, unit, kind, direction and values."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import cast, get_args

from companion.base.errors import BadInput
from companion.base.text import key
from companion.decks import headings as words
from companion.decks.figures import LARGEST, decimal_mark_of
from companion.decks.model import Basis, Category, Kind, Wins
from companion.importing.grid import Cell
from companion.importing.layout import Column
from companion.importing.quantities import (
    KNOWN_UNITS,
    Quantity,
    conversion,
    is_blank,
    split_quantity,
    standard,
)

_SCALE = re.compile(r"(?i)[ (\[]*(?:out of |/ ?|\b[01] ?(?:-|–|to) ?)(5|10|20|100)[)\]]?$")
_BRACKETED = re.compile(r"(?P<label>.+?) ?[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]")
_TRAILING = re.compile(r"(?P<label>.+?)(?:,? in |, ?| / |[ _])(?P<unit>[^ _]+)")
_WORDS_TOO = ("year", "in", "day", "month", "week", "min", "second")  # as in "Launch year"


@dataclass(frozen=True)
class Reading:
    category: Category
    values: list[float | None]
    why: str  # that it wins the way it does


def decimal_mark_in(column: Column) -> str | None:
    written = (cell for cell in column.values if cell.number is None)
    return decimal_mark_of(q.figure for cell in written if (q := split_quantity(cell.text)))


def read_category(column: Column, usual_mark: str | None, notes: list[str]) -> Reading:
    heading, told = column.heading, words.direction(column.details.get("wins", ""))
    for text in (heading, column.details.get("wins", "")):
        if (remark := words.DIRECTION_REMARK.search(text)) and (
            way := words.direction(remark["way"])
        ):
            heading, told = heading.replace(remark[0], "").strip(), told or way
    scale = _SCALE.search(heading)
    label, unit = _label_and_unit(heading[: scale.start()] or heading if scale else heading)
    unit = column.details.get("unit", "").strip("()[]") or unit
    quantities = {cell: _quantity(cell, label) for cell in column.values}
    units = Counter(quantity.unit for quantity in quantities.values() if quantity.unit)
    unit = "" if is_blank(unit) else unit
    unit = unit or next((most for most, _ in units.most_common(1)), "")
    if len({standard(each) for each in (unit, *units)}) > 1:
        notes.append(f"{label} mixes units, so all of it is converted to {unit}.")
    mark = decimal_mark_in(column) or usual_mark or _mark_by_size(list(quantities.values()))
    values = [
        _value(cell, quantities[cell], label, unit, mark) if cell in quantities else None
        for cell in column.cells
    ]
    scales = {quantity.out_of for quantity in quantities.values()} - {None}
    if len(scales) > 1:
        raise BadInput(f"{label} mixes ratings out of different totals. Use one scale for all.")
    out_of = column.details.get("out of") or (scale and scale[1]) or next(iter(scales), None)
    known = [value for value in values if value is not None]
    kind, why = _kind(column, label, unit, known, {q.kind for q in quantities.values()})
    category = Category(
        label,
        told or ("low" if kind in ("year", "rank") else "high"),
        "rating" if out_of and kind == "number" else kind,
        "" if kind == "year" else unit,
        int(out_of) if out_of and str(out_of).isdecimal() and int(out_of) else None,
        _other_names(column, label),
        cast(Basis, basis)
        if (basis := column.details.get("basis")) in get_args(Basis)
        else "sourced",
    )
    return Reading(category, values, "the sheet says so" if told else why)


def overruled(reading: Reading, wins: Wins) -> Reading:
    return replace(reading, category=replace(reading.category, wins=wins), why="you said so")


def _label_and_unit(heading: str) -> tuple[str, str]:
    if (found := _BRACKETED.fullmatch(heading)) and (
        standard(found["unit"]) in KNOWN_UNITS
        or re.search(r"[/²°%$£€₹]|\bper\b|^\w+s$", found["unit"])
    ):
        return found["label"], found["unit"]
    found = _TRAILING.fullmatch(heading)
    if found and standard(found["unit"]) in KNOWN_UNITS and found["unit"].lower() not in _WORDS_TOO:
        return found["label"], found["unit"].replace("m2", "m²")
    return heading, ""


def _other_names(column: Column, label: str) -> tuple[str, ...]:
    given = map(str.strip, column.details.get("also called", "").split(";"))
    spaced = " ".join(words.heading_words(label))
    return tuple(
        dict.fromkeys(name for name in (*given, spaced) if key(name) not in ("", key(label)))
    )


def _quantity(cell: Cell, label: str) -> Quantity:
    if cell.number is not None:
        return Quantity("1", factor=cell.number)
    if quantity := split_quantity(cell.text):
        return quantity
    raise BadInput(
        f"{cell.place} ({label}): {cell.text[:40]!r} is not one number. Write one, or leave it "
        f'empty. If the column is text, give --clue "{label}" or --ignore "{label}".'
    )


def _mark_by_size(quantities: list[Quantity]) -> str | None:
    """Beside 950, the mark in 1,234 separates thousands."""
    plain = [int(q.figure) for q in quantities if q.figure.isdecimal()]
    marks = {mark for q in quantities for mark in ".," if mark in q.figure}
    in_years = any(quantity.kind == "year" for quantity in quantities)
    if len(marks) == 1 and (in_years or (plain and max(plain) >= 100)):
        return "." if marks == {","} else ","
    return None


def _value(cell: Cell, quantity: Quantity, label: str, unit: str, mark: str | None) -> float:
    where = f"{cell.place} ({label}): {cell.text!r}"
    readings = {each: value for each in ".," if (value := quantity.value(each)) is not None}
    if len(set(readings.values())) > 1 and mark is None:
        raise BadInput(
            f"{where} could be a decimal or a number of thousands. "
            "Give --decimal point or --decimal comma."
        )
    factor = conversion(quantity.unit, unit) if quantity.unit else 1.0
    if factor is None:
        raise BadInput(f"{where} cannot be compared with {unit}. Use one unit for the column.")
    value = float(f"{readings.get(mark or '', next(iter(readings.values()))) * factor:.15g}")
    if abs(value) >= LARGEST:
        raise BadInput(f"{where} is too large to compare exactly. Use a larger unit.")
    return int(value) if value.is_integer() else value


def _kind(
    column: Column, label: str, unit: str, values: list[float], marked: set[str]
) -> tuple[Kind, str]:
    if (given := column.details.get("kind", "").lower()) in get_args(Kind):
        return cast(Kind, given), f"it is a {given}"
    named = words.kind_by_heading(label)
    if all(value == int(value) for value in values) and standard(unit) in ("", "year"):
        dated = named == "year" and max(map(abs, values)) > 100 and max(values) <= 2200
        if "year" in marked or dated:
            return "year", "it is a year"
        if "rank" in marked or (named == "rank" and min(values) >= 1):
            return "rank", "it is a rank"
        measured = words.is_a_measure(label) or unit
        if not measured and min(values) >= 1400 and 1700 <= max(values) <= 2050:
            return "year", "its values look like years"
    return "number", "that is the default"
