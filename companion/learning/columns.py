"""A pack's figures, each with its rival readings, and what they say of their categories."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from statistics import fmean
from typing import NamedTuple

from companion.decks.model import SURE_FIGURE, Rival
from companion.decks.units import known_unit
from companion.learning.categories import CategoryGuess
from companion.learning.cells import FigureCell, read_cells
from companion.learning.figure_candidates import Candidates, candidates_in
from companion.learning.figure_evidence import Evidence, evidence, is_contested, is_foreign
from companion.learning.figure_places import FigurePlace
from companion.learning.notation import Notation, decimal_mark
from companion.learning.ocr import Ocr
from companion.learning.weighing import log_odds, shares_or_none, together

KEPT = 0.002  # as a rival
_OFFERED = 0.1  # to the owner, as what the card seems to say
_CONTESTED, _FOREIGN = 0.9, 0.05  # short of sure, and short of being offered
_UNTRUSTED = 0.5  # the chance that a figure is its row's, and whole, where the layout is unsure
_UNDERSTOOD = 0.25  # of the readings; the rest may have a scrap of the label, or a misread unit
_FAR_MORE_USUAL = math.log(5)
_STRAY = 0.1  # of "something else", the most that falls to any one value


@dataclass(frozen=True)
class ReadFigure:
    rivals: tuple[Rival, ...] = ()  # one with no value says that the card gives none
    text: str = ""  # as the likeliest is printed

    @property
    def sure(self) -> bool:
        return bool(self.rivals) and self.rivals[0].chance >= SURE_FIGURE

    @property
    def value(self) -> float | None:
        return self.rivals[0].value if self.sure else None


@dataclass(frozen=True)
class FigureColumn:
    guess: CategoryGuess
    is_figures: bool
    cells: list[FigureCell]  # one a card
    figures: list[ReadFigure]


class _Option(NamedTuple):
    chance: float
    texts: Mapping[str, float]  # that have the same digits, each with a weight

    @property
    def text(self) -> str:
        return max(self.texts, key=self.texts.__getitem__, default="")


def read_columns(
    labels: Sequence[str], cards: Sequence[Sequence[FigurePlace]], ocr: Ocr
) -> list[FigureColumn]:
    """A column for each label, from each card's place for each."""
    return columns_of(labels, read_cells(cards, ocr))


def columns_of(labels: Sequence[str], cells: Sequence[Sequence[FigureCell]]) -> list[FigureColumn]:
    if not (columns := candidates_in(cells)):
        return []
    weighed = [
        [_options(each, own) for each, own in zip(*pair, strict=True)]
        for pair in zip(columns, evidence(columns), strict=True)
    ]
    texts = [[options[0].text for options in column] for column in weighed]
    mark = decimal_mark(text for column in texts for text in column)
    wholes = [[each.cell.readings[0].text for each in column] for column in columns]
    notations = map(Notation, labels, texts, repeat(mark), wholes)
    return list(map(_column, labels, notations, columns, weighed))


def judged(own: Mapping[str, Evidence]) -> dict[str, float]:
    """Each candidate's chance. The rest is the chance that the card says something else."""
    found = shares_or_none(log_odds("figure", together(list(own.values()))))
    return dict(zip(own, found.tolist(), strict=True))


def _point_shared(chances: dict[str, float], own: Mapping[str, Evidence]) -> dict[str, float]:
    """A doubtful 185 among figures such as 1.72 is no likelier than 1.85."""
    for digits in [each for each in chances if "." in each]:
        if (bare := digits.replace(".", "")) in chances and chances[digits] < chances[
            bare
        ] < SURE_FIGURE:
            lead = own[digits]["usual decimals"] - own[bare]["usual decimals"]
            if lead > _FAR_MORE_USUAL:
                chances[digits] = chances[bare] = (chances[bare] + chances[digits]) / 2
    return chances


def _allowed(own: Evidence) -> float:
    return _FOREIGN if is_foreign(own) else _CONTESTED if is_contested(own) else 1


