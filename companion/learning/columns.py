"""What the readings of one row, on all the cards, say of its category and of each figure."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from rapidfuzz.distance import Levenshtein

from companion.decks.figures import Figure, is_no_value, read_figure, settled, value_in
from companion.decks.units import kind_of, known_unit
from companion.learning.categories import Guess, guess_category, label_and_unit
from companion.learning.cells import Cell, Light
from companion.learning.ocr import Reading

_SURE, _FAIR, _DISSENT = 0.9, 0.7, 0.55  # the chance of a reading's least likely digit
_HINT_OF_MARK = 0.15
_PARTS = re.compile(r"(?P<before>\D*?)(?P<number>[.,]?\d(?:.*\d)??)\s*(?P<after>\D*|[a-zA-Z]+[23])")
_REMARK = re.compile(r"(?<=\S)\s*(?:\(.*|\*+)$")
_LIKE_A_DIGIT = "OoQDIl|iSsBbZzGgqT"


@dataclass(frozen=True)
class Verdict:
    value: float | None
    sure: bool  # with no value, that the card gives none
    text: str
    votes: tuple[tuple[float, float], ...] = ()  # each reading's value, and its chance


def decimal_mark(cells: Iterable[Cell]) -> str | None:
    """The mark that figures with one or two decimals have most often."""
    texts = (reading.text for cell in cells for reading in cell.readings if reading.least > _FAIR)
    marks = Counter(mark for text in texts for mark in re.findall(r"\d([.,])\d\d?(?![\d.,])", text))
    return marks.most_common(1)[0][0] if marks.total() > 3 else None


class Column:
    def __init__(self, label: str, cells: Sequence[Cell], pack_mark: str | None) -> None:
        texts = [reading.text for cell in cells for reading in cell.readings]
        self._has_leaders = 10 * sum(bool(re.match(r"\s*(?:\.\.|…)", t)) for t in texts) > len(
            texts
        )
        cells = [self._without_leaders(cell) for cell in cells]
        best = [_tidied(max(cell.readings, key=_digit_chance).text) for cell in cells]
        parts = [found for text in best if (found := _PARTS.fullmatch(text))]
        self._numbers = [each["number"] for each in parts]
        self._endings = Counter(each["after"] for each in parts)
        self._heading_unit = label_and_unit(label)[1]
        self._own_mark = decimal_mark(cells)
        self._mark = self._own_mark or self._mark_of_threes(pack_mark)
        self._beside: list[Figure | str] = [self._heading_unit] if self._heading_unit else []
        figures = settled(filter(None, map(self._figure, best)), self._beside)
        self._beside += figures
        self._qualifiers = Counter(figure.qualifier for figure in figures)
        self.guess: Guess = guess_category(label, figures)
        values = (value_in(self.guess.category, figure) for figure in figures)
        self._values = sorted(value for value in values if value is not None)
        lights = [cell.light for cell in cells if cell.light] or [Light(128, 128, 0)]
        self._light = Light(*map(median, zip(*lights, strict=True)))
        legible = sum(max(map(_digit_chance, cell.readings)) > _SURE for cell in cells)
        self.is_figures = legible >= 0.3 * len(cells)

    def verdict(self, cell: Cell) -> Verdict:
        cell = self._without_leaders(cell)
        votes, texts, others = [], [], []
        for reading in sorted(cell.readings, key=_digit_chance, reverse=True):
            if (value := self._value(reading.text)) is not None:
                votes.append((value, _digit_chance(reading)))
                texts.append(reading.text.strip())
            elif reading.text.strip():
                others.append(reading)
        text = next(iter(texts), "") or next((each.text.strip() for each in others), "")
        if not votes:
            blanks = sum(is_no_value(each.text) and each.least > _FAIR for each in others)
            return Verdict(
                None, blanks > 1 and cell.trusted and (cell.spotted or len(text) > 1), text
            )
        value, digits = votes[0][0], re.sub(r"\D", "", text)
        # Other digits in something that is no figure, such as "2 x 90", dissent as well.
        votes += [
            (float("nan"), each.least)
            for each in others
            if re.sub(r"\D", "", _tidied(each.text)) not in digits or _is_more(each.text, text)
        ]
        hinted = max(reading.hint_of_mark for reading in cell.readings) > _HINT_OF_MARK
        if (
            not cell.trusted
            or self._is_in_glare(cell)
            or hinted
            or not self._is_likely(value, text)
        ):
            return Verdict(
                None, False, text, tuple((each, min(chance, _DISSENT)) for each, chance in votes)
            )
        sure = agreed(votes)
        return Verdict(value if sure else None, sure, text, tuple(votes))

    def _without_leaders(self, cell: Cell) -> Cell:
        """The dots that lead from a label to its figure."""

        def bare(reading: Reading) -> Reading:
            text = reading.text.lstrip(" :.…·_" if self._has_leaders else " :")
            return replace(
                reading, text=text, chances=reading.chances[len(reading.text) - len(text) :]
            )

        return replace(cell, readings=tuple(map(bare, cell.readings)))

    def _mark_of_threes(self, pack_mark: str | None) -> str | None:
        """With no other decimals, 1.200 and 1,200 are thousands unless something speaks against."""
        threes = [each for each in self._numbers if re.fullmatch(r"\d+[.,]\d{3}", each)]
        marks = Counter(each[-4] for each in threes).most_common(1)
        if not marks or any(re.fullmatch(r"\d{3}|.*[.,]\d{3}[.,]\d{3}", n) for n in self._numbers):
            return None
        mark, round_ones = marks[0][0], sum(each.endswith("0") for each in threes)
        small = any(each[0] == "0" for each in threes)
        usual = mark == (pack_mark or ".") and 2 * round_ones <= len(threes)
        return mark if small or usual else None

    def _figure(self, text: str) -> Figure | None:
        text = _tidied(text)
        if not (parts := _PARTS.fullmatch(text)) or (after := self._ending(parts["after"])) is None:
            return None
        number = parts["number"]
        if re.fullmatch(r"\d{1,3}(?:[.,] ?\d{3})+", number):
            if self._mark not in (None, *re.findall("[.,]", number)) or not self._mark:
                number = re.sub(r"\D", "", number) if number[0] != "0" else number
            elif self._own_mark and number[0] != "0":
                return None  # among decimals, a comma that was read as a point would go unseen
        number = re.sub(r"(?<=\d[.,]) (?=\d)", "", number)
        mark = self._mark if re.search(r"[.,]\d{3}$", number) else None
        return read_figure(f"{parts['before']}{number} {after}".strip(), self._beside, mark)

    def _ending(self, after: str) -> str | None:
        """The unit as the other cards have it. None where a digit may have been lost or gained."""
        usual, count = self._endings.most_common(1)[0] if self._endings else ("", 0)
        if after == usual:
            return after
        if not after:  # 2.0 l may have been read as 2.01
            return None if usual[0] in _LIKE_A_DIGIT and count > 0.7 * len(self._numbers) else ""
        if after[0] in _LIKE_A_DIGIT and len(after) <= len(usual) + 1 and after[1:] == usual:
            return None
        if known_unit(after) and kind_of(after) in (kind_of(usual), kind_of(self._heading_unit)):
            return after
        if usual and Levenshtein.distance(after.lower(), usual.lower()) <= max(1, len(usual) // 2):
            return usual if len(after) <= len(usual) or after[0] not in _LIKE_A_DIGIT else None
        return after if self._endings[after] > 1 or len(after) > 1 or after in "+%" else None

    def _value(self, text: str) -> float | None:
        figure, category = self._figure(text), self.guess.category
        if figure is None or figure.qualifier == "range":
            return None
        if figure.qualifier in ("over", "under") and 2 * self._qualifiers[figure.qualifier] < len(
            self._values
        ):
            return None  # ">10" does not draw with 10
        if figure.unit and not (category.unit or category.out_of):
            return None
        return value_in(category, figure)

    def _is_likely(self, value: float, text: str) -> bool:
        """A lost point or a lost or doubled digit often leaves a figure unlike its fellows."""
        parts = _PARTS.fullmatch(_tidied(text))
        number, out_of = parts["number"] if parts else "", self.guess.category.out_of
        if (out_of and value > out_of) or (number[:1] in ".," and not self._share(r"[.,].*") > 0.1):
            return False
        if re.match(r"0\d", number) and self._share(r"0\d.*") < 0.15:
            return False
        if value < 0 and sum(each < 0 for each in self._values) < 2:
            return False
        others = list(self._values)
        if value in others:
            others.remove(value)
        if len(others) < 7:
            return True
        if number.isdecimal() and self._may_have_lost_its_point(value, others):
            return False
        if "." in str(value) and value > others[1] and all(each % 1 == 0 for each in others):
            return False
        middle = others[len(others) // 2]
        too_high = value > 4 * others[-2] and others[-2] < 4 * middle
        too_low = 5 * value < others[1] and middle < 3 * others[1] and middle >= 100
        return not (too_high or too_low)

    def _may_have_lost_its_point(self, value: float, others: list[float]) -> bool:
        pointed = [each for each in others if each % 1]
        if self._share(r".*[.,]\d\d?") > 0.7:
            return value > 1.2 * max(pointed, default=0) or self._share(r".*[.,]\d\d") > 0.8
        if len(pointed) < 3 or median(pointed) < 0.4 * median(others):
            return False  # only small figures have decimals here
        return (
            value > 3 * median(pointed)
            and 100 <= value < 15 * pointed[-1]
            and value > 1.5 * pointed[-1]
        )

    def _is_in_glare(self, cell: Cell) -> bool:
        """Where white has spread over a figure, what is left of it may still read well."""
        if not cell.light or cell.light.burnt < 0.1:
            return False
        return cell.light.contrast < 0.45 * self._light.contrast or (
            self._light.ground < 150 and cell.light.burnt > self._light.burnt + 0.2
        )

    def _share(self, pattern: str) -> float:
        return sum(bool(re.fullmatch(pattern, n)) for n in self._numbers) / max(
            1, len(self._numbers)
        )


def agreed(votes: Sequence[tuple[float, float]]) -> bool:
    """Two good readings agree and none that is worth heeding dissents, or three outweigh one."""
    value, best = max(votes, key=lambda vote: vote[1])
    backing = sorted((chance for each, chance in votes if each == value), reverse=True)
    dissent = [(each, chance) for each, chance in votes if each != value and chance > _DISSENT]
    if any(each != value and _same_digits(each, value) for each, _ in votes):
        return False  # a point is more easily missed than imagined
    if not dissent:
        return best > _SURE and len(backing) > 1 and backing[1] > _FAIR
    return len(dissent) == 1 and dissent[0][1] < 0.8 and len(backing) > 2 and backing[2] > 0.95


def _same_digits(pointed: float, value: float) -> bool:
    return any(math.isclose(pointed * shift, value) for shift in (10, 100)) and pointed % 1 != 0


def joined(verdicts: Sequence[Verdict]) -> Verdict:
    """Of one card seen several times: a clear view outweighs a poor one, but not another clear."""
    sure = [each for each in verdicts if each.sure]
    votes = tuple(vote for each in verdicts for vote in each.votes)
    if not sure:
        return replace(next((each for each in verdicts if each.text), verdicts[0]), votes=votes)
    value = sure[0].value
    against = sum(each != value and chance > _SURE for each, chance in votes)
    if against > 1 or any(each.value != value for each in sure):
        return Verdict(None, False, sure[0].text, votes)
    return sure[0]


def _is_more(text: str, figure: str) -> bool:
    """Whether it is the figure with a sign before it, such as '>', which the others missed."""
    return text.strip()[:1] in "<>" and figure[:1] not in "<>"


def _digit_chance(reading: Reading) -> float:
    """A unit that is hard to read does not make its number doubtful."""
    parts = _PARTS.fullmatch(_digits_for_lookalikes(reading.text))
    if not parts:
        return 0
    return replace(
        reading,
        text=reading.text[: parts.end("number")],
        chances=reading.chances[: parts.end("number")],
    ).least


def _digits_for_lookalikes(text: str) -> str:
    """O for 0 and I for 1, where they are no part of a word. A last l could be litres."""

    def mended(run: re.Match[str]) -> str:
        if run[0].endswith("l") and (len(run[0]) > 1 or run.start()):
            return run[0]
        return run[0].translate(str.maketrans("OoIl", "0011"))

    return re.sub(r"(?<![^\W\d_])[\dOoIl][\dOoIl.,]*(?![^\W\d_]{2})", mended, text)


def _tidied(text: str) -> str:
    return _REMARK.sub("", _digits_for_lookalikes(text).strip(" :;=_·•|[]")).rstrip(".,")
