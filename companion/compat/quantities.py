"""The importer's own reader of cells, now over the one reader of figures."""

import re
import unicodedata
from dataclasses import dataclass

from companion.decks.figures import is_no_value, parse_figure
from companion.decks.units import UNITS, converted, known_unit, symbol_of, tidy
from companion.importing.cell_figures import figure_in, undressed

KNOWN_UNITS = {symbol.lower() for symbol in UNITS} | {"million", "thousand", "billion"}
KNOWN_UNITS |= {"knot", "usd", "eur", "gbp", "inr"}
_DIGITS = re.compile(r"([.,]?\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*(?:[eE][-+]?\d+)?)? ?([¼½¾])?")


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
    return is_no_value(text)


def split_quantity(text: str) -> Quantity | None:
    figure = figure_in(text)
    kind = figure.form if figure else ""
    if figure is None or figure.qualifier not in ("", "about") or kind not in ("", "year", "rank"):
        return None
    text = undressed(text)
    spellings = (text[word.start() :] for word in re.finditer(r"[^\W\d]+|°", text))
    as_spelt = (each for each in (*spellings, *text.split()) if symbol_of(each) == figure.unit)
    unit = "" if figure.out_of else next(as_spelt, figure.unit)
    digits, plus = str(figure.amount), 0.0
    if found := next((each for each in _DIGITS.finditer(text) if each[0].strip()), None):
        digits, plus = found[1] or "0", unicodedata.numeric(found[2] or "0")
    size = (parse_figure(digits) or parse_figure(digits, ",") or 0) + plus
    factor = float(tidy(figure.amount / size, digits=12)) if size else 1.0
    return Quantity(digits, factor, plus, unit, kind, figure.out_of)


def standard(unit: str) -> str:
    """One spelling for 'm', 'Metres' and 'meter'."""
    lower = unit.lower().rstrip(".")
    singular = lower.removesuffix("s") if len(lower) > 2 and "/" not in lower else lower
    known = known_unit(unit)
    return known.symbol.lower() if known and singular not in KNOWN_UNITS else singular


def conversion(unit: str, to: str) -> float | None:
    # Temperatures convert, but not by a factor.
    return converted(1, unit, to) if converted(0, unit, to) == 0 else None
