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
from companion.decks.model import Category, Kind, Wins
from companion.decks.notation import RANK, YEAR
from companion.decks.units import kind_of, known_unit, scale_in, symbol_of
from companion.learning.text import as_written

_SCALE = re.compile(r"(?i)[ (\[]*(?:out of |/ ?|\b[01] ?(?:-|–|to) ?)(5|10|20|100)[)\]]?$")
_BRACKETED = re.compile(r"(?P<label>.*\w.*?) ?[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]?")
_TWO_UNITS = re.compile(r"(?:(.*?\w)(?: in)?[ /(\[]+)?([A-Za-z]+) ?[/(] ?([A-Za-z]+)[)\]]*")
_BY_AGE = re.compile(r"(?i)(?<=\w)\W+(?:(?P<old>oldest|older)|youngest|younger) wins\W*$")
_SIGNED = re.compile(
    r"temperat|\btemp\b|melt|boil|freez|schmelz|siede|altitude|elevation|sea level|lowest|tiefst"
    r"|magnitude|latitude|longitude|differen|profit"
)
_CYLINDERS = r"(?:(?:no|number|anzahl) (?:of |der )?)?[cz][yi]l(?:ind\w*)?"


@dataclass(frozen=True)
class CategoryGuess:
    category: Category
    why: Words  # that it wins the way it does


@dataclass(frozen=True)
class Heading:
    """A row's printed label, taken apart."""

    label: str
    unit: str = ""
    second_unit: str = ""  # the PS of "Leistung kW/PS"
    out_of: int | None = None
    wins: Wins | None = None
    oldest_wins: bool | None = None  # which is the lowest of years, but the highest of ages
    whole: str = ""  # with its unit and scale

    @classmethod
    def of(cls, printed: str) -> "Heading":
        whole, wins = stated_direction(printed)
        if age := _BY_AGE.search(whole):
            whole = whole[: age.start()]
        scale = None if is_a_race(whole) else _SCALE.search(whole)
        rest = whole[: scale.start()] or whole if scale else whole
        two = _TWO_UNITS.fullmatch(rest)
        if two and known_unit(two[2]) and kind_of(two[2]) == kind_of(two[3]):
            named = two[1] or "", symbol_of(two[2]), symbol_of(two[3])
        else:
            named = *label_and_unit(rest), ""
        oldest = bool(age["old"]) if age else None
        return cls(*named, int(scale[1]) if scale else None, wins, oldest, whole)

    @property
    def may_be_negative(self) -> bool:
        return kind_of(self.unit) == "temperature" or bool(_SIGNED.search(key(self.label)))

    @property
    def counts_cylinders(self) -> bool:
        return not self.unit and bool(re.fullmatch(_CYLINDERS, key(self.label)))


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


def guess_category(heading: Heading, figures: Sequence[Figure]) -> CategoryGuess:
    """The category. The highest wins, but for years, ranks, races and what the card says."""
    label, stated = heading.label, heading.wins
    if 3 * sum(bool(figure.unit) for figure in figures) <= len(figures):
        figures = [figure for figure in figures if not figure.unit]  # a few are misreadings
    category = Category(as_written(label, names=False), unit=heading.unit, out_of=heading.out_of)
    category, figures = completed(category, figures)
    # Translators: the reasons in this file follow "highest wins, because".
    why: Words = msg("that is the default")
    if category.out_of:
        category = replace(category, kind="rating")
    elif key(category.unit) in ("", "year") and (dated := _year_or_rank(label, figures)):
        kind, why = dated
        category = replace(category, wins="low", kind=kind, unit="")
    elif is_a_race(heading.whole, category.unit):
        category, why = replace(category, wins="low"), msg("it is the time that something takes")
    if heading.oldest_wins is not None:
        stated = "low" if heading.oldest_wins == (category.kind == "year") else "high"
    if stated:
        category, why = replace(category, wins=stated), msg("the card says so")
    return CategoryGuess(replace(category, label=category.label or category.unit), why)


def _year_or_rank(label: str, figures: Sequence[Figure]) -> tuple[Kind, Words] | None:
    amounts = [figure.amount for figure in figures]
    if not amounts or any(amount % 1 for amount in amounts):
        return None
    form = Counter(figure.form for figure in figures).most_common(1)[0][0]
    dated = sum(1000 <= amount < 3000 for amount in amounts) >= 0.8 * len(amounts)
    recent = sum(1700 <= amount <= 2050 for amount in amounts) >= 0.9 * len(amounts)
    with_an_era = sum(figure.form == YEAR for figure in figures) > 1  # "460 BC", beside 1834
    if form == YEAR or with_an_era or (headings.kind_by_heading(label) == YEAR and dated):
        return "year", msg("it is a year")
    if form == RANK or (evident_kind(label) == RANK and _are_places(amounts)):
        return "rank", msg("it is a rank")
    if recent and len(amounts) > 5 and not headings.is_a_measure(label):
        return "year", msg("its values look like years")
    return None


def _are_places(amounts: Sequence[float]) -> bool:
    # A pack may call a score its 'rank', but cards seldom share a place in a table.
    return min(amounts) >= 1 and len(set(amounts)) >= 0.8 * len(amounts)
