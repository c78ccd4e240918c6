"""Numbers, figures and units in a language's words."""

import re
from collections.abc import Callable
from typing import Any

from num2words import num2words

from companion.base.language import ENGLISH, Language
from companion.base.messages import Message, Wording, Words, msg, plural, sentences
from companion.base.text import words
from companion.decks.figures import Figure, parse_figure, read_figure
from companion.decks.model import Category
from companion.decks.notation import RANK, YEAR, parts_of
from companion.decks.number_words import SCALES
from companion.decks.reading import SIGNS
from companion.decks.units import CURRENCIES, known_unit, scale_in, tidy
from companion.language.templates import section

_QUALIFIERS = {sign: qualifier for qualifier, sign in SIGNS.items()}
_TWO_UNITS = re.compile(r"(-?[\d,]+ [a-z]+) (\d.*)")  # 10 st 4 lb
_ENDLESS_FRACTION = re.compile(r"(-?)(?:(\d+) )?(\d+)/(\d+)")


def spoken_number(number: float, style: str = "cardinal") -> Message:
    """A number in words. The style may also be "ordinal" or "year"."""
    return Message(_in_its_language, in_words, number, style)


def spoken_multiple(amount: float, size: int) -> Message:
    """'Two point five million', given 2,500,000 and a million."""
    return Message(_in_its_language, _multiple, amount, size)


def spoken_value(category: Category, value: float, *, with_unit: bool = True) -> Message:
    """A value as a person would say it: years as years, ranks as ordinals, units in words."""
    return Message(_in_its_language, _amount, value, category.unit, category.kind, with_unit)


def spoken_figure(figure: Figure, with_unit: bool = True) -> Message:
    """A figure as it was given. Times and heights keep their units, which are part of them."""
    return Message(_in_its_language, _qualified, figure, with_unit)


def spoken_duration(seconds: float) -> Words:
    minutes, rest = divmod(round(seconds), 60)
    return sentences(
        plural("{count} minute", "{count} minutes", minutes) if minutes else None,
        plural("{count} second", "{count} seconds", rest) if rest else None,
    ) or msg("No time")


def _in_its_language(word: Wording, say: Callable[..., str], *arguments: Any) -> str:
    return say(*arguments, word.language)


def in_words(number: float, style: str = "cardinal", language: Language = ENGLISH) -> str:
    code = language.data("numbers").get("num2words", "en")
    spelled: str = num2words(abs(number), to=style, lang=code)
    return _signed(spelled.replace("-", " ").replace(",", ""), number < 0, language)


def unit_name(unit: str, value: float, language: Language) -> str:
    if (known := known_unit(unit)) and known.one:
        return str(section(language, "units", "names")[known.symbol][value != 1])
    size, plain = scale_in(unit)
    if size > 1:
        return f"{_scale(size, language)} {unit_name(plain, size, language)}".strip()
    if unit.startswith(CURRENCIES):
        each = unit[1:].replace("/", f" {_saying('per', language)} ").replace("  ", " ")
        return unit_name(unit[0], value, language) + each
    return unit


def _saying(name: str, language: Language, count: float = 0, /, **blanks: str) -> str:
    ways = section(language, "numbers", "saying")[name]
    return str(ways if isinstance(ways, str) else ways[count != 1]).format_map(blanks)


def _signed(said: str, negative: bool, language: Language) -> str:
    return _saying("negative", language, number=said) if negative else said


def _scale(size: int, language: Language) -> str:
    return str(section(language, "numbers", "scales")[str(size)][0])


def _multiple(amount: float, size: int, language: Language) -> str:
    count = tidy(amount / size)
    said = in_words(count, language=language)
    return _saying("multiple", language, count, number=said, scale=_scale(size, language))


def _measure(said: str, unit: str, count: float, language: Language) -> str:
    name = unit_name(unit, count, language)
    return _saying("measure", language, count, number=said, unit=name) if name else said


def _qualified(figure: Figure, with_unit: bool, language: Language) -> str:
    said = _figure(figure, figure.written.lstrip("~<>"), with_unit, language)
    qualifier = _QUALIFIERS.get(figure.written[:1])
    return _saying(qualifier, language, figure=said) if qualifier else said


