"""Carries what a source yields to the loop: from a thread if it is live, in step if recorded."""

import threading
import time
from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from companion.host.loop import Job, Loop
from companion.host.sources import Recorded, Source

T = TypeVar("T")


class Feed(ABC, Generic[T]):
    noun: ClassVar[str]

    def __init__(self, source: Source[T], loop: Loop) -> None:
        self.source, self._loop = source, loop
        self._recorded = source if isinstance(source, Recorded) else None
        self.live = self._recorded is None
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def works(self) -> bool:
        return self.source.alive

    @property
    def about(self) -> str:
        """What was opened, or why nothing was."""
        return self.source.fault * (not self.works) or f"{self.noun.title()}: {self.source.name}."

    @property
    def finished(self) -> bool:
        return self._recorded is not None and self._recorded.next_at is None

    def start(self) -> None:
        if self.live:
            self._thread = self._loop.spawn(self.noun, self._keep_reading)
        else:
            self._loop.recordings.append(self)

    def close(self) -> None:
        self._closing.set()
        self.source.close()
        if self._thread:
            self._thread.join(timeout=3)

    def play_until(self, t: float) -> None:
        while self._recorded and (at := self._recorded.next_at) is not None and at <= t:
            if (piece := self.source.read()) is not None:
                for job in self._jobs_for(piece, at):
                    job()

    def _keep_reading(self) -> None:
        began = time.monotonic()
        while not self._closing.is_set():
            if (piece := self.source.read()) is not None:
                for job in self._jobs_for(piece, time.monotonic() - began):
                    self._loop.post(job)

    @abstractmethod
    def _jobs_for(self, piece: T, t: float) -> list[Job]:
        """Does the heavy work, and returns what is left to do on the loop's thread."""
