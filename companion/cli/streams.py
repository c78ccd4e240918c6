"""Standard output that may be a full disk, a closed pipe, or nothing at all."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from companion.base.errors import CompanionError
from companion.base.messages import Words, msg


@contextmanager
def guarded_output() -> Iterator[None]:
    """Watches stdout. If it fails, that is the error, whatever other code has made of it."""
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
            _let_go_of(sys.stdout)
            raise CompanionError(_explained(output.failure)) from output.failure


def complain(text: str) -> None:
    try:
        if sys.stderr:
            print(text, end="", file=sys.stderr, flush=True)
    except OSError:  # there is nowhere left to say so
        _let_go_of(sys.stderr)


def _let_go_of(stream: TextIO | None) -> None:
    """Drops what it could not write, which at exit would bring a traceback and status 120."""
    if stream:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _explained(failure: OSError) -> Words:
    if isinstance(failure, BrokenPipeError):
        return msg("Cannot write the output: the pipe is closed. Check the program that reads it.")
    cause = failure.strerror or msg("it is closed")
    return msg("Cannot write the output: {cause}. Make room, or send it elsewhere.", cause=cause)


class _Watched:
    """A stream that remembers its first failure."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        with self._noting():
            if not self._stream:
                raise OSError(errno.EBADF, "")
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
