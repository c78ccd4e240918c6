"""Lines that can only be typed, as in a script. Their blanks take the text as it was typed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from companion.base.language import Language
from companion.base.text import key
from companion.language.templates import BLANK, ways_or_english


def typed_ways(name: str, language: Language) -> list[str]:
    """The wordings of an entry of [typed], in the language and then in English."""
    return ways_or_english(f"typed.{name}", language)


def typed(name: str, line: str, language: Language, /, **blanks: str) -> dict[str, str] | None:
    """The text in each blank, if the whole line is that entry.

    A blank takes any text, unless a regular expression is given for it.
    """
    found = (each.fullmatch(line) for each in _expressions(name, language, **blanks))
    return next((each.groupdict() for each in found if each), None)


def typed_in_a_row(
    name: str, line: str, language: Language, /, **blanks: str
) -> list[dict[str, str]]:
    """The blanks of each, if the whole line is that entry over and over."""
    entries, at = [], 0
    while at < len(line):
        found = (each.match(line, at) for each in _expressions(name, language, **blanks))
        if not (entry := next(filter(None, found), None)):
            return []
        entries.append(entry.groupdict())
        at = entry.end()
    return entries


@lru_cache(maxsize=64)
def _expressions(name: str, language: Language, /, **blanks: str) -> list[re.Pattern[str]]:
    """The longest first, so that a blank does not swallow the words after it."""
    ways = sorted(map(str.split, typed_ways(name, language)), key=len, reverse=True)
    return [re.compile("".join(_parts(way, blanks)), re.IGNORECASE) for way in ways]


def _parts(way: list[str], blanks: dict[str, str]) -> Iterator[str]:
    gap = "" if BLANK.fullmatch(way[0]) else r"\s*"
    for word in way:
        if blank := BLANK.fullmatch(word):
            yield f"{gap}(?P<{blank[1]}>{blanks.get(blank[1], '.*?')})"
            gap = r"\s+"
        else:
            yield rf"{gap}(?:{re.escape(word)}|{re.escape(key(word) or word)})(?!\w)"
            gap = r":?\s*"
