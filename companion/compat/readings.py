"""A reading, from when the judge's rules were fields of it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

from companion.hearing import gists
from companion.language.grammar import Grammar

_SYLLABLE = re.compile(r"(?!e\b)[aeiouy]+")


@dataclass(frozen=True)
class Reading:
    text: str
    hailed: bool
    gist: Hashable
    letters: int
    loose: bool = False
    strange_value: bool = False
    distinctive: bool = False
    value_due: bool = False


def reading_of(heard: str, grammar: Grammar) -> Reading | None:
    if not (it := gists.reading_of(heard, grammar)):
        return None
    loose, slots = it.after_a_filler or it.with_a_number, it.sentence.pattern if it.sentence else ()
    is_a_name = any(slot.from_deck and it.text in slot.meanings for slot in slots)
    distinctive = is_a_name and not loose and len(_SYLLABLE.findall(it.text)) > 1
    return Reading(
        it.text, it.hailed, it.gist, it.letters, loose, it.strange_value, distinctive, it.value_due
    )
