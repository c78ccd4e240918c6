"""Telling a damaged journal from a disk that will not take it."""

import os
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from companion.base.errors import JournalDamaged
from companion.base.messages import Words, msg
from companion.storage.rows import FIRST_COLUMNS, BadRow
from companion.storage.schema import FIRST_SCHEMA, FORMAT, GARBLED, SCHEMA

_STRAY_ROWS = """
SELECT (SELECT count(*) FROM games) != (SELECT count(*) FROM progress)
    OR EXISTS (SELECT game FROM progress EXCEPT SELECT id FROM games)
    OR (SELECT max(game) FROM entries) > (SELECT coalesce(max(id), 0) FROM games)
"""
_WRITE_VERSION = 18  # a byte of the header. Above 2, SQLite takes the file to be read-only.


def noticed_in(journal: Path) -> JournalDamaged:
    """Leaves a mark, since whoever opens the journal next may not read the same row."""
    if os.path.isfile(journal):
        with suppress(OSError):
            mark_of(journal).touch()
    return JournalDamaged(journal)


def is_suspect(journal: Path) -> bool:
    return os.path.exists(mark_of(journal))


def mark_of(journal: Path) -> Path:
    return journal.with_name(f"{journal.name}.suspect")


def check_structure(db: sqlite3.Connection, version: int) -> None:
    """Checks what no row's checksum can show."""
    if _columns(db) != _right_columns(version) or db.execute(_STRAY_ROWS).fetchone()[0]:
        raise BadRow("the tables do not agree")


def means_damage(error: Exception, journal: Path) -> bool:
    if isinstance(error, OSError | sqlite3.ProgrammingError):
        return False
    if isinstance(error, GARBLED):
        return True
    # With no code it is text that is not UTF-8; the general code, a table or column gone missing.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code == sqlite3.SQLITE_READONLY:
        with suppress(OSError), journal.open("rb") as file:
            return file.read(_WRITE_VERSION + 1)[_WRITE_VERSION:] > b"\2"
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def why_not_saved(error: Exception, folder: Path) -> Words:
    """Gives the cause. SQLite reports most as an I/O error, so the disk itself is asked."""
    existing = next(each for each in (folder, *folder.absolute().parents) if os.path.exists(each))
    disk = os.statvfs(existing)
    if disk.f_flag & os.ST_RDONLY or not os.access(existing, os.W_OK) or "readonly" in str(error):
        return msg("the disk or folder is read-only")
    if "full" in str(error) or disk.f_bavail * disk.f_frsize < 1 << 16:
        return msg("the disk is full")
    return getattr(error, "strerror", None) or str(error)


def _columns(db: sqlite3.Connection) -> list[object]:
    return [db.execute(f"PRAGMA table_info({table})").fetchall() for table in FIRST_COLUMNS]


@cache
def _right_columns(version: int) -> list[object]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(SCHEMA if version == FORMAT else FIRST_SCHEMA)
        return _columns(db)
