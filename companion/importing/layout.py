"""Finds the table in a grid: which way it runs, its headings, and its cards."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, pstdev

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, msg
from companion.base.text import key
from companion.decks import headings as words
from companion.decks.clocks import unit_of_pattern
from companion.decks.figures import is_no_value
from companion.decks.fronts import as_letters
from companion.decks.headings import DETAIL, FACT
from companion.decks.units import kind_of, names_a_unit
from companion.importing.grid import Cells, Grid, SheetCell, figure_in, filled, is_number, turned
from companion.importing.sums import is_a_sum, is_named_like_a_sum

# Rows under the headings that describe the columns, by the word that they begin with.
DETAILS = {
    "wins": "wins", "win condition": "wins", "wincondition": "wins", "direction": "wins",
    "unit": "unit", "units": "unit", "einheit": "unit", "kind": "kind", "out of": "out of",
    "also called": "also called", "clue order": "clue order", "basis": "basis",
    "meaning": "meaning", "means": "meaning", "definition": "meaning", "printed as": "printed as",
}  # fmt: skip
_DETAILS_IN_FIGURES = ("out of", "clue order")


@dataclass(eq=False)
class SheetColumn:
    heading: str
    cells: list[SheetCell]
    details: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> Words:
        return self.heading or msg("column {letter}", letter=as_letters(self.cells[0].column))

    @property
    def values(self) -> list[SheetCell]:
        return [cell for cell in self.cells if not is_no_value(cell.text)]

    @property
    def share_of_numbers(self) -> float:
        return _share_of_numbers(self.cells)

    def describe(self, details: Mapping[str, str]) -> None:
        self.details |= {what: text for what, text in details.items() if not _says_nothing(text)}


def _says_nothing(text: str) -> bool:
    return is_no_value(text.strip("()[]"))


def _without_placeholders(line: Cells) -> Cells:
    return [replace(cell, text="") if _says_nothing(cell.text) else cell for cell in line]


def _share_of_numbers(cells: Cells) -> float:
    values = [cell for cell in cells if not is_no_value(cell.text)]
    return sum(map(is_number, values)) / max(1, len(values))


def find_columns(grid: Grid, cards_in: str | None, notes: list[Words]) -> list[SheetColumn]:
    lines = [line for line in grid.lines if not all(is_no_value(cell.text) for cell in line)]
    lines = _without_titles(lines, notes)
    if cards_in == "columns" or (cards_in is None and _runs_across(lines)):
        terminal = msg("The cards are the columns. If they are the rows, give --cards-in rows.")
        page = msg("The cards are the columns. If they are the rows, say so below.")
        notes.append(by_place(terminal=terminal, page=page))
        lines = [line for line in turned(lines) if filled(line)]
    headed = _is_heading(lines)
    header = lines.pop(0) if headed else [SheetCell("", 0, cell.column) for cell in lines[0]]
    details: dict[str, Cells] = {}
    while headed and len(lines) > 2 and (what := _describes_columns(lines[0], lines[1:])):
        line = _without_placeholders(lines.pop(0))
        if what == "heading":
            header = _joined_headings(header, line)
        else:
            details.setdefault(what, line)
    cards = [line for line in lines if _is_card(line, lines, header, notes)]
    if len(cards) < 2:
        fault = msg("It has fewer than two cards. Give each card a row, under a row of headings.")
        raise BadInput(fault)
    if not headed:
        flag = msg('There is no heading row. Name the columns with --headings "Name,Speed,...".')
        page = msg("There is no heading row. Name the columns below.")
        notes.append(by_place(terminal=flag, page=page))
    columns = [
        SheetColumn(cell.text, [line[at] for line in cards]) for at, cell in enumerate(header)
    ]
    for at, column in enumerate(columns):
        column.describe({what: row[at].text for what, row in details.items()})
    if headed and grid.separator in tuple(",;| "):
        _check_for_spills(columns, grid.separator)
    return columns


def _without_titles(lines: list[Cells], notes: list[Words]) -> list[Cells]:
    widths = Counter(len(filled(line)) for line in lines)
    if not (usable := [width for width in widths if width > 1]):
        fault = msg("No table was found in it. It needs names, and at least one more column.")
        raise BadInput(fault)
    width = max(usable, key=lambda each: (widths[each] * each, each))
    start = next(n for n, line in enumerate(lines) if len(filled(line)) >= max(2, 0.6 * width))
    # "Exported:, 2024" is as wide as a narrow table, but headings follow it.
    while start + 3 < len(lines) and filled(lines[start])[0].text.endswith(":"):
        start += 1
    above = lines[start - 1] if start else []
    if len(filled(above)) > 1 and len({c.text for c in lines[start]}) < len(filled(lines[start])):
        start -= 1  # it tells repeated headings apart
    if start:
        notes.append(msg("Skipped the title above row {row}.", row=lines[start][0].row))
    kept = lines[start:]
    used = [at for at in range(len(kept[0])) if any(line[at].text for line in kept)]
    return [[line[at] for at in used] for line in kept]


def _runs_across(lines: list[Cells]) -> bool:
    """Whether cards are columns. A category's cells are alike, and a card's are not."""
    rows = [line[1:] for line in lines[1:] if len(filled(line)) > 1]
    columns = turned(rows)
    if len(columns) < 2 or (any(map(is_number, lines[0][1:])) and not _is_heading(lines)):
        return False
    if any(_detail_by_content(line) for line in rows[:4]):
        return False
    if any(_detail_by_content(line) for line in columns[:4]) and len(rows) > 1:
        top = [key(cell.text) in DETAILS for cell in lines[0][1:4]]
        if any(top) or _mixture(rows) <= _mixture(columns) + 0.25:
            return any(top) or any(_detail_by_content(line) == "wins" for line in columns[:4])
    # Text at the top may be further rows of headings, so it says nothing of the way cards run.
    heading_rows = [lines[0][1:]]
    while len(rows) > 2 and not any(map(is_number, rows[0])) and any(map(is_number, rows[-1])):
        heading_rows.append(rows.pop(0))
    columns = turned(rows)
    down = _sounds_like_categories([line[0] for line in lines[1:]])
    across = max(map(_sounds_like_categories, heading_rows))
    if abs(down - across) < 0.6 and abs(purer_across := _mixture(columns) - _mixture(rows)) > 0.08:
        return purer_across > 0
    if abs(down - across) >= 0.25:
        return down > across
    return len(columns) > len(rows) and (len(columns) > 40 or _spread(rows) < _spread(columns) / 2)


def _mixture(lines: list[Cells]) -> float:
    """The share of cells that differ in type or unit from most of their line."""

    def sort_of(cell: SheetCell) -> str:
        figure = figure_in(cell.text)
        return f"number {kind_of(figure.unit)}" if figure else "text"

    tallies = [Counter(sort_of(c) for c in line if not is_no_value(c.text)) for line in lines]
    odd = sum(tally.total() - max(tally.values(), default=0) for tally in tallies)
    return odd / max(1, sum(tally.total() for tally in tallies))


def _spread(lines: list[Cells]) -> float:
    def magnitudes(line: Cells) -> list[float]:
        figures = filter(None, (figure_in(cell.text) for cell in line))
        return [math.log10(1 + abs(figure.amount)) for figure in figures]

    return fmean([pstdev(found) for line in lines if len(found := magnitudes(line)) > 1] or [0])


def _sounds_like_categories(labels: Sequence[SheetCell]) -> float:
    return fmean(words.is_a_measure(c.text) or bool(words.kind_by_heading(c.text)) for c in labels)


def _is_heading(lines: list[Cells]) -> bool:
    first = lines[0]
    if not any(map(is_number, first)):
        return not any(cell.text and is_no_value(cell.text) for cell in first) or len(lines) < 2
    # Headings can be numbers, such as years, and so can the names of cards that are columns.
    labelled = any(key(cell.text) in words.NAME | words.THING for cell in first)
    below = turned(lines[1:])
    text_over_numbers = sum(
        bool(not is_no_value(cell.text) and not is_number(cell) and _share_of_numbers(rest) > 0.8)
        for cell, rest in zip(first, below, strict=False)
    )
    return labelled or not first[0].text or text_over_numbers >= sum(map(is_number, first))


def _detail_by_content(line: Cells) -> str | None:
    texts = [c.text for c in filled(_without_placeholders(line)) if key(c.text) not in DETAILS]
    if not texts or any(map(is_number, line)):
        return None
    ways = sum(bool(words.direction(t) or words.DIRECTION_REMARK.search(t)) for t in texts)
    if 2 * ways > len(texts):
        return "wins"
    bare = (text.strip("()[]") for text in texts)
    units = sum(names_a_unit(text) or unit_of_pattern(text) is not None for text in bare)
    return "unit" if 2 * units >= len(texts) else None


def _teaching_row(line: Cells) -> str | None:
    """Finds a row of kinds or meanings. Its label is under the names, which need not be first."""
    texts = set() if any(map(is_number, line)) else {key(cell.text) for cell in line}
    if "kind" in texts and texts & {FACT, DETAIL}:
        return "kind"
    return "meaning" if "meaning" in texts else None


def _describes_columns(line: Cells, rest: list[Cells]) -> str | None:
    """What a line under the headings gives, or None if it is the first card."""
    if not filled(line := _without_placeholders(line)):
        return "unit"
    numeric = [_share_of_numbers(cells) > 0.5 for cells in turned(rest)]
    over_numbers = [c for c, n in zip(line, numeric, strict=True) if n and c.text]
    if what := DETAILS.get(key(filled(line)[0].text)) or _teaching_row(line):
        # A card can be called Unit or Kind. It has figures where a description has words.
        like_a_card = _share_of_numbers(over_numbers) > 0.5 if over_numbers else not any(numeric)
        return None if like_a_card and what not in _DETAILS_IN_FIGURES else what
    if any(map(is_number, line)):
        return None
    if all(re.fullmatch(r"[(\[].*[)\]]", cell.text) for cell in filled(line)):
        return "unit"
    if not over_numbers or (len(filled(line)) == 1 and line[0].text):
        return None
    return _detail_by_content(over_numbers) or (
        "heading" if 2 * len(over_numbers) > sum(numeric) else None
    )


def _joined_headings(upper: Cells, lower: Cells) -> Cells:
    """The upper row, unless it only groups the lower one or numbers its columns."""
    above, below = [cell.text for cell in upper], [cell.text for cell in lower]
    if len(set(filter(None, above))) >= len(list(filter(None, below))) and all(above[1:]):
        return [top if top.text else bottom for top, bottom in zip(upper, lower, strict=True)]
    joined, group = [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top.text or group
        is_repeated = bottom.text and below.count(bottom.text) > 1
        text = f"{group} {bottom.text}" if is_repeated else bottom.text
        joined.append(SheetCell(text.strip() or top.text, bottom.row, bottom.column))
    return joined


def _is_card(line: Cells, lines: list[Cells], header: Cells, notes: list[Words]) -> bool:
    texts = [cell.text for cell in filled(line)]
    if [cell.text for cell in line] == [cell.text for cell in header]:
        return False
    # In a narrow table, a name alone is a card whose few values happen to be missing.
    lone_text = len(texts) == 1 and (len(line) > 3 or len(texts[0].split()) > 3 or ":" in texts[0])
    if lone_text or is_a_sum(line, lines) or re.match(r"(?i)(sources?|notes?):|# ", texts[0]):
        at, text = filled(line)[0].place, repr(texts[0][:40])
        notes.append(msg("Skipped {place}, which is no card: {text}.", place=at, text=text))
        return False
    if is_named_like_a_sum(line):
        note = msg(
            "{name} is taken as a card, since its figures are no sums of the rest.", name=texts[0]
        )
        notes.append(note)
    return True


def _check_for_spills(columns: list[SheetColumn], separator: str) -> None:
    """Refuses a stray separator, which pushes the rest of its row past the last heading."""
    last = columns[-1]
    is_stray = 2 * len(last.values) <= len(last.cells) or last.share_of_numbers > 0.5
    if not last.heading and last.values and is_stray:
        fault = msg(
            "{place} is beyond the last heading. Give that column a heading, "
            "or put quotation marks round any cell of the row that holds {separator}.",
            place=last.values[0].place,
            separator=repr(separator),
        )
        raise BadInput(fault)
