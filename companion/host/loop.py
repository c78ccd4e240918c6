"""The one thread that owns the game. Other threads only post jobs to it.

Time comes from one of three places. A script moves it with "wait". Live play follows the wall.
When only recordings are left to listen to, it runs as fast as they can be read.
"""

import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

_TICK_SECONDS = 0.05

Job = Callable[[], None]


class Recording(Protocol):
    """A file that stands in for a camera or microphone."""

    finished: bool

    def play_until(self, t: float) -> None: ...


class Loop(ABC):
    def __init__(self, *, scripted: bool) -> None:
        self.scripted = scripted
        self.recordings: list[Recording] = []
        self.tickers: list[Callable[[float], None]] = []  # are told of each stretch of time
        self.after_each_step: list[Job] = []
        self.now = 0.0  # unlike the game's clock, this runs on through a pause
        self.stopped = False
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()

    def post(self, job: Job) -> None:
        self._jobs.put(job)

    def stop(self) -> None:
        self.stopped = True

    def spawn(self, name: str, work: Job) -> threading.Thread:
        """Run `work` on a thread whose failure becomes the loop's, rather than going unseen."""

        def guarded() -> None:
            try:
                work()
            except Exception as error:
                failure = error
                self.post(lambda: _raise(failure))

        thread = threading.Thread(target=guarded, name=name, daemon=True)
        thread.start()
        return thread

    def run(self) -> None:
        last = time.monotonic()  # never the date, which on a Pi jumps when the network comes up
        self._step_done()
        while not self.stopped and not self._finished:
            hurry = self._may_hurry
            try:
                job = self._jobs.get(block=not hurry, timeout=_TICK_SECONDS)
            except queue.Empty:
                job = None
            elapsed, last = time.monotonic() - last, time.monotonic()
            if not self.scripted:
                self.pass_time(_TICK_SECONDS if hurry else elapsed)
            if job:
                self._do(job)
            self._step_done()

    def pass_time(self, seconds: float) -> None:
        while seconds > 0 and not self._time_is_over:
            playing = [recording for recording in self.recordings if not recording.finished]
            step = min(seconds, _TICK_SECONDS) if playing else seconds
            seconds -= step
            self.now += step
            for ticker in self.tickers:
                ticker(step)
            for recording in playing:
                recording.play_until(self.now)

    def disconnect(self) -> None:
        """Let go of the senses. A thread still waiting for a line would keep them alive at exit."""
        for connected in (self.recordings, self.tickers, self.after_each_step):
            connected.clear()
        self._jobs = queue.SimpleQueue()

    def _step_done(self) -> None:
        for job in self.after_each_step:
            job()

    @abstractmethod
    def _do(self, job: Job) -> None: ...

    @property
    @abstractmethod
    def _finished(self) -> bool: ...

    @property
    @abstractmethod
    def _time_is_over(self) -> bool: ...

    @property
    @abstractmethod
    def _may_hurry(self) -> bool: ...


def _raise(error: Exception) -> None:
    raise error
