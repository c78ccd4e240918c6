"""Designing a deck's cards: previews, pictures and the PDF."""

import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.base.errors import BadInput
from companion.base.messages import Wording, Words, msg, sentences
from companion.screen import studio
from companion.screen.web import Form, T, read_body, read_form
from companion.screen.wording import WordedJSON, wording_of

LARGEST_PICTURE = 25_000_000
_TOO_LARGE = msg("That picture is over 25 MB. Save a smaller copy.")


def routes() -> list[Route]:
    one_at_a_time = asyncio.Lock()  # there is memory for one PDF or picture

    async def in_turn(job: Callable[..., T], *given: object) -> T:
        async with one_at_a_time:
            return await run_in_threadpool(job, *given)

    async def design(request: Request) -> Response:
        if request.method == "POST":
            form = await read_form(request)
            return WordedJSON(await in_turn(studio.saved, form, wording_of(request)))
        found = await in_turn(studio.described, request.query_params.get("deck", ""))
        return WordedJSON({**found, "largestPicture": LARGEST_PICTURE})

    def file(
        job: Callable[[Form, Wording], tuple[bytes, list[Words]]], kind: str
    ) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            word = wording_of(request)
            content, notes = await in_turn(job, await read_form(request), word)
            said = quote(word(sentences(*notes)))  # a header holds only Latin-1
            return Response(content, 200, {"Companion-Notes": said}, kind)

        return route

    async def picture(request: Request) -> Response:
        """Sets a card's picture, or with no card, the back's. PATCH changes only its credit."""
        name, card, credit = (request.query_params.get(n, "") for n in ("deck", "card", "credit"))
        data = None if request.method == "PATCH" else b""
        is_sent = request.method == "PUT"
        if is_sent and not (data := await read_body(request, LARGEST_PICTURE, _TOO_LARGE)):
            raise BadInput(msg("That file is empty. Choose a picture."))
        return WordedJSON(await in_turn(studio.with_picture, name, card, data, credit))

    return [
        Route("/api/design", design, methods=["GET", "POST"]),
        Route("/api/design/preview", file(studio.previewed, "image/jpeg"), methods=["POST"]),
        Route("/api/design/pdf", file(studio.printed, "application/pdf"), methods=["POST"]),
        Route("/api/design/picture", picture, methods=["PUT", "PATCH", "DELETE"]),
    ]
