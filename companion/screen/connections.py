"""Limits on connections, so that those which never finish cannot crowd out the players."""

import asyncio
import resource

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

_GRACE_SECONDS = 10.0  # for a request to arrive
_BYTES_A_SECOND = 500  # a request that keeps this up earns the time that it needs,
_LONGEST_SILENCE = 30.0  # but cannot save up more than this
_MOST_OF_A_KIND = 256


class Connection(H11Protocol):
    """It is either waiting for the rest of a request, or answering one, however long that takes.

    Each kind has its own limit, so that neither can take the other's room.
    """

    _deadline: asyncio.TimerHandle | None = None  # only while it is waiting
    _since = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._review()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._review(len(data))

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._review()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._deadline:
            self._deadline.cancel()

    def _review(self, received: int = 0) -> None:
        now, before = self.loop.time(), self._deadline
        if before:
            before.cancel()
        self._deadline = None
        if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            due = (before.when() if before else now + _GRACE_SECONDS) + received / _BYTES_A_SECOND
            self._deadline = self.loop.call_at(min(due, now + _LONGEST_SILENCE), self._drop)
        if bool(before) != bool(self._deadline):
            self._since = now
            self._make_room()

    def _make_room(self) -> None:
        """The first to go is the nearest to its deadline, or else the oldest: a page reconnects."""
        alike = [
            each
            for each in self.connections
            if isinstance(each, Connection) and bool(each._deadline) == bool(self._deadline)
        ]
        most = min(_MOST_OF_A_KIND, _open_files_allowed() // 4)
        if len(alike) > most:
            alike.remove(self)
            min(alike, key=lambda c: c._deadline.when() if c._deadline else c._since)._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()


def _open_files_allowed() -> int:
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return 4 * _MOST_OF_A_KIND if allowed == resource.RLIM_INFINITY else allowed
