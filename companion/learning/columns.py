"""What the readings of one row, on all the cards, say of its category and of each figure."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from companion.decks.figures import is_no_value, value_in
from companion.learning.categories import Heading, guess_category, label_and_unit
from companion.learning.cells import FigureCell, Light
from companion.learning.ocr import OcrText
from companion.learning.style import Style, digit_chance, number_in, tidied

# Chances of a reading's least likely digit.
_CERTAIN, _SURE, _FAIR, _DISSENT = 0.97, 0.9, 0.8, 0.55
_HINT_OF_MARK = 0.15
_FEWEST_TO_COMPARE = 7

Vote = tuple[float, float]  # a reading's value, and its chance


@dataclass(frozen=True)
class ReadFigure:
    value: float | None
    sure: bool  # with no value, that the card gives none
    text: str
    votes: tuple[Vote, ...] = ()


class FigureColumn:
    def __init__(self, label: str, cells: Sequence[FigureCell], pack_mark: str | None) -> None:
        self._style = Style([cell.readings for cell in cells], label_and_unit(label)[1], pack_mark)
        self.guess = guess_category(Heading.of(label), self._style.figures)
        values = (value_in(self.guess.category, figure) for figure in self._style.figures)
        self._values = sorted(value for value in values if value is not None)
        self._light = Light(*map(median, zip(*(cell.light for cell in cells), strict=True)))
        legible = sum(max(map(digit_chance, cell.readings)) > _SURE for cell in cells)
        spotted = sum(
            c.spotted and any(map(digit_chance, c.readings)) for c in cells if c.label_box
        )
        enough = legible >= 0.3 * len(cells) or spotted > 0.4 * len(cells)
        self.is_figures = enough and (bool(label) or 2 * len(self._values) > len(cells))

    def verdict(self, cell: FigureCell) -> ReadFigure:
        readings = sorted(map(self._style.bare, cell.readings), key=digit_chance, reverse=True)
        values = self._without_lost_points([(self._value(each.text), each) for each in readings])
        votes = [(value, digit_chance(each)) for value, each in values if value is not None]
        others = [each for value, each in values if value is None and each.text]
        first = next((each for value, each in values if value is not None), None)
        text = (first or next(iter(others), readings[0])).text.strip()
        clear = cell.trusted and not self._is_washed_out(cell)
        if not votes:
            blanks = sum(is_no_value(each.text) and each.least > _FAIR for each in others)
            return ReadFigure(None, clear and blanks > 1 and (cell.spotted or len(text) > 1), text)
        # What is no figure dissents too, if there is more to it: "2 x 90", or ">10".
        votes += [
            (math.nan, each.least)
            for each in others
            if re.sub(r"\D", "", tidied(each.text)) not in re.sub(r"\D", "", tidied(text))
            or (each.text[0] in "<>" and text[0] not in "<>")
        ]
        value, chances = votes[0][0], [chance for _, chance in votes]
        hinted = max(reading.hint_of_mark for _, reading in values) > _HINT_OF_MARK
        certain = len(votes) > 2 and sorted(chances)[-3] > _CERTAIN
        if not clear or hinted or not self._is_likely(value, number_in(text), certain=certain):
            return ReadFigure(None, False, text)
        unanimous = (
            all(each == value for each, _ in votes) and len(votes) > 2 and chances[0] > _CERTAIN
        )
        sure = _agreed(votes) and (certain or (not cell.soft and (cell.spotted or unanimous)))
        return ReadFigure(value if sure else None, sure, text, tuple(votes))

    def _without_lost_points(
        self, values: list[tuple[float | None, OcrText]]
    ) -> list[tuple[float | None, OcrText]]:
        # Where decimals are usual and most readings see a point, the rest have missed it.
        pointed = [each for _, each in values if re.search(r"\d[.,]\d", each.text)]
        if 2 * len(pointed) <= len(values) or self._style.share(r".*\d[.,]\d.*") < 0.15:
            return values
        lost = re.sub("[.,]", "", number_in(pointed[0].text))
        return [(value, each) for value, each in values if number_in(each.text) != lost]

    def _value(self, text: str) -> float | None:
        figure, category = self._style.figure(text), self.guess.category
        if figure is None or figure.qualifier == "range":
            return None
        alike = sum(each.qualifier == figure.qualifier for each in self._style.figures)
        if figure.qualifier in ("over", "under") and alike < 0.8 * len(self._values):
            return None  # ">10" does not draw with 10
        if figure.unit and not (category.unit or category.out_of):
            return None
        return value_in(category, figure)

    def _is_washed_out(self, cell: FigureCell) -> bool:
        # Where glare has spread over a figure, what is left of it may still read well.
        faint = cell.light.contrast / max(self._light.contrast, 1)
        burnt = cell.light.burnt > self._light.burnt + 0.15
        paler = cell.light.ground > self._light.ground + 25
        flawless = all(digit_chance(each) > 0.99 for each in cell.readings)
        least = 0.8 if self._light.ground < 150 and not flawless else 0.5
        return (burnt and faint < least) or (paler and faint < 0.3)

    def _is_likely(self, value: float, number: str, *, certain: bool) -> bool:
        """Whether it is like its fellows, as one with a lost point or a doubled digit is not.

        A minus sign is far more often the end of a line that leads to the figure.
        """
        others, category = list(self._values), self.guess.category
        if value in others:
            others.remove(value)
        if (
            value > (category.out_of or math.inf)
            or (number[:1] in ".," and self._style.share(r"[.,].*") < 0.1)
            or (re.match(r"0\d", number) and self._style.share(r"0\d.*") < 0.15)
            or (value < 0 and "°" not in category.unit and category.kind != "year")
        ):
            return False
        if len(others) < _FEWEST_TO_COMPARE:
            return True
        if number.isdecimal() and self._may_have_lost_its_point(value, others):
            return False
        middle = median(others)
        stray_point = value % 1 and value > others[1] and not any(each % 1 for each in others)
        too_high = value > 4 * others[-2] and others[-2] < 4 * middle
        too_low = 5 * value < others[1] and middle < 3 * others[1] and middle >= 100
        return not (too_low or ((too_high or stray_point) and not certain))

    def _may_have_lost_its_point(self, value: float, others: list[float]) -> bool:
        pointed = [each for each in others if each % 1]
        if self._style.share(r".*[.,]\d\d?") > 0.7:
            always = self._style.share(r".*[.,]\d\d") > 0.8 or self._style.share(r".*[.,]0") > 0
            return always or value > 1.2 * max(pointed, default=0)
        if len(pointed) < 2:
            return False
        if median(pointed) < 0.4 * median(others):
            return False  # only small figures have decimals here
        return max(3 * median(pointed), 1.5 * pointed[-1]) < value < 15 * pointed[-1]


def _agreed(votes: Sequence[Vote]) -> bool:
    # Two good readings agree and none that is worth heeding dissents, or three outweigh one.
    value, best = max(votes, key=lambda vote: vote[1])
    backing = sorted((chance for each, chance in votes if each == value), reverse=True)
    dissent = [chance for each, chance in votes if each != value and chance > _DISSENT]
    shifted = (each * shift for each, _ in votes if each % 1 for shift in (10, 100))
    if any(math.isclose(each, value) for each in shifted):
        return False  # a point is more easily missed than imagined
    if not dissent:
        return best > _SURE and len(backing) > 1 and backing[1] > _FAIR
    return len(dissent) == 1 and dissent[0] < _FAIR and len(backing) > 2 and backing[2] > _CERTAIN


def joined(verdicts: Sequence[ReadFigure]) -> ReadFigure:
    """One figure from several sights. A clear one outweighs a poor one, but not another clear."""
    sure = [each for each in verdicts if each.sure]
    votes = tuple(vote for each in verdicts for vote in each.votes)
    if not sure:
        text = next((each.text for each in verdicts if each.text), "")
        twice = sum(bool(each.votes) for each in verdicts) > 1
        if twice and _agreed(votes) and sum(chance > _CERTAIN for _, chance in votes) > 1:
            return ReadFigure(max(votes, key=lambda vote: vote[1])[0], True, text, votes)
        return ReadFigure(None, False, text)
    value = sure[0].value
    against = sum(each != value and chance > _SURE for each, chance in votes)
    if against > 1 or any(each.value != value for each in sure):
        return replace(sure[0], value=None, sure=False)
    return sure[0]
