"""Rescues games from a damaged journal. The damaged file itself is never changed or deleted."""

import itertools
import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput
from companion.games.catalogue import deal
from companion.games.game import Refusal
from companion.storage.clock import Clock
from companion.storage.schema import GARBLED, SCHEMA, SavedGame
from companion.storage.steps import Steps

_LOG = "-wal"  # holds the latest moves after a power cut
_PAGE_BYTES, _PAGE_COUNT = 4096, slice(28, 32)
_UNREADABLE = (sqlite3.Error, Refusal, BadInput, *GARBLED)
_MOST_MISSES = 2000  # row numbers tried beyond the last that could be read


def keep_aside(journal: Path) -> Path:
    names = (f"{journal.stem}.damaged-{n}{journal.suffix}" for n in itertools.count(1))
    aside = next(path for name in names if not (path := journal.with_name(name)).exists())
    try:
        _copy(journal, aside)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    return aside


def replace_with_salvage(journal: Path, aside: Path) -> int:
    """Returns the number of games rescued."""
    with tempfile.TemporaryDirectory(prefix=".salvage-", dir=journal.parent) as scratch:
        rescued, copy = Path(scratch, "rescued"), Path(scratch, "copy")
        with closing(sqlite3.connect(rescued)) as new:
            new.executescript(SCHEMA)
            _copy(aside, copy)
            _mend_first_page(copy, rescued.read_bytes()[:_PAGE_BYTES])
            with closing(sqlite3.connect(copy)) as old, new:
                with suppress(sqlite3.Error):
                    old.execute("PRAGMA writable_schema = ON")  # tolerates a file cut short
                games = _rescue(old, new)
        for suffix in (_LOG, "-shm"):
            Path(f"{journal}{suffix}").unlink(missing_ok=True)
        rescued.replace(journal)
    return games


def _copy(source: Path, target: Path) -> None:
    for suffix in ("", _LOG):
        if Path(f"{source}{suffix}").exists():
            with open(f"{source}{suffix}", "rb") as old, open(f"{target}{suffix}", "wb") as new:
                shutil.copyfileobj(old, new)
                new.flush()
                os.fsync(new.fileno())


def _mend_first_page(journal: Path, fresh: bytes) -> None:
    """It holds only the header and the list of tables, which are the same in every journal."""
    page = bytearray(fresh)
    page[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the size of the file
    with journal.open("r+b") as file:
        file.write(page)


def _rescue(old: sqlite3.Connection, new: sqlite3.Connection) -> int:
    entries = {row[:2]: row for row in _rows(old, "entries")}
    clocks = {game: clock for game, clock, _ in _rows(old, "progress")}
    games = 0
    for game_id, started, setup, deck in _rows(old, "games"):
        try:
            saved = SavedGame.from_row(game_id, deck, setup, "{}")
            steps = Steps(deal(saved.deck, saved.setup))
        except _UNREADABLE:
            continue
        games += 1
        new.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (game_id, str(started), setup, deck))
        clock = Clock()
        with suppress(*_UNREADABLE):  # a game is good up to its first move that cannot be made
            for number in itertools.count():
                *_, t, action, events = entries[game_id, number]
                clock = Clock(float(t), turn_began=float(t))
                steps.replay(json.loads(action))
                row = (game_id, number, t, action, _json_or_nothing(events))
                new.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
        with suppress(*_UNREADABLE):
            clock = Clock(**json.loads(clocks[game_id]))
        progress = (game_id, json.dumps(asdict(clock)), steps.game.result is not None)
        new.execute("INSERT INTO progress VALUES (?, ?, ?)", progress)
    return games


def _json_or_nothing(events: str) -> str:
    try:
        return json.dumps(json.loads(events))
    except GARBLED:
        return "[]"


def _rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """One row at a time, since a scan would stop at the first bad page."""
    db.text_factory = lambda text: text.decode(errors="replace")
    number = last_read = 0
    while (number := number + 1) <= last_read + _MOST_MISSES:
        with suppress(sqlite3.Error):
            if row := db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,)).fetchone():
                last_read = number
                yield row
