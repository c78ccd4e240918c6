"""Numbers in words, both ways."""

from collections.abc import Sequence

from num2words import num2words

from companion.base.text import counted, words
from companion.decks.figures import parse_figure
from companion.decks.model import Category

_UNITS = {
    "mm": "millimetre", "cm": "centimetre", "m": "metre", "km": "kilometre", "mi": "mile",
    "g": "gram", "kg": "kilogram", "t": "tonne", "lb": "pound", "lbs": "pound", "oz": "ounce",
    "s": "second", "min": "minute", "h": "hour", "l": "litre", "ml": "millilitre",
    "kw": "kilowatt", "nmi": "nautical mile", "kn": "knot", "km²": "square kilometre",
    "m²": "square metre", "°c": "degree", "$": "dollar", "£": "pound", "€": "euro", "₹": "rupee",
}  # fmt: skip
_IRREGULAR_UNITS = {
    "ft": ("foot", "feet"),
    "in": ("inch", "inches"),
    "%": ("percent", "percent"),
    "hp": ("horsepower", "horsepower"),
    "mph": ("mile an hour", "miles an hour"),
    "km/h": ("kilometre an hour", "kilometres an hour"),
    "m/s": ("metre a second", "metres a second"),
}
_SCALES = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9}
_SMALL = [*range(20), *range(20, 100, 10)]
_CARDINALS: dict[str, int] = {num2words(n): n for n in _SMALL} | {"oh": 0, "nought": 0, "nil": 0}
_ORDINALS: dict[str, int] = {num2words(n, to="ordinal"): n for n in _SMALL[1:]}

# Enough to say any whole number below a billion, for a recogniser to string together.
NUMBER_WORDS = (*(num2words(n) for n in _SMALL), "hundred", "hundred and", "thousand", "million")
# For values that no deck lists, which may be decimals, years such as nineteen oh five, or ranks.
RARER_NUMBER_WORDS = (
    "point",
    "oh",
    "a hundred",
    "a hundred and",
    *(num2words(n, to="ordinal") for n in range(1, 11)),
)


def in_words(number: float, style: str = "cardinal") -> str:
    spelled: str = num2words(abs(number), to=style)
    return ("minus " if number < 0 else "") + spelled.replace("-", " ").replace(",", "")


def unit_in_words(unit: str, value: float) -> str:
    if noun := _UNITS.get(unit.lower()):
        return noun if value == 1 else f"{noun}s"
    return _IRREGULAR_UNITS.get(unit.lower(), (unit, unit))[value != 1]


def spoken_value(category: Category, value: float, *, with_unit: bool = True) -> str:
    """A value as a person would say it: years as years, ranks as ordinals, units in words."""
    whole = value == int(value)
    if category.kind == "year" and whole:
        return in_words(abs(value), "year") + (" BC" if value < 0 else "")
    if category.kind == "rank" and whole and value > 0:
        return in_words(value, "ordinal")
    unit = unit_in_words(category.unit, value) if with_unit else ""
    return f"{in_words(value)} {unit}".strip()


def ways_to_say(category: Category, value: float) -> set[str]:
    plain = in_words(value)
    ways = {spoken_value(category, value, with_unit=False)}
    if category.kind != "year":
        ways |= {plain, plain.replace(" and ", " ")}
        if plain.startswith("one hundred"):
            ways.add(plain.replace("one", "a", 1))
        if value == int(value) and 100 < value < 1000 and value % 100 >= 10:
            ways.add(f"{in_words(value // 100)} {in_words(value % 100)}")
    return {" ".join(words(way)) for way in ways}


def spoken_duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    parts = [counted(n, noun) for n, noun in ((minutes, "minute"), (rest, "second")) if n]
    return " ".join(parts) or "No time"


def parse_number(tokens: Sequence[str]) -> float | None:
    """The number that the tokens spell, in digits or in words, or None."""
    if not tokens:
        return None
    if len(tokens) > 1 and (tokens[0] == "minus" or tokens[-1] == "bc"):
        rest = parse_number(tokens[1:] if tokens[0] == "minus" else tokens[:-1])
        return None if rest is None else -rest
    if tokens[0][-1].isdigit():
        figure = " ".join(tokens[:-1] if tokens[-1] in ("st", "nd", "rd", "th") else tokens)
        with_point = parse_figure(figure)
        return parse_figure(figure, ",") if with_point is None else with_point
    if "point" in tokens:
        at = tokens.index("point")
        whole, fraction = _whole_number(tokens[:at] or ["zero"]), _run_together(tokens[at + 1 :])
        return None if whole is None or not fraction else parse_figure(f"{whole}.{fraction}")
    return _whole_number(tokens)


def _whole_number(tokens: Sequence[str]) -> int | None:
    for scale, size in reversed([("hundred", 100), *_SCALES.items()]):
        if scale in tokens:
            at = tokens.index(scale)
            before, after = list(tokens[:at]), list(tokens[at + 1 :])
            times = 1 if before in ([], ["a"]) else _whole_number(before)
            rest = _whole_number(after[after[0] == "and" :]) if after else 0
            return None if times is None or rest is None or rest >= size else times * size + rest
    digits = _run_together(tokens)
    return int(digits) if 0 < len(digits) < 15 else None


def _run_together(tokens: Sequence[str]) -> str:
    """The digits of groups below a hundred: 'eighteen sixty seven', 'five seven one'."""
    groups: list[int] = []
    after_tens = False
    for position, token in enumerate(tokens, 1):
        number = _CARDINALS.get(token, _ORDINALS.get(token) if position == len(tokens) else None)
        if number is None:
            return ""
        if after_tens and 0 < number < 10:
            groups[-1] += number
        else:
            groups.append(number)
        after_tens = number >= 20
    return "".join(map(str, groups))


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
