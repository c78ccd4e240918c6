"""Numbers as Whisper writes them, in digits and signs."""

import re
from collections.abc import Iterator

from companion.base.language import ENGLISH
from companion.decks.units import UNITS

POINT = "·"  # stands for a full stop
MINUS = "\N{MINUS SIGN}"  # a hyphen with a space before it
MARKS = f"{POINT}{MINUS},'/:- "  # these mean something beside digits, and elsewhere nothing
WRITTEN = re.compile(rf"{MINUS}?\d+(?:[{POINT}'/:]\d+)*")

_RUN = re.compile(rf"({MINUS}(?=\d))?(\d(?:[{re.escape(MARKS)}]*\d)*)|[{re.escape(MARKS)}]")
_ONE_NUMBER = re.compile(rf"\d+(?:[/']\d+|(?::\d\d){{0,2}}(?:{POINT}\d+)?)")
_WRITTEN = ENGLISH.data("hearing")["after_a_number"]
ORDINAL_ENDINGS: list[str] = _WRITTEN["ordinal_endings"]


def tidied(spelling: str) -> str:
    """The spelling with only the marks of a number. "5, 6, 1" was said digit by digit."""

    def number(run: re.Match[str]) -> str:
        digits = re.sub(r",(?=\d{3}(?!\d))", "", run[2] or "")
        return (run[1] or "") + (digits if _ONE_NUMBER.fullmatch(digits) else unmarked(digits))

    return _RUN.sub(number, spelling)


def unmarked(spelling: str) -> str:
    return re.sub(f"[{re.escape(MARKS)}]", "", spelling)


def abbreviations() -> Iterator[tuple[str, str]]:
    """What Whisper may put after a number, and the words that it stands for."""
    yield from _WRITTEN["abbreviations"].items()
    yield from ((ending, ending) for ending in ORDINAL_ENDINGS)
    for unit in UNITS.values():
        for short in (unit.symbol.lower().replace("/", ""), *unit.spellings):
            if len(short) > 1 and short.isascii() and short not in _WRITTEN["not_units"]:
                yield short, unit.several.lower()
