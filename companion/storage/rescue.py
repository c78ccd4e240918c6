"""Which rows of a damaged journal can be trusted, and what can stand in for the others."""

import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput
from companion.decks.folder import load_folder
from companion.decks.library import deck_folders
from companion.games.catalogue import deal
from companion.games.game import Refusal
from companion.storage.clock import Clock
from companion.storage.migration import check_unsummed_deck
from companion.storage.rows import FIRST_COLUMNS, Row, Rows, sealed
from companion.storage.schema import GARBLED, SavedGame
from companion.storage.steps import Steps

_UNREADABLE = (sqlite3.Error, OSError, Refusal, BadInput, *GARBLED)
_MOST_MISSES = 2000  # row numbers tried beyond the last that could be read


def rescue(old: sqlite3.Connection, new: sqlite3.Connection) -> int:
    """Copies what can be trusted, and returns the number of games rescued."""
    wreck, rows, rescued = _Wreck(old), Rows(new), set()
    for row in wreck.games:
        try:
            game_id, started, setup, deck = wreck.mended_game(row)
            saved = SavedGame.from_row(game_id, deck, setup, "{}")
            steps = Steps(deal(saved.deck, saved.setup))
        except _UNREADABLE:
            continue
        if game_id not in rescued:
            rescued.add(game_id)
            rows.put("games", game_id, str(started), setup, deck)
            _rescue_moves(wreck, rows, game_id, steps)
            if (source := wreck.sources.get((game_id,))) and isinstance(source[1], bytes):
                rows.put("sources", *source[:2])
    return len(rescued)


def _rescue_moves(wreck: "_Wreck", rows: Rows, game_id: int, steps: Steps) -> None:
    clock, length = Clock(), 0
    recency, discarded = rows.recency_for(game_id), 0
    with suppress(*_UNREADABLE):  # a game is good up to its first move that cannot be trusted
        while entry := wreck.entries.get((game_id, length)):
            t, action = float(entry[2]), entry[3]
            steps.replay(json.loads(action))
            events = wreck.events_of(entry) or _events_again(steps, json.loads(action), t)
            rows.put("entries", game_id, length, t, action, events)
            clock, length = Clock(t, turn_began=t), length + 1
    with suppress(*_UNREADABLE):
        progress = wreck.progress[(game_id,)]
        if wreck.summed:
            recency, discarded = progress[4:6]
        if not wreck.summed or progress[3] == length:  # lost moves give their time back
            clock = Clock(**json.loads(progress[1]))
    finished = int(steps.game.result is not None)
    rows.put("progress", game_id, json.dumps(asdict(clock)), finished, length, recency, discarded)


def _events_again(steps: Steps, action: Any, t: float) -> str:
    """The events of the move just replayed, though without the words that were said."""
    events = next(steps.happened(), ())
    if action["kind"] == "undo":
        events = [steps.game.result] if steps.game.result else []
    return json.dumps([{"event": event.name, "t": t, **asdict(event)} for event in events])


class _Wreck:
    def __init__(self, db: sqlite3.Connection) -> None:
        db.text_factory = lambda text: text.decode(errors="replace")
        self._found = found = {table: list(_rows(db, table)) for table in FIRST_COLUMNS}
        # The header may be gone, so the rows themselves tell the format.
        sums = [row[FIRST_COLUMNS[table] :] for table in found for row in found[table]]
        self.summed = 2 * sum(map(any, sums)) > len(sums)
        self.games = found["games"]
        self.progress, self.sources = self._sound("progress", 6), self._sound("sources", 2)
        self.entries = self._sound("entries", 5)

    def events_of(self, entry: Row) -> str | None:
        if self.summed and sealed("entries", entry[:5]) != entry:
            return None
        with suppress(*GARBLED):
            if all(event["event"] for event in json.loads(entry[4])):
                return str(entry[4])
        return None

    def mended_game(self, row: Row) -> Row:
        """The row with a sound copy of its deck, if that was damaged and one can be found."""
        for deck in self._copies_of_the_deck(row):
            mended = (*row[:3], deck)
            if self.summed and sealed("games", mended) == (*mended, row[4]):
                return mended
            if not self.summed and _all_but_one_letter(deck, row[3]):
                with suppress(*GARBLED):
                    check_unsummed_deck(deck)
                    return mended
        raise LookupError("no sound copy of the game")

    def _copies_of_the_deck(self, game: Row) -> Iterator[str]:
        yield game[3]
        yield from (other[3] for other in self.games)
        sources = [row[1] for row in self._found["sources"] if row[0] == game[0]]
        for folder in (*sources, *deck_folders().values()):
            with suppress(*_UNREADABLE):
                snapshot = load_folder(Path(os.fsdecode(folder))).snapshot()
                yield json.dumps(snapshot)
                yield json.dumps(_as_of(str(game[3]), snapshot))

    def _sound(self, table: str, values: int) -> dict[Row, Row]:
        """The sound rows, by their keys. Of an entry, only the move need be sound."""
        keys = 2 if table == "entries" else 1
        return {
            row[:keys]: row
            for row in self._found[table]
            if not self.summed or sealed(table, row[:values])[: values + 1] == row[: values + 1]
        }


def _as_of(text: str, snapshot: Any) -> Any:
    """The snapshot without the fields that decks have gained since `text` was stored."""
    if isinstance(snapshot, list | tuple):
        return [_as_of(text, each) for each in snapshot]
    if isinstance(snapshot, dict):
        return {k: _as_of(text, v) for k, v in snapshot.items() if _names(text, k)}
    return snapshot


@lru_cache(maxsize=256)
def _names(text: str, field: str) -> bool:
    """Whether the text names the field. One letter may be wrong, as that may be the damage."""
    name = json.dumps(field) + ":"
    near = (f"{re.escape(name[:n])}.{re.escape(name[n + 1 :])}" for n in range(len(name)))
    return bool(re.search("|".join(near), text, re.DOTALL))


def _all_but_one_letter(text: str, other: object) -> bool:
    if not (isinstance(text, str) and isinstance(other, str)) or len(text) != len(other):
        return False
    return sum(map(str.__ne__, text, other)) <= 1


def _rows(db: sqlite3.Connection, table: str) -> Iterator[Row]:
    """Every row that can be read. A scan stops at a bad page, so the rest are asked for singly."""
    seen = set()
    with suppress(sqlite3.Error):
        for number, *row in db.execute(f"SELECT rowid, * FROM {table}"):
            seen.add(number)
            yield tuple(row)
    number = last_read = 0
    while (number := number + 1) <= last_read + _MOST_MISSES:
        with suppress(sqlite3.Error):
            query = f"SELECT * FROM {table} WHERE rowid = ?"
            if number in seen:
                last_read = number
            elif found := db.execute(query, (number,)).fetchone():
                last_read = number
                yield found
