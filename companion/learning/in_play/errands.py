"""Slow jobs, done one at a time beside the game, whose results come back to the host's thread."""

import queue
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from companion.base.errors import CompanionError
from companion.host.host import Host
from companion.host.loop import Job

T = TypeVar("T")


class Errands:
    def __init__(self, host: Host) -> None:
        self._host, self._is_over = host, False
        self._jobs: queue.Queue[Job | None] | None = None

    def run(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[CompanionError], None],
    ) -> None:
        """Where the game's time is not the wall's, it stands still, and the job is done now."""

        def outcome() -> Job:
            try:
                return partial(self._unless_over, then, work())
            except CompanionError as error:
                return partial(self._unless_over, failed, error)

        loop = self._host.loop
        if not self._host.is_in_real_time:
            outcome()()
            return
        if not self._jobs:
            self._jobs = queue.Queue()
            loop.spawn("learning", partial(_do_each, self._jobs))
        self._jobs.put(lambda: None if self._is_over else loop.post(outcome()))

    def close(self) -> None:
        self._is_over = True
        if self._jobs:
            self._jobs.put(None)

    def _unless_over(self, then: Callable[[Any], None], result: object) -> None:
        if not self._is_over:
            then(result)


def _do_each(jobs: queue.Queue[Job | None]) -> None:
    for job in iter(jobs.get, None):
        job()
