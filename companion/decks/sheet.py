"""A deck folder's cards.csv, and its other text, however they were saved."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.base.text import clean, codec_for, key

LARGEST_FILE = 20_000_000
_MOST_TRAILING = 2000  # enough to leave the last row its empty cells
_EXCEL_BLOCK = 16  # rows
_FORMULA = re.compile(r"'*[=+@-]")

Value = str | float | None


@dataclass(frozen=True)
class CardRow:
    place: Words
    cells: dict[str, str]
    lacks: tuple[str, ...]  # the headings that it stops short of


@dataclass(frozen=True)
class _Record:
    place: Words
    cells: list[str]
    block: int  # Excel leaves off the last cells of a block's rows, if they are empty in them all
    left_open: bool


@dataclass(frozen=True)
class CardFile:
    """The table in cards.csv. Cells are looked up by the `key` of their heading."""

    headings: tuple[str, ...]
    rows: tuple[CardRow, ...]
    separator: str


def fault_at(place: Words | Path, fault: Words) -> BadInput:
    # Translators: a place in a file, and a message of its own that says what is wrong there.
    return BadInput(msg("{place}: {fault}", place=place, fault=fault))


def _line(number: int, path: Path | None) -> Words:
    if path:
        return msg("{path}, line {number}", path=path, number=number)
    return msg("line {number}", number=number)


def read_bytes(path: Path, data: bytes | None = None) -> bytes:
    """The file's contents, or the `data` that it is about to hold, if they are not too long."""
    try:
        with path.open("rb") if data is None else io.BytesIO(data) as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        fault = msg("Cannot read {path}: {cause}. Check the path.", path=path, cause=error.strerror)
        raise BadInput(fault) from error
    if len(data) > LARGEST_FILE:
        fault = msg("{path} is larger than 20 MB. Check that it is the right file.", path=path)
        raise BadInput(fault)
    return data


def read_text(path: Path, data: bytes | None = None) -> str:
    data = read_bytes(path, data)
    # Ours begin with this mark, so a stray byte in one is damage, and no other encoding.
    return whole_text(data, "utf-8" if data.startswith(BOM_UTF8) else codec_for(data), path)


def whole_text(data: bytes, codec: str, path: Path | None = None) -> str:
    """Refuses the zeros that a power cut leaves in a file, and bytes that make no letter."""
    before, damaged, _ = data.decode(codec, errors="replace").partition("\0")
    try:
        if not damaged:
            return data.decode(codec).removeprefix("\ufeff")
    except UnicodeDecodeError:
        before = before.partition("\ufffd")[0]
    fault = msg(
        "the file is damaged here, and holds something other than text. "
        "Use another copy, or type that line and any lost after it again."
    )
    raise fault_at(_line(len(re.findall(r"\r+\n?|\n", before)) + 1, path), fault)


def with_plain_ends(text: str) -> str:
    """The text with one kind of line end, and no empty cells that may trail by the million."""
    last = len(text.rstrip(",;| \t\r\n"))
    return re.sub(r"\r+\n?", "\n", text[: last + _MOST_TRAILING])


def csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def csv_bytes(rows: Iterable[Iterable[Value]]) -> bytes:
    """Gives cards.csv. Each row ends in a comma, or one cut from 98000 to 98 would look whole."""
    return for_excel([*row, ""] for row in rows)


def for_excel(rows: Iterable[Iterable[Value]]) -> bytes:
    """CSV with a byte order mark for Excel, and a ' before text that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [escaped(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def escaped(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_heading_row(cells: Iterable[str]) -> bool:
    return {"id", "name"} <= set(map(key, cells))


def read_cards(path: Path, data: bytes | None = None) -> CardFile:
    """The table under the first row of headings."""
    text = with_plain_ends(read_text(path, data))
    for separator in ",;\t|":
        records = list(_split(path, text, separator))
        for index, record in enumerate(records):
            if is_heading_row(record.cells):
                _check_ending(record, records[-1], has_line_end=text.endswith("\n"))
                return _table(path, record, records[index + 1 :], separator)
    raise BadInput(msg("{path} has no heading row. It needs the columns id, name.", path=path))


def _split(path: Path, text: str, separator: str) -> Iterator[_Record]:
    # The zero is a row of its own, unless a quotation mark is left open.
    lines = chain(io.StringIO(text), ["\0"])
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for number, cells in enumerate(reader):
            if any(cells) and cells != ["\0"]:
                cleaned = [cell and unescaped(clean(cell)) for cell in cells]
                left_open = cells[-1].endswith("\0")
                yield _Record(_line(line, path), cleaned, number // _EXCEL_BLOCK, left_open)
            line = reader.line_num + 1
    except csv.Error as error:
        raise fault_at(_line(line, path), unreadable_csv(error)) from error


def unreadable_csv(error: csv.Error) -> Words:
    return msg("{cause}. Look for a quotation mark left open.", cause=error)


def _check_ending(top: _Record, last: _Record, *, has_line_end: bool) -> None:
    if last.left_open:
        fault = msg("a quotation mark is left open, or the file is cut off. Mend that row.")
        raise fault_at(last.place, fault)
    if not has_line_end and any(last.cells) and len(last.cells) < len(top.cells):
        fault = msg(
            "the file stops in the middle of this row. "
            "Use another copy, or finish the row and press Enter after it."
        )
        raise fault_at(last.place, fault)


def _table(path: Path, top: _Record, records: list[_Record], separator: str) -> CardFile:
    headings, keys = top.cells, [key(heading) for heading in top.cells]
    for heading, heading_key in zip(headings, keys, strict=True):
        if heading_key and keys.count(heading_key) > 1:
            fault = msg(
                "{path} has two columns called {heading}. Rename or remove one.",
                path=path,
                heading=heading,
            )
            raise BadInput(fault)
    in_block = Counter(record.block for record in (top, *records))
    of_width = Counter((record.block, len(record.cells)) for record in records)
    rows = []
    for record in records:
        cells = record.cells
        if any(cells[len(keys) :]):
            fault = msg(
                "more cells than headings. Put quotation marks round any text that holds {mark}.",
                mark=repr(separator),
            )
            raise fault_at(record.place, fault)
        if any(cells) and cells != headings:
            by_excel = of_width[record.block, len(cells)] == in_block[record.block] > 1
            lacks = () if by_excel else tuple(filter(None, headings[len(cells) :]))
            padded = cells + [""] * len(keys)
            rows.append(CardRow(record.place, dict(zip(keys, padded, strict=False)), lacks))
    return CardFile(tuple(filter(None, headings)), tuple(rows), separator)
