"""What every route needs: bodies of limited size, and a way onto the host's thread."""

import asyncio
import json
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, TypeVar

from starlette.requests import Request

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, msg, plural
from companion.host.host import Host
from companion.screen.wording import HttpFault

T = TypeVar("T")
Json = dict[str, Any]

_LARGEST_FORM = 200_000
_LONGEST_KEY = 64
_MOST_DIGITS = 18  # as many as SQLite always holds
_HOST_PATIENCE_SECONDS = 60


async def read_body(request: Request, most: int, too_large: Words) -> bytes:
    if int(request.headers.get("content-length", 0)) > most:
        raise HttpFault(413, too_large)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise HttpFault(413, too_large)
    return bytes(body)


async def read_form(request: Request) -> "Form":
    """Reads a JSON body. No HTML form can send one, so no other site can without asking."""
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HttpFault(415, msg("Send JSON, as application/json."))
    return Form.parse(await read_body(request, _LARGEST_FORM, msg("That request is too large.")))


class Form:
    """A JSON object from a browser. A field of the wrong type is BadInput."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields

    @classmethod
    def parse(cls, text: str | bytes) -> "Form":
        try:
            fields = json.loads(text, parse_int=whole_number)
            json.dumps(fields, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise BadInput(msg("The request is not a JSON object. Reload the page."))
        return cls(fields)

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self._fields.get(name)
        if value is not None and type(value) is not kind:
            raise _malformed(name)
        return value

    def need(self, name: str, kind: type[T]) -> T:
        if (value := self.get(name, kind)) is None:
            raise _malformed(name)
        return value

    def several(self, name: str, kind: type[T]) -> tuple[T, ...]:
        values: list[T] = self.get(name, list) or []
        if any(type(value) is not kind for value in values):
            raise _malformed(name)
        return tuple(values)

    def part(self, name: str) -> "Form":
        return Form(self.get(name, dict) or {})


def whole_number(digits: str) -> int:
    if len(digits.removeprefix("-")) > _MOST_DIGITS:
        raise BadInput(
            plural(
                "That number is too long: {count} digit is the most.",
                "That number is too long: {count} digits is the most.",
                _MOST_DIGITS,
            )
        )
    return int(digits)


def _malformed(name: str) -> BadInput:
    return BadInput(msg("The request has no usable {field}. Reload the page.", field=name))


async def on_host(
    host: Host, job: Callable[[], T], harmless: type[CompanionError] = CompanionError
) -> T:
    """The job's result or failure. A failure that is not `harmless` is the host's as well."""
    outcome: Future[T] = Future()

    def run() -> None:
        if not outcome.set_running_or_notify_cancel():
            return
        try:
            outcome.set_result(job())
        except OSError as error:  # its output has gone, say. The command reports it as it ends.
            fault = msg("The referee has stopped: {cause}.", cause=error.strerror)
            outcome.set_exception(HttpFault(500, fault))
            raise
        except Exception as error:
            outcome.set_exception(error)
            if not isinstance(error, (harmless, HttpFault)):
                raise

    host.loop.post(run)
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), _HOST_PATIENCE_SECONDS)
    except TimeoutError:
        raise HttpFault(503, msg("The referee is busy. Try again.")) from None


def page_key(form: Form) -> str:
    """What a browser knows itself by. It is kept in the journal with a hand."""
    return (form.get("page", str) or "")[:_LONGEST_KEY]
