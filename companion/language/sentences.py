"""A sentence that has been parsed, so that nobody need parse it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.language.grammar import Grammar, Pattern, parse


@dataclass(frozen=True)
class Sentence:
    text: str
    pattern: Pattern  # the grammar's own, so that whoever made the grammar knows it again
    meanings: Mapping[str, Any]  # of its named slots


def sentence_of(text: str, grammar: Grammar) -> Sentence | None:
    return Sentence(text, *parsed) if (parsed := parse(grammar, text)) else None