def _options(candidates: Candidates, own: Mapping[str, Evidence]) -> list[_Option]:
    """The likeliest first."""
    cell = candidates.cell
    options = [
        _Option(chance * _allowed(own[digits]), candidates.texts(digits))
        for digits, chance in _point_shared(judged(own), own).items()
    ]
    if small := cell.small_print:  # both readers take 10⁵ for 105, and are sure of it
        chance = small.least * (1 - candidates.foreign)
        options = [_Option(each.chance * (1 - chance), each.texts) for each in options]
        options.append(_Option(chance, {small.text: 1}))
    is_own = cell.place.trusted and not cell.is_borrowed
    trust = 1 if is_own and cell.place.view.shows(cell.ink) else _UNTRUSTED
    return [_Option(c * trust, texts) for c, texts in sorted(options, key=lambda o: -o.chance)]


def _column(
    label: str,
    notation: Notation,
    column: Sequence[Candidates],
    weighed: Sequence[Sequence[_Option]],
) -> FigureColumn:
    figures = [_figure(notation, options) for options in weighed]
    shown = fmean(sum(r.chance for r in each.rivals if r.value is not None) for each in figures)
    # Figures that cannot be read, being in another script, are still a category.
    foreign = fmean(each.foreign for each in column)
    is_labelled = bool(label) and not known_unit(label)
    is_figures = shown > 1 / 2 or (is_labelled and (shown > 1 / 4 or foreign > 1 / 2))
    # The second line of a label may have passed for a row.
    is_figures &= fmean(e.cell.is_borrowed and not e.cell.place.lines for e in column) < 1 / 2
    return FigureColumn(notation.guess, is_figures, [each.cell for each in column], figures)


def _figure(notation: Notation, options: Sequence[_Option]) -> ReadFigure:
    values: dict[float | None, float] = defaultdict(float)
    printed: dict[float | None, str] = {}
    for option in (each for each in options if each.chance >= KEPT):
        for text, value, share in _meanings(notation, option.texts):
            values[value] += option.chance * share
            printed.setdefault(value, text)
    rivals = _rivals(values)
    return ReadFigure(
        rivals, printed[rivals[0].value] if rivals and rivals[0].chance >= _OFFERED else ""
    )


def _meanings(
    notation: Notation, texts: Mapping[str, float]
) -> list[tuple[str, float | None, float]]:
    """The values that the same digits may have, with their shares. Letters may be misread."""
    meant: dict[str, Mapping[float, float] | Mapping[None, float]] = {
        text: {None: 1} if notation.is_blank(text) else notation.values(text) for text in texts
    }
    understood = sum(texts[text] for text in texts if meant[text])
    total = max(understood, _UNDERSTOOD * sum(texts.values()))
    return [
        (text, value, share * texts[text] / total)
        for text in sorted(texts, key=texts.__getitem__, reverse=True)
        for value, share in meant[text].items()
    ]


def _rivals(values: Mapping[float | None, float]) -> tuple[Rival, ...]:
    ranked = sorted(values.items(), key=lambda each: -each[1])
    return tuple(Rival(v, math.floor(c * 1e4) / 1e4) for v, c in ranked if c >= KEPT)


def joined(sights: Sequence[ReadFigure]) -> ReadFigure:
    """One figure from several sights. A clear one outweighs a poor one, but not another clear.

    They may share a mistake, so agreeing makes it no likelier than the best of them does.
    """
    known = [{rival.value: rival.chance for rival in each.rivals} for each in sights]
    strays = [_STRAY * max(1 - sum(each.values()), KEPT) for each in known]
    weights = {
        value: math.prod(
            each.get(value, 0) + stray for each, stray in zip(known, strays, strict=True)
        )
        for own in known
        for value in own
    }
    total = sum(weights.values()) + math.prod(strays) / _STRAY
    best = {value: max(each.get(value, 0) for each in known) for value in weights}
    rivals = _rivals({value: min(weights[value] / total, best[value]) for value in weights})
    if len(sights) == 1 or not rivals:
        return sights[0]
    clearest = max(zip(known, sights, strict=True), key=lambda s: s[0].get(rivals[0].value, 0))[1]
    return ReadFigure(rivals, clearest.text)
