"""Runs the web server on a thread of its own."""

import errno
import logging
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from companion.base.errors import BadInput
from companion.screen.connections import Connection
from companion.screen.either import EitherConnection

_GOODBYE_SECONDS = 1
_ACCEPTED_AT_ONCE, _QUEUED = 16, 2048


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """asyncio accepts a whole backlog before any can be dropped, and would run out of files."""
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(_QUEUED)


@contextmanager
def listening(port: int, *, lan: bool) -> Iterator[socket.socket]:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OverflowError:
        raise BadInput(f"There is no port {port}. Give --port a number up to 65535.") from None
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another Companion" if in_use else "may not be used"
        raise BadInput(f"Port {port} {cause}. Choose another with --port.") from error
    # Each connection inherits this. Otherwise a reply's second half can wait 40 ms for nothing.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with closing(listener):
        yield listener


@contextmanager
def serving(
    app: ASGIApp, listener: socket.socket, tls: ssl.SSLContext | None = None
) -> Iterator[None]:
    """With `tls`, the same port answers HTTPS too."""
    protocol: Any = partial(EitherConnection, tls) if tls else Connection
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http=protocol,
        backlog=_ACCEPTED_AT_ONCE,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,  # addresses hold the secret
        log_config=None,
        log_level=logging.ERROR,
    )
    server = _Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="screen", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join(_GOODBYE_SECONDS)  # a browser that has stopped reading is not waited for