def _figure(figure: Figure, written: str, with_unit: bool, language: Language) -> str:
    unit = figure.unit if with_unit else ""

    def number(amount: float, style: str = "cardinal") -> str:
        return in_words(amount, style, language)

    if figure.qualifier == "range":
        ends = (read_figure(end, [figure]) for end in written.split(" to "))
        said = [_qualified(end, with_unit, language) for end in ends if end]
        return _saying("range", language, low=said[0], high=said[1]) if said[1:] else "".join(said)
    if figure.out_of:
        score, total = number(figure.amount), number(figure.out_of)
        return _saying("rating", language, number=score, total=total) if with_unit else score
    if found := _TWO_UNITS.fullmatch(written) if not figure.form else None:
        parts = map(read_figure, found.groups())
        return " ".join(_qualified(part, True, language) for part in parts if part)
    if found := _ENDLESS_FRACTION.match(written):
        sign, whole, above, below = found[1], found[2], int(found[3]), int(found[4])
        terms = {"above": number(above), "below": number(below, "ordinal")}
        part = _saying("fraction", language, above, **terms)
        if whole:
            part = _saying("mixed", language, whole=number(int(whole)), fraction=part)
        return _signed(_measure(part, unit, figure.amount, language), bool(sign), language)
    short = re.search(r"\.\d+ ?([a-z]+)", written) if figure.scaled else None
    if short and (size := SCALES.get("million" if short[1] == "m" else short[1])):
        return _measure(_multiple(figure.amount, size, language), unit, size, language)
    return _amount(figure.amount, figure.unit, figure.form, with_unit, language)


def _amount(amount: float, unit: str, form: str, with_unit: bool, language: Language) -> str:
    def measure(count: float, unit: str) -> str:
        return _measure(in_words(count, language=language), unit, count, language)

    whole = amount == int(amount)
    if form == YEAR and whole:
        year = in_words(abs(amount), "year", language)
        return _saying("bc", language, year=year) if amount < 0 else year
    if form == RANK and whole and amount > 0:
        return in_words(amount, "ordinal", language)
    if parts := parts_of(abs(amount), unit, form):
        parts = [part for part in parts if part[0]] or parts[-1:]
        return _signed(" ".join(measure(*part) for part in parts), amount < 0, language)
    return measure(amount, unit if with_unit else "")


def ways_to_say(category: Category, value: float, language: Language = ENGLISH) -> set[str]:
    """What to listen for when a player reads out the value."""

    def number(amount: float) -> str:
        return in_words(amount, language=language)

    habits = language.data("numbers")
    ways = {_amount(value, category.unit, category.kind, False, language)}
    if parts := parts_of(abs(value), category.unit, category.kind):
        (larger, unit), (smaller, _) = parts[:2]
        if value > 0 and len(parts) == 2 and larger and smaller >= 1:
            noun = unit_name(unit, 1 if stays_singular(unit, language) else larger, language)
            ways.add(f"{number(larger)} {noun} {number(smaller)}")
    elif category.kind != YEAR:
        plain = number(value)
        ways |= {plain, *(re.sub(a, b, plain) for a, b in habits.get("also_said", {}).items())}
        in_pairs = value == int(value) and 100 < value < 1000 and value % 100 >= 10
        if in_pairs and habits.get("in_pairs"):
            ways.add(f"{number(value // 100)} {number(value % 100)}")
    return {" ".join(words(way)) for way in ways}


def stays_singular(unit: str, language: Language) -> bool:
    return unit in language.data("units").get("singular_after_any_number", ())


def digits_in_words(name: str, language: Language) -> set[str]:
    """Ways to say a name that holds figures: 'boeing seven four seven', 'hawk twenty'."""

    def ways(token: str) -> tuple[str, str, str]:
        number = parse_figure(token) if token[-1].isdecimal() else None
        if number is None:
            return token, token, token
        plain = in_words(number, language=language)
        one_by_one = " ".join(in_words(int(c), language=language) for c in token if c.isdecimal())
        as_a_year = in_words(number, "year", language) if number == int(number) else plain
        return plain, as_a_year, one_by_one

    return {" ".join(words(" ".join(way))) for way in zip(*map(ways, words(name)), strict=True)}
