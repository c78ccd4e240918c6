"""Decides which requests get in and in what language, and tells the browser what a page may do."""

import hmac
import re
import socket
from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.base.language import DamagedLanguage, Language, languages
from companion.base.messages import Wording, Words, msg
from companion.screen.joining import SECRET_PARAMETER, Entrance, local_name

_HOST = re.compile(r"([a-z0-9._-]+?)\.?(?::\d{1,5})?")
_LANGUAGE_COOKIE = "companion-language"
_COOKIE_TERMS = f"Path=/; HttpOnly; SameSite=Lax; Max-Age={365 * 24 * 60 * 60}"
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
    """The door to the routes. A `secret` or a language comes in an address, then as a cookie."""

    def __init__(self, app: ASGIApp, entrance: Entrance, language: Language) -> None:
        """Guards `app`. The `language` is for the pages that have chosen none."""
        self._app, self._secret, self._language = app, entrance.secret, language
        self._cookie = f"companion-{entrance.port}"  # cookies ignore ports, so HTTPS gets it too

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        asked = _language_coded(request.query_params.get("language"))
        language = asked or _language_coded(request.cookies.get(_LANGUAGE_COOKIE)) or self._language
        damage = None if language is self._language else _damage_to(language)
        word = request.state.word = Wording(self._language if damage else language, on_page=True)
        refusal = self._refusal(request) or damage
        cookies = {_LANGUAGE_COOKIE: quote(asked.code)} if asked else {}
        if self._secret and self._is_secret(request.query_params.get(SECRET_PARAMETER)):
            cookies[self._cookie] = self._secret

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                for name, value in () if refusal else cookies.items():
                    headers.append("Set-Cookie", f"{name}={value}; {_COOKIE_TERMS}")
            await send(message)

        app = PlainTextResponse(word(refusal), 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Words | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not (named := _HOST.fullmatch(host)) or named[1] not in self._own_names(request):
            return msg("Companion does not answer to that name. Use the address that it shows.")
        # Browsers send no Origin when another site merely embeds something, but they do say so.
        embedded = request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            request.headers.get("sec-fetch-dest") != "document" or request.scope["path"] != "/"
        )
        own_origin = f"{request.scope['scheme']}://{host}"
        if embedded or (origin is not None and origin.lower() != own_origin):
            return msg("Another site may not use Companion's screen.")
        offered = (
            request.query_params.get(SECRET_PARAMETER),
            request.cookies.get(self._cookie),
        )
        if self._secret and not any(map(self._is_secret, offered)):
            return msg("To join this table, scan the QR code that Companion shows.")
        return None

    def _own_names(self, request: HTTPConnection) -> set[str]:
        """This machine's names, with the address that the request came to, however new that is."""
        names = {"localhost", request.scope["server"][0]}
        return names | {local_name(), socket.gethostname().lower()} if self._secret else names

    def _is_secret(self, offered: str | None) -> bool:
        if not (self._secret and offered):
            return False
        return hmac.compare_digest(offered.encode(errors="replace"), self._secret.encode())


def _damage_to(language: Language) -> Words | None:
    try:
        language.check()
    except DamagedLanguage as error:
        path, cause = error.args
        return msg(
            "Cannot use {path}: {cause}. Mend it, or add ?language=en to this page's address.",
            path=path,
            cause=cause,
        )
    return None


def _language_coded(code: str | None) -> Language | None:
    return languages().get(unquote(code)) if code else None
