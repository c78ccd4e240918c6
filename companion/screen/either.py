"""HTTP and HTTPS on one port, so that a page's address and its cookie serve for both."""

import asyncio
import socket
import ssl
from typing import Any

from companion.screen.connections import Connection

_TLS_HANDSHAKE = b"\x16"


class EitherConnection(Connection):
    """Its limits hold from the start, so a handshake that never ends crowds nobody out."""

    def __init__(self, tls: ssl.SSLContext, **rest: Any) -> None:
        super().__init__(**rest)
        self._tls = tls
        self._held_back: list[bytes] | None = []  # a request may come with the handshake's end

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opening = self.loop.create_task(self._open(transport))  # it runs before any read

    def data_received(self, data: bytes) -> None:
        if self._held_back is None:
            super().data_received(data)
        else:
            self._held_back.append(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._opening.cancel()
        super().connection_lost(exc)

    async def _open(self, plain: asyncio.Transport) -> None:
        plain.pause_reading()
        try:
            if await self._first_byte(plain) == _TLS_HANDSHAKE:
                secure = await self.loop.start_tls(plain, self, self._tls, server_side=True)
                if not secure:
                    raise ConnectionAbortedError
                super().connection_made(secure)
            else:
                plain.resume_reading()
        except OSError:  # as when a browser has yet to accept the certificate
            self._drop()
            return
        held_back, self._held_back = self._held_back, None
        if held_back:
            self.data_received(b"".join(held_back))

    async def _first_byte(self, transport: asyncio.Transport) -> bytes:
        """It is left to be read again."""
        readable = asyncio.Event()
        with transport.get_extra_info("socket").dup() as twin:
            self.loop.add_reader(twin, readable.set)
            try:
                await readable.wait()
            finally:
                self.loop.remove_reader(twin)
            return bytes(twin.recv(1, socket.MSG_PEEK))
