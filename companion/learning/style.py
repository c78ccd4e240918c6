"""How one row's figures are printed, and so what a reading of one of them means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from companion.decks.figures import Figure, read_figure, settled
from companion.decks.units import kind_of, known_unit
from companion.learning.ocr import OcrText

_PARTS = re.compile(
    r"(?P<before>\D*?)(?P<number>[.,]?\d(?:.*\d)??)\s*(?P<after>\D*|[a-zA-Z]+[23])", re.ASCII
)
_REMARK = re.compile(r"(?<=\S)\s*(?:\(.*|\*+)$")
_DASH = re.compile(r"^[\s.:]*[-–—−_~][-–—−_~\s]*(?=[\dOIl])")
_LIKE_A_DIGIT = "OoQDIl|iSsBbZzGgqT"


def decimal_mark(readings: Iterable[OcrText]) -> str | None:
    """The mark that figures with one or two decimals have most often."""
    texts = (reading.text for reading in readings if reading.least > 0.7)
    marks = Counter(mark for text in texts for mark in re.findall(r"\d([.,])\d\d?(?![\d.,])", text))
    return marks.most_common(1)[0][0] if marks.total() > 2 else None


def digit_chance(reading: OcrText) -> float:
    """The chance of its least likely digit. A unit may be hard to read, but not all of it."""
    if not (parts := _PARTS.fullmatch(_with_digits(reading.text))):
        return 0
    end = parts.end("number")
    # A point is seldom sure, being small and like a comma, but is seldom imagined either.
    chances = [
        min(1, chance + 0.3 * (letter in ".,"))
        for letter, chance in zip(reading.text[:end], reading.chances, strict=False)
        if letter != " "
    ]
    return min(*chances, fmean(reading.chances[end:] or [1]) + 0.15)


def number_in(text: str) -> str:
    parts = _PARTS.fullmatch(tidied(text))
    return parts["number"] if parts else ""


def tidied(text: str) -> str:
    """The text without a frame read as brackets, or a remark such as the figure in other units."""
    text = _with_digits(text).strip(" :;=_·•|[]")
    return _REMARK.sub("", re.sub(r"^\(([^()]*)\)?$", r"\1", text)).rstrip(".,")


def _with_digits(text: str) -> str:
    # For O and I, where they are no part of a word. A last l could be litres.

    def mended(run: re.Match[str]) -> str:
        if run[0].endswith("l") and (len(run[0]) > 1 or run.start()):
            return run[0]
        return run[0].translate(str.maketrans("OoIl", "0011"))

    return re.sub(r"(?<![^\W\d_])[\dOoIl][\dOoIl.,]*(?![^\W\d_]{2})", mended, text)


def _is_led(readings: Sequence[OcrText]) -> bool:
    # Dots before a figure show in some crops and not in others, unlike the point of .5.
    texts = [reading.text.strip() for reading in readings if reading.text.strip()]
    dotted = [text for text in texts if text[0] in ".…·"]
    return 0 < len(dotted) < len(texts) or any(re.match(r"…|\.[ .]", text) for text in dotted)


class Style:
    def __init__(
        self, cards: Sequence[Sequence[OcrText]], heading_unit: str, pack_mark: str | None
    ) -> None:
        """Learns the style from `cards`, which has the readings of each card's figure."""
        every = [reading for readings in cards for reading in readings]
        self._leaders = " :.…·_" if 4 * sum(map(_is_led, cards)) > len(cards) else " :"
        dashed = sum(any(_DASH.match(each.text) for each in readings) for readings in cards)
        frosty = "°" in heading_unit or any("°" in reading.text for reading in every)
        self._dashes_lead = dashed > 0.6 * len(cards) and not frosty
        best = [max(map(self.bare, readings), key=digit_chance).text for readings in cards]
        parts = [found for text in best if (found := _PARTS.fullmatch(tidied(text)))]
        self._numbers = [each["number"] for each in parts]
        self._endings = Counter(each["after"] for each in parts)
        self._heading_unit = heading_unit
        self._own_mark = decimal_mark(every)
        self._mark = self._own_mark or self._mark_of_threes(pack_mark)
        self._beside: list[Figure | str] = [heading_unit] if heading_unit else []
        self.figures = settled(filter(None, map(self.figure, best)), self._beside)
        self._beside += self.figures

    def bare(self, reading: OcrText) -> OcrText:
        """The reading without the dots or the dash that lead from a label to its figure."""
        text = reading.text.lstrip(self._leaders)
        text = _DASH.sub("", text) if self._dashes_lead else text
        return replace(reading, text=text, chances=reading.chances[len(reading.text) - len(text) :])

    def share(self, pattern: str) -> float:
        """The share of the row's numbers that are written so."""
        matches = sum(bool(re.fullmatch(pattern, number)) for number in self._numbers)
        return matches / max(1, len(self._numbers))

    def figure(self, text: str) -> Figure | None:
        parts = _PARTS.fullmatch(tidied(text))
        if not parts or (after := self._ending(parts["after"])) is None:
            return None
        number, mark = re.sub(r"(?<=\d[.,]) (?=\d)", "", parts["number"]), None
        if re.fullmatch(r"[1-9]\d{0,2}(?:[.,]\d{3})+", number):
            if number[-4] != self._mark:
                number = re.sub(r"\D", "", number)
            elif self._own_mark:
                return None  # among decimals, a comma that was read as a point would go unseen
            else:
                mark = self._mark
        return read_figure(f"{parts['before']}{number} {after}".strip(), self._beside, mark)

    def _mark_of_threes(self, pack_mark: str | None) -> str | None:
        # With no other decimals, 1.200 and 1,200 are thousands unless something speaks against.
        threes = [each for each in self._numbers if re.fullmatch(r"\d+[.,]\d{3}", each)]
        marks = Counter(each[-4] for each in threes).most_common(1)
        if not marks or self.share(r"\d{3}|.*[.,]\d{3}[.,]\d{3}"):
            return None
        mark, round_ones = marks[0][0], sum(each.endswith("0") for each in threes)
        small = any(each[0] == "0" for each in threes)
        usual = mark == (pack_mark or ".") and 2 * round_ones <= len(threes)
        return mark if small or usual else None

    def _ending(self, after: str) -> str | None:
        """The unit as the other cards have it. None where a digit may have been lost or gained."""
        usual, count = self._endings.most_common(1)[0] if self._endings else ("", 0)
        if after == usual:
            return after
        if not after:  # it may have been read as digits: 2.0 l as 2.01, or 90 cc as 9000
            return None if count > 0.7 * len(self._numbers) else ""
        if (
            after[0] in _LIKE_A_DIGIT
            and after[1:].strip() == usual
            and not self._is_akin(after, usual)
        ):
            return None
        if self._is_akin(after, usual):
            return after
        if usual and Levenshtein.distance(after.lower(), usual.lower()) <= max(1, len(usual) // 2):
            return usual if len(after) <= len(usual) or after[0] not in _LIKE_A_DIGIT else None
        return after if self._endings[after] > 1 or len(after) > 1 or after in "+%" else None

    def _is_akin(self, after: str, usual: str) -> bool:
        kinds = kind_of(usual), kind_of(self._heading_unit)
        return bool(known_unit(after)) and kind_of(after) in kinds
