"""The camera and microphone, and the code by which phones join."""

import io
import ipaddress
import json

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.host.host import Host
from companion.screen.joining import Entrance, join_url, lan_address
from companion.screen.web import on_host, read_form
from companion.screen.wording import WordedJSON


def routes(host: Host, entrance: Entrance) -> list[Route]:
    async def level(_: Request) -> Response:
        return WordedJSON({"level": host.rig.status.level})

    def preview(_: Request) -> Response:
        if not (view := host.rig.status.view) or host.private:
            return Response(status_code=204)
        from companion.sight.preview import preview

        seen = preview(*view)
        headers = {"Outlines": json.dumps(seen.outlines), "Cache-Control": "no-store"}
        return Response(seen.jpeg, 200, headers, "image/jpeg")

    async def talk(request: Request) -> Response:
        await read_form(request)
        await on_host(host, host.rig.push_to_talk)
        return WordedJSON({})

    def join(request: Request) -> Response:
        return WordedJSON({"url": _join_url(request, entrance)})

    async def secure(_: Request) -> Response:
        return WordedJSON({"https": bool(entrance.secure_port), "port": entrance.secure_port})

    def join_code(request: Request) -> Response:
        if not (url := _join_url(request, entrance)):
            return Response(status_code=404)
        segno.make_qr(url).save(svg := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return Response(svg.getvalue(), 200, {"Cache-Control": "no-store"}, "image/svg+xml")

    return [
        Route("/api/level", level),
        Route("/api/preview", preview),
        Route("/api/talk", talk, methods=["POST"]),
        Route("/api/secure", secure),
        Route("/api/join", join),
        Route("/api/join.svg", join_code),
    ]


def _join_url(request: Request, entrance: Entrance) -> str | None:
    """The address that has just worked for one device, which is the best guess for the next."""
    address = request.scope["server"][0]
    address = lan_address() if ipaddress.ip_address(address).is_loopback else address
    return entrance.secret and join_url(address, entrance.port, entrance.secret)
