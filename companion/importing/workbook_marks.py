"""What an XLSX or ODS file holds beside its values, which the library that reads those leaves out.

Without it an error would pass for an empty cell, 5% for 0.05, and 1:30 for 1:30:00.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from companion.base.errors import BadInput
from companion.base.messages import digits, msg

Place = tuple[int, int]  # row and column, from 1
_MOST_AREA = 5_000_000  # the library sets memory aside for every cell, up to the last in use
_EMU_A_POINT, _USUAL_ROW_POINTS = 12_700, 15
_BUILT_IN_FORMATS = {
    "9": "0%", "10": "0.00%", "21": "h:mm:ss", "45": "mm:ss", "46": "[h]:mm:ss", "47": "mm:ss.0",
}  # fmt: skip


@dataclass
class SheetMarks:
    errors: dict[Place, str] = field(default_factory=dict)
    unworked: list[Place] = field(default_factory=list)  # formulas with no saved result
    percentages: set[Place] = field(default_factory=set)
    with_seconds: set[Place] = field(default_factory=set)  # times that are shown to the second
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    pictures: dict[Place, str] = field(default_factory=dict)  # their names in the archive
    _last: Place = (0, 0)

    def reach(self, row: int, column: int) -> None:
        self._last = max(row, self._last[0]), max(column, self._last[1])
        if self._last[0] * self._last[1] > _MOST_AREA:
            fault = msg(
                "It is too large: a sheet reaches row {row} and column {column}. "
                "Copy the cards to a new workbook.",
                row=digits(self._last[0], ","),
                column=digits(self._last[1], ","),
            )
            raise BadInput(fault)


def marks_of(archive: ZipFile) -> dict[str, SheetMarks]:
    """The marks of each sheet, by its name."""
    if "content.xml" in archive.namelist():
        tables = _xml(archive, "content.xml").iterfind("*/spreadsheet/table")
        return {table.attrib["name"]: _ods_marks(table) for table in tables}
    links, formats = _links(archive, "xl/workbook.xml"), _formats(archive)
    return {
        sheet.attrib["name"]: _xlsx_marks(archive, links[sheet.attrib["id"]], formats)
        for sheet in _xml(archive, "xl/workbook.xml").iter("sheet")
        if sheet.get("id") and sheet.get("state", "visible") == "visible"
    }


def _xml(archive: ZipFile, name: str) -> Element:
    """A part without its namespaces, which differ between programs. A missing one is empty."""
    if name not in archive.namelist():
        return Element("")
    root: Element = fromstring(archive.read(name))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {k.rpartition("}")[2]: v for k, v in element.attrib.items()}
    return root


def _links(archive: ZipFile, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        for link in _xml(archive, f"{folder}/_rels/{name}.rels")
        if (target := link.get("Target"))
    }


def _formats(archive: ZipFile) -> dict[str, str]:
    """How each style shows a number, less any plain text."""
    styles = _xml(archive, "xl/styles.xml")
    formats = _BUILT_IN_FORMATS | {
        each.get("numFmtId", ""): re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", ""))
        for each in styles.iterfind("numFmts/numFmt")
    }
    return {
        str(number): formats.get(style.get("numFmtId", ""), "")
        for number, style in enumerate(styles.iterfind("cellXfs/xf"))
    }


def _xlsx_marks(archive: ZipFile, part: str, formats: dict[str, str]) -> SheetMarks:
    sheet, marks, row = _xml(archive, part), SheetMarks(), 0
    heights: dict[int, float] = {}
    for line in sheet.iterfind("sheetData/row"):
        row, column = int(line.get("r", row + 1)), 0
        heights[row] = float(line.get("ht", 0))
        for cell in line:
            column = _column_number(cell.get("r", "")) or column + 1
            if not len(cell):
                continue
            marks.reach(row, column)
            if cell.get("t") == "e" and not cell.get("vm"):  # with vm it holds a picture
                marks.errors[row, column] = cell.findtext("v") or "#VALUE!"
            elif cell.find("f") is not None and not cell.findtext("v") and cell.get("t") != "str":
                marks.unworked.append((row, column))
            elif "%" in (shown := formats.get(cell.get("s", ""), "")):
                marks.percentages.add((row, column))
            elif "ss" in shown.lower():
                marks.with_seconds.add((row, column))
    links = _links(archive, part)
    for drawing in sheet.iterfind("drawing"):
        marks.pictures.update(_drawn(archive, links.get(drawing.get("id", ""), ""), heights))
    return marks


def _column_number(reference: str) -> int:
    number = 0
    for letter in filter(str.isalpha, reference.upper()):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _drawn(archive: ZipFile, part: str, heights: dict[int, float]) -> Iterator[tuple[Place, str]]:
    """Each picture's place: that of its corner, unless that has only strayed into the row above."""
    links = _links(archive, part)
    for anchor in _xml(archive, part):
        image, size = anchor.find("pic//blip"), anchor.find("ext")
        if image is None or anchor.find("from") is None:
            continue
        row, column, down, last_row = (
            int(anchor.findtext(name) or 0)
            for name in ("from/row", "from/col", "from/rowOff", "to/row")
        )
        height = _EMU_A_POINT * (heights.get(row + 1) or _USUAL_ROW_POINTS)
        spills = last_row > row if size is None else down + int(size.get("cy", 0)) / 2 > height
        strays = spills and down > height / 2
        yield (row + 1 + strays, column + 1), links.get(image.get("embed", ""), "")


def _ods_marks(table: Element) -> SheetMarks:
    marks, row = SheetMarks(), 1
    for line in table.iter("table-row"):
        rows, column = int(line.get("number-rows-repeated", 1)), 1
        for cell in line:
            columns = int(cell.get("number-columns-repeated", 1))
            if cell.get("value-type") or cell.get("formula"):
                marks.reach(row + rows - 1, column + columns - 1)
                for down in range(row, row + rows):
                    for across in range(column, column + columns):
                        _mark_ods_cell(marks, cell, (down, across))
            if (image := cell.find(".//image")) is not None:
                marks.pictures[row, column] = posixpath.normpath(image.get("href", ""))
            column += columns
        row += rows
    return marks


def _mark_ods_cell(marks: SheetMarks, cell: Element, place: Place) -> None:
    kind = cell.get("value-type")
    if kind == "error":
        marks.errors[place] = cell.findtext("p") or "#VALUE!"
    elif kind == "percentage":
        marks.percentages.add(place)
    elif kind == "time":
        # Hours and minutes are shown as the two numbers that the value begins with.
        shown, held = (
            [int(each) for each in re.findall(r"\d+", text or "")]
            for text in (cell.findtext("p"), cell.get("time-value"))
        )
        if shown != held[:2]:
            marks.with_seconds.add(place)
    elif not kind and cell.find("p") is None:
        marks.unworked.append(place)
    rows, columns = (int(cell.get(f"number-{each}-spanned", 1)) for each in ("rows", "columns"))
    if rows * columns > 1:
        marks.merged.append((place, (place[0] + rows - 1, place[1] + columns - 1)))
