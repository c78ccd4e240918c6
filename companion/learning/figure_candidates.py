"""What a figure's digits may be, whatever its unit: what was read, and what is easily missed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean

from companion.learning.adapting import SeenFigure, adapted
from companion.learning.cells import FigureCell
from companion.learning.digits import DigitSteps
from companion.learning.notation import digits_in, tidied
from companion.learning.spellings import Spellings

_MOST = 6  # of those that were read
_PLAIN = 0.45  # the support at which a figure teaches the digit reader
_LEADER = re.compile(r"^(\D*?) ?[.,…·_][ .,…·_]*(?=\d)")  # after any sign, or end of the label
_DOT, _DOTS = re.compile(r" *[.…·]"), re.compile(r"\D*(?:…|\. ?\.)")
_NUMBER = re.compile(r"-?\d(?:[\d., ]*\d)?")


def _by_digits(spellings: Spellings) -> Counter[str]:
    chances: Counter[str] = Counter()
    for text, chance in spellings:
        chances[digits_in(text)] += chance  # type: ignore[assignment]
    return chances


class Candidates:
    """One cell's. Each is a string of digits, and is empty for a card that shows none."""

    def __init__(self, cell: FigureCell, *, is_led: bool) -> None:
        self.cell = cell
        is_led = is_led or not all(_points_first(cell))
        crops = [tuple(_either_way(each.spellings, is_led=is_led)) for each in cell.readings]
        bare = [tuple(_either_way(cell.bare.spellings, is_led=True))] if cell.bare else []
        self.recognised = [_by_digits(each) for each in (*crops, *bare)]
        self.seen = [_by_digits(each.spellings) for each in cell.digits]
        self.foreign = fmean(each.foreign for each in cell.digits)
        self._texts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for text, chance in (each for crop in crops for each in crop):
            self._texts[digits_in(text)][text] += chance / len(crops)
        self._rank(self.seen)

    def _rank(self, adapted: list[Counter[str]]) -> None:
        self.adapted = adapted  # as `seen`, by a reader that has learnt the pack's print
        read = {digits for each in (*self.recognised, *self.seen, *adapted) for digits in each}
        self._read = sorted(sorted({"", *read}), key=self.support, reverse=True)[:_MOST]
        self.first = self._read[0]

    def as_seen(self, card: int) -> list[SeenFigure]:
        digits = without_marks(self.first) * (self.support(self.first) > _PLAIN)
        return [SeenFigure(card, each, digits) for each in self.cell.digits]

    def see_again(self, crops: Iterable[DigitSteps]) -> None:
        self._rank([_by_digits(each.spellings) for each in crops])

    def support(self, digits: str) -> float:
        """A rough chance, which only puts candidates in order."""
        readers = self.recognised, self.adapted
        return fmean(fmean(crop[digits] for crop in crops) for crops in readers)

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


def candidates_in(cells: Sequence[Sequence[FigureCell]]) -> list[list[Candidates]]:
    """For each column and card."""
    dotted = sum(_begins_with(_DOTS, cell) for column in cells for cell in column)
    has_leaders = dotted > max(1, sum(map(len, cells)) / 20)
    columns = [_in_column(column, has_leaders=has_leaders) for column in cells]
    every = [(card, each) for column in columns for card, each in enumerate(column)]
    again = iter(adapted([e for card, each in every for e in each.as_seen(card)]) if every else ())
    for _, each in every:
        each.see_again(islice(again, len(each.cell.digits)))
    return columns


def without_marks(digits: str) -> str:
    return digits.replace(".", "").replace("-", "")


def _begins_with(start: re.Pattern[str], cell: FigureCell) -> bool:
    return any(start.match(each.text) for each in cell.readings)


def _in_column(column: Sequence[FigureCell], *, has_leaders: bool) -> list[Candidates]:
    # A dot that leads to a figure shows in some crops only, unlike the point of .5.
    dotted = (cell for cell in column if _begins_with(_DOT, cell))
    is_led = has_leaders or 4 * sum(not all(_points_first(cell)) for cell in dotted) >= len(column)
    return [Candidates(cell, is_led=is_led) for cell in column]


def _points_first(cell: FigureCell) -> list[bool]:
    return [bool(re.match(r"[.,]\d", each.text)) for each in cell.readings]


def _either_way(spellings: Spellings, *, is_led: bool) -> Iterator[tuple[str, float]]:
    """In many typefaces, only the other cards can tell the l of litres from a last 1."""
    for text, chance in spellings:
        text = _LEADER.sub(r"\1", text) if is_led else text
        if re.search(r"\dl$", text):
            yield from ((text, chance / 2), (f"{text[:-1]}1", chance / 2))
        else:
            yield text, chance
