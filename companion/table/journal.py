"""The SQLite journal. Each accepted move is on disk before anything is said about it."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion import paths
from companion.decks.model import Deck, with_tuples
from companion.errors import BadInput, CompanionError
from companion.games.setup import Setup
from companion.table.clock import Clock

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    setup TEXT NOT NULL,
    deck TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS progress (
    game INTEGER PRIMARY KEY REFERENCES games,
    clock TEXT NOT NULL,
    finished INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS entries (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    t REAL NOT NULL,
    action TEXT NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Record = Mapping[str, Any]


@dataclass(frozen=True)
class SavedGame:
    id: int
    deck: Deck
    setup: Setup
    clock: Clock
    actions: Sequence[Record] = ()  # moves and undos, in order


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.home() / "journal.sqlite3"
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise CompanionError(f"{self.path} is from a newer release. Update Companion.")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            if version == 0:
                self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def begin(self, deck: Deck, setup: Setup) -> SavedGame:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        with self._explained(), self._db:
            (game_id,) = self._db.execute(
                "INSERT INTO games (started, setup, deck) VALUES (?, ?, ?) RETURNING id",
                (started, json.dumps(asdict(setup)), json.dumps(deck.snapshot())),
            ).fetchone()
            self._progress(game_id, Clock(), finished=False)
        return SavedGame(game_id, deck, setup, Clock())

    def append(
        self, game_id: int, number: int, action: Record, events: Sequence[Record], clock: Clock
    ) -> None:
        finished = any(event["event"] == "game_over" for event in events)
        with self._explained(), self._db:
            self._db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
                (game_id, number, clock.played, json.dumps(action), json.dumps(events)),
            )
            self._progress(game_id, clock, finished=finished)

    def save_clock(self, game_id: int, clock: Clock) -> None:
        with self._explained(), self._db:
            self._db.execute(
                "UPDATE progress SET clock = ? WHERE game = ?", (json.dumps(asdict(clock)), game_id)
            )

    def latest_unfinished(self) -> SavedGame:
        with self._explained():
            row = self._db.execute(
                "SELECT id, deck, setup, clock FROM games JOIN progress ON game = id "
                "WHERE NOT finished ORDER BY id DESC LIMIT 1"
            ).fetchone()
            if row is None:
                raise BadInput("There is no unfinished game to resume. Start one with: companion")
            deck, setup, clock = map(json.loads, row[1:])
            actions = self._db.execute(
                "SELECT action FROM entries WHERE game = ? ORDER BY number", row[:1]
            )
            return SavedGame(
                row[0],
                Deck.from_snapshot(deck),
                Setup(**with_tuples(setup)),
                Clock(**clock),
                [json.loads(action) for (action,) in actions],
            )

    def _progress(self, game_id: int, clock: Clock, *, finished: bool) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO progress VALUES (?, ?, ?)",
            (game_id, json.dumps(asdict(clock)), finished),
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise CompanionError(
                "Another Companion has moved in this game. Close one, then: companion resume"
            ) from error
        except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
            raise CompanionError(
                f"Cannot use the journal {self.path}: {error}. Check that the disk has room and "
                "can be written to, or set COMPANION_HOME to another folder."
            ) from error
