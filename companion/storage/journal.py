"""The SQLite journal. Each accepted move is on disk before anything is said about it."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.base.messages import msg
from companion.decks.library import whereabouts
from companion.decks.model import Deck
from companion.games.setup import Setup
from companion.storage.clock import Clock
from companion.storage.database import Database
from companion.storage.rows import Progress, Rows
from companion.storage.schema import Record, SavedGame


def default_path() -> Path:
    return paths.home() / "journal.sqlite3"


class Journal(Database):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__(path or default_path())
        self._claimed: int | None = None

    def claim(self, game_id: int | None) -> None:
        """Keep other programs out of this game, and let them into the one claimed before."""
        if game_id is not None and not self._locks.take(game_id):
            raise CompanionError(
                msg("Another Companion is playing that game. Close it first, or start a new game.")
            )
        if self._claimed is not None and self._claimed != game_id:
            self._locks.release(self._claimed)
        self._claimed = game_id

    def begin(self, deck: Deck, setup: Setup, folder: Path | None = None) -> SavedGame:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        texts = json.dumps(setup.record()), json.dumps(deck.snapshot())
        with self._rows(writing=True) as rows:
            game_id = rows.next_id()
            self.claim(game_id)
            rows.put("games", game_id, started, *texts)
            _progress(rows, game_id, Clock(), finished=False, length=0)
            if folder:
                rows.put("sources", game_id, os.fsencode(folder.resolve()), replace=True)
        return SavedGame(game_id, deck, setup, Clock())

    def append(
        self, game_id: int, number: int, action: Record, events: Sequence[Record], clock: Clock
    ) -> None:
        finished = any(event["event"] == "game_over" for event in events)
        texts = json.dumps(action), json.dumps(events)
        with self._rows(writing=True) as rows:
            rows.put("entries", game_id, number, float(clock.played), *texts)
            _progress(rows, game_id, clock, finished=finished, length=number + 1)

    def finish(self, game_id: int, game_over: Record) -> None:
        """Gives the last entry the ending that an undo brought back, which 0.2.0 left out."""
        with self._rows(writing=True) as rows:
            if (was := rows.progress(game_id)) and not was.finished:
                *entry, events = next(rows.entries(game_id, range(was.length - 1, was.length)))
                events = json.dumps([*json.loads(events), game_over])
                rows.put("entries", *entry, events, replace=True)
                rows.put("progress", *was._replace(finished=1), replace=True)

    def save_clock(self, game_id: int, clock: Clock) -> None:
        with self._rows(writing=True) as rows:
            if (was := rows.progress(game_id)) and not was.discarded:
                _progress(rows, game_id, clock, finished=bool(was.finished), length=was.length)

    def discard(self, game_id: int, *, discarded: bool = True) -> None:
        """Leave a game out of everything, or else put it back. None of it is deleted."""
        with self._rows(writing=True) as rows:
            if not (was := rows.progress(game_id)):
                raise BadInput(msg("There is no game with that number."))
            if not rows.checked:
                raise CompanionError(
                    msg("Close the earlier Companion that is playing, and try again.")
                )
            if game_id != self._claimed:
                if not self._locks.take(game_id):
                    raise CompanionError(
                        msg("Another Companion is playing that game. Close it first.")
                    )
                self._locks.release(game_id)
            rows.put("progress", *was._replace(discarded=int(discarded)), replace=True)

    def latest(self, *, unfinished: bool = False) -> SavedGame | None:
        """The game last played, whenever it was started."""
        with self._rows() as rows:
            game_id = rows.last_played(unfinished=unfinished)
            return saved_game(rows, game_id) if game_id else None

    def latest_unfinished(self) -> SavedGame:
        if saved := self.latest(unfinished=True):
            return saved
        raise BadInput(msg("There is no unfinished game to resume. Start one with: companion"))

    def unfinished(self, game_id: int) -> SavedGame:
        with self._rows() as rows:
            if saved := saved_game(rows, game_id, unfinished=True):
                return saved
        raise BadInput(msg("That game is over, discarded, or not in the journal. Choose another."))

    def deck_folder(self, game_id: int) -> Path | None:
        with self._rows() as rows:
            return folder_of(rows, game_id)

    def set_deck_folder(self, game_id: int, folder: Path) -> None:
        with self._rows(writing=True) as rows:
            rows.put("sources", game_id, os.fsencode(folder.resolve()), replace=True)

    def length(self, game_id: int) -> int:
        """How many actions a game has."""
        with self._rows() as rows:
            return rows.length(game_id)

    def actions(self, game_id: int, first: int = 0) -> list[Record]:
        """Moves and undos, in order."""
        with self._rows() as rows:
            numbers = range(max(0, first), rows.length(game_id))
            return [json.loads(action) for *_, action, _ in rows.entries(game_id, numbers)]

    def standing_moves(self, game_id: int) -> list[Record]:
        """The moves that were not undone, in order."""
        with self._rows() as rows:
            return [action for action, _ in rows.standing_backwards(game_id)][::-1]

    def events(self, game_id: int, name: str) -> list[Record]:
        """All events of that name in order, whether or not they were undone."""
        which = "WHERE game = ? AND instr(events, ?) ORDER BY number"
        with self._rows() as rows:
            texts = [events for *_, events in rows.select("entries", which, game_id, name)]
        return [event for text in texts for event in json.loads(text) if event["event"] == name]


def saved_game(rows: Rows, game_id: int, *, unfinished: bool = False) -> SavedGame | None:
    if not (found := rows.game(game_id)):
        return None
    (*_, setup, deck), progress = found
    if unfinished and (progress.finished or progress.discarded):
        return None
    rows.of_game("sources", game_id)  # so that damage shows now, and not once play has begun
    return SavedGame.from_row(game_id, deck, setup, progress.clock)


def folder_of(rows: Rows, game_id: int) -> Path | None:
    """Where a game's deck is now, for it may have been renamed or removed since."""
    source, game = rows.of_game("sources", game_id), rows.of_game("games", game_id)
    if not (source and game):
        return None
    return whereabouts(json.loads(game[3])["code"], Path(os.fsdecode(source[1])))


def _progress(rows: Rows, game_id: int, clock: Clock, *, finished: bool, length: int) -> None:
    text, recency = json.dumps(asdict(clock)), rows.recency_for(game_id)
    rows.put("progress", *Progress(game_id, text, int(finished), length, recency), replace=True)
