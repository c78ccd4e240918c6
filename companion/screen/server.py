"""Runs the web server on a thread of its own: HTTP on one port, and HTTPS on another."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.host.host import Host
from companion.screen.app import build_app
from companion.screen.connections import Connections, Doorway
from companion.screen.joining import Entrance
from companion.screen.lessons import Lessons
from companion.screen.live import Live

_GOODBYE_SECONDS = 1
_ACCEPTED_AT_ONCE = 8  # more would run out of files before any could be dropped
_SECURE_PORT_ABOVE = 100  # the same at each start, since a browser remembers a page by its port


@contextmanager
def serving(host: Host, port: int, secret: str | None, certificate: Path | None) -> Iterator[int]:
    """Serves the host's page, and gives its port. Only with a `secret` can other devices join."""
    address, connections = "0.0.0.0" if secret else "127.0.0.1", Connections()
    with ExitStack() as stack:
        plain = stack.enter_context(Doorway(_bound(address, port), connections))
        doorways: dict[Doorway, Path | None] = {plain: None}
        secure_port = None
        if certificate:
            try:
                bound = _bound(address, port and port + _SECURE_PORT_ABOVE)
            except BadInput:  # any will do, as pages ask which it is
                bound = _bound(address, 0)
            secure = stack.enter_context(Doorway(bound, connections))
            doorways[secure], secure_port = certificate, secure.port
        live, entrance = Live(host), Entrance(plain.port, secure_port, secret)
        lessons = stack.enter_context(closing(Lessons()))
        app = partial(connections.serve, build_app(host, live, lessons, entrance))
        # Its streams are closed first, since the server waits for them.
        with _running(app, doorways), closing(live):
            yield plain.port


def _bound(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OverflowError:
        fault = msg("There is no port {port}. Give --port a number up to 65535.", port=port)
    except OSError as error:
        fault = msg("Port {port} may not be used. Choose another with --port.", port=port)
        if error.errno == errno.EADDRINUSE:
            fault = msg(
                "Port {port} is in use, perhaps by another Companion. Choose another with --port.",
                port=port,
            )
    raise BadInput(fault)


@contextmanager
def _running(app: ASGIApp, doorways: Mapping[Doorway, Path | None]) -> Iterator[None]:
    config = partial(
        uvicorn.Config,
        app,
        interface="asgi3",
        http="h11",
        backlog=_ACCEPTED_AT_ONCE,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,  # addresses hold the secret
        log_config=None,
        log_level=logging.ERROR,
    )
    servers = {each: uvicorn.Server(config(ssl_certfile=pem)) for each, pem in doorways.items()}

    async def serve() -> None:
        await asyncio.gather(*(server.serve([each]) for each, server in servers.items()))

    thread = threading.Thread(target=asyncio.run, args=(serve(),), name="screen", daemon=True)
    thread.start()
    try:
        yield
    finally:
        for server in servers.values():
            server.should_exit = True
        thread.join(_GOODBYE_SECONDS)  # a browser that has stopped reading is not waited for
