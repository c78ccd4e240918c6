"""What people say before a sentence: a filler, the wake word, or both."""

from companion.language.grammar import Grammar, one_of, perhaps
from companion.language.sentences import Sentence, sentence_of

WAKE_WORD = "referee"
_FILLERS = ("um", "er", "uh", "okay", "right", "so", "well", "hey")
_OPENINGS = (*_FILLERS, WAKE_WORD, *(f"{filler} {WAKE_WORD}" for filler in ("um", "okay", "hey")))
WORDS = [*_FILLERS, WAKE_WORD]
_OPENING, _HAILING = perhaps(*_OPENINGS), one_of(*_OPENINGS[len(_FILLERS) :])


def with_openings(grammar: Grammar) -> Grammar:
    """The wake word may also come alone, with a pause before the sentence."""
    return (*((_OPENING, *pattern) for pattern in grammar), (_HAILING,))


def after_opening(text: str, grammar: Grammar) -> tuple[Sentence | None, bool]:
    """The sentence, if there is one, and whether it came after the wake word."""
    for opening in ("", *_OPENINGS):
        rest = f"{text} ".removeprefix(f"{opening} ").strip()
        if (rest != text or not opening) and (sentence := sentence_of(rest, grammar)):
            return sentence, WAKE_WORD in opening
    return None, text in _HAILING.meanings
