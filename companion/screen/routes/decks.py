"""Listing, importing and printing decks."""

import asyncio
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.base.messages import msg
from companion.host.host import Host
from companion.host.learners import ShownFigure
from companion.screen import shelf
from companion.screen.crops import crop_of, cropped
from companion.screen.setting_up import guesses, offered
from companion.screen.web import Form, on_host, read_body, read_form
from companion.screen.wording import WordedJSON, wording_of

LARGEST_UPLOAD = 5_000_000
_TOO_LARGE = msg("That file is over 5 MB. Save just the cards' sheet, or save it as CSV.")


def routes(host: Host | None = None) -> list[Route]:
    one_at_a_time = asyncio.Lock()  # there is memory for one import, PDF or picture

    def listing(_: Request) -> Response:
        on_offer = {"decks": shelf.listing(), "games": offered(), "removed": shelf.removed()}
        return WordedJSON({**on_offer, "largestUpload": LARGEST_UPLOAD})

    async def sheet(request: Request) -> Response:
        """POST reads the sheet in the body, and PUT saves it as well."""
        form = Form.parse(request.query_params.get("choices", "{}"))
        data = await read_body(request, LARGEST_UPLOAD, _TOO_LARGE)
        async with one_at_a_time:
            return await run_in_threadpool(_reviewed, data, form, saving=request.method == "PUT")

    async def pdf(request: Request) -> Response:
        name, what, paper = (request.query_params.get(n, "") for n in ("deck", "what", "paper"))
        async with one_at_a_time:
            content = await run_in_threadpool(shelf.printed, name, what, paper, wording_of(request))
        saved_as = f"attachment; filename*=UTF-8''{quote(f'{name}-{what}.pdf', safe='')}"
        return Response(content, 200, {"Content-Disposition": saved_as}, "application/pdf")

    async def on_the_table(*which: str) -> tuple[Path | None, ShownFigure | None]:
        return await on_host(host, partial(_on_the_table, host, *which)) if host else (None, None)

    async def picture(request: Request) -> Response:
        name, card = (request.query_params.get(each, "") for each in ("deck", "card"))
        folder, met = await on_the_table(name, card, "")
        made = partial(shelf.small_copy, met.picture) if met else None
        async with one_at_a_time:
            content = await run_in_threadpool(made or partial(shelf.picture, name, card, folder))
        return Response(content, 200, {"Cache-Control": "private, max-age=600"}, "image/webp")

    async def crop(request: Request) -> Response:
        name, card, label = (request.query_params.get(n, "") for n in ("deck", "card", "category"))
        folder, met = await on_the_table(name, card, label)
        async with one_at_a_time:
            if met and met.box:
                content = await run_in_threadpool(cropped, met.picture, met.box)
            else:
                folder = folder or shelf.folder_named(name)
                content = await run_in_threadpool(crop_of, folder, card, label)
        return Response(content, 200, {"Cache-Control": "private, max-age=600"}, "image/webp")

    async def headings(request: Request) -> Response:
        return WordedJSON(guesses(await read_form(request)))

    return [
        Route("/api/decks", listing),
        Route("/api/headings", headings, methods=["POST"]),
        Route("/api/sheet", sheet, methods=["POST", "PUT"]),
        Route("/api/pdf", pdf),
        Route("/api/picture", picture),
        Route("/api/crop", crop),
    ]


def _on_the_table(
    host: Host, name: str, card: str, label: str
) -> tuple[Path | None, ShownFigure | None]:
    """The folder of the deck in play, which a saved game knows by the name that it had then.

    And the card itself, which may not be in that folder yet.
    """
    if not ((table := host.table) and table.deck.name == name):
        return None, None
    learner = host.pack.learner
    return host.journal.deck_folder(table.game_id), learner.shown_figure(
        card, label
    ) if learner else None


def _reviewed(data: bytes, form: Form, *, saving: bool) -> Response:
    from companion.screen.uploads import review

    return WordedJSON(review(data, form, saving=saving))
