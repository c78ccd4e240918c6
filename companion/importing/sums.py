"""Tells a row of totals from a card that happens to be called Total."""

import math
from statistics import fmean, median

from companion.base.text import key
from companion.decks import headings as words
from companion.importing.grid import Cells, SheetCell, figure_in, filled


def is_named_like_a_sum(line: Cells) -> bool:
    return key(filled(line)[0].text).removeprefix("grand ") in words.TOTAL


def is_a_sum(line: Cells, lines: list[Cells]) -> bool:
    """Whether it works out from the cards, or outdoes them all, or stands apart at the foot."""
    if not is_named_like_a_sum(line):
        return False
    at = lines.index(line)
    start = max((n + 1 for n in range(at) if is_named_like_a_sum(lines[n])), default=0)
    cards = [each for each in lines if not is_named_like_a_sum(each)]
    figures = [(n, amount) for n, cell in enumerate(line) if (amount := _amount(cell)) is not None]
    worked_out = outdoing = 0
    for column, amount in figures:
        for group in (cards, lines[start:at]):
            others = [a for each in group if (a := _amount(each[column])) is not None]
            results = (sum(others), fmean(others), median(others)) if len(others) > 1 else ()
            if any(math.isclose(amount, result, rel_tol=0.01) for result in results[: _ways(line)]):
                worked_out += 1
                break
        outdoing += all(amount > (_amount(each[column]) or 0) for each in cards)
    if 2 * worked_out >= len(figures):
        return True
    at_the_foot = at > 0 and all(is_named_like_a_sum(e) or len(filled(e)) < 2 for e in lines[at:])
    apart = at > 0 and line[0].row - lines[at - 1][0].row > 1
    return at_the_foot and (apart or _ways(line) > 1 or worked_out > 0 or outdoing == len(figures))


def _ways(line: Cells) -> int:
    """How many ways to try: a total is only ever a sum, but an average may be a mean or median."""
    return 3 if key(filled(line)[0].text) in ("average", "mean", "median") else 1


def _amount(cell: SheetCell) -> float | None:
    if cell.number is not None:
        return cell.number
    return figure.amount if (figure := figure_in(cell.text)) else None
