"""The way out to a page: whatever is sent to one is worded here, in that page's language."""

import gettext
import json
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from companion.base.language import Language, languages
from companion.base.messages import WordedError, Wording, Words

_PLURALS_LISTED = 200  # gettext's rules tell larger numbers apart only by their last two digits


class HttpFault(WordedError):
    """A request that is refused, with the status to answer it by."""

    def __init__(self, status: int, words: Words) -> None:
        super().__init__(words)
        self.status = status


class WordedJSON(Response):
    """A JSON response that may hold messages anywhere. They are worded as it is sent."""

    def __init__(self, content: object, status: int = 200) -> None:
        super().__init__(status_code=status)
        self._content = content

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = as_json(self._content, wording_of(HTTPConnection(scope)))
        await Response(body, self.status_code, media_type="application/json")(scope, receive, send)


def wording_of(request: HTTPConnection) -> Wording:
    """Gives the wording of the page that made the request, as the guard chose it."""
    word: Wording = request.state.word
    return word


def as_json(content: object, word: Wording) -> str:
    text = json.dumps(content, default=word, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()  # a file's name may not be Unicode


def words_for_scripts(language: Language) -> dict[str, Any]:
    """Gives all that the page's scripts need to word their own messages."""
    catalogue, messages = language.translations, {}
    for each in catalogue:
        name = each.id if isinstance(each.id, str) else each.id[0]
        if name and each.string and all(each.string) and not each.fuzzy:
            messages[f"{each.context}\x04{name}" if each.context else name] = each.string
    return {
        "language": language.code,
        "locale": language.locale.replace("_", "-"),
        "languages": [{"code": code, "name": each.name} for code, each in languages().items()],
        "plurals": list(map(gettext.c2py(catalogue.plural_expr), range(_PLURALS_LISTED))),
        "messages": messages,
    }
