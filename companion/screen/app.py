"""The page and its routes, behind the guard."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from companion.base.errors import BadInput
from companion.base.messages import WordedError, msg
from companion.games.catalogue import SPECS
from companion.host.host import Host
from companion.lending.book import LoanEnded
from companion.screen.guard import Guard
from companion.screen.joining import Entrance
from companion.screen.lessons import Lessons
from companion.screen.live import Live
from companion.screen.routes import decks, designs, devices, games, learning, lending, shelving
from companion.screen.wording import HttpFault, WordedJSON, wording_of, words_for_scripts
from companion.storage.archive import Archive

_STATIC = Path(__file__).with_name("static")
_MODULE = "text/javascript"


def build_app(host: Host, live: Live, lessons: Lessons, entrance: Entrance) -> ASGIApp:
    # Browsers refuse modules of any other type, whatever this machine's own table says.
    mimetypes.add_type(_MODULE, ".js")
    app = Starlette(
        routes=[
            *lending.routes(host, live.loans),  # first, as they are asked for most
            *games.routes(host, live),
            *learning.routes(Archive(host.journal.path), lessons),
            *decks.routes(host),
            *shelving.routes(host),
            *designs.routes(),
            *devices.routes(host, entrance),
            *_stage_scripts(),
            Route("/api/words", _words),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ],
        exception_handlers=dict.fromkeys((WordedError, HTTPException, ClientDisconnect), _fault),
    )
    return Guard(app, entrance, host.word.language)


def _words(request: Request) -> Response:
    return WordedJSON(words_for_scripts(wording_of(request).language))


async def _fault(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=status):  # the router's own
            known = {404: msg("Not Found"), 405: msg("Method Not Allowed")}
            return WordedJSON({"fault": known.get(status, error.detail)}, status)
        case HttpFault():
            status = error.status
        case LoanEnded():
            status = 410
        case _:
            status = 400 if isinstance(error, BadInput | ClientDisconnect) else 500
    return WordedJSON({"fault": error}, status)


def _stage_scripts() -> list[Route]:
    """The scripts with which the games draw their stages. Each lies in its game's own folder."""
    scripts = list(dict.fromkeys(filter(None, (spec.page.script for spec in SPECS.values()))))
    numbers = range(len(scripts))
    imports = "".join(f'import game{n} from "/games/{n}.js";\n' for n in numbers)
    index = f"{imports}export default {{ {', '.join(f'...game{n}' for n in numbers)} }};\n"
    return [
        Route("/games.js", Response(index, media_type=_MODULE)),
        *(Route(f"/games/{n}.js", FileResponse(scripts[n], media_type=_MODULE)) for n in numbers),
    ]
