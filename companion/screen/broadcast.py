"""Server-sent events. Only the latest of each kind is kept, so no browser can build a backlog."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import cache, partial

from companion.base.messages import Wording
from companion.screen.wording import as_json

_HEARTBEAT_SECONDS = 15  # the page reconnects if it misses two


class Broadcast:
    def __init__(self) -> None:
        self._latest: dict[str, Callable[[Wording], str]] = {}
        self._wakers: set[Callable[[], object]] = set()
        self._closed = False
        self.arrivals = 0  # rises whenever a page starts to listen

    @property
    def has_listeners(self) -> bool:
        return bool(self._wakers)

    def publish(self, **messages: object) -> None:
        """Sends these in order, from any thread, and never waits. They must not change after."""
        # Each is worded once for each language, and not on the game's time.
        texts = {name: cache(partial(as_json, each)) for name, each in messages.items()}
        self._latest = {n: text for n, text in self._latest.items() if n not in texts} | texts
        self._wake_all()

    def close(self) -> None:
        self._closed = True
        self._wake_all()

    async def listen(self, word: Wording) -> AsyncIterator[str]:
        """Gives everything from the next publication on."""
        news = asyncio.Event()
        waker = partial(asyncio.get_running_loop().call_soon_threadsafe, news.set)
        sent: dict[str, str] = {}
        self._wakers.add(waker)
        self.arrivals += 1
        try:
            while not self._closed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), _HEARTBEAT_SECONDS)
                woken = news.is_set()
                news.clear()
                latest = {n: text(word) for n, text in self._latest.items()} if woken else sent
                fresh = (
                    f"event: {name}\ndata: {text}\n\n"
                    for name, text in latest.items()
                    if text != sent.get(name)
                )
                yield "".join(fresh) or "event: beat\ndata: 0\n\n"
                sent = latest
        finally:
            self._wakers.discard(waker)

    def _wake_all(self) -> None:
        for waker in self._wakers.copy():  # the server's thread may change it meanwhile
            with suppress(RuntimeError):  # its event loop has closed
                waker()
