"""A cell as a number with a unit: "£1,200", "4.5 m", "30,000 BC", "3rd", "7/10", "two"."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import text2num

from companion.decks.figures import parse_figure
from companion.decks.sheet import NO_VALUE

_CURRENCY = r"[$£€¥₹]|US\$|Rs\.?|INR|USD|EUR|GBP"
_QUANTITY = re.compile(
    rf"(?i:(?:[~≈]|c\.|ca\.?|circa|about|approx\.?|around) ?)?(?P<rank>#|No\. ?)?(?P<era>AD )?"
    rf"(?P<sign>[-+−–])? ?(?P<currency>{_CURRENCY})? ?(?P<inner_sign>-)?"
    r"(?P<figure>[.,]?\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*(?:[eE][-+]?\d+)?)? ?(?P<fraction>[¼½¾])?"
    r"(?:(?P<ordinal>st|nd|rd|th)\b| ?(?:/|out of) ?(?P<out_of>5|10|20|100)\b)?"
    r"\.? ?(?P<unit>(?:[^\W\d]|[%°$£€¥₹★])(?:[^\W\d]|[./°² -]|(?<=m)[23]){0,24})?"
)
_SCALES = {
    "k": 1e3, "thousand": 1e3, "lakh": 1e5, "lakhs": 1e5, "million": 1e6, "mn": 1e6, "mio": 1e6,
    "crore": 1e7, "crores": 1e7, "bn": 1e9, "billion": 1e9, "trillion": 1e12,
}  # fmt: skip
_MONTH = re.compile(
    r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([a-z]*(ary|ber)|ch|il|e|y|ust)?"
)
# The size of each unit in others of its kind, so that a column may mix them.
_SIZES = (
    {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "in": 0.0254, "ft": 0.3048, "mi": 1609.344},
    {"mg": 0.001, "g": 1, "kg": 1000, "t": 1e6, "oz": 28.349523125, "lb": 453.59237},
    {"s": 1, "min": 60, "h": 3600, "day": 86400, "week": 604800},
    {"month": 1, "year": 12},
    {"km/h": 1, "mph": 1.609344, "m/s": 3.6},
    {"ml": 1, "l": 1000},
    {"kb": 1, "mb": 1e3, "gb": 1e6, "tb": 1e9},
)
_SPELLINGS = {
    "metre": "m", "meter": "m", "centimetre": "cm", "centimeter": "cm", "millimetre": "mm",
    "kilometre": "km", "kilometer": "km", "foot": "ft", "feet": "ft", "inch": "in", "inche": "in",
    "mile": "mi", "gram": "g", "kilogram": "kg", "kilo": "kg", "tonne": "t", "second": "s",
    "sec": "s", "minute": "min", "hour": "h", "hr": "h", "yr": "year", "kmh": "km/h",
    "kph": "km/h", "litre": "l", "liter": "l", "percent": "%", "km2": "km²", "m2": "m²",
}  # fmt: skip
KNOWN_UNITS = {unit for sizes in _SIZES for unit in sizes} | set(_SPELLINGS.values())
KNOWN_UNITS |= {
    "hp",
    "bhp",
    "kw",
    "cc",
    "rpm",
    "kcal",
    "knot",
    "°c",
    "°f",
    "usd",
    "eur",
    "gbp",
    "inr",
}
KNOWN_UNITS |= {"$", "£", "€", "₹", "¥", "million", "thousand", "billion", "ton", "ps", "nm"}


@dataclass(frozen=True)
class Quantity:
    figure: str  # its decimal mark is for the whole column to settle
    factor: float = 1.0
    plus: float = 0.0
    unit: str = ""
    kind: str = ""  # "year" or "rank", where the cell itself says so
    out_of: int | None = None

    def value(self, decimal_mark: str) -> float | None:
        figure = parse_figure(self.figure, decimal_mark)
        return None if figure is None else (figure + self.plus) * self.factor


def is_blank(text: str) -> bool:
    return text.lower() in NO_VALUE


@lru_cache(maxsize=50_000)
def split_quantity(text: str) -> Quantity | None:
    if len(text) > 60:
        return None
    text = re.sub(r"(\[\w{1,3}\]|[*†])+$", "", text).strip()  # footnote marks
    if negative := re.fullmatch(r"\(([^()]*\d)\)", text):  # as accountants write it
        text = f"-{negative[1]}"
    found = _QUANTITY.fullmatch(text)
    if not found or not (found["figure"] or found["fraction"]):
        try:
            return Quantity(str(text2num(text, "en"))) if text[:1].isalpha() else None
        except ValueError:
            return None
    figure, unit = found["figure"] or "0", (found["unit"] or "").strip()
    if parse_figure(figure) is None and parse_figure(figure, ",") is None:
        return None
    factor = -1.0 if found["inner_sign"] or found["sign"] not in (None, "+") else 1.0
    first, _, rest = unit.partition(" ")
    money_scale = {"m": 1e6, "b": 1e9}.get(first.lower()) if found["currency"] else None
    if scale := money_scale or ((first != "K" or found["currency"]) and _SCALES.get(first.lower())):
        factor, unit = factor * scale, rest
    era = unit.replace(".", "").upper()
    if era in ("BC", "BCE", "AD", "CE") or found["era"]:
        return Quantity(figure, -factor if era.startswith("B") else factor, kind="year")
    if unit.count(" ") > 2 or _MONTH.fullmatch(first) or (found["ordinal"] and unit):
        return None
    return Quantity(
        figure,
        factor,
        unicodedata.numeric(found["fraction"] or "0"),
        found["currency"] or unit,
        "rank" if found["rank"] or found["ordinal"] else "",
        int(found["out_of"]) if found["out_of"] else None,
    )


def standard(unit: str) -> str:
    """One spelling for 'm', 'Metres' and 'meter'."""
    lower = unit.lower().rstrip(".")
    singular = lower.removesuffix("s") if len(lower) > 2 and "/" not in lower else lower
    return _SPELLINGS.get(singular, singular)


def conversion(unit: str, to: str) -> float | None:
    unit, to = standard(unit), standard(to)
    if unit == to:
        return 1.0
    return next((s[unit] / s[to] for s in _SIZES if unit in s and to in s), None)
