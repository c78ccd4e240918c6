"""The journal's rows, each written with a checksum and checked against it whenever it is read."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.storage.schema import FORMAT

Row = tuple[Any, ...]
# How many columns each table has in format 1. Those of format 2 come after them.
FIRST_COLUMNS = {"games": 4, "progress": 3, "entries": 5, "sources": 2, "checkpoints": 3}
_LARGEST_ID = 2**63 - 1


class Progress(NamedTuple):
    game: int
    clock: str
    finished: int
    length: int
    recency: int  # highest for the game last played. It is no date: a Pi's clock can be wrong.
    discarded: int = 0


class BadRow(ValueError):
    """A row is not as it was written, or is missing."""


def checksum(*values: object) -> int:
    return zlib.crc32(ascii(values).encode())


def sealed(table: str, values: Row) -> Row:
    """A move and its events are summed apart, so that the move outlives damage to its events."""
    if table == "entries":
        return (*values, checksum(*values[:-1]), checksum(*values[:2], values[-1]))
    return (*values, checksum(*values))


def unsealed(table: str, row: Row) -> Row:
    values = row[: -2 if table == "entries" else -1]
    if sealed(table, values) != row:
        raise BadRow(f"a row of {table} fails its checksum")
    return values


class Rows:
    """For one transaction. A journal that is still in format 1 is read and written unchecked."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.checked = db.execute("PRAGMA user_version").fetchone()[0] >= FORMAT

    def put(self, table: str, *values: object, replace: bool = False) -> None:
        row = sealed(table, values) if self.checked else values[: FIRST_COLUMNS[table]]
        verb = "REPLACE" if replace else "INSERT"
        self._db.execute(f"{verb} INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def select(self, table: str, which: str, *values: object) -> Iterator[Row]:
        for row in self._db.execute(f"SELECT * FROM {table} {which}", values):
            if self.checked:
                yield unsealed(table, row)
            elif table == "progress":
                yield (*row, self._next_number(row[0]), row[0], 0)
            else:
                yield row

    def of_game(self, table: str, game_id: int) -> Row | None:
        """From one of the tables that hold a row a game."""
        if abs(game_id) > _LARGEST_ID:
            return None
        return next(self.select(table, "WHERE rowid = ?", game_id), None)

    def progress(self, game_id: int) -> Progress | None:
        row = self.of_game("progress", game_id)
        return Progress(*row) if row else None

    def game(self, game_id: int) -> tuple[Row, Progress] | None:
        """Its rows in `games` and `progress`."""
        game, progress = self.of_game("games", game_id), self.progress(game_id)
        if game and progress:
            return game, progress
        if game or progress:
            raise BadRow(f"half of game {game_id} is missing")
        return None

    def newest_first(self, *, discarded: bool = False) -> Iterator[Progress]:
        """By number, not by date: a Pi's clock can be wrong by years."""
        every = map(Progress._make, self.select("progress", "ORDER BY game DESC"))
        return (each for each in every if each.discarded == discarded)

    def last_played(self, *, unfinished: bool = False) -> int | None:
        games = (each for each in self.newest_first() if not (unfinished and each.finished))
        last = max(games, key=lambda each: each.recency, default=None)
        return last.game if last else None

    def recency_for(self, game_id: int) -> int:
        """What makes this the game last played."""
        query = "SELECT coalesce(max(recency), 0) + 1 FROM progress WHERE game != ?"
        return int(self._value(query, game_id)) if self.checked else game_id

    def signature(self) -> int:
        """Cheap enough to ask for every second or two, so no row is checked."""
        sums = "total(length), total(recency), total(discarded * game)" if self.checked else "0"
        query = f"SELECT count(*), total(finished), {sums} FROM progress"
        return checksum(*self._db.execute(query).fetchone())

    def next_id(self) -> int:
        return int(self._value("SELECT coalesce(max(id), 0) + 1 FROM games"))

    def length(self, game_id: int) -> int:
        """How many entries a game has, having seen that none is missing."""
        progress = self.progress(game_id)
        length = progress.length if progress else 0
        if length != self._value("SELECT count(*) FROM entries WHERE game = ?", game_id):
            raise BadRow(f"an entry of game {game_id} is missing")
        return length

    def entries(self, game_id: int, numbers: range) -> Iterator[Row]:
        which = "WHERE game = ? AND number >= ? AND number < ? ORDER BY number"
        rows = self.select("entries", which, game_id, numbers.start, numbers.stop)
        for number, row in zip(numbers, rows, strict=True):
            if row[:2] != (game_id, number):
                raise BadRow(f"entry {number} of game {game_id} is missing")
            yield row

    def checkpoint_numbers(self, game_id: int) -> list[int]:
        query = "SELECT number FROM checkpoints WHERE game = ? ORDER BY number DESC"
        return [number for (number,) in self._db.execute(query, (game_id,))]

    def _next_number(self, game_id: int) -> int:
        query = "SELECT coalesce(max(number) + 1, 0) FROM entries WHERE game = ?"
        return int(self._value(query, game_id))

    def _value(self, query: str, *values: object) -> Any:
        return self._db.execute(query, values).fetchone()[0]
