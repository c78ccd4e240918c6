"""Cells from a workbook: XLSX, XLS or ODS."""

import datetime
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from companion.base.errors import BadInput
from companion.base.messages import msg, plural, sentences
from companion.decks.folder import PICTURE_SUFFIXES
from companion.decks.sheet import LARGEST_FILE
from companion.importing.grid import Grid, HoursAndMinutes, SheetCell, fullest, grid_of
from companion.importing.workbook_marks import Place, SheetMarks, marks_of

_OLD_FORMAT = msg(
    "In an XLS file, pictures are not read, errors count as empty and percentages as fractions. "
    "If it has any, save it as XLSX."
)


def read_workbook(path: Path, sheet: str | None) -> Grid:
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))
            archive = stack.enter_context(zipfile.ZipFile(path)) if file.read(2) == b"PK" else None
            marks = _checked_marks(archive) if archive else {}
            file.seek(0)
            return _best_sheet(CalamineWorkbook.from_filelike(file), marks, archive, sheet)
    except (BadInput, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise BadInput(msg("It has a password. Save a copy without one.")) from error
    except BaseException as error:  # a damaged workbook can raise anything, even Rust's panic
        raise BadInput(msg("It is damaged, or not a workbook. Save it as XLSX or CSV.")) from error


def _checked_marks(archive: zipfile.ZipFile) -> dict[str, SheetMarks]:
    sizes = [(_is_picture(member.filename), member.file_size) for member in archive.infolist()]
    for pictures in (False, True):
        if sum(size for kind, size in sizes if kind == pictures) > LARGEST_FILE * (1 + pictures):
            raise BadInput(msg("It unpacks to more than 20 MB. Save just the cards' sheet."))
    return marks_of(archive)


def _is_picture(name: str) -> bool:
    return name.startswith(("xl/media/", "Pictures/")) and not name.endswith("/")


def _best_sheet(
    book: CalamineWorkbook,
    marks: dict[str, SheetMarks],
    archive: zipfile.ZipFile | None,
    wanted: str | None,
) -> Grid:
    names = [
        each.name
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    is_ods = bool(archive and "content.xml" in archive.namelist())

    def grid_named(name: str) -> Grid:
        sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)  # its marks have them
        merged = [] if is_ods else sheet.merged_cell_ranges
        blocks = [((a + 1, b + 1), (c + 1, d + 1)) for (a, b), (c, d) in merged]
        return grid_of(_rows(sheet, marks.get(name, SheetMarks()), blocks))

    grid = fullest(names, wanted, grid_named)
    found, notes = marks.get(grid.sheet, SheetMarks()), list(grid.notes)
    if found.unworked:
        fault = msg(
            "{place} is a formula with no saved result. "
            "Open the workbook in a spreadsheet and save it again.",
            place=SheetCell("", *found.unworked[0]).place,
        )
        raise BadInput(fault)
    if not archive:
        return replace(grid, notes=(*notes, _OLD_FORMAT))
    members = set(filter(_is_picture, archive.namelist()))
    usable = {each for each in members if Path(each).suffix.lower() in PICTURE_SUFFIXES}
    placed = {place: each for place, each in found.pictures.items() if each in usable}
    contents = {each: (Path(each).suffix, archive.read(each)) for each in set(placed.values())}
    if unread := len(members) - len(contents):
        left_out = plural(
            "Left out {count} picture of the workbook.",
            "Left out {count} pictures of the workbook.",
            unread,
        )
        how = msg("To be copied, a picture must be a PNG or JPEG that lies over its card's cells.")
        notes.append(sentences(left_out, how))
    pictures = {place: contents[each] for place, each in placed.items()}
    return replace(grid, notes=tuple(notes), pictures=pictures)


def _rows(
    sheet: CalamineSheet, marks: SheetMarks, merged: list[tuple[Place, Place]]
) -> Iterator[tuple[int, list[object]]]:
    top, left = sheet.start or (0, 0)
    rows: dict[int, dict[int, object]] = {}
    for row, values in enumerate(sheet.to_python(), top + 1):
        for column, value in enumerate(values, left + 1):
            if value != "":
                rows.setdefault(row, {})[column] = _shown(value, marks, (row, column))
    for (row, column), error in marks.errors.items():
        rows.setdefault(row, {})[column] = error
    _fill_merged(rows, merged + marks.merged)
    for row, cells in sorted(rows.items()):
        yield row, [cells.get(column) for column in range(1, max(cells) + 1)]


def _fill_merged(rows: dict[int, dict[int, object]], blocks: list[tuple[Place, Place]]) -> None:
    """Copies a merged cell to each row and column that has anything of its own."""
    columns = {column for cells in rows.values() for column in cells}
    first = {row: min(cells) for row, cells in rows.items()}
    for (top, left), (bottom, right) in blocks:
        if (value := rows.get(top, {}).get(left)) is None:
            continue
        # What begins a row and runs along it is a title or a note, and is said once.
        across = [left] if left == first[top] else [c for c in columns if left <= c <= right]
        for row in (row for row in rows if top <= row <= bottom):
            rows[row].update(dict.fromkeys(across, value))


def _shown(value: object, marks: SheetMarks, place: Place) -> object:
    if isinstance(value, datetime.date):
        return f"{value.day} {value:%B} {value.year}"
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return _as_a_time(value.total_seconds(), shows_seconds=place in marks.with_seconds)
    if place in marks.percentages and isinstance(value, int | float):
        return f"{value * 100:.6f}%"
    return value


def _as_a_time(seconds: float, *, shows_seconds: bool) -> str:
    minutes, rest = divmod(round(abs(seconds) * 1000), 60_000)
    start = f"{'-' * (seconds < 0)}{minutes // 60}:{minutes % 60:02}"
    # Typed as 25:30, a time is shown as 25:30:00.
    if not rest and (not shows_seconds or minutes >= 24 * 60):
        return HoursAndMinutes(start)
    return f"{start}:{rest / 1000:06.3f}".rstrip("0").rstrip(".")
