"""The journal's file: opening it, bringing it up to date, and replacing it when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.base.errors import CompanionError, JournalDamaged, NotSaved
from companion.base.messages import Words, msg, sentences
from companion.storage import damage
from companion.storage.locks import Locks
from companion.storage.rows import BadRow, Rows
from companion.storage.schema import FORMAT, GARBLED, SCHEMA

_OPENING = 0  # a lock. The others are numbered as the games are.


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.news: Words = ""  # of damage, to be passed on to the players
        self.kept_aside: Path | None = None
        in_memory = str(path) == ":memory:"
        self._locks = Locks(None if in_memory else path.with_name(f"{path.name}.lock"))
        with self._locks.waited_for(_OPENING):
            try:
                self._open()
            except JournalDamaged:
                self._repair()
            if damage.is_suspect(path):
                with suppress(CompanionError):  # it opens, so the rescue can wait for a better time
                    self._repair()

    def repair(self) -> None:
        """Keep the damaged file aside, and go on with whatever can be read from it."""
        with self._locks.waited_for(_OPENING):
            if not self._replaced():  # or another program has just done it
                self._repair()

    def close(self) -> None:
        self._db.close()
        self._locks.close()

    @contextmanager
    def _rows(self, *, writing: bool = False) -> Iterator[Rows]:
        """One transaction."""
        if self._replaced():
            self._db.close()
            with self._locks.waited_for(_OPENING):
                self._open()
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield Rows(self._db)

    def _open(self) -> None:
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = db = sqlite3.connect(self.path, check_same_thread=False)
            self._inode = self._inode_now()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                db.close()
                raise CompanionError(
                    msg(
                        "{path} is from a newer release, and was left alone. Update Companion.",
                        path=self.path,
                    )
                )
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise BadRow("a page is damaged")
            db.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA cache_size = -256")  # KiB: it is written, and seldom read
            if not version and not db.execute("SELECT * FROM sqlite_master").fetchall():
                db.executescript(SCHEMA)
                return
            damage.check_structure(db, version)
        if version < FORMAT:
            self._migrate()

    def _migrate(self) -> None:
        """Brings the format up to date, unless the disk refuses or an earlier release may write."""
        from companion.storage.migration import migrate

        with self._locks.all_above(_OPENING) as alone, suppress(NotSaved), self._explained():
            if alone:
                migrate(self._db)

    def _repair(self) -> None:
        from companion.storage.salvage import keep_aside, replace_with_salvage

        with self._locks.all_above(_OPENING) as alone, self._explained():
            if not alone:  # its moves would go to a file that is no longer the journal
                raise CompanionError(
                    msg(
                        "The journal {path} is damaged, and another Companion is playing. "
                        "Close it, then: companion resume",
                        path=self.path,
                    )
                )
            aside = keep_aside(self.path)  # before closing, which would write to it
            self._db.close()
            self._inode = -1  # so that it is opened again, even if the rescue fails
            games = replace_with_salvage(self.path, aside)
            damage.mark_of(self.path).unlink(missing_ok=True)
        self._open()
        self.news = sentences(
            msg("The journal of games was damaged."),
            msg("I rescued what I could, so check the score.")
            if games
            else msg("No game could be read."),
            msg("The damaged file is kept aside."),
        )
        self.kept_aside = aside

    def _replaced(self) -> bool:
        return self._inode_now() not in (None, self._inode)

    def _inode_now(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except OSError:
            return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise CompanionError(
                msg("Another Companion has moved in this game. Close one, then: companion resume")
            ) from error
        except (sqlite3.Error, OSError, *GARBLED) as error:
            if damage.means_damage(error, self.path):
                raise damage.noticed_in(self.path) from error
            raise NotSaved(self.path, damage.why_not_saved(error, self.path.parent)) from error
