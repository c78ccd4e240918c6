"""The CSV file of a deck folder, however it was saved."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import clean, decode, key

LARGEST_FILE = 20_000_000
NO_VALUE = {
    "",
    "-",
    "--",
    "–",
    "—",
    "?",
    "n/a",
    "n.a.",
    "na",
    "#n/a",
    "nan",
    "none",
    "null",
    "unknown",
    "tbd",
    "k.a.",
}
_MOST_TRAILING = 2000  # enough to leave the last row its empty cells
_FORMULA = re.compile(r"'*[=+@-]")

Value = str | float | None


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Sheet:
    """Cells are looked up by the `key` of their heading."""

    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{path} is larger than 20 MB. Check that it is the right file.")
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def with_plain_ends(text: str) -> str:
    """With one kind of line end, and without the empty cells that may trail by the million."""
    last = len(text.rstrip(",;| \t\r\n"))
    return re.sub(r"\r+\n?", "\n", text[: last + _MOST_TRAILING])


def csv_bytes(rows: Iterable[Iterable[Value]]) -> bytes:
    """With a byte order mark for Excel, and a ' before text that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [escaped(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def write_csv(path: Path, rows: Iterable[Iterable[Value]]) -> None:
    path.write_bytes(csv_bytes(rows))


def escaped(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def read_sheet(path: Path, required: tuple[str, ...]) -> Sheet:
    """The table under the first row that holds the required headings."""
    text = with_plain_ends(read_text(path))
    for separator in ",;\t|":
        lines = _split(path, text, separator)
        for index, (_, cells) in enumerate(lines):
            if set(required) <= set(map(key, cells)):
                return _table(path, cells, lines[index + 1 :], separator)
    raise BadInput(f"{path} has no heading row. It needs the columns {', '.join(required)}.")


def _split(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [
            (reader.line_num, [cell and unescaped(clean(cell)) for cell in cells])
            for cells in filter(any, reader)
        ]
    except csv.Error as error:
        raise BadInput(
            f"{path}, line {reader.line_num}: {error}. Look for a quotation mark left open."
        ) from error


def _table(
    path: Path, headings: list[str], lines: list[tuple[int, list[str]]], separator: str
) -> Sheet:
    keys = [key(heading) for heading in headings]
    for heading, heading_key in zip(headings, keys, strict=True):
        if heading_key and keys.count(heading_key) > 1:
            raise BadInput(f"{path} has two columns called {heading}. Rename or remove one.")
    rows = []
    for line, cells in lines:
        if any(cells[len(keys) :]):
            raise BadInput(
                f"{path}, line {line}: more cells than headings. "
                f"Put quotation marks round any text that holds {separator!r}."
            )
        if any(cells) and cells != headings:
            padded = cells + [""] * len(keys)
            rows.append(Row(line, dict(zip(keys, padded, strict=False))))
    return Sheet(tuple(filter(None, headings)), tuple(rows), separator)
