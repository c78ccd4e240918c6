"""One measure, as in '£7.8 mn', '1:30' or 'five foot eleven': a sign, numbers and their units."""

import re
from dataclasses import dataclass
from fractions import Fraction

from companion.decks.notation import FEET_AND_INCHES, RANK, TIME, Figure, printed
from companion.decks.number_words import (
    FRACTION_SLASH,
    JOINING_WORDS,
    NUMBER_NAMES,
    ORDINALS,
    SCALE_NAMES,
    SCALES,
    number_in,
)
from companion.decks.units import CURRENCIES, NEXT_SMALLER, UNITS, Unit, known_unit, symbol_of, tidy

_OPENING = re.compile(
    r"(?i)(?P<sign>[-+]|minus |negative )? ?"
    r"(?:(?P<currency>[£$€₹¥]|US\$|(?:Rs\.?|INR|USD|EUR|GBP|JPY)(?![a-z])) ?(?P<inner>-)?)?"
)
_CLOCK = re.compile(r"(\d{1,6}):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d{1,6}))? ?(\D*)")
_PIECE = re.compile(
    rf" ?(\d+{FRACTION_SLASH}\d+|[.,]?\d+(?:[.,]\d+|[ ']\d{{3}}(?!\d))*(?:[eE][-+]?\d+)?"
    r"|[^\W\d]+)"
)
_UNKNOWN_UNIT = re.compile(r"(?:[^\W\d]|[°★/])(?:[^\W\d]|[./° -]|(?<=m)[23]){0,24}")
# Words that would change a figure's meaning, or that show the text to be a date or a sentence.
_NO_UNIT = re.compile(
    r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([a-z]*(ary|ber)|ch|il|e|y|ust)?"
    r"|[a-z]{1,6}il+i?[oa]ns?|thous\w*|hundreds|milli(?:on|ard)\w*|x|e|nd|rd|th|am|pm|bce?|ad|ce"
    r"|and|or|to|out|minus|plus|below|times|squared|cubed|not|no|is|has|had|won|please|thanks|ish"
)
_DESCRIBED = re.compile(r"(?i) (?:tall|long|high|wide|deep|old)$")
_SHORT_SCALES = ("k", "bn", "tn")


@dataclass(frozen=True)
class _Number:
    size: Fraction
    words: list[str]
    rest: str  # the text after it


def read_measure(text: str, mark: str) -> Figure | None:
    opening = _OPENING.match(text)
    if opening is None or (opening["sign"] and opening["inner"]):
        return None
    sign = -1 if opening["inner"] or opening["sign"] not in (None, "+") else 1
    currency, text = symbol_of(opening["currency"] or ""), text[opening.end() :]
    if clock := _CLOCK.fullmatch(text):
        return None if currency else _time(clock, sign)
    if not (number := _leading_number(text, mark)):
        return None
    rest = number.rest.removesuffix(".").strip()
    if _is_ordinal(number, rest):
        place = int(number.size)
        plain = sign > 0 and not currency
        return Figure(place, "", printed(place, form=RANK), RANK) if plain else None
    if number.words[-1] in ORDINALS and number.size.denominator == 1:
        return None
    if not currency and (compound := _compound(number, mark, sign)):
        return compound
    unit = _unit(rest, number, currency)
    return None if unit is None else _figure(sign, number, unit)


def _leading_number(text: str, mark: str) -> _Number | None:
    """The longest number that the text begins with."""
    pieces: list[re.Match[str]] = []
    while piece := _PIECE.match(text, pieces[-1].end() if pieces else 0):
        word = piece[1].lower()
        if not (word[-1].isdecimal() or word in NUMBER_NAMES or word in JOINING_WORDS):
            break
        pieces.append(piece)
    for count in range(len(pieces), 0, -1):
        words = [piece[1].lower() for piece in pieces[:count]]
        if (size := number_in(words, mark)) is not None:
            rest = text[pieces[count - 1].end() :]
            return _Number(size, words, rest.removeprefix("." * (words[-1] in SCALES)).strip())
    return None


def _is_ordinal(number: _Number, rest: str) -> bool:
    if number.size.denominator > 1:
        return False
    if number.words[-1] in ORDINALS:
        return rest.lower() in ("", "place")
    suffix = rest.lower().removesuffix(" place")
    first = number.size % 10 == 1 and number.size % 100 != 11  # otherwise "st" is stones
    return number.words[-1].isdecimal() and (
        suffix in ("nd", "rd", "th") or (suffix == "st" and first)
    )


