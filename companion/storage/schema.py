"""The journal's tables, and the records in them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.decks.model import Deck, with_tuples
from companion.games.setup import Setup
from companion.storage.clock import Clock

FORMAT = 1
SCHEMA = f"""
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
PRAGMA user_version = {FORMAT};
COMMIT;
"""
TABLES = SCHEMA.count("CREATE TABLE")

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
            Setup(**with_tuples(json.loads(setup))),
            Clock(**json.loads(clock)),
        )
