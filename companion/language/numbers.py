"""Numbers in words, both ways."""

import re
from collections.abc import Sequence

from num2words import num2words

from companion.base.language import ENGLISH, Language
from companion.base.messages import Message, Wording, Words, msg, plural, sentences
from companion.base.text import words
from companion.decks.figures import Figure, parse_figure, read_figure
from companion.decks.model import Category
from companion.decks.notation import RANK, YEAR, parts_of
from companion.decks.number_words import SCALE_NAMES, SCALES
from companion.decks.units import CURRENCIES, known_unit, scale_in, tidy

_QUALIFIERS = {"~": "about ", ">": "over ", "<": "under "}
_TWO_UNITS = re.compile(r"[~<>]?(-?[\d,]+ [a-z]+) (\d.*)")  # 10 st 4 lb
_ENDLESS_FRACTION = re.compile(r"[~<>]?(-?)(?:(\d+) )?(\d+)/(\d+)")


def in_words(number: float, style: str = "cardinal", language: Language = ENGLISH) -> str:
    spelled: str = num2words(abs(number), to=style, lang=language.data("numbers")["num2words"])
    return ("minus " if number < 0 else "") + spelled.replace("-", " ").replace(",", "")


def spoken_number(number: float, style: str = "cardinal") -> Message:
    """A number in words. The style may also be "ordinal" or "year"."""
    return Message(_number, number, style)


def _number(word: Wording, number: float, style: str) -> str:
    return in_words(number, style, word.language)


def spoken_multiple(amount: float, size: int) -> Message:
    """'Two point five million', given 2,500,000 and a million."""
    return Message(lambda _: f"{in_words(tidy(amount / size))} {SCALE_NAMES[size]}")


def unit_in_words(unit: str, value: float) -> Message:
    return Message(lambda _: _unit(unit, value))


def _unit(unit: str, value: float) -> str:
    if (known := known_unit(unit)) and known.one:
        return known.one if value == 1 else known.several
    size, plain = scale_in(unit)
    if size > 1:
        return f"{SCALE_NAMES[size]} {_unit(plain, size)}".strip()
    if unit.startswith(CURRENCIES):
        return _unit(unit[0], value) + unit[1:].replace("/", " per ").replace("  ", " ")
    return unit


def spoken_value(category: Category, value: float, *, with_unit: bool = True) -> Words:
    """A value as a person would say it: years as years, ranks as ordinals, units in words."""
    return Message(lambda _: _spoken(value, category.unit, category.kind, with_unit))


def spoken_figure(figure: Figure, with_unit: bool = True) -> Words:
    return Message(lambda _: _figure(figure, with_unit))


def _figure(figure: Figure, with_unit: bool = True) -> str:
    """A figure as it was given. Times and heights keep their units, which are part of them."""
    lead = _QUALIFIERS.get(figure.written[:1], "")
    if figure.qualifier == "range":
        ends = [read_figure(end, [figure]) for end in figure.written.lstrip("~<>").split(" to ")]
        return lead + " to ".join(_figure(end, with_unit) for end in ends if end)
    if figure.out_of:
        total = f" out of {in_words(figure.out_of)}" if with_unit else ""
        return lead + in_words(figure.amount) + total
    if found := _TWO_UNITS.fullmatch(figure.written) if not figure.form else None:
        parts = (read_figure(part) for part in found.groups())
        return lead + " ".join(_figure(part) for part in parts if part)
    if found := _ENDLESS_FRACTION.match(figure.written):
        sign, whole, above, below = found.groups()
        part = f"{in_words(int(above))} {in_words(int(below), 'ordinal')}{'s' * (above != '1')}"
        said = f"{in_words(int(whole))} and {part}" if whole else part
        unit = _unit(figure.unit, figure.amount) if with_unit else ""
        return f"{lead}{'minus ' * len(sign)}{said} {unit}".strip()
    short = re.search(r"\.\d+ ?([a-z]+)", figure.written) if figure.scaled else None
    if short and (size := SCALES.get("million" if short[1] == "m" else short[1])):
        said = f"{SCALE_NAMES[size]} {_unit(figure.unit, size) if with_unit else ''}"
        return f"{lead}{in_words(tidy(figure.amount / size))} {said}".strip()
    return lead + _spoken(figure.amount, figure.unit, figure.form, with_unit)


def _spoken(amount: float, unit: str, form: str, with_unit: bool) -> str:
    whole = amount == int(amount)
    if form == YEAR and whole:
        return in_words(abs(amount), "year") + (" BC" if amount < 0 else "")
    if form == RANK and whole and amount > 0:
        return in_words(amount, "ordinal")
    if parts := parts_of(abs(amount), unit, form):
        parts = [part for part in parts if part[0]] or parts[-1:]
        said = (f"{in_words(count)} {_unit(each, count)}" for count, each in parts)
        return "minus " * (amount < 0) + " ".join(said)
    return f"{in_words(amount)} {_unit(unit, amount) if with_unit else ''}".strip()


def ways_to_say(category: Category, value: float) -> set[str]:
    plain = in_words(value)
    ways = {str(spoken_value(category, value, with_unit=False))}
    if parts := parts_of(abs(value), category.unit, category.kind):
        (larger, unit), (smaller, _) = parts[:2]
        if value > 0 and len(parts) == 2 and larger and smaller >= 1:
            noun = "foot" if unit == "ft" else _unit(unit, larger)
            ways.add(f"{in_words(larger)} {noun} {in_words(smaller)}")
    elif category.kind != "year":
        ways |= {plain, plain.replace(" and ", " ")}
        if plain.startswith("one hundred"):
            ways.add(plain.replace("one", "a", 1))
        if value == int(value) and 100 < value < 1000 and value % 100 >= 10:
            ways.add(f"{in_words(value // 100)} {in_words(value % 100)}")
    return {" ".join(words(way)) for way in ways}


def spoken_duration(seconds: float) -> Words:
    minutes, rest = divmod(round(seconds), 60)
    return sentences(
        plural("{count} minute", "{count} minutes", minutes) if minutes else None,
        plural("{count} second", "{count} seconds", rest) if rest else None,
    ) or msg("No time")


def parse_number(tokens: Sequence[str]) -> float | None:
    """The number that the tokens spell, in digits or in words, or None."""
    figure = read_figure(" ".join(tokens))
    return figure.amount if figure and not figure.unit and not figure.qualifier else None


def digits_in_words(name: str) -> set[str]:
    """Ways to say a name that holds figures: 'boeing seven four seven', 'hawk twenty'."""

    def ways(token: str) -> tuple[str, str, str]:
        number = parse_figure(token)
        if number is None:
            return token, token, token
        one_by_one = " ".join(in_words(int(c)) for c in token if c.isdecimal())
        paired = in_words(number, "year") if number == int(number) else in_words(number)
        return in_words(number), paired, one_by_one

    return {" ".join(words(" ".join(way))) for way in zip(*map(ways, words(name)), strict=True)}
