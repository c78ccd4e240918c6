"""What people say before a sentence: a filler, the wake word, or both."""

from companion.language.grammar import Grammar, fits, one_of, perhaps

WAKE_WORD = "referee"
_FILLERS = ("um", "er", "uh", "okay", "right", "so", "well", "hey")
_OPENINGS = (*_FILLERS, WAKE_WORD, *(f"{filler} {WAKE_WORD}" for filler in ("um", "okay", "hey")))
WORDS = [*_FILLERS, WAKE_WORD]
_OPENING, _HAILING = perhaps(*_OPENINGS), one_of(*_OPENINGS[len(_FILLERS) :])


def with_openings(grammar: Grammar) -> Grammar:
    """The wake word may also come alone, with a pause before the sentence."""
    return (*((_OPENING, *pattern) for pattern in grammar), (_HAILING,))


def without_opening(text: str, grammar: Grammar) -> tuple[str, bool]:
    """The sentence, if there is one, and whether it came after the wake word."""
    for opening in ("", *_OPENINGS):
        rest = f"{text} ".removeprefix(f"{opening} ").strip()
        if (rest != text or not opening) and fits(grammar, rest):
            return rest, WAKE_WORD in opening
    return "", text in _HAILING.meanings
