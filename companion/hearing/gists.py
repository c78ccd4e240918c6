"""What a recogniser's words amount to, less any filler or wake word, and how like talk they are."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

from companion.base.language import ENGLISH
from companion.decks.figures import Figure
from companion.language.grammar import Grammar, one_of, perhaps
from companion.language.sentences import Sentence, sentence_of

_TALKED_OF = {"category", "fitting", "subject"}  # fields of a sentence
_SIGNS, _SAID = (ENGLISH.data("hearing")[part] for part in ("signs", "openings"))
WAKE_WORD = _SAID["wake_word"]
OPENING_WORDS = [*_SAID["fillers"], WAKE_WORD]
_HAILINGS = (WAKE_WORD, *(f"{filler} {WAKE_WORD}" for filler in _SAID["before_wake_word"]))
_OPENINGS = (*_SAID["fillers"], *_HAILINGS)
_OPENING, _HAILING = perhaps(*_OPENINGS), one_of(*_HAILINGS)


@dataclass(frozen=True)
class Candidate:
    """A recogniser's words, parsed as a sentence of the grammar."""

    heard: str
    hailed: bool
    gist: Hashable  # what it asks for, less any value that the cards will give anyway
    sentence: Sentence | None = None  # without whatever opened it; none for the wake word alone
    after_a_filler: bool = False  # and little else, as talk often seems
    with_a_number: bool = False
    strange_value: bool = False  # one that no card holds
    value_due: bool = False
    amount: float = 0.0  # its value, if it has one

    @property
    def text(self) -> str:
        return self.sentence.text if self.sentence else ""

    @property
    def letters(self) -> int:
        """Its length in letters, as a measure of how long it takes to say."""
        return sum(5 if each.isdigit() else each.isalpha() for each in self.heard)

    @property
    def figures(self) -> int:
        return len(f"{self.amount:.12g}".replace(".", "").strip("-0"))

    @property
    def negative(self) -> bool:
        return self.amount < 0

    @property
    def names_something(self) -> bool:
        return bool(self.sentence and self.sentence.meanings)

    @property
    def names_a_card_or_term(self) -> bool:
        """Whether it names one, as much of the talk at a table does. A category is a term too."""
        return bool(self.sentence and self.sentence.meanings.keys() & _TALKED_OF)

    @property
    def is_a_name(self) -> bool:
        """Whether it is one of the deck's names, and nothing more."""
        slots = self.sentence.pattern if self.sentence else ()
        return any(s.from_deck and not s.any_number and self.heard in s.meanings for s in slots)

    @property
    def question(self) -> bool:
        return any(word in _SIGNS["of_a_question"] for word in re.findall(r"\w+", self.text))

    @property
    def begins_as_a_remark(self) -> bool:
        return self.text.partition(" ")[0] in _SIGNS["of_a_remark"] and " " in self.text


def with_openings(grammar: Grammar) -> Grammar:
    """Lets each sentence have an opening. The wake word may also come alone, before a pause."""
    return (*((_OPENING, *pattern) for pattern in grammar), (_HAILING,))


def _after_opening(text: str, grammar: Grammar) -> tuple[Sentence | None, bool]:
    """The sentence, if there is one, and whether it came after the wake word."""
    for opening in ("", *_OPENINGS):
        rest = f"{text} ".removeprefix(f"{opening} ").strip()
        if (rest != text or not opening) and (sentence := sentence_of(rest, grammar)):
            return sentence, WAKE_WORD in opening
    return None, text in _HAILING.meanings


def reading_of(heard: str, grammar: Grammar) -> Candidate | None:
    sentence, hailed = _after_opening(heard, grammar)
    if not sentence:
        return Candidate(heard, True, None) if hailed else None
    meanings = dict(sentence.meanings)
    number = next((slot for slot in sentence.pattern if slot.any_number), None)
    value_due = bool(number and number.number_expected)
    value = meanings.get("value")
    if isinstance(value, Figure):  # the same, whether in words or in figures
        meanings["value"] = value.amount, value.unit
        value = value.amount
    gist: Hashable = (sentence.pattern, *meanings.items())
    if "category" in meanings and not value_due:
        gist = meanings["category"]
    listed = number.meanings.values() if number and not value_due else ()
    strange = bool(listed) and value not in listed
    filler = sentence.text != heard and not hailed and len(sentence.text.split()) < 3
    amount = value if isinstance(value, int | float) else 0.0
    return Candidate(
        heard, hailed, gist, sentence, filler, bool(number), strange, value_due, amount
    )
