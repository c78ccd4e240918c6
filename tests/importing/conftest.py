from dataclasses import replace

import openpyxl
import pytest

from companion.importing.understanding import Corrections, understand


@pytest.fixture
def understood(tmp_path):
    """Takes text, bytes or a workbook. The notes are in English."""

    def run(content, **corrections):
        path = tmp_path / "sheet"
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        found = understand(path, Corrections(**corrections))
        return replace(found, notes=list(map(str, found.notes)))

    return run


@pytest.fixture
def read(understood):
    return lambda content, **corrections: understood(content, **corrections).deck
