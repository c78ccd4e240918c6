"""The figures that cards print and players read out, beyond those that a sheet may hold.

Each is made of plain figures, which the one reader reads: '2 x 90', 'V8', '3 x 10⁴ kg' and
'110 kW/150 PS'. A sheet's owner can be asked for one number, but a card's publisher cannot.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from companion.decks.figures import LARGEST, Beside, Figure, read_figure
from companion.decks.notation import printed
from companion.decks.reading import LONGEST_FIGURE
from companion.decks.units import kind_of, known_unit, symbol_of, tidy

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWERED = str.maketrans(RAISED, "0123456789-")
_TIMES = r" ?(?:(?<![a-z])x(?![a-z])|[×*]|\btimes\b) ?"
_POWER = re.compile(
    rf"(?i)(?:(?P<times>.+?)(?:{_TIMES}| ?· ?))?(?:10|ten)"
    r"(?: ?\^ ?| to the (?:power (?:of )?)?)(?P<power>.+)"
)
_PRODUCT = re.compile(rf"(?i)(.+?){_TIMES}(.+?)(?: ?(?:=|\bequals\b) ?(.+))?")
_ENGINE = re.compile(r"(?i)(?:(?:vee|v|flat|straight|inline|boxer)[ -]?|[wr](?=\d))(\w+)")
_ALL_WHEELS = re.compile(r"(?i)[468] ?[x×] ?[2468]")
_BETWEEN_MEASURES = re.compile(r"(?i) ?(?:[/(|@=]|\b(?:at|bei)\b) ?")
_MOST_PARTS = 24  # engines, guns or cylinders
_LOOSE_CONVERSION = 0.03  # cards mix up hp and PS, and tons and tonnes
_LOCAL_WAYS = (
    (r"(?<=\d)[,./]-(?= ?\D*$)", ""),  # a round price, in Germany or India
    (r"(?i)(?<=\d) ?v\. ?chr\.?$", " BC"),
    (r"(?i)(?<=\d) ?n\. ?chr\.?$", " AD"),
    (r"(?<=\d)·(?=\d)(?!10\^)", "."),
    ("[‐‑‒―⁻]", "-"),
)

_Read = Callable[[str], Figure | None]


def read_card_figure(
    text: str, beside: Beside = (), decimal_mark: str | None = None
) -> Figure | None:
    """The figure that players would compare, or None where they might not agree on one."""
    if len(text) > LONGEST_FIGURE:
        return None
    beside, text = list(beside), with_carets(text.strip())
    units = {symbol_of(each if isinstance(each, str) else each.unit) for each in beside}
    for way, usual in _LOCAL_WAYS:
        text = re.sub(way, usual, text)

    def read(part: str) -> Figure | None:
        return read_figure(part, beside, decimal_mark)

    def one_measure(part: str) -> Figure | None:
        return read(part) or _power(part, read) or _product(part, read, units)

    return one_measure(text) or _cylinders(text, read) or _one_of_two(text, one_measure, units)


def with_carets(text: str) -> str:
    """'10⁵' as '10^5'. The ² of km² stays."""
    return re.sub(rf"(?<=\d)[{RAISED}]+", lambda run: f"^{run[0].translate(_LOWERED)}", text)


def _figure(amount: Fraction, unit: str) -> Figure | None:
    if abs(amount) >= LARGEST:
        return None
    return Figure(tidy(amount), unit, printed(tidy(amount), unit))


def _is_plain(figure: Figure) -> bool:
    return not (figure.form or figure.qualifier or figure.out_of)


def _count(figure: Figure | None) -> int | None:
    whole = figure and _is_plain(figure) and not figure.unit and not figure.amount % 1
    return int(figure.amount) if figure and whole and 0 < figure.amount <= _MOST_PARTS else None


def _power(text: str, read: _Read) -> Figure | None:
    if not (found := _POWER.fullmatch(text)):
        return None
    times, power = read(found["times"] or "1"), read(found["power"])
    if not times or not power or not _is_plain(times) or (times.unit and power.unit):
        return None
    if power.amount % 1 or power.qualifier or power.out_of or abs(power.amount) >= 100:
        return None
    amount = Fraction(str(times.amount)) * Fraction(10) ** int(power.amount)
    return _figure(amount, times.unit or power.unit)


def _product(text: str, read: _Read, units: set[str]) -> Figure | None:
    """So many of a thing, as in 2 x 90 kN. Lengths are a thing's sides, or a gun's bore."""
    if not (found := _PRODUCT.fullmatch(text)):
        return None
    first, second = read(found[1]), read(found[2])
    count, each = (_count(first), second) if _count(first) else (_count(second), first)
    if not count or not each or not _is_plain(each):
        return None
    product = _figure(count * Fraction(str(each.amount)), each.unit)
    if found[3]:
        total = read(found[3])
        return total if product and total and _agree(product, total, loosely=0) else None
    kinds = {kind_of(unit) for unit in ([each.unit] if each.unit else units) if unit}
    return None if "length" in kinds or (not kinds and _ALL_WHEELS.fullmatch(text)) else product


def _cylinders(text: str, read: _Read) -> Figure | None:
    count = _count(read(found[1])) if (found := _ENGINE.fullmatch(text)) else None
    return _figure(Fraction(count), "") if count and count > 1 else None


def _one_of_two(text: str, read: _Read, units: set[str]) -> Figure | None:
    """A measure given again in another unit, or an engine's with the revs that it takes."""
    for gap in _BETWEEN_MEASURES.finditer(text):
        first, second = read(text[: gap.start()]), read(text[gap.end() :].removesuffix(")"))
        if not first or not second or not known_unit(first.unit) or first.unit == second.unit:
            continue
        if kind_of(first.unit) == kind_of(second.unit):
            usual = second if second.unit in units and first.unit not in units else first
            return usual if _agree(first, second, _LOOSE_CONVERSION) else None
        if kind_of(first.unit) in ("power", "torque") and second.amount > first.amount:
            return first
    return None


def _agree(first: Figure, second: Figure, loosely: float) -> bool:
    """Whether they are one amount, but for the rounding of each."""

    def span(figure: Figure) -> list[float]:
        last_place = 10.0 ** min(0, int(Decimal(str(figure.amount)).as_tuple().exponent))
        slack = last_place / 2 + loosely * abs(figure.amount)
        ends = (Figure(figure.amount + way * slack, figure.unit) for way in (-1, 1))
        return [amount for end in ends if (amount := end.in_unit(first.unit)) is not None]

    one, other = span(first), span(second)
    return bool(other) and one[0] < other[1] and other[0] < one[1]
