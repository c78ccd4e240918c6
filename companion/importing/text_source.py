"""Cells from text: separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.figures import is_no_value
from companion.decks.sheet import csv_rows, unreadable_csv, with_plain_ends
from companion.importing.grid import Grid, figure_in, grid_of

_SAMPLE_ROWS = 200
_WIDEST = 5000
# Markdown's, or a typed underline
_RULE = re.compile(r"(?m)^(?:```\w*|(?=[ |:+=-]*?[-=]{3})[ |:+=-]++)$")
_WORD_OR_QUOTED = re.compile(r'"([^"]*)"|(\S+)')


def read_separated(text: str) -> Grid:
    text = _RULE.sub("", with_plain_ends(text))
    if declared := re.match(r'"?sep=(.)"?\n', text):
        return _grid("\n" + text[declared.end() :], declared[1])
    samples = {separator: _sample(text, separator) for separator in "\t;|,"}
    splitting = [
        s for s, rows in samples.items() if 2 * sum(len(r) > 1 for r in rows) >= len(rows) > 0
    ]
    best = max(splitting, key=lambda separator: _fit(samples[separator]), default=None)
    if best == "," and len(samples[best][0]) == 1:  # the commas may be only thousands marks
        by_spaces = [row[0].split() for row in _sample(text, "\t")]
        best = None if len(by_spaces[0]) > 1 and _fit(by_spaces) > _fit(samples[best]) else best
    if best:
        return _grid(text, best)
    return grid_of(enumerate(_spaced(text.split("\n", 20_000)), 1), " ")


def _sample(text: str, separator: str) -> list[list[str]]:
    try:
        return list(islice(filter(any, csv_rows(text[:1_000_000], separator)), _SAMPLE_ROWS))
    except csv.Error:
        return []


def _fit(rows: list[list[str]]) -> tuple[int, int]:
    """Scores a separator. The right one leaves most digits in numbers, and rows of one length."""
    cells = (cell.strip() for row in rows for cell in row if cell)
    digits = sum(sum(map(str.isdigit, cell)) for cell in cells if figure_in(cell))
    return digits, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _grid(text: str, separator: str) -> Grid:
    def checked() -> Iterator[tuple[int, list[str]]]:
        unbalanced = text.count('"') % 2
        for number, row in enumerate(csv_rows(text, separator), 1):
            if not any(row):
                continue
            if unbalanced and any("\n" in cell and separator in cell for cell in row):
                raise BadInput(msg("row {row} leaves a quotation mark open. Close it.", row=number))
            yield number, row if any(row[_WIDEST:]) else row[:_WIDEST]

    try:
        return grid_of(checked(), separator)
    except csv.Error as error:
        raise BadInput(unreadable_csv(error)) from error


def _spaced(lines: list[str]) -> list[list[str]]:
    """Splits at wide gaps, if they fall evenly. Otherwise the words before numbers are one cell."""
    wide = [re.split(r" {2,}", line.strip()) if line.strip() else [] for line in lines]
    widths = Counter(len(row) for row in wide if row)
    if widths and (usual := widths.most_common(1)[0])[0] > 1 and usual[1] >= 0.8 * widths.total():
        return wide
    rows = [[a or b for a, b in _WORD_OR_QUOTED.findall(line[:20_000])] for line in lines]
    if not (counts := [n for row in rows if (n := _numbers_at_the_end(row))]):
        return rows
    if len({len(row) for row in rows if _numbers_at_the_end(row)}) == 1 and all(
        len(row) - min(counts) == 1 or _numbers_at_the_end(row) == 0 or _is_number(row[0])
        for row in rows
    ):
        return rows
    values = Counter(counts).most_common(1)[0][0]  # so that "Boeing 747" keeps its number
    return [
        [" ".join(row[:-values]), *row[-values:]] if _numbers_at_the_end(row) >= values else row
        for row in rows
    ]


def _is_number(word: str) -> bool:
    return is_no_value(word) or figure_in(word) is not None


def _numbers_at_the_end(row: list[str]) -> int:
    return len(list(takewhile(_is_number, reversed(row))))
