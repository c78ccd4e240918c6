"""A number in digits or English words: '1,234.5', '1.2 million', 'one oh five'."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from companion.base.language import ENGLISH


def _numbers_by_word(table: str) -> dict[str, int]:
    rows = ENGLISH.data("numbers")[table].items()
    return {word: int(number) for number, words in rows for word in words}


SCALES, ORDINALS = _numbers_by_word("scales"), _numbers_by_word("ordinals")
_CARDINALS, _PARTS = _numbers_by_word("cardinals"), _numbers_by_word("fractions")
SCALE_NAMES = {size: name for name, size in reversed(SCALES.items())}
_SAID_ALONE = {name for size, name in SCALE_NAMES.items() if size >= 100}
NUMBER_NAMES = frozenset((*SCALES, *_CARDINALS, *ORDINALS, *_PARTS, "point"))
JOINING_WORDS = frozenset(("and", "a", "an", "of"))
FRACTION_SLASH = "\N{FRACTION SLASH}"
_GROUP_SPACES = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
LARGEST = 10**15  # beyond this a float no longer holds every whole number


def parse_figure(text: str, decimal_mark: str = ".") -> float | None:
    """The number in digits, with any usual thousands mark, or None. A whole one is an int."""
    group, point = ("," if decimal_mark == "." else r"\."), re.escape(decimal_mark)
    compact = _GROUP_SPACES.sub("", text.strip()).replace("−", "-")
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}"
    if not re.fullmatch(
        rf"[-+]?(?:(?:{whole})(?:{point}\d+)?|{point}\d+)(?:[eE][-+]?\d+)?", compact
    ):
        return None
    number = float(re.sub(group, "", compact).replace(decimal_mark, "."))
    if not math.isfinite(number) or abs(number) >= LARGEST:
        return None
    return int(number) if number.is_integer() else number


def number_in(words: Sequence[str], mark: str = ".") -> Fraction | None:
    """The number that all the words spell, or None. They are in lower case, with no sign."""
    words = list(words)
    scales = [word for word in words if word in SCALES]
    if not scales:
        return _unscaled(words, mark)
    scale = max(scales, key=SCALES.__getitem__)
    size, at = SCALES[scale], words.index(scale)
    before, after = words[:at], words[at + 1 :]
    if before == ["a"] or not before:
        times = Fraction(1) if scale in _SAID_ALONE or (before and scale == "dozen") else None
    else:
        times = number_in(before, mark)
    if times is None or not after:
        return None if times is None else times * size
    rest = number_in(after[after[0] == "and" :], mark)
    if rest is None or rest >= size or times.denominator > 1:
        return None
    if size > 100 and len(after) == 1 and after[0].isdecimal() and len(after[0]) < 3:
        return None  # "1 million 5" is as likely to mean one and a half
    if size > 100 and after[0] == "and" and rest < 1:  # a million and a half
        return (times + rest) * size
    return times * size + rest


def _unscaled(words: list[str], mark: str) -> Fraction | None:
    if not words:
        return None
    if (part := _fraction(words)) is not None:
        return part
    if "and" in words or FRACTION_SLASH in words[-1]:
        at = words.index("and") if "and" in words else len(words) - 1
        whole, part = _whole(words[:at], mark), _fraction(words[at + (words[at] == "and") :])
        return None if whole is None or part is None or whole.denominator > 1 else whole + part
    if "point" in words:
        at = words.index("point")
        whole, after = _whole(words[:at] or ["zero"], mark), words[at + 1 :]
        digits = "".join(after) if "".join(after).isdecimal() else run_together(after)
        if whole is None or whole.denominator > 1 or not digits or after[-1] in ORDINALS:
            return None
        return whole + Fraction(int(digits), 10 ** len(digits))
    return _whole(words, mark)


def _fraction(words: list[str]) -> Fraction | None:
    """'a half', 'three quarters of a', or digits about a fraction slash."""
    if len(words) == 1 and FRACTION_SLASH in words[0]:
        above, _, below = words[0].partition(FRACTION_SLASH)
        proper = above.isdecimal() and below.isdecimal() and int(above) < int(below)
        return Fraction(int(above), int(below)) if proper else None
    if words[-1:] in (["a"], ["an"]):
        words = words[: -2 if words[-2:-1] == ["of"] else -1]
    if words in (["half"], ["quarter"]):
        return Fraction(1, _PARTS[words[0]])
    if len(words) == 2 and words[1] in _PARTS:
        count = 1 if words[0] == "a" else _CARDINALS.get(words[0], 0)
        return Fraction(count, _PARTS[words[1]]) if 0 < count < _PARTS[words[1]] else None
    return None


def _whole(words: list[str], mark: str) -> Fraction | None:
    if len(words) == 1 and (number := parse_figure(words[0], mark)) is not None:
        return Fraction(str(number))
    digits = run_together(words)
    return Fraction(int(digits)) if 0 < len(digits) < 15 else None


def run_together(words: Sequence[str]) -> str:
    """The digits of groups below a hundred: 'eighteen sixty seven', 'five seven one'."""
    groups: list[int] = []
    after_tens = False
    for position, word in enumerate(words, 1):
        number = _CARDINALS.get(word, ORDINALS.get(word) if position == len(words) else None)
        if number is None:
            return ""
        if after_tens and 0 < number < 10:
            groups[-1] += number
        else:
            groups.append(number)
        after_tens = number >= 20
    # "One second" is a time, and not the twelfth.
    return "" if len(groups) > 1 and words[-1] in ORDINALS else "".join(map(str, groups))
