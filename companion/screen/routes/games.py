"""The game in play, starting one, and those of the past."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from companion.base.errors import BadInput, CompanionError, JournalDamaged
from companion.base.messages import Wording, msg
from companion.decks.folder import load_folder
from companion.decks.library import folder_of
from companion.decks.model import Deck
from companion.games.catalogue import deal
from companion.games.choices import played_again
from companion.games.setup import Setup
from companion.host.host import Host
from companion.screen import past, shelf
from companion.screen.live import Live
from companion.screen.setting_up import chosen, dealing
from companion.screen.web import Form, Json, T, on_host, read_form, whole_number
from companion.screen.wording import HttpFault, WordedJSON, wording_of
from companion.storage.archive import Archive


def routes(host: Host, live: Live) -> list[Route]:
    archive, run = Archive(host.journal.path), secrets.randbits(32)

    async def look_up(read: Callable[[], T]) -> T:
        try:
            return await run_in_threadpool(read)
        except JournalDamaged:
            await on_host(host, host.rescue_journal)
            return await run_in_threadpool(read)

    async def done_on_host(job: Callable[[], None]) -> Response:
        await on_host(host, job)
        return WordedJSON({})

    async def events(request: Request) -> Response:
        stream = live.broadcast.listen(wording_of(request))
        return StreamingResponse(stream, media_type="text/event-stream")

    async def press(request: Request) -> Response:
        job = partial(live.press, await read_form(request))
        return WordedJSON(await on_host(host, job, harmless=BadInput))

    async def wanted(request: Request) -> tuple[Deck, Setup]:
        form = await read_form(request)
        return await look_up(partial(_wanted, archive, form, host.word))

    async def check(request: Request) -> Response:
        return WordedJSON(dealing(*await wanted(request)))

    async def start(request: Request) -> Response:
        return await take_the_table(partial(host.start, *await wanted(request)))

    async def resume(request: Request) -> Response:
        game_id = (await read_form(request)).need("game", int)
        await look_up(partial(archive.summary, game_id))
        return await take_the_table(partial(host.resume, game_id), game_id)

    async def take_the_table(sit_down: Callable[[], None], game_id: int | None = None) -> Response:
        def if_it_is_free() -> None:
            if host.playing and host.playing.game_id != game_id:
                busy = msg("A game is being played. Finish it, or save and leave it.")
                raise HttpFault(409, busy)
            sit_down()

        return await done_on_host(if_it_is_free)

    async def leave(request: Request) -> Response:
        game_id = (await read_form(request)).need("game", int)

        def if_it_is_still_there() -> None:
            if host.table and host.table.game_id == game_id:
                host.leave()

        return await done_on_host(if_it_is_still_there)

    async def discard(request: Request, *, discarded: bool = True) -> Response:
        form = await read_form(request)
        game_id, warned = form.need("game", int), form.get("inPlay", bool)

        def unless_it_is_a_surprise() -> None:
            if discarded and not warned and host.playing and host.playing.game_id == game_id:
                raise HttpFault(409, msg("That game is being played now, so it was not discarded."))
            host.discard(game_id, discarded=discarded)

        return await done_on_host(unless_it_is_a_surprise)

    def showing(read: Callable[[Request], Json]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return WordedJSON(await look_up(partial(read, request)))

        return endpoint

    def history(request: Request) -> Json:
        return past.games(archive, _skipped(request), discarded="discarded" in request.query_params)

    async def changes(_: Request) -> Response:
        """Gives a value for each thing that a page loads again when it changes."""
        found = {"run": run, "decks": await run_in_threadpool(shelf.signature)}
        with suppress(CompanionError):  # History itself will say what is wrong
            found["games"] = await run_in_threadpool(archive.signature)
        return WordedJSON(found)

    actions = (press, check, start, resume, leave, discard)
    return [
        Route("/api/events", events),
        *(Route(f"/api/{each.__name__}", each, methods=["POST"]) for each in actions),
        Route("/api/restore", partial(discard, discarded=False), methods=["POST"]),
        Route("/api/changes", changes),
        Route("/api/games", showing(history)),
        Route("/api/games/{game}", showing(lambda r: past.story(archive, _game(r), _skipped(r)))),
        Route("/api/games/{game}/cards", showing(lambda r: past.cards_met(archive, _game(r)))),
        Route("/api/leaderboard", showing(lambda _: past.leaderboard(archive))),
    ]


def _wanted(archive: Archive, form: Form, word: Wording) -> tuple[Deck, Setup]:
    if (game_id := form.get("again", int)) is None:
        return chosen(form, word)
    saved = archive.saved(game_id)
    setup = played_again(saved.deck, saved.setup, archive.leavers(game_id))
    with suppress(BadInput):  # the deck as it is now, unless it is gone or no longer suits
        if folder := folder_of(saved.deck):
            deal(deck := load_folder(folder), setup)
            return deck, setup
    return saved.deck, setup


def _game(request: Request) -> int:
    if not (digits := request.path_params["game"]).isdecimal():
        raise HttpFault(404, msg("A game goes by its number."))
    return whole_number(digits)


def _skipped(request: Request) -> int:
    text = request.query_params.get("skip", "0")
    if not text.isdecimal() or len(text) > 9:
        raise BadInput(msg("The number to skip must be a whole number."))
    return int(text)
