"""The page and its routes, behind the guard."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from companion.base.errors import BadInput, CompanionError
from companion.host.host import Host
from companion.screen.guard import Guard
from companion.screen.live import Live
from companion.screen.routes import (
    decks,
    designs,
    devices,
    games,
    learning,
    lending,
    scripts,
    shelving,
)
from companion.storage.archive import Archive

_STATIC = Path(__file__).with_name("static")


def build_app(host: Host, live: Live, secret: str | None, *, https: bool = False) -> ASGIApp:
    # Browsers refuse modules of any other type, whatever this machine's own table says.
    mimetypes.add_type("text/javascript", ".js")
    app = Starlette(
        routes=[
            *lending.routes(host, live.desk),  # first, as they are asked for most
            *games.routes(host, live),
            *learning.routes(Archive(host.journal_path)),
            *decks.routes(host),
            *shelving.routes(host),
            *designs.routes(),
            *devices.routes(host, secret, https=https),
            *scripts.routes(),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ],
        exception_handlers=dict.fromkeys((CompanionError, HTTPException, ClientDisconnect), _fault),
    )
    return Guard(app, secret)


async def _fault(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"fault": error.detail}, error.status_code)
    status = 400 if isinstance(error, BadInput | ClientDisconnect) else 500
    return JSONResponse({"fault": str(error).encode(errors="replace").decode()}, status)
