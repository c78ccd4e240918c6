"""What a recogniser's words amount to, and how easily talk could pass for them."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field

from companion.hearing.openings import after_opening
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence

_SYLLABLE = re.compile(r"(?!e\b)[aeiouy]+")


@dataclass(frozen=True)
class Reading:
    """A sentence, without whatever opened it."""

    text: str
    hailed: bool
    gist: Hashable  # what it asks for, less any value that the cards will give anyway
    letters: int
    loose: bool = False  # a number, or a filler and little else, as talk often seems
    strange_value: bool = False  # one that no card holds
    distinctive: bool = False  # a plain name of several syllables, which talk seldom sounds like
    value_due: bool = False
    sentence: Sentence | None = field(default=None, compare=False)  # none for the wake word alone


def reading_of(heard: str, grammar: Grammar) -> Reading | None:
    sentence, hailed = after_opening(heard, grammar)
    letters = sum(5 if each.isdigit() else each.isalpha() for each in heard)
    if not sentence:
        return Reading("", True, None, letters) if hailed else None
    text, pattern, meanings = sentence.text, sentence.pattern, sentence.meanings
    number = next((slot for slot in pattern if slot.any_number), None)
    listed = number.meanings.values() if number and not number.number_expected else ()
    if "category" in meanings and number and not number.number_expected:
        gist: Hashable = (("category", meanings["category"]),)
    else:
        gist = tuple(meanings.items()) or pattern
    strange = bool(listed) and meanings.get("value") not in listed
    loose = bool(number) or (text != heard and not hailed and len(text.split()) < 3)
    is_a_name = any(slot.from_deck and text in slot.meanings for slot in pattern)
    distinctive = is_a_name and not loose and len(_SYLLABLE.findall(text)) > 1
    value_due = bool(number and number.number_expected)
    return Reading(text, hailed, gist, letters, loose, strange, distinctive, value_due, sentence)
