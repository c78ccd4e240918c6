"""Opens a file as whatever it really is, whatever its name says."""

import re
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import decode
from companion.decks.sheet import read_bytes
from companion.importing.grid import Grid
from companion.importing.json_source import read_json
from companion.importing.text_source import read_separated

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BINARY = re.compile("[\x01-\x08\x0e-\x12]")
_MARKUP = re.compile(r"(?i)\s*(<[!?a-z][^<>]*>|\{\\rtf)")
# As a script holds its data: const cards = [...];
_ASSIGNED = re.compile(r"\A\s*(export default|(export )?(const|let|var) \w+ ?=)\s*(?=[\[{])")


def read_grid(path: Path, sheet: str | None = None, encoding: str | None = None) -> Grid:
    data = read_bytes(path)
    if data.startswith(_WORKBOOKS):
        from companion.importing.workbook_source import read_workbook

        return read_workbook(path, sheet)
    text = _decoded_as(data, encoding) if encoding else decode(data)
    if len(_BINARY.findall(text[:4000])) > 2 or text.startswith("%PDF"):
        raise BadInput("It is not a sheet that can be read. Save it as XLSX, CSV or JSON.")
    if _MARKUP.match(text[:2000]):
        raise BadInput(
            "It is a web page or a document, not a sheet. "
            "Copy its table into a spreadsheet, and save that."
        )
    start = _ASSIGNED.sub("", re.sub(r"\A\s*```\w*", "", text[:200]))
    bare = (start + text[200:]).rstrip().removesuffix("```").removesuffix(";")
    if re.match(r'\s*(\{|\[\s*[\[{"\]])', bare):
        return read_json(bare, sheet)
    return read_separated(text)


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, ValueError) as error:
        raise BadInput(
            f"It cannot be read as {encoding!r}. Give an --encoding such as mac-roman or cp850."
        ) from error
