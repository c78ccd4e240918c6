"""The journal's tables, and the records in them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.decks.model import Deck
from companion.games.setup import Setup
from companion.storage.clock import Clock

FORMAT = 2
# Nothing reads or writes `checkpoints` any more, but the table is part of both formats.
FIRST_SCHEMA = """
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
CREATE TABLE IF NOT EXISTS sources (
    game INTEGER PRIMARY KEY REFERENCES games,
    folder BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS checkpoints (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (game, number)
);
"""
# They may be NULL, which lets salvage read a journal of either format through these tables.
ADDED_IN_FORMAT_2 = (
    "ALTER TABLE games ADD checksum INTEGER;",
    "ALTER TABLE progress ADD length INTEGER;",
    "ALTER TABLE progress ADD recency INTEGER;",
    "ALTER TABLE progress ADD discarded INTEGER;",
    "ALTER TABLE progress ADD checksum INTEGER;",
    "ALTER TABLE entries ADD checksum INTEGER;",
    "ALTER TABLE entries ADD events_checksum INTEGER;",
    "ALTER TABLE sources ADD checksum INTEGER;",
    "ALTER TABLE checkpoints ADD checksum INTEGER;",
)
SCHEMA = f"""
BEGIN IMMEDIATE;
{FIRST_SCHEMA}
{" ".join(ADDED_IN_FORMAT_2)}
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Record = Mapping[str, Any]
# What reading a record can raise when its bytes are not those that were written.
GARBLED = (ValueError, LookupError, TypeError, AttributeError, StopIteration)


@dataclass(frozen=True)
class SavedGame:
    id: int
    deck: Deck
    setup: Setup
    clock: Clock

    @classmethod
    def from_row(cls, game_id: int, deck: str, setup: str, clock: str) -> "SavedGame":
        return cls(
            game_id,
            Deck.from_snapshot(json.loads(deck)),
            Setup.from_record(json.loads(setup)),
            Clock(**json.loads(clock)),
        )
