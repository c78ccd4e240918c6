"""Rescues games from a damaged journal. The damaged file itself is never changed or deleted."""

import itertools
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from companion.base.disk import sync
from companion.storage.files import whole_file
from companion.storage.rescue import rescue
from companion.storage.schema import SCHEMA

_LOG = "-wal"  # holds the latest moves after a power cut
_PAGE_BYTES, _PAGE_COUNT = 4096, slice(28, 32)


def keep_aside(journal: Path) -> Path:
    names = (f"{journal.stem}.damaged-{n}{journal.suffix}" for n in itertools.count(1))
    aside = next(path for name in names if not (path := journal.with_name(name)).exists())
    try:
        _copy(journal, aside)
    except OSError:
        aside.unlink(missing_ok=True)  # it is no use without its log
        raise
    return aside


def replace_with_salvage(journal: Path, aside: Path) -> int:
    """Replaces the journal with what its copy yields, and returns the number of games rescued."""
    with tempfile.TemporaryDirectory(prefix=".salvage-", dir=journal.parent) as scratch:
        rescued, copy = Path(scratch, "rescued"), Path(scratch, "copy")
        with closing(sqlite3.connect(rescued)) as new:
            new.executescript(SCHEMA)
            _copy(aside, copy)
            _mend_first_page(copy, rescued.read_bytes()[:_PAGE_BYTES])
            with closing(sqlite3.connect(copy)) as old, new:
                with suppress(sqlite3.Error):
                    old.execute("PRAGMA writable_schema = ON")  # tolerates a file cut short
                games = rescue(old, new)
        sync(rescued)
        for suffix in (_LOG, "-shm"):
            Path(f"{journal}{suffix}").unlink(missing_ok=True)
        rescued.replace(journal)
    with suppress(OSError):  # some disks cannot sync a folder
        sync(journal.parent)
    return games


def _copy(source: Path, target: Path) -> None:
    for suffix in ("", _LOG):
        if Path(f"{source}{suffix}").exists():
            with whole_file(Path(f"{target}{suffix}")) as partial:
                shutil.copyfile(f"{source}{suffix}", partial)


def _mend_first_page(journal: Path, fresh: bytes) -> None:
    """Writes a new header and list of tables, which serve for either format."""
    page = bytearray(fresh)
    page[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the size of the file
    with journal.open("r+b") as file:
        file.write(page)
