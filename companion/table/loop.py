"""The one loop that drives the table. Other threads only post jobs to it.

Time comes from one of three places. A script moves it with "wait". Live play follows the wall.
When only recordings are left to listen to, it runs as fast as they can be read.
"""

import queue
import re
import threading
import time
from collections.abc import Callable, Iterable
from typing import Protocol

from companion.games.setup import LONGEST_WAIT
from companion.language.numbers import parse_number
from companion.language.remarks import Refused
from companion.table.table import Table
from companion.text import key

_TICK_SECONDS = 0.05
_WAIT = re.compile(r"wait\b ?(?P<amount>.*?)(?: (?:s|secs?|seconds?|(?P<minutes>mins?|minutes?)))?")

Job = Callable[[], None]


class Recording(Protocol):
    """A file that stands in for a camera or microphone."""

    finished: bool

    def play_until(self, t: float) -> None: ...


class Loop:
    def __init__(self, table: Table, *, scripted: bool, attended: bool = False) -> None:
        """`attended` means that a person is at the keyboard."""
        self.table, self.scripted, self._attended = table, scripted, attended
        self.recordings: list[Recording] = []
        self.tickers: list[Callable[[float], None]] = []  # are told of each stretch of time
        self.after_each_step: list[Job] = []
        self.live_inputs = 0  # cameras and microphones that still work
        self.has_loudspeaker = False
        self.now = 0.0  # unlike the game's clock, this runs on through a pause
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._lines_open = attended and not scripted
        self.stopped = False

    def post(self, job: Job) -> None:
        self._jobs.put(job)

    def stop(self) -> None:
        self.stopped = True

    def disconnect(self) -> None:
        """Let go of the senses. A thread still waiting for a line would keep them alive at exit."""
        for connected in (
            self.recordings,
            self.tickers,
            self.after_each_step,
            self.table.audiences,
        ):
            connected.clear()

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

    def read(self, lines: Iterable[str]) -> None:
        def post_each() -> None:
            for line in lines:
                self.type_line(line)
            self.post(self._lines_ended)

        self._lines_open = True
        self.spawn("lines", post_each)

    def type_line(self, line: str) -> None:
        self.post(lambda: self._handle_line(line))

    def run(self) -> None:
        last = time.monotonic()
        self._step_done()
        while not self._finished:
            hurry = bool(self.recordings) and not (
                self.scripted or self._lines_open or self.live_inputs or self.has_loudspeaker
            )
            try:
                job = self._jobs.get(block=not hurry, timeout=_TICK_SECONDS)
            except queue.Empty:
                job = None
            elapsed, last = time.monotonic() - last, time.monotonic()
            if not self.scripted:
                self._pass(_TICK_SECONDS if hurry else elapsed)
            if job:
                job()
            self._step_done()

    @property
    def _finished(self) -> bool:
        over = self.table.game.result is not None
        if self.stopped or (over and (self._attended or not self.scripted)):
            return True
        if self.scripted:
            return not self._lines_open
        if self.live_inputs or self._attended:
            return False
        if self.recordings:
            return all(recording.finished for recording in self.recordings)
        return not self._lines_open

    def _step_done(self) -> None:
        for job in self.after_each_step:
            job()

    def _lines_ended(self) -> None:
        self._lines_open = False

    def _handle_line(self, line: str) -> None:
        if self.table.game.result:
            return
        if key(line) in ("quit", "exit"):
            self.stop()
        elif self.scripted and (wait := _WAIT.fullmatch(key(line))):
            amount = parse_number(wait["amount"].split())
            seconds = None if amount is None else amount * (60 if wait["minutes"] else 1)
            if seconds is not None and 0 <= seconds <= LONGEST_WAIT:
                self._pass(seconds)
            else:
                self.table.announce(Refused(f"Wait takes seconds, from 0 to {LONGEST_WAIT}."))
        else:
            self.table.type_line(line)

    def _pass(self, seconds: float) -> None:
        while seconds > 0 and not self.table.game.result:
            playing = [recording for recording in self.recordings if not recording.finished]
            step = min(seconds, _TICK_SECONDS) if playing else seconds
            seconds -= step
            self.now += step
            for ticker in self.tickers:
                ticker(step)
            self.table.pass_time(step)
            for recording in playing:
                recording.play_until(self.now)


def _raise(error: Exception) -> None:
    raise error
