"""A camera or microphone at work on its own thread."""

import threading
from collections.abc import Callable

from companion.language.remarks import Notice
from companion.table.loop import Loop


class LiveFeed:
    """Repeats `step` on a thread until it returns False, which means that the device has died."""

    def __init__(self, loop: Loop, name: str, step: Callable[[], bool], cure: str) -> None:
        self._loop, self._name, self._step, self._cure = loop, name, step, cure
        self._closing = threading.Event()
        loop.live_inputs += 1
        self._thread = loop.spawn(name, self._run)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=3)

    def _run(self) -> None:
        while not self._closing.is_set():
            if not self._step():
                self._loop.post(self._died)
                return

    def _died(self) -> None:
        self._loop.live_inputs -= 1
        self._loop.table.announce(Notice(f"The {self._name} has stopped. {self._cure}"))
