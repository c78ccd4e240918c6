"""The one thread that owns the game. Other threads only post jobs to it.

Time comes from one of three places. A script moves it with "wait". Live play follows the wall.
When only recordings are left to listen to, it runs as fast as they can be read.
"""

import queue
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

_TICK_SECONDS = 0.05
# When nothing has happened for a while the loop is calm, and wakes less often unless for a job.
_CALM_AFTER_SECONDS, CALM_TICK_SECONDS, _CALM_PLAYING_SECONDS = 3.0, 0.25, 0.1

Job = Callable[[], None]


class Recording(Protocol):
    """A file that stands in for a camera or microphone."""

    @property
    def finished(self) -> bool: ...

    def play_until(self, t: float) -> None: ...


class Loop:
    def __init__(self, *, scripted: bool, time_is_over: Callable[[], bool]) -> None:
        self.scripted, self._time_stands_still = scripted, time_is_over
        self.recordings: list[Recording] = []
        self.tickers: list[Callable[[float], None]] = []  # are told of each stretch of time
        self.after_each_step: list[Job] = []
        self.now = 0.0  # unlike the game's clock, this runs on through a pause
        self.stopped = False
        self.posting: list[str] = []  # the streams of jobs that have not yet run to their end
        self.calm = False  # only ever in real time
        self._alert_at = 0.0
        self._jobs: queue.Queue[Job] = queue.Queue()

    def stay_alert(self) -> None:
        self._alert_at, self.calm = self.now, False

    def post(self, job: Job, *, routine: bool = False) -> None:
        """Has the job done on the loop's thread. One that is `routine` leaves the loop calm."""
        if not routine:
            self.stay_alert()
        self._jobs.put(job)

    def post_each(self, name: str, jobs: Iterable[Job]) -> None:
        """Posts the jobs as they come, which may be slowly."""

        def work() -> None:
            for job in jobs:
                self.post(job)
            self.post(lambda: self.posting.remove(name))

        self.posting.append(name)
        self.spawn(name, work)

    @property
    def has_run_dry(self) -> bool:
        if self.recordings:
            return all(recording.finished for recording in self.recordings)
        return not self.posting

    def stop(self) -> None:
        self.stopped = True

    def spawn(self, name: str, work: Job) -> threading.Thread:
        """Runs `work` on a thread whose failure becomes the loop's, rather than going unseen."""

        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self.post(partial(_raise, error))

        thread = threading.Thread(target=guarded, name=name, daemon=True)
        thread.start()
        return thread

    def run_until(
        self, finished: Callable[[], bool], may_hurry: Callable[[], bool], do: Callable[[Job], None]
    ) -> None:
        last = time.monotonic()  # never the date, which on a Pi jumps when the network comes up
        self._step_done()
        while not self.stopped and not finished():
            hurry = may_hurry()
            settled = self.now - self._alert_at > _CALM_AFTER_SECONDS
            self.calm = settled and not (hurry or self.scripted)
            calm_tick = _CALM_PLAYING_SECONDS if self.recordings else CALM_TICK_SECONDS
            try:
                job = self._jobs.get(not hurry, calm_tick if self.calm else _TICK_SECONDS)
            except queue.Empty:
                job = None
            elapsed, last = time.monotonic() - last, time.monotonic()
            if not self.scripted:
                self.pass_time(_TICK_SECONDS if hurry else elapsed)
            if job:
                do(job)
            self._step_done()

    def pass_time(self, seconds: float) -> None:
        while seconds > 0 and not self._time_stands_still():
            playing = [recording for recording in self.recordings if not recording.finished]
            step = seconds if self.calm or not playing else min(seconds, _TICK_SECONDS)
            seconds -= step
            self.now += step
            for ticker in self.tickers:
                ticker(step)
            for recording in playing:
                recording.play_until(self.now)

    def disconnect(self) -> None:
        """Lets go of the senses. A thread that waits for a line would keep them alive at exit."""
        for connected in (self.recordings, self.tickers, self.after_each_step):
            connected.clear()
        self._jobs = queue.Queue()

    def _step_done(self) -> None:
        for job in self.after_each_step:
            job()


def _raise(error: Exception) -> None:
    raise error
