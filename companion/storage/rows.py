"""The journal's rows, each written with a checksum and checked against it whenever it is read."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.games.moves import is_step
from companion.storage.schema import FORMAT, Record

Row = tuple[Any, ...]
# How many columns each table has in format 1. Those of format 2 come after them.
FIRST_COLUMNS = {"games": 4, "progress": 3, "entries": 5, "sources": 2}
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
    """The row with its checksum. A move has its own, so that it outlives damage to its events."""
    if table == "entries":
        return (*values, checksum(*values[:-1]), checksum(*values[:2], values[-1]))
    return (*values, checksum(*values))


def unsealed(table: str, row: Row) -> Row:
    values = row[: -2 if table == "entries" else -1]
    if sealed(table, values) != row:
        raise BadRow(f"a row of {table} fails its checksum")
    return values


class Rows:
    """The rows, for one transaction. Those still in format 1 are read and written unchecked."""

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
        """A game's row, from one of the tables that hold a row a game."""
        if abs(game_id) > _LARGEST_ID:
            return None
        return next(self.select(table, "WHERE rowid = ?", game_id), None)

    def progress(self, game_id: int) -> Progress | None:
        row = self.of_game("progress", game_id)
        return Progress(*row) if row else None

    def game(self, game_id: int) -> tuple[Row, Progress] | None:
        """A game's rows in `games` and `progress`."""
        game, progress = self.of_game("games", game_id), self.progress(game_id)
        if game and progress:
            return game, progress
        if game or progress:
            raise BadRow(f"half of game {game_id} is missing")
        return None

    def newest_first(self, *, discarded: bool = False) -> Iterator[Progress]:
        """The games by number, not by date: a Pi's clock can be wrong by years."""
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
        """A number that any move changes. It is asked for every second, so no row is checked."""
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
        """Those with these numbers, which may run backwards."""
        order = "DESC" if numbers.step < 0 else "ASC"
        which = f"WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number {order}"
        ends = sorted((numbers[0], numbers[-1])) if numbers else (0, -1)
        for number, row in zip(numbers, self.select("entries", which, game_id, *ends), strict=True):
            if row[:2] != (game_id, number):
                raise BadRow(f"entry {number} of game {game_id} is missing")
            yield row

    def standing_backwards(self, game_id: int) -> Iterator[tuple[Record, str]]:
        """The moves that were not undone, newest first, each with the text of its events."""
        undone = 0
        for *_, text, events in self.entries(game_id, range(self.length(game_id))[::-1]):
            action = json.loads(text)
            if action["kind"] == "undo":
                undone += action["steps"]
            elif undone:
                undone -= is_step(action["kind"])
            else:
                yield action, events
        if undone:
            raise BadRow("an undo reaches back beyond the deal")

    def _next_number(self, game_id: int) -> int:
        query = "SELECT coalesce(max(number) + 1, 0) FROM entries WHERE game = ?"
        return int(self._value(query, game_id))

    def _value(self, query: str, *values: object) -> Any:
        return self._db.execute(query, values).fetchone()[0]
