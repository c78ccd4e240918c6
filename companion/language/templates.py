"""The reader of a language's sentence templates. languages/en/phrases.toml gives their form."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import product
from typing import Any

from companion.base.errors import BadInput
from companion.base.language import ENGLISH, Language
from companion.base.messages import Message, Wording, Words, msg, sentences

BLANK, PART = re.compile(r"\{(\w+)\}"), re.compile(r"<(\w+)>")
_TOKEN = re.compile(r"\{\w+\}|<\w+>|[^()\[\]|{}<>]+|.")
_CLOSING = {"(": ")", "[": "]"}


def with_english(language: Language) -> tuple[Language, ...]:
    """The languages in which a line may be typed."""
    return tuple(dict.fromkeys((language, ENGLISH)))


@cache
def section(language: Language, file: str, name: str) -> Mapping[str, Any]:
    """A table of one of the language's files, with English's entries where it has none."""
    return {**ENGLISH.data(file)[name], **language.data(file).get(name, {})}


class Templates:
    """One file's templates, each named "section.key"."""

    def __init__(self, language: Language, file: str = "phrases") -> None:
        self.language, self.file = language, file

    def __contains__(self, name: str) -> bool:
        table, _, entry = name.partition(".")
        return entry in section(self.language, self.file, table)

    def sentences(self, name: str) -> list[str]:
        table, _, entry = name.partition(".")
        found = section(self.language, self.file, table)[entry]
        ways = found if isinstance(found, list) else [found]
        if not ways or not all(isinstance(way, str) and way.strip() for way in ways):
            raise self.fault(name, msg("Give it some words, in quotation marks."))
        return ways

    def ways(self, name: str, /, **blanks: object) -> list[str]:
        """Every wording of the entry, in order. Blanks that are not given stay as they are."""
        found = (way for each in self.sentences(name) for way in self.expanded(each))
        return [BLANK.sub(lambda m: str(blanks.get(m[1], m[0])), way) for way in found]

    def expanded(self, template: str, within: tuple[str, ...] = ()) -> list[str]:
        """Every wording of a template. `within` are the parts on the way to it."""
        alternatives: list[list[list[str]]] = [[]]
        for piece in self.pieces(template):
            if piece == "|":
                alternatives.append([])
            elif piece[0] in _CLOSING:
                left_out = [""] if piece[0] == "[" else []
                alternatives[-1].append(left_out + self.expanded(piece[1:-1], within))
            elif part := PART.fullmatch(piece):
                if part[1] in within or part[1] not in self.parts:
                    raise self.fault(template, msg("{name} has no meaning here.", name=piece))
                alternatives[-1].append(self.expanded(self.parts[part[1]], (*within, part[1])))
            else:
                alternatives[-1].append([piece])
        return [" ".join("".join(way).split()) for each in alternatives for way in product(*each)]

    def pieces(self, template: str) -> list[str]:
        """Its outermost brackets, blanks, parts and bars, and the text between them."""
        found: list[str] = []
        awaited: list[str] = []
        for token in _TOKEN.findall(template):
            found.append(found.pop() + token if awaited else token)
            if token in _CLOSING:
                awaited.append(_CLOSING[token])
            elif token in ")]{}<>" and (not awaited or awaited.pop() != token):
                awaited.append(token)
                break
        if awaited:
            raise self.fault(template, msg("Its brackets do not match."))
        return found

    def fault(self, template: str, cause: Words) -> BadInput:
        path = self.language.folder / f"{self.file}.toml"
        where = msg("{path} has a mistake in {template}.", path=path, template=repr(template))
        return BadInput(sentences(where, cause))

    @cached_property
    def parts(self) -> Mapping[str, str]:
        return section(self.language, self.file, "parts")


def ways_or_english(name: str, language: Language) -> list[str]:
    """The wordings of an entry of phrases.toml, in the language and then in English."""
    return [way for each in with_english(language) for way in Templates(each).ways(name)]


def first_way(file: str, name: str, /, **blanks: object) -> Message:
    """The words to quote for an entry, in whichever language they are quoted."""
    return Message(_first_way, file, name, blanks)


def _first_way(word: Wording, file: str, name: str, blanks: dict[str, object]) -> str:
    worded = {blank: word(each) for blank, each in blanks.items()}
    return Templates(word.language, file).ways(name, **worded)[0]
