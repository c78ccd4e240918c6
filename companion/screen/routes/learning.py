"""Learning a pack from photos, and offering the last pack again."""

import asyncio
import hashlib
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.base.text import clean
from companion.screen import shelf
from companion.screen.lessons import Lessons, OpenLesson, writing
from companion.screen.reviewing import correction, described, point_in
from companion.screen.web import Form, Json, read_form
from companion.screen.wording import HttpFault, WordedJSON
from companion.storage.archive import Archive

LARGEST_PHOTO = 100_000_000  # a 200-megapixel JPEG is about 60 MB
_TOO_LARGE = msg(
    "That file is over {most} MB. Take or scan it at a lower resolution.",
    most=LARGEST_PHOTO // 10**6,
)
_UPLOADS_AT_ONCE = 4
_LONGEST_NAME = 60


def routes(archive: Archive, lessons: Lessons) -> list[Route]:
    one_at_a_time = asyncio.Lock()  # or those waiting for the worker would take every thread
    receiving = asyncio.Semaphore(_UPLOADS_AT_ONCE)

    def state(lesson: OpenLesson | None) -> Json:
        return {"lesson": described(lesson), "largestPhoto": LARGEST_PHOTO}

    def named(form: Form) -> OpenLesson:
        return lessons.named(form.need("lesson", str))

    def begin(form: Form) -> Json:
        deck = form.get("deck", str)
        return state(lessons.begin(shelf.own_folder_named(deck) if deck else None))

    def correct(form: Form) -> Json:
        (lesson := named(form)).do("correct", *correction(form), form.get("id", str))
        return state(lesson)

    def card_at(form: Form) -> Json:
        point = point_in(form.need("at", list))
        return {"corners": named(form).card_at(form.need("photo", str), point)}

    def forget(form: Form) -> Json:
        (lesson := named(form)).forget(form.need("photo", str))
        return state(lesson)

    def put_back(form: Form) -> Json:
        (lesson := named(form)).put_back(form.need("photo", str))
        return state(lesson)

    def save(form: Form) -> Json:
        deck = (lesson := named(form)).save(form.get("title", str))
        lessons.end(lesson)
        unread = sum(len(card.unread) for card in deck.cards)
        return {"saved": {**shelf.entry(deck.name), "unread": unread}}

    def discard(form: Form) -> Json:
        lessons.end(named(form))
        return state(None)

    def posted(action: Callable[[Form], Json]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            form = await read_form(request)
            async with one_at_a_time:
                return WordedJSON(await run_in_threadpool(action, form))

        return endpoint

    def current(_: Request) -> Response:
        return WordedJSON(state(lessons.current()))

    async def photo(request: Request) -> Response:
        lesson = await run_in_threadpool(lessons.named, request.query_params.get("lesson", ""))
        name = clean(request.query_params.get("name", ""))[:_LONGEST_NAME]
        async with receiving:
            with writing(), tempfile.TemporaryDirectory(dir=lesson.place) as scratch:
                file = Path(scratch, "photo")
                lesson.receive(await _copied(request, file), file, name)
        return WordedJSON(state(lesson))

    def picture(request: Request) -> Response:
        lesson, name = lessons.current(), request.path_params["name"]
        if not lesson or all(each.name != name for each in lesson.state.pictures.values()):
            raise HttpFault(404, msg("There is no such picture."))
        return FileResponse(lesson.place / name, 200, {"Cache-Control": "private, max-age=86400"})

    def last_pack(_: Request) -> Response:
        last = archive.last_played()
        return WordedJSON({"pack": last and shelf.again(archive.saved(last.id).deck)})

    actions = (begin, correct, card_at, forget, put_back, save, discard)
    return [
        Route("/api/last-pack", last_pack),
        Route("/api/lesson", current),
        Route("/api/lesson/photo", photo, methods=["PUT"]),
        Route("/api/lesson/pictures/{name}", picture),
        *(Route(f"/api/lesson/{a.__name__}", posted(a), methods=["POST"]) for a in actions),
    ]


async def _copied(request: Request, path: Path) -> str:
    """Writes the body straight to the disk, and gives its fingerprint."""
    if int(request.headers.get("content-length", 0)) > LARGEST_PHOTO:
        raise HttpFault(413, _TOO_LARGE)
    digest = hashlib.sha256()
    with path.open("wb") as file:
        async for chunk in request.stream():
            if file.tell() + len(chunk) > LARGEST_PHOTO:
                raise HttpFault(413, _TOO_LARGE)
            digest.update(chunk)
            await run_in_threadpool(file.write, chunk)
        if not file.tell():
            raise BadInput(msg("That file is empty. Take or copy it again."))
    return digest.hexdigest()[:20]
