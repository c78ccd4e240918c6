"""What a figure's digits may be, whatever its unit: what was read, and what is easily missed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from statistics import fmean

from companion.learning.cells import FigureCell
from companion.learning.digits import FOREIGN
from companion.learning.notation import tidied
from companion.learning.spellings import Spellings

_MOST = 6  # of those that were read
_WITH_A_SIGN = r"[€£$₹¥<>≤≥~≈] ?\d|\d.*[€£$₹¥²³]"
_LEADERS = " .…·"
_NUMBER = re.compile(r"-?\d(?:[\d., ]*\d)?")


@lru_cache(maxsize=4096)
def digits_in(text: str) -> str:
    """Its digits, with the points between them and its minus sign. A comma is a point."""
    plain = tidied(text).replace(",", ".")
    minus = "-" if re.match(r"\D*[-‐‑‒–—―−]\d", plain) else ""
    return minus + "".join(re.findall(rf"[\d{FOREIGN}]|(?<=\d)\.(?=\d)", plain, re.ASCII))


def _by_digits(spellings: Spellings) -> Counter[str]:
    chances: Counter[str] = Counter()
    for text, chance in spellings:
        chances[digits_in(text)] += chance  # type: ignore[assignment]
    return chances


class Candidates:
    """One cell's. Each is a string of digits, and is empty for a card that shows none."""

    def __init__(self, cell: FigureCell, *, is_led: bool) -> None:
        self.cell = cell
        leaders = "" if all(_points_first(cell)) and not is_led else _LEADERS
        crops = [tuple(_either_way(each.spellings, leaders)) for each in cell.readings]
        self.recognised = [_by_digits(each) for each in crops]
        seen = [each.spellings() for each in cell.digits]
        self.foreign = fmean(each.chance_of(FOREIGN) for each in cell.digits)
        if all(re.search(_WITH_A_SIGN, each.text) for each in cell.readings):
            # The digit reader takes €, > and ³ for digits of another script.
            seen = [tuple((text.strip(FOREIGN), c) for text, c in each) for each in seen]
            self.foreign = 0
        self.seen = list(map(_by_digits, seen))
        self._texts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for text, chance in (each for crop in crops for each in crop):
            self._texts[digits_in(text)][text] += chance / len(crops)
        read = {digits for each in (*self.recognised, *self.seen) for digits in each}
        known = sorted(each for each in {"", *read} if FOREIGN not in each)
        self._read = sorted(known, key=self.support, reverse=True)[:_MOST]
        self.first = self._read[0]

    def support(self, digits: str) -> float:
        """A rough chance, which only puts candidates in order."""
        return fmean(each[digits] for each in (*self.recognised, *self.recognised, *self.seen))

    def most_for(self, test: Callable[[str], bool]) -> float:
        """The most that either reader gives to such digits, in any crop."""
        crops = (*self.recognised, *self.seen)
        return min(1, max(sum(c for digits, c in crop.items() if test(digits)) for crop in crops))

    def all(self, fellows: Sequence[str]) -> list[str]:
        """Those read, and the first as it would be without the mistakes that readers share."""
        first = self.first
        mended = [f"1{first}"] * first[:1].isdecimal()
        if len(first) > 1:
            mended += [first.removeprefix("1").lstrip("."), first.removesuffix("1").rstrip(".")]
        if first.isdecimal():
            decimals = {len(each.partition(".")[2]) for each in fellows}
            mended += [f"{first[:-n]}.{first[-n:]}" for n in sorted(decimals) if 0 < n < len(first)]
        if first and any(each.startswith("-") for each in (first, *fellows)):
            mended.append(first[1:] if first.startswith("-") else f"-{first}")
        return list(dict.fromkeys([*self._read, *mended]))

    def texts(self, digits: str) -> dict[str, float]:
        """The ways in which the card may print those digits, with a weight for each."""
        if digits in self._texts or not digits:
            return self._texts.get(digits, {})
        others = {text: c for key, each in self._texts.items() if key for text, c in each.items()}
        text = tidied(max(others, key=others.__getitem__, default="0"))
        if re.sub(r"\d", "0", digits) == re.sub(r"\d", "0", digits_in(text)):
            own = iter(re.findall(r"\d", digits))
            return {re.sub("[0-9]", lambda _: next(own), text): 1}
        return {_NUMBER.sub(digits, text): 1} if len(_NUMBER.findall(text)) == 1 else {}

    def text(self, digits: str) -> str:
        texts = self.texts(digits)
        return max(texts, key=texts.__getitem__, default="")


def candidates_in(column: Sequence[FigureCell]) -> list[Candidates]:
    # A dot that leads to a figure shows in some crops only, unlike the point of .5.
    dotted = (c for c in column if any(re.match(r" *[.…·]", each.text) for each in c.readings))
    is_led = 4 * sum(not all(_points_first(cell)) for cell in dotted) >= len(column)
    return [Candidates(cell, is_led=is_led) for cell in column]


def _points_first(cell: FigureCell) -> list[bool]:
    return [bool(re.match(r"\.\d", each.text)) for each in cell.readings]


def _either_way(spellings: Spellings, leaders: str) -> Iterator[tuple[str, float]]:
    """In many typefaces, only the other cards can tell the l of litres from a last 1."""
    for text, chance in spellings:
        if re.search(r"\d", text):
            text = text.replace(FOREIGN, "").lstrip(leaders)
        if re.search(r"\dl$", text):
            yield from ((text, chance / 2), (f"{text[:-1]}1", chance / 2))
        else:
            yield text, chance
