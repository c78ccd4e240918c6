"""Every reading of a text as one figure. A reading accounts for all of the text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from companion.base.language import ENGLISH
from companion.base.text import clean
from companion.decks.measures import read_measure
from companion.decks.notation import RANK, TIME, YEAR, Figure, printed
from companion.decks.number_words import (
    FRACTION_SLASH,
    LARGEST,
    NUMBER_NAMES,
    parse_figure,
    run_together,
)
from companion.decks.units import CURRENCIES, known_unit, tidy

LONGEST_FIGURE = 240  # letters: enough for any number in words
_LONGEST_LIFE = 150  # years

_PLAINER = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "′": "'", "´": "'", "`": "'", "”": '"'}
    | {"“": '"', "″": '"', "º": "°", "℃": "°C", "℉": "°F"}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | {c: f" {unicodedata.normalize('NFKC', c)} " for c in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
)
_WORDS = {
    qualifier: "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    for qualifier, words in ENGLISH.data("numbers")["qualifiers"].items()
}
_QUALIFIED = {
    "about": rf"(?:[~≈]|(?:{_WORDS['about']})(?![a-z])) ?(.+)",
    "over": rf"(?:>=?|≥|(?:{_WORDS['over']}) ) ?(.+)|(.+?) ?(?:\+| (?:{_WORDS['or_more']}))"
    r"|(.*[\dk])\+( ?[^\d+]+)",
    "under": rf"(?:<=?|≤|(?:{_WORDS['under']}) ) ?(.+)|(.+) (?:{_WORDS['or_less']})",
}
SIGNS = {"about": "~", "over": ">", "under": "<"}
_RATING = re.compile(r"(?i)(.+?) ?(/|out of) ?(.+?)( stars| points)?")
_LONE_M = re.compile(
    rf"(?i)(\d|\b(?:{'|'.join(sorted(NUMBER_NAMES))}) ) ?(m)(?![^\W\d]|[23]\b|\^| ?/| per | an? )"
)
_THINGS_COUNTED = re.compile(r" (?!tall|long|high|wide|deep|to )[^\W\d]{2}")
_CAPITAL = re.compile(r"(?<=\d)( ?)([KB])$")
_CAPITAL_UNITS = {"K": "kelvin", "B": "bytes"}
_POUNDS = re.compile(r"(?i)(?<![a-z])pounds?\b")
_PART_AFTER_UNIT = re.compile(r"(?i)(.+) (\S+) (and (?:a half|a quarter|three quarters))")
_ONE_COLON = re.compile(r"(?<![\d:])\d+:\d\d(?![\d:.,])")
_SLASHED = re.compile(r"(?<![\d.,/])(\d{1,2})/(\d{1,2})(?![\d.,/])")


@lru_cache(maxsize=50_000)
def readings(text: str, mark: str) -> tuple[Figure, ...]:
    """What the text could mean, the likeliest first, given its decimal mark."""
    if (number := parse_figure(text, mark)) is not None:  # as most cells of a large sheet are
        return (Figure(number, "", printed(number)),)
    text = " ".join(clean(text).translate(_PLAINER).replace("''", '"').split())
    text = re.sub(r"(?i)(?<=[a-z])(?:-|, )(?=[a-z])|(?<=[a-z]),(?= \d)", " ", text)
    ways = (way for each in _spelt_out(_in_usual_order(text)) for way in _pounds_each_way(each))
    found = (_qualified(way, mark) for way in ways)
    return tuple(dict.fromkeys(each for each in found if each and abs(each.amount) < LARGEST))


def _in_usual_order(text: str) -> str:
    """'An hour and a half' as 'one and a half hour'."""
    first, second, *_ = *text.lower().split(), "", ""
    if first in ("a", "an") and second not in ("half", "quarter") and known_unit(second):
        text = f"1{text[len(first) :]}"
    found = _PART_AFTER_UNIT.fullmatch(text)
    return f"{found[1]} {found[3]} {found[2]}" if found and known_unit(found[2]) else text


def _pounds_each_way(text: str) -> list[str]:
    if not _POUNDS.search(text):
        return [text]
    ways = [text, _POUNDS.sub("£", text)]
    return ways[::-1] if re.search(r"(?i)illion|mn\b|bn\b", text) else ways


def _spelt_out(text: str) -> Iterator[str]:
    """The text with whatever is ambiguous in it put each way."""
    if found := _LONE_M.search(text):
        counts = found[2] == "M" or _THINGS_COUNTED.match(text, found.end())
        for word in ("mn", "metres", "min") if counts else ("metres", "mn", "min"):
            yield " ".join(_LONE_M.sub(rf"\1 {word} ", text).split())
    elif found := _CAPITAL.search(text):
        ways = (text.lower(), _CAPITAL.sub(f" {_CAPITAL_UNITS[found[2]]}", text))
        yield from reversed(ways) if found[0] == " K" else ways
    elif found := _SLASHED.search(text):
        fraction = _SLASHED.sub(rf"\1{FRACTION_SLASH}\2", text)
        if int(found[2]) in (2, 3, 4, 8, 16) or not _RATING.fullmatch(text) or found[0] != text:
            yield from (fraction, text) if int(found[2]) % 5 else (text, fraction)
        else:
            yield text
    elif _ONE_COLON.search(text) and not re.search(r"(?i)\d ?(?:h|min|s)", text):
        yield from (text, _ONE_COLON.sub(r"\g<0> h", text))
    else:
        yield text
        # "One thirty" may be a time, and "five eleven" a height.
        first, *rest = text.lower().split() or [""]
        larger, smaller = run_together([first]), run_together(rest)
        if larger and smaller and run_together([first, *rest]) == larger + smaller:
            yield from (f"{larger}:{smaller}", f"{larger}:{smaller} h", f"{larger} ft {smaller}")
            yield f"{larger}:{smaller[:2]}:{smaller[2:]}"


def _qualified(text: str, mark: str) -> Figure | None:
    for qualifier, pattern in _QUALIFIED.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            figure = _unqualified("".join(filter(None, found.groups())), mark)
            if figure is None:
                return None
            written = SIGNS[qualifier] + figure.written
            return replace(figure, qualifier=figure.qualifier or qualifier, written=written)
    return _unqualified(text, mark)


def _unqualified(text: str, mark: str) -> Figure | None:
    return _rating(text, mark) or _range(text, mark) or _year(text, mark) or _single(text, mark)


def _single(text: str, mark: str) -> Figure | None:
    if found := re.fullmatch(r"(?i)(?:#|no\.|number ) ?(.+)", text):
        place = _bare(found[1], mark)
        if place is None or place != int(place):
            return None
        return Figure(place, "", printed(place, form=RANK), RANK)
    return read_measure(text, mark)


def _bare(text: str, mark: str) -> float | None:
    figure = read_measure(text.strip(), mark)
    return figure.amount if figure and not figure.unit and not figure.form else None


def _year(text: str, mark: str) -> Figure | None:
    if decade := re.fullmatch(r"((?:1[5-9]|20)\d0)'?s", text):
        return Figure(int(decade[1]), "", f"{decade[1]}s", YEAR, "about")
    found = re.fullmatch(r"(?i)a\.?d\.? ?(.+)|(.+?[\d ])(?:(b\.? ?c\.?e?|a\.?d|c\.?e)\.?)", text)
    if not found or (year := _bare(found[1] or found[2], mark)) is None:
        return None
    if year < 0 or year != int(year):
        return None
    year = -year if (found[3] or "").lower().startswith("b") else year
    return Figure(year, "", printed(year, form=YEAR), YEAR)


def _rating(text: str, mark: str) -> Figure | None:
    if not (found := _RATING.fullmatch(text)):
        return None
    score, total = _bare(found[1], mark), _bare(found[3], mark)
    if score is None or total is None or not known_unit(f"/{total}"):
        return None
    # Cards do boast of 11/10, but 2019/20 is a season and 25/12 a date.
    if found[2] == "/" and score > (2 * total if total in (5, 10, 100) else total):
        return None
    return Figure(score, f"/{total}", printed(score, f"/{total}") + (found[4] or ""))


def _range(text: str, mark: str) -> Figure | None:
    if not (found := re.fullmatch(r"(?i)(.+?)(?:(?<!\de) ?- ?| to )(.+)", text)):
        return None
    low, high = (read_measure(each.strip(), mark) for each in found.groups())
    if low is None or high is None or RANK in (low.form, high.form):
        return None
    if high.scaled and not low.scaled:  # 2-3 million
        shared = read_measure(re.sub(r"[\d.,]+", str(low.amount), found[2], count=1), ".")
        if shared and shared.amount < high.amount and low.unit in ("", *CURRENCIES):
            low = replace(shared, unit=low.unit or shared.unit)
    unit, form = high.unit or low.unit, high.form or low.form
    least = low.in_unit(unit)
    if least is None or least >= high.amount or (form == TIME and low.form != high.form):
        return None
    years = re.fullmatch(r"\d{3,4} ?- ?[12]\d{3}", text) and high.amount - least < _LONGEST_LIFE
    if years or re.fullmatch(r"0\d+ ?- ?\d+|\d+ ?- ?0\d+", text):  # a reign, a date or a code
        return None
    middle = tidy((Fraction(str(least)) + Fraction(str(high.amount))) / 2)
    return Figure(middle, unit, f"{low} to {high}", form, "range", high.scaled)
