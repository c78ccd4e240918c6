"""Numbered locks between programs, and between the tables of one. They die with their holder."""

import errno
import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

_ALL_THE_REST = 0


@dataclass
class _LockFile:
    """A file of locks, which a program opens once, with its own account of who holds what.

    The system's locks are the whole program's, and closing any copy of the file frees them all.
    """

    descriptor: int | None = None
    users: set["Locks"] = field(default_factory=set)
    holders: dict[int, "Locks"] = field(default_factory=dict)
    turn: threading.RLock = field(default_factory=threading.RLock)


_open_files: dict[Path, _LockFile] = {}
_opening = threading.Lock()


class Locks:
    """One holder's locks. A disk that cannot keep them grants all: a write fails soon enough."""

    def __init__(self, path: Path | None) -> None:
        self._path, self._file = path and Path(os.path.realpath(path)), _LockFile()
        if self._path:
            with _opening, suppress(OSError):
                if self._path not in _open_files:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o644)
                    _open_files[self._path] = _LockFile(descriptor)
                self._file = _open_files[self._path]
                self._file.users.add(self)

    def take(self, number: int) -> bool:
        with self._file.turn:
            free = self._file.holders.get(number, self) is self
            if granted := free and self._set(fcntl.LOCK_EX | fcntl.LOCK_NB, number):
                self._file.holders[number] = self
            return granted

    def release(self, number: int) -> None:
        with self._file.turn:
            if self._file.holders.get(number, self) is self:
                self._file.holders.pop(number, None)
                self._set(fcntl.LOCK_UN, number)

    @contextmanager
    def waited_for(self, number: int) -> Iterator[None]:
        with self._file.turn:
            self._set(fcntl.LOCK_EX, number)
            try:
                yield
            finally:
                self.release(number)

    @contextmanager
    def all_above(self, number: int) -> Iterator[bool]:
        """Holds every higher lock for a while. False if anyone else has any of them."""
        with self._file.turn:
            if any(holder is not self for holder in self._file.holders.values()):
                yield False
                return
            try:
                yield self._set(fcntl.LOCK_EX | fcntl.LOCK_NB, number + 1, _ALL_THE_REST)
            finally:
                self._set(fcntl.LOCK_UN, number + 1, _ALL_THE_REST)
                for each in self._file.holders:
                    self._set(fcntl.LOCK_EX | fcntl.LOCK_NB, each)

    def close(self) -> None:
        for number in list(self._file.holders):
            self.release(number)
        with _opening:
            file, self._file = self._file, _LockFile()
            file.users.discard(self)
            if self._path and file.descriptor is not None and not file.users:
                del _open_files[self._path]
                os.close(file.descriptor)

    def _set(self, operation: int, number: int, count: int = 1) -> bool:
        try:
            if self._file.descriptor is not None:
                fcntl.lockf(self._file.descriptor, operation, count, number)
        except OSError as error:
            return error.errno not in (errno.EACCES, errno.EAGAIN)
        return True
