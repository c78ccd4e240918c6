"""Carries what a source yields to the loop: from a thread if it is live, in step if recorded.

While a device is borrowed, what it sends is carried in place of what the source yields.
"""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from companion.base.messages import Words
from companion.host.loop import Job, Loop
from companion.host.sources import Absent, Borrowed, Recorded, Source

T = TypeVar("T")


class Feed(ABC, Generic[T]):
    noun: ClassVar[str]

    def __init__(self, source: Source[T], loop: Loop) -> None:
        self.source, self._loop = source, loop
        self._recorded = source if isinstance(source, Recorded) else None
        self.live = self._recorded is None
        self._closing = threading.Event()
        self._threads: list[threading.Thread] = []
        self.borrowed: Borrowed[Any] | None = None
        self._at_work = threading.RLock()  # one piece at a time, whichever device it is from
        self._began = time.monotonic()

    @property
    def works(self) -> bool:
        return bool(self.borrowed) or self.source.alive

    @property
    @abstractmethod
    def about(self) -> Words:
        """What was opened, or why nothing was."""

    @property
    def finished(self) -> bool:
        return self._recorded is not None and self._recorded.next_at is None

    def start(self) -> None:
        self._began = time.monotonic()
        if not self.live:
            self._loop.recordings.append(self)
        elif not isinstance(self.source, Absent):
            self._spawn(self._keep_reading)

    def borrow(self, device: Borrowed[Any] | None) -> None:
        """Reads from a lent device or, given None, from the source again."""
        self.borrowed = device
        if device:
            self._spawn(partial(self._keep_borrowing, device))

    def close(self) -> None:
        self._closing.set()
        self.source.close()
        for thread in self._threads:
            thread.join(timeout=3)

    def play_until(self, t: float) -> None:
        while self._recorded and (at := self._recorded.next_at) is not None and at <= t:
            if (piece := self.source.read()) is not None:
                for job in self._jobs_for_own(piece, at):
                    job()

    def _spawn(self, work: Job) -> None:
        running = filter(threading.Thread.is_alive, self._threads)
        self._threads = [*running, self._loop.spawn(self.noun, work)]

    def _keep_reading(self) -> None:
        while not self._closing.is_set():
            if (piece := self._read_own()) is not None:
                self._post(self._jobs_for_own(piece, time.monotonic() - self._began), None)

    def _keep_borrowing(self, device: Borrowed[Any]) -> None:
        while self.borrowed is device and not self._closing.is_set():
            if (piece := device.read()) is not None:
                self._post(self._in_turn(device, partial(self._jobs_for_borrowed, piece)), device)

    def _jobs_for_own(self, piece: T, t: float) -> list[Job]:
        return self._in_turn(None, partial(self._jobs_for, piece, t))

    def _in_turn(self, device: Borrowed[Any] | None, work: Callable[[], list[Job]]) -> list[Job]:
        if self.borrowed is not device:
            return []
        with self._at_work:
            return work() if self.borrowed is device else []

    def _post(self, jobs: list[Job], device: Borrowed[Any] | None) -> None:
        def unless_replaced(job: Job) -> None:
            if self.borrowed is device:
                job()

        for job in jobs:
            self._loop.post(partial(unless_replaced, job), routine=True)

    def _read_own(self) -> T | None:
        return self.source.read()

    @abstractmethod
    def _jobs_for_borrowed(self, piece: Any) -> list[Job]: ...

    @abstractmethod
    def _jobs_for(self, piece: T, t: float) -> list[Job]:
        """Does the heavy work, and returns what is left to do on the loop's thread."""
