"""Cells from an XLSX workbook."""

import datetime
import itertools
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import openpyxl

from companion.base.errors import BadInput
from companion.base.text import key, listed
from companion.decks.sheet import LARGEST_FILE
from companion.importing.grid import Cell, Grid, filled, grid_of

_MOST_ROWS_READ = 20_000  # formatting can stretch a sheet far past its last value


def read_workbook(path: Path, sheet: str | None) -> Grid:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise BadInput("It unpacks to more than 20 MB. Save just the cards' sheet.")
        with path.open("rb") as one, path.open("rb") as other, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl remarks on styles that it does not keep
            with (
                closing(openpyxl.load_workbook(one, read_only=True, data_only=True)) as values,
                closing(openpyxl.load_workbook(other, read_only=True)) as formulas,
            ):
                return _best_sheet(values, formulas, sheet)
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise BadInput("It is damaged, or not an XLSX workbook. Save it as XLSX or CSV.") from error


def _best_sheet(values: Any, formulas: Any, wanted: str | None) -> Grid:
    names = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
    chosen = [name for name in names if wanted is None or key(name) == key(wanted)]
    if not chosen:
        raise BadInput(f"It has no sheet {wanted!r}. Choose {listed(names, 'or')}.")
    grids = {name: grid_of(_rows(values[name], formulas[name])) for name in chosen}
    name = max(grids, key=lambda each: sum(len(filled(line)) for line in grids[each].lines))
    note = f"Read the fullest sheet, {name}. Choose another with --sheet."
    return replace(grids[name], notes=(note,) * (len(chosen) > 1), sheets=tuple(names))


def _rows(values: Any, formulas: Any) -> Iterator[tuple[int, list[object]]]:
    values.reset_dimensions()  # some programs write the wrong size
    formulas.reset_dimensions()
    rows = enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=False), 1)
    for number, (row, sources) in itertools.islice(rows, _MOST_ROWS_READ):
        for column, (cell, source) in enumerate(zip(row, sources, strict=False), 1):
            if cell.value is None and source.data_type == "f" and cell.data_type != "str":
                raise BadInput(
                    f"{Cell('', number, column).place} is a formula with no saved result. "
                    "Open the workbook in a spreadsheet and save it again."
                )
        yield number, [_shown(cell) for cell in row]


def _shown(cell: Any) -> object:
    value = cell.value
    if isinstance(value, datetime.date):
        return f"{value.day} {value:%B} {value.year}"
    if isinstance(value, int | float) and "%" in (cell.number_format or "").replace('"%"', ""):
        return f"{value * 100:.6f}%"
    return value
