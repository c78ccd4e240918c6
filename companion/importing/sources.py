"""Opens a file as whatever it really is, whatever its name says."""

import re
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import decode
from companion.decks.sheet import read_bytes
from companion.importing.grid import Grid
from companion.importing.json_source import read_json
from companion.importing.text_source import read_separated


def read_grid(path: Path, sheet: str | None = None) -> Grid:
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        from companion.importing.workbook_source import read_workbook

        return read_workbook(path, sheet)
    text = decode(data)
    if "\0" in text.rstrip("\0") or text.startswith("%PDF"):
        raise BadInput("It is not a sheet that can be read. Save it as XLSX, CSV or JSON.")
    unfenced = re.sub(r"\A\s*```\w*|```\s*\Z", "", text[:20]) + text[20:].rstrip().removesuffix(
        "```"
    )
    if re.match(r'\s*(\{|\[\s*[\[{"\]])', unfenced):
        return read_json(unfenced)
    return read_separated(text)
