"""Limits on connections, so that those which never finish cannot crowd out the players.

A server's own limit turns the newcomer away, who may be a player. These drop the least hopeful.
"""

import asyncio
import resource
import socket
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_GRACE_SECONDS = 10.0  # for a request to arrive, and any handshake before it
_BYTES_A_SECOND = 500  # a body that keeps this up earns the time that it needs,
_LONGEST_SILENCE = 30.0  # but cannot save up more than this
_MOST_OF_A_KIND = 256
_QUEUED = 2048


class Connections:
    """The open connections: those that wait for more of a request, and those that answer one.

    Each kind has its own limit, so that neither can take the other's room.
    """

    def __init__(self) -> None:
        self._by_ends: WeakValueDictionary[Any, socket.socket] = WeakValueDictionary()
        self._waiting: dict[socket.socket, asyncio.TimerHandle] = {}
        self._answering: dict[socket.socket, Receive] = {}  # the oldest is first
        self._draining: set[asyncio.Task[None]] = set()
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        self._most = min(_MOST_OF_A_KIND, files // 4) if files > 0 else _MOST_OF_A_KIND

    def admit(self, link: socket.socket, client: Any) -> None:
        self._by_ends[link.getsockname(), client] = link
        self._wait(link, _GRACE_SECONDS)

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Runs the app for one request, and follows how far that has got."""
        if not (link := self._by_ends.get((scope["server"], scope["client"]))):  # it has hung up
            return await app(scope, receive, send)
        now = asyncio.get_running_loop().time
        patience, arriving, answered = _GRACE_SECONDS, True, False

        async def receive_in_time() -> Message:
            nonlocal patience, arriving
            if answered or not arriving:
                return await receive()
            if link not in self._answering:  # it was dropped, and some of its body with it
                return {"type": "http.disconnect"}
            self._wait(link, patience)
            due, message = now() + patience, await receive()
            earned = len(message.get("body", b"")) / _BYTES_A_SECOND
            patience = min(due - now() + earned, _LONGEST_SILENCE)
            arriving = message.get("more_body", False)
            if not answered:
                self._answer(link, receive)
            return message

        async def send_and_note(message: Message) -> None:
            nonlocal answered
            if message["type"] != "http.response.body" or message.get("more_body"):
                await send(message)
                return
            # The reply is whole, but its end waits for a slow reader, and for the rest of a refused
            # upload: a browser that is cut off while it sends may never read why.
            await send({**message, "more_body": True})
            while arriving and (await receive_in_time())["type"] != "http.disconnect":
                pass
            await send({"type": "http.response.body"})
            answered = True  # noted here, since the next request can begin before the app returns
            self._wait(link, _GRACE_SECONDS)

        self._answer(link, receive)
        try:
            await app(scope, receive_in_time, send_and_note)
        finally:
            if not answered:
                self._drop(link)

    def _wait(self, link: socket.socket, seconds: float) -> None:
        self._forget(link)
        if len(self._waiting) >= self._most:  # one that is closed, or the nearest to its deadline
            waiting = self._waiting
            self._drop(min(waiting, key=lambda it: (it.fileno() >= 0, waiting[it].when())))
        self._waiting[link] = asyncio.get_running_loop().call_later(seconds, self._drop, link)

    def _answer(self, link: socket.socket, receive: Receive) -> None:
        self._forget(link)
        if len(self._answering) >= self._most:  # if it is a page's stream, the page reconnects
            oldest, its_input = next(iter(self._answering.items()))
            self._drop(oldest)
            self._draining = {each for each in self._draining if not each.done()}
            self._draining.add(asyncio.create_task(_drain(its_input)))
        self._answering[link] = receive

    def _forget(self, link: socket.socket) -> None:
        self._answering.pop(link, None)
        if deadline := self._waiting.pop(link, None):
            deadline.cancel()

    def _drop(self, link: socket.socket) -> None:
        """Hangs up. The server then closes it, as it would if the other end had."""
        self._forget(link)
        with suppress(OSError):
            link.shutdown(socket.SHUT_RDWR)


async def _drain(receive: Receive) -> None:
    """Reads on to a hang-up, which the server misses while a route leaves a body unread."""
    while (await receive())["type"] != "http.disconnect":
        pass


class Doorway(socket.socket):
    """A listening socket that puts all that it accepts under the limits."""

    def __init__(self, bound: socket.socket, connections: Connections) -> None:
        super().__init__(fileno=bound.detach())
        self._connections = connections
        self.port: int = self.getsockname()[1]
        # Each connection inherits this. Otherwise a reply's second half can wait 40 ms for nothing.
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def listen(self, backlog: int = 0, /) -> None:
        """Keeps a long queue. asyncio's one number for it is also how many it accepts at once."""
        super().listen(_QUEUED)

    def accept(self) -> tuple[socket.socket, Any]:
        link, client = super().accept()
        self._connections.admit(link, client)
        return link, client
