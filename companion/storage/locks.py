"""Numbered locks between programs. The system frees them however their holder dies."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ALL_THE_REST = 0


class Locks:
    """Where the disk cannot hold a lock, every one is granted: writing to it fails soon enough."""

    def __init__(self, path: Path | None) -> None:
        self._file: int | None = None
        self._taken: set[int] = set()
        if path:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o644)

    def take(self, number: int) -> bool:
        if granted := self._set(fcntl.LOCK_EX | fcntl.LOCK_NB, number):
            self._taken.add(number)
        return granted

    def release(self, number: int) -> None:
        self._taken.discard(number)
        self._set(fcntl.LOCK_UN, number)

    @contextmanager
    def waited_for(self, number: int) -> Iterator[None]:
        self._set(fcntl.LOCK_EX, number)
        try:
            yield
        finally:
            self.release(number)

    @contextmanager
    def all_above(self, number: int) -> Iterator[bool]:
        """Holds every higher lock for a while. False if another program has any of them."""
        try:
            yield self._set(fcntl.LOCK_EX | fcntl.LOCK_NB, number + 1, _ALL_THE_REST)
        finally:
            self._set(fcntl.LOCK_UN, number + 1, _ALL_THE_REST)
            for each in self._taken:
                self._set(fcntl.LOCK_EX | fcntl.LOCK_NB, each)

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None

    def _set(self, operation: int, number: int, count: int = 1) -> bool:
        try:
            if self._file is not None:
                fcntl.lockf(self._file, operation, count, number)
        except OSError as error:
            return error.errno not in (errno.EACCES, errno.EAGAIN)
        return True
