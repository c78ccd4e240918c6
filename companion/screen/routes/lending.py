"""Lending a camera, microphone or speaker. Uploads never touch the host's thread."""

import asyncio
import base64
import json
import math
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from companion.base.errors import BadInput
from companion.base.messages import digits, msg
from companion.host.host import Host
from companion.host.status import SENSES
from companion.lending.allowance import Allowance
from companion.lending.book import LoanBook
from companion.lending.loans import Loan
from companion.screen.web import on_host, page_key, read_body, read_form
from companion.screen.wording import HttpFault, WordedJSON

_LARGEST_PICTURE, _LARGEST_SOUND = 1_000_000, 160_000  # the sound is five seconds
_LARGEST_STILL = 12_000_000
_SOUND_COSTS = 16  # times its size, which holds a microphone to twice the speed of speech
_OLDEST_SECONDS = 6.0
_VOICE_STEP_SECONDS = 0.025
_VOICE_WAITS_AFTER_SECONDS = 1.2  # of silence from its page, which would miss what was sent


def routes(host: Host, loans: LoanBook) -> list[Route]:
    offers = Allowance(a_second=2, most=30)

    async def lend(request: Request) -> Response:
        form = await read_form(request)
        offer = form.need("sense", str), form.need("name", str), form.get("player", str)
        shared, again, page = form.get("shared", bool), form.get("again", str), page_key(form)
        if not offers.covers():
            raise HttpFault(429, msg("Devices are being lent too often. Wait a moment."))
        loan = await on_host(host, partial(loans.lend, *offer, again, page))
        loan.shared = loan.sense == "camera" and bool(shared)
        return _reply(id=loan.id, token=loan.token)

    async def stop(request: Request) -> Response:
        await on_host(host, partial(loans.stop, (await read_form(request)).need("id", str)))
        return _reply()

    def loan_for(request: Request, *senses: str) -> Loan:
        loan = loans.find(request.path_params["token"])
        if not loan or loan.left:
            raise HttpFault(404, msg("The referee knows of no such loan."))
        if not loan.requests.covers():
            raise HttpFault(429, msg("This device is sending too often."))
        if senses and loan.sense not in senses:
            raise BadInput(msg("This loan is not of a {device}.", device=SENSES[senses[0]]))
        return loan

    async def picture(request: Request) -> Response:
        loan = loan_for(request, "camera", "hand")
        jpeg = await _upload(request, loan, _LARGEST_PICTURE)
        take = partial(_take_patch, request, loan, jpeg)
        if usable := await run_in_threadpool(take) if jpeg else take():
            loan.heard()
        if loan.player:
            sightings = loan.device.sightings
        else:
            sightings = view[1] if (view := host.rig.status.view) else ()
        outlines = [[(round(x, 3), round(y, 3)) for x, y in each.outline] for each in sightings]
        seen = loan.device.seen if loan.player else None
        if not loan.player:
            loan.device.takes_stills = "stills" in request.query_params
        wanted = not loan.player and loan.device.wants_still
        return _reply(outlines=outlines, whole=not usable, seen=seen, still=wanted)

    async def still(request: Request) -> Response:
        """Takes a full-size photo, which is read only if one was asked for."""
        loan = loan_for(request, "camera")
        if loan.device.wants_still:
            photo = await _upload(request, loan, _LARGEST_STILL, cost=0)
            with suppress(BadInput):  # the card is read from its frame instead
                await run_in_threadpool(loan.device.take_still, photo)
        return _reply()

    async def sound(request: Request) -> Response:
        loan = loan_for(request, "microphone")
        pcm = await _upload(request, loan, _LARGEST_SOUND, _SOUND_COSTS)
        loan.device.take(_whole(request, "number"), pcm, _moment(request))
        loan.heard()
        return _reply()

    async def voice(request: Request) -> Response:
        blocks = _voice(loans, loan_for(request, "speaker"))
        return StreamingResponse(blocks, media_type="text/event-stream")

    async def listening(request: Request) -> Response:
        if (loan := loan_for(request, "speaker")).device.stream:
            loan.heard()
        return _reply()

    async def waiting(request: Request) -> Response:
        """Tells a page that has no stream whether its loan has ended."""
        loan_for(request, "speaker")
        return _reply()

    async def leave(request: Request) -> Response:
        loan_for(request).left = True
        return _reply()

    uploads = (picture, still, sound, listening, waiting, leave)
    return [
        *(Route(f"/api/loans/{{token}}/{it.__name__}", it, methods=["POST"]) for it in uploads),
        Route("/api/loans/{token}/voice", voice),
        Route("/api/loans", lend, methods=["POST"]),
        Route("/api/loans/stop", stop, methods=["POST"]),
    ]


def _reply(**fields: object) -> Response:
    """A reply with the time in it, by which the page sets its clock."""
    return WordedJSON({**fields, "now": round(time.monotonic(), 4)})


async def _upload(request: Request, loan: Loan, most: int, cost: int = 1) -> bytes:
    too_large = msg("An upload of this kind holds {most} bytes at most.", most=digits(most, ","))
    body = await read_body(request, most, too_large)
    if not loan.traffic.covers(cost * len(body)):
        raise HttpFault(429, msg("This device is sending too much."))
    return body


def _take_patch(request: Request, loan: Loan, jpeg: bytes) -> bool:
    from companion.lending.patches import read_patch

    query, size = request.query_params, (_whole(request, "width"), _whole(request, "height"))
    number, at = _whole(request, "number"), _moment(request)
    patch = read_patch(size, query.get("tiles", ""), jpeg, coarse="coarse" in query)
    return bool(loan.device.take(number, patch, at, moved="moved" in query))


def _whole(request: Request, name: str) -> int:
    text = request.query_params.get(name, "")
    if not text.isdecimal() or len(text) > 15:
        raise BadInput(msg("The upload has no usable {field}.", field=name))
    return int(text)


def _moment(request: Request) -> float:
    """When it was taken. The page's idea of our clock is believed only within reason."""
    try:
        at = float(request.query_params.get("at", ""))
    except ValueError:
        at = math.nan
    if not math.isfinite(at):
        raise BadInput(msg("The upload has no usable time."))
    now = time.monotonic()
    return min(now, max(now - _OLDEST_SECONDS, at))


async def _voice(loans: LoanBook, loan: Loan) -> AsyncIterator[str]:
    speaker = loan.device
    speaker.stream = stream = object()
    try:
        yield ": open\n\n"
        while speaker.stream is stream and loans.holds(loan):
            if loan.quiet_for < _VOICE_WAITS_AFTER_SECONDS:
                for at, pcm in speaker.due(time.monotonic()):
                    block = {"at": round(at, 4), "pcm": base64.b64encode(pcm).decode()}
                    yield f"data: {json.dumps(block)}\n\n"
            await asyncio.sleep(_VOICE_STEP_SECONDS)
    finally:
        if speaker.stream is stream:
            speaker.stream = None
