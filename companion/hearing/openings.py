"""What people say before a sentence: a filler, the wake word, or both."""

from companion.base.language import ENGLISH
from companion.language.grammar import Grammar, one_of, perhaps
from companion.language.sentences import Sentence, sentence_of

_SAID = ENGLISH.data("hearing")["openings"]
WAKE_WORD = _SAID["wake_word"]
WORDS = [*_SAID["fillers"], WAKE_WORD]
_HAILINGS = (WAKE_WORD, *(f"{filler} {WAKE_WORD}" for filler in _SAID["before_wake_word"]))
_OPENINGS = (*_SAID["fillers"], *_HAILINGS)
_OPENING, _HAILING = perhaps(*_OPENINGS), one_of(*_HAILINGS)


def with_openings(grammar: Grammar) -> Grammar:
    """Lets each sentence have an opening. The wake word may also come alone, before a pause."""
    return (*((_OPENING, *pattern) for pattern in grammar), (_HAILING,))


def after_opening(text: str, grammar: Grammar) -> tuple[Sentence | None, bool]:
    """The sentence, if there is one, and whether it came after the wake word."""
    for opening in ("", *_OPENINGS):
        rest = f"{text} ".removeprefix(f"{opening} ").strip()
        if (rest != text or not opening) and (sentence := sentence_of(rest, grammar)):
            return sentence, WAKE_WORD in opening
    return None, text in _HAILING.meanings
