"""Decides which requests get in, and tells the browser what the page may do."""

import hmac
import re
import socket

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.screen.joining import SECRET_PARAMETER, local_name

_HOST = re.compile(r"([a-z0-9._-]+?)\.?(?::\d{1,5})?")
_COOKIE_SECONDS = 365 * 24 * 60 * 60
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """With a `secret`, every request must bring it: in its address once, and then as a cookie."""

    def __init__(self, app: ASGIApp, secret: str | None) -> None:
        self._app, self._secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        refusal = self._refusal(request)
        joining = not refusal and self._is_secret(request.query_params.get(SECRET_PARAMETER))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if joining:
                    headers.append(
                        "Set-Cookie",
                        f"{_cookie_name(request)}={self._secret}; Path=/; HttpOnly; "
                        f"SameSite=Lax; Max-Age={_COOKIE_SECONDS}",
                    )
            await send(message)

        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not (named := _HOST.fullmatch(host)) or named[1] not in self._own_names(request):
            return "Companion does not answer to that name. Use the address that it shows."
        # Browsers send no Origin when another site merely embeds something, but they do say so.
        embedded = request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            request.headers.get("sec-fetch-dest") != "document" or request.scope["path"] != "/"
        )
        own_origin = f"{request.scope['scheme']}://{host}"
        if embedded or (origin is not None and origin.lower() != own_origin):
            return "Another site may not use Companion's screen."
        offered = (
            request.query_params.get(SECRET_PARAMETER),
            request.cookies.get(_cookie_name(request)),
        )
        if self._secret and not any(map(self._is_secret, offered)):
            return "To join this table, scan the QR code that Companion shows."
        return None

    def _own_names(self, request: HTTPConnection) -> set[str]:
        """The address that this request arrived at is ours, however lately it became so."""
        names = {"localhost", request.scope["server"][0]}
        return names | {local_name(), socket.gethostname().lower()} if self._secret else names

    def _is_secret(self, offered: str | None) -> bool:
        if not (self._secret and offered):
            return False
        return hmac.compare_digest(offered.encode(errors="replace"), self._secret.encode())


def _cookie_name(request: HTTPConnection) -> str:
    """Cookies ignore ports, and one machine may run two tables."""
    return f"companion-{request.scope['server'][1]}"
