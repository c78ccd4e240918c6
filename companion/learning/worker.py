"""Runs OCR in a process of its own, so that the referee neither waits for it nor holds it."""

import os
import pkgutil
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from companion.base import paths
from companion.base.errors import CompanionError
from companion.base.messages import msg

_IDLE_SECONDS = 60.0
_LEAVING_SECONDS = 10.0
_NICENESS = 5  # a game comes first, but a busy machine must not starve it


class Worker:
    """A lesson's process, which runs only while it is needed. Any thread may call it."""

    def __init__(
        self,
        place: Path,
        *,
        serves: str = "companion.learning.lesson:Lesson.opened",
        idle_seconds: float | None = _IDLE_SECONDS,
    ) -> None:
        """Calls what `serves` makes of the folder `place`."""
        self._serves, self._home = serves, paths.home()
        self._place, self._idle_seconds = place, idle_seconds
        self._lock = threading.RLock()
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._timer: threading.Timer | None = None

    def call(
        self, method: str, *args: object, progress: Callable[[int, int], None] | None = None
    ) -> Any:
        """Calls a method of the Lesson, whose CompanionError is raised here."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            _, line = self._running = self._running or self._started()
            try:
                line.send((method, args, bool(progress)))
                while isinstance(answer := line.recv(), range) and progress:
                    progress(answer.start, answer.stop)
            except (EOFError, OSError) as error:
                self.rest()
                raise CompanionError(
                    msg(
                        "Learning stopped, perhaps for lack of memory. Close other programs, "
                        "and try again."
                    )
                ) from error
            if self._idle_seconds:
                self._timer = threading.Timer(self._idle_seconds, self.rest)
                self._timer.daemon = True
                self._timer.start()
        if isinstance(answer, CompanionError):
            raise answer
        return answer

    def rest(self) -> None:
        """Ends the process, once it has finished its call."""
        with self._lock:
            if self._running:
                (process, line), self._running = self._running, None
                line.close()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_LEAVING_SECONDS)
                process.kill()
                process.wait()

    def close(self) -> None:
        """Ends the process at once, even in the middle of a call."""
        if running := self._running:
            running[0].kill()
        self.rest()

    def _started(self) -> tuple["subprocess.Popen[bytes]", Connection]:
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = str(theirs.fileno()), str(self._place), self._serves
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={
                    **os.environ,
                    "COMPANION_HOME": str(self._home),
                    "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
                },
                process_group=0,  # Ctrl-C is for the referee, whose going ends this too
            )
        return process, Connection(ours.detach())


def _serve(line: Connection, place: Path, serves: str) -> None:
    os.nice(_NICENESS)
    opened = pkgutil.resolve_name(serves)

    def progress(done: int, cards: int) -> None:
        line.send(range(done, cards))

    lesson = None
    with suppress(EOFError, ConnectionError):
        while True:
            method, args, reports = line.recv()
            try:
                lesson = lesson or opened(place)
                answer = getattr(lesson, method)(*args, *[progress] * reports)
            except CompanionError as error:
                answer = error
            except OSError as error:
                answer = CompanionError(
                    msg(
                        "Cannot write to {folder}: {cause}. Make room.",
                        folder=place,
                        cause=error.strerror,
                    )
                )
                lesson = None  # it goes back to what the disk has
            line.send(answer)


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])), Path(sys.argv[2]), sys.argv[3])
    os._exit(0)  # without waiting for a reading that nobody will ask for
