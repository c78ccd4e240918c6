"""The SQLite journal. Each accepted move is on disk before anything is said about it."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput, CompanionError, JournalDamaged, NotSaved
from companion.decks.model import Deck
from companion.games.setup import Setup
from companion.storage.clock import Clock
from companion.storage.locks import Locks
from companion.storage.schema import FORMAT, GARBLED, SCHEMA, TABLES, Record, SavedGame

_OPENING = 0  # a lock. The others are numbered as the games are.
_SAVED_GAME = "SELECT id, deck, setup, clock FROM games JOIN progress ON game = id"


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.home() / "journal.sqlite3"
        self.news = ""  # of damage, to be passed on to the players
        self.kept_aside: Path | None = None
        in_memory = str(self.path) == ":memory:"
        self._locks = Locks(None if in_memory else self.path.with_name(f"{self.path.name}.lock"))
        self._claimed: int | None = None
        with self._locks.waited_for(_OPENING):
            try:
                self._open()
            except JournalDamaged:
                self.repair()

    def _open(self) -> None:
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise CompanionError(
                    f"{self.path} is from a newer release, and was left alone. Update Companion."
                )
            if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise JournalDamaged(self.path)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA cache_size = -256")  # KiB: it is written, and seldom read
            tables = self._db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            if len(tables.fetchall()) < TABLES:
                self._db.executescript(SCHEMA)

    def repair(self) -> None:
        """Keep the damaged file aside, and go on with whatever can be read from it."""
        from companion.storage.salvage import keep_aside, replace_with_salvage

        with self._explained():
            aside = keep_aside(self.path)  # before closing, which would write to it
            self._db.close()
            games = replace_with_salvage(self.path, aside)
        self._open()
        rescued = "I rescued what I could, so check the score" if games else "No game could be read"
        self.news = f"The journal of games was damaged. {rescued}. The damaged file is kept aside."
        self.kept_aside = aside

    def close(self) -> None:
        self._db.close()
        self._locks.close()

    def claim(self, game_id: int | None) -> None:
        """Keep other programs out of this game, and let them into the one claimed before."""
        if game_id is not None and not self._locks.take(game_id):
            raise CompanionError(
                "Another Companion is playing that game. Close it first, or start a new game."
            )
        if self._claimed is not None and self._claimed != game_id:
            self._locks.release(self._claimed)
        self._claimed = game_id

    def begin(self, deck: Deck, setup: Setup, folder: Path | None = None) -> SavedGame:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        with self._explained(), self._db:
            (game_id,) = self._db.execute(
                "INSERT INTO games (started, setup, deck) VALUES (?, ?, ?) RETURNING id",
                (started, json.dumps(asdict(setup)), json.dumps(deck.snapshot())),
            ).fetchone()
            self.claim(game_id)
            self._progress(game_id, Clock(), finished=False)
            if folder:
                source = (game_id, os.fsencode(folder.resolve()))
                self._db.execute("INSERT INTO sources VALUES (?, ?)", source)
        return SavedGame(game_id, deck, setup, Clock())

    def append(
        self,
        game_id: int,
        number: int,
        action: Record,
        events: Sequence[Record],
        clock: Clock,
        checkpoint: bytes | None = None,
    ) -> None:
        """`checkpoint` is the state that this action was applied to."""
        finished = any(event["event"] == "game_over" for event in events)
        with self._explained(), self._db:
            self._db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
                (game_id, number, clock.played, json.dumps(action), json.dumps(events)),
            )
            self._progress(game_id, clock, finished=finished)
            if checkpoint:
                row = (game_id, number, checkpoint)
                self._db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)", row)

    def save_clock(self, game_id: int, clock: Clock) -> None:
        with self._explained(), self._db:
            self._db.execute(
                "UPDATE progress SET clock = ? WHERE game = ?", (json.dumps(asdict(clock)), game_id)
            )

    def latest(self, *, unfinished: bool = False) -> SavedGame | None:
        """By number, not by date: a Pi's clock can be wrong by years."""
        return self._saved("WHERE NOT (finished AND ?) ORDER BY id DESC LIMIT 1", unfinished)

    def latest_unfinished(self) -> SavedGame:
        if saved := self.latest(unfinished=True):
            return saved
        raise BadInput("There is no unfinished game to resume. Start one with: companion")

    def unfinished(self, game_id: int) -> SavedGame:
        if saved := self._saved("WHERE id = ? AND NOT finished", game_id):
            return saved
        raise BadInput("That game is over, or is not in the journal. Choose another.")

    def deck_folder(self, game_id: int) -> Path | None:
        with self._explained():
            row = self._db.execute("SELECT folder FROM sources WHERE game = ?", (game_id,))
            return next((Path(os.fsdecode(folder)) for (folder,) in row.fetchall()), None)

    def actions(self, game_id: int, first: int = 0) -> list[Record]:
        """Moves and undos, in order."""
        with self._explained():
            rows = self._db.execute(
                "SELECT action FROM entries WHERE game = ? AND number >= ? ORDER BY number",
                (game_id, first),
            )
            return [json.loads(action) for (action,) in rows.fetchall()]

    def checkpoint(self, game_id: int, back: int) -> tuple[int, bytes] | None:
        """A state and the number of the action that followed it. The latest is 0 back."""
        with self._explained():
            found: tuple[int, bytes] | None = self._db.execute(
                "SELECT number, state FROM checkpoints WHERE game = ? "
                "ORDER BY number DESC LIMIT 1 OFFSET ?",
                (game_id, back),
            ).fetchone()
            return found

    def _saved(self, which: str, value: int) -> SavedGame | None:
        with self._explained():
            row = self._db.execute(f"{_SAVED_GAME} {which}", (value,)).fetchone()
            return SavedGame.from_row(*row) if row else None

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
        except (sqlite3.Error, OSError) as error:
            if _means_damage(error):
                raise JournalDamaged(self.path) from error
            raise NotSaved(self.path, _cause(error, self.path.parent)) from error
        except GARBLED as error:
            raise JournalDamaged(self.path) from error


def _means_damage(error: Exception) -> bool:
    if isinstance(error, OSError | sqlite3.ProgrammingError):
        return False
    # With no code it is text that is not UTF-8; the general code, a table or column gone missing.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _cause(error: Exception, folder: Path) -> str:
    """SQLite reports most faults as an I/O error, so the disk itself is asked."""
    existing = next(each for each in (folder, *folder.absolute().parents) if os.path.exists(each))
    disk = os.statvfs(existing)
    if disk.f_flag & os.ST_RDONLY or not os.access(existing, os.W_OK) or "readonly" in str(error):
        return "the disk or folder is read-only"
    if "full" in str(error) or disk.f_bavail * disk.f_frsize < 1 << 16:
        return "the disk is full"
    return getattr(error, "strerror", None) or str(error)