def _unit(text: str, number: _Number, currency: str) -> str | None:
    """The unit that all of the text names, if it names one."""
    if not text:
        return currency
    if known := known_unit(text) or known_unit(_DESCRIBED.sub("", text)):
        if known.symbol.startswith("/") or currency not in ("", known.symbol):
            return None
        return known.symbol
    words = re.findall(r"[^\W\d]+", text.lower())
    if (
        not any(word[-1].isdecimal() for word in number.words)
        or not _UNKNOWN_UNIT.fullmatch(text)
        or not (text[0].isalpha() or text[0] == "★" or (words and text[0] in "°/"))
        or len(words) > 3
        or any(_NO_UNIT.fullmatch(word) for word in words)
        or any(word in NUMBER_NAMES and word != "second" for word in words if text != "point")
    ):
        return None
    if currency:  # a price for each of something
        return f"{currency} {text}" if re.match(r"/|(?:per|an?) |each$", text) else None
    return text


def _figure(sign: int, number: _Number, unit: str) -> Figure:
    amount, last = tidy(sign * number.size), number.words[-1]
    scaled = any(SCALES.get(word, 0) >= 1000 for word in number.words)
    endless = number.size.denominator < 100 and number.size != Fraction(str(abs(amount)))
    if endless and not unit.startswith(CURRENCIES):  # such as a third, which prints as 1/3
        whole, part = divmod(number.size, 1)
        digits = f"{whole} {part}" if whole else str(part)
        written = printed(2 * sign, unit).replace("2", digits, 1)
        return Figure(amount, unit, written, scaled=scaled)
    if SCALES.get(last, 0) < 1000:
        return Figure(amount, unit, printed(amount, unit), scaled=scaled)
    if last in _SHORT_SCALES:
        scale = last
    else:
        scale = "m" if last == "mn" and unit in CURRENCIES else f" {SCALE_NAMES[SCALES[last]]}"
    written = printed(tidy(sign * number.size / SCALES[last]), unit, scale=scale)
    return Figure(amount, unit, written, scaled=True)


def _time(clock: re.Match[str], sign: int) -> Figure | None:
    unit = known_unit(clock[5]) if clock[5] else UNITS["s"]
    if unit is None or unit.symbol not in ("h", "min", "s"):
        return None
    count = Fraction(0)
    for part in filter(None, clock.groups()[:3]):
        count = 60 * count + int(part)
    count += Fraction(f"0.{int(clock[4] or 0):0{len(clock[4] or '')}}")
    in_hours = unit.symbol == "h" and not clock[3]
    digits = ":".join(filter(None, (str(int(clock[1])), clock[2], clock[3])))
    written = "-" * (sign < 0) + digits + (f".{clock[4]}" if clock[4] else "")
    if in_hours or (clock[5] and not clock[3] and not clock[4]):  # or it would be in doubt again
        written += " h" if in_hours else " min"
    return Figure(tidy(sign * count * (60 if in_hours else 1)), "s", written, TIME)


def _compound(first: _Number, mark: str, sign: int) -> Figure | None:
    """A figure in ever smaller units. The last may go unsaid, as in '5 foot 11'."""
    parts: list[tuple[Fraction, Unit]] = []
    number: _Number | None = first
    while number:
        named = re.match(r"([^\W\d]+\.?|['\"£])?(?: and\b)?[ -]?", number.rest)
        spelling, rest = (named[1], number.rest[named.end() :]) if named else (None, "")
        unit = known_unit(spelling) if spelling else _unsaid(parts, number)
        if unit is None or (parts and not _follows(*parts[-1], number.size, unit)):
            return None
        if parts and SCALES.get(number.words[-1], 0) > 100:
            return None
        parts.append((number.size, unit))
        number = _leading_number(rest, mark)
        if rest and (number is None or not spelling):
            return None
        if not rest and named and "and" in named[0].split():
            return None
    if len(parts) < 2:
        return None
    largest = parts[0][1]
    form = {"ft": FEET_AND_INCHES, "h": TIME, "min": TIME}.get(largest.symbol, "")
    unit = UNITS["s"] if form == TIME else largest
    amount = tidy(sign * sum(size * each.size for size, each in parts) / unit.size)
    if form == FEET_AND_INCHES or largest.symbol in ("m", "£"):
        return Figure(amount, unit.symbol, printed(amount, unit.symbol, form), form)
    written = " ".join(printed(tidy(size), each.symbol) for size, each in parts)
    return Figure(amount, unit.symbol, "-" * (sign < 0) + written, form)


def _unsaid(parts: list[tuple[Fraction, Unit]], number: _Number) -> Unit | None:
    larger = parts[-1][1].symbol if parts else ""
    # "One metre five" could be 1.05 or 1.5, and "five foot and a half" is not half an inch more.
    if number.rest or 0 < number.size < (10 if larger in ("m", "£") else 1):
        return None
    return UNITS.get(NEXT_SMALLER.get(larger, ""))


def _follows(count: Fraction, larger: Unit, size: Fraction, unit: Unit) -> bool:
    smaller = unit.kind == larger.kind != "temperature" and unit.size < larger.size
    return smaller and count.denominator == 1 and size * unit.size < larger.size
