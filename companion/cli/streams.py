"""Standard output that may be a full disk, a closed pipe, or nothing at all."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from companion.base.errors import CompanionError


@contextmanager
def guarded_output() -> Iterator[None]:
    """If output fails, that is the error, whatever the code that met it has made of it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    output = _Watched(sys.stdout)
    try:
        with redirect_stdout(cast(TextIO, output)):
            yield
    finally:
        with suppress(OSError):
            output.flush()
        if output.failure:
            let_go_of(sys.stdout)
            raise CompanionError(_explained(output.failure)) from output.failure


def let_go_of(stream: TextIO | None) -> None:
    """What it could not write would be tried again at exit, with a traceback and status 120."""
    if stream:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _explained(failure: OSError) -> str:
    if isinstance(failure, BrokenPipeError):
        return "Cannot write the output: the pipe is closed. Check the program that reads it."
    return f"Cannot write the output: {failure.strerror}. Make room, or send it elsewhere."


class _Watched:
    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        with self._noting():
            if not self._stream:
                raise OSError(errno.EBADF, "it is closed")
            return self._stream.write(text)

    def flush(self) -> None:
        with self._noting():
            if self._stream:
                self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream or io.StringIO(), name)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = self.failure or error
            raise
