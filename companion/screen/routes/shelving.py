"""Renaming, removing and restoring decks."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.base.messages import msg
from companion.decks.folder import load_folder
from companion.decks.library import folder_of
from companion.host.host import Host
from companion.importing import editions, shelving
from companion.screen.shelf import folder_named
from companion.screen.web import Form, on_host, read_form
from companion.screen.wording import HttpFault, WordedJSON


def routes(host: Host) -> list[Route]:
    def changing(change: Callable[[Path, Form], object]) -> Callable[..., Awaitable[Response]]:
        async def route(request: Request) -> Response:
            form = await read_form(request)
            folder = await run_in_threadpool(folder_named, form.need("deck", str))
            if await on_host(host, lambda: _folder_in_play(host)) == folder.resolve():
                raise HttpFault(409, msg("That deck is in play. Finish the game, or leave it."))
            done = await run_in_threadpool(change, folder, form)
            return WordedJSON({"name": (done if isinstance(done, Path) else folder).name})

        return route

    async def restore(request: Request) -> Response:
        name = (await read_form(request)).need("deck", str)
        folder = await run_in_threadpool(lambda: shelving.bring_back(shelving.removed_named(name)))
        return WordedJSON({"name": folder.name})

    async def name_the_pack(request: Request) -> Response:
        """Confirms or changes the title of the pack that a game has just learnt."""
        title, kept = (await read_form(request)).need("title", str), host.pack.kept
        if not (folder := await run_in_threadpool(folder_of, kept.deck) if kept else None):
            raise HttpFault(409, msg("That pack has been moved meanwhile. Look for it in Decks."))
        deck = await run_in_threadpool(lambda: load_folder(shelving.rename(folder, title)))
        await on_host(host, partial(host.pack.note_named, deck))
        return WordedJSON({"name": deck.name})

    def earlier(request: Request) -> Response:
        found = editions.editions(folder_named(request.query_params.get("deck", "")))
        rows = [
            {"number": each.number, "cards": len(each.deck.cards), "changes": each.changes}
            for each in found
        ]
        return WordedJSON({"editions": rows})

    changes: dict[str, Callable[[Path, Form], object]] = {
        "rename": lambda folder, form: shelving.rename(folder, form.need("title", str)),
        "remove": lambda folder, _: shelving.remove(folder),
        "revert": lambda folder, form: editions.go_back(folder, form.need("edition", int)),
    }
    return [
        *(Route(f"/api/deck/{n}", changing(do), methods=["POST"]) for n, do in changes.items()),
        Route("/api/deck/restore", restore, methods=["POST"]),
        Route("/api/pack/name", name_the_pack, methods=["POST"]),
        Route("/api/deck/editions", earlier),
    ]


def _folder_in_play(host: Host) -> Path | None:
    folder = host.journal.deck_folder(host.playing.game_id) if host.playing else None
    return folder and folder.resolve()
