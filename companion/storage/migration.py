"""From format 1 to format 2, which adds checksums. No stored value changes."""

import json
import sqlite3

from companion.decks.model import Deck
from companion.storage.rows import BadRow, checksum
from companion.storage.schema import ADDED_IN_FORMAT_2, FORMAT

_FILLING = (
    "UPDATE games SET checksum = checksum(id, started, setup, deck)",
    "UPDATE progress SET length = "
    "(SELECT coalesce(max(number) + 1, 0) FROM entries WHERE entries.game = progress.game)",
    "UPDATE progress SET recency = game, discarded = 0",
    "UPDATE progress SET checksum = checksum(game, clock, finished, length, recency, discarded)",
    "UPDATE entries SET checksum = checksum(game, number, t, action), "
    "events_checksum = checksum(game, number, events)",
    "UPDATE sources SET checksum = checksum(game, folder)",
)


def migrate(db: sqlite3.Connection) -> None:
    """Migrates in one transaction, so a kill or a full disk leaves format 1 as it was."""
    db.create_function("checksum", -1, checksum)
    with db:
        db.execute("BEGIN IMMEDIATE")
        if db.execute("PRAGMA user_version").fetchone() == (FORMAT,):
            return
        for (deck,) in db.execute("SELECT DISTINCT deck FROM games"):
            check_unsummed_deck(deck)
        for statement in (*ADDED_IN_FORMAT_2, *_FILLING, f"PRAGMA user_version = {FORMAT}"):
            db.execute(statement)


def check_unsummed_deck(text: str) -> None:
    """Refuses a deck that disagrees with itself, which is how damage shows with no checksum."""
    deck = Deck.from_snapshot(json.loads(text))
    labels, sets = {each.label for each in deck.categories}, {each.name for each in deck.sets}
    clues = set(deck.clues) - labels
    for card in deck.cards:
        misspelt = _misspelt({*card.values}, labels) or _misspelt({*card.clues}, clues)
        if misspelt or (card.set and sets and card.set not in sets):
            raise BadRow(f"the card {card.name} does not fit its deck")


def _misspelt(found: set[str], wanted: set[str]) -> bool:
    return bool(found - wanted and wanted - found)
