"""A category from its printed label and its figures."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.base.messages import Words, msg
from companion.base.text import key
from companion.decks import headings
from companion.decks.columns import completed
from companion.decks.directions import evident_kind, is_a_race, stated_direction
from companion.decks.figures import Figure
from companion.decks.model import Category, Kind
from companion.decks.notation import RANK, YEAR
from companion.decks.units import kind_of, known_unit, scale_in, symbol_of
from companion.learning.text import as_written

_SCALE = re.compile(r"(?i)[ (\[]*(?:out of |/ ?|\b[01] ?(?:-|–|to) ?)(5|10|20|100)[)\]]?$")
_BRACKETED = re.compile(r"(?P<label>.*\w.*?) ?[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]?")


@dataclass(frozen=True)
class CategoryGuess:
    category: Category
    why: Words  # that it wins the way it does


def label_and_unit(printed: str) -> tuple[str, str]:
    label, _, after = printed.partition("/")
    if len(label) > 4 and known_unit(after.strip()) and kind_of(after.strip()) != "time":
        return label.strip(), symbol_of(after.strip())  # "Speed/km/h", but not "Meals/day"
    found = _BRACKETED.fullmatch(printed)
    if not found:
        return printed, ""
    size, unit = scale_in(found["unit"])
    if known_unit(found["unit"]):
        return found["label"], symbol_of(found["unit"])
    if size > 1 or re.search(r"[/²°%$£€₹]|\bper\b|^[^\W\d]+s$", unit):
        return found["label"], found["unit"]
    return printed, ""


def guess_category(printed: str, figures: Sequence[Figure]) -> CategoryGuess:
    """The category. The highest wins, but for years, ranks, races and what the card says."""
    heading, stated = stated_direction(printed)
    scale = None if is_a_race(heading) else _SCALE.search(heading)
    label, unit = label_and_unit(heading[: scale.start()] or heading if scale else heading)
    if 3 * sum(bool(figure.unit) for figure in figures) <= len(figures):
        figures = [figure for figure in figures if not figure.unit]  # a few are misreadings
    category = Category(
        as_written(label, names=False), unit=unit, out_of=int(scale[1]) if scale else None
    )
    category, figures = completed(category, figures)
    # Translators: the reasons in this file follow "highest wins, because".
    why: Words = msg("that is the default")
    if category.out_of:
        category = replace(category, kind="rating")
    elif key(category.unit) in ("", "year") and (dated := _year_or_rank(label, figures)):
        kind, why = dated
        category = replace(category, wins="low", kind=kind, unit="")
    elif is_a_race(heading, category.unit):
        category, why = replace(category, wins="low"), msg("it is the time that something takes")
    if stated:
        category, why = replace(category, wins=stated), msg("the card says so")
    return CategoryGuess(replace(category, label=category.label or category.unit), why)


def _year_or_rank(label: str, figures: Sequence[Figure]) -> tuple[Kind, Words] | None:
    amounts = [figure.amount for figure in figures]
    if not amounts or any(amount % 1 for amount in amounts):
        return None
    form = Counter(figure.form for figure in figures).most_common(1)[0][0]
    dated = sum(1000 <= amount <= 2100 for amount in amounts) >= 0.8 * len(amounts)
    recent = sum(1700 <= amount <= 2050 for amount in amounts) >= 0.9 * len(amounts)
    if form == YEAR or (headings.kind_by_heading(label) == YEAR and dated):
        return "year", msg("it is a year")
    if form == RANK or (evident_kind(label) == RANK and _are_places(amounts)):
        return "rank", msg("it is a rank")
    if recent and len(amounts) > 5 and not headings.is_a_measure(label):
        return "year", msg("its values look like years")
    return None


def _are_places(amounts: Sequence[float]) -> bool:
    # A pack may call a score its 'rank', but cards seldom share a place in a table.
    return min(amounts) >= 1 and len(set(amounts)) >= 0.8 * len(amounts)
