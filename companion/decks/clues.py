"""Keeps a card's names out of its own clues."""

import re

from companion.base.messages import Words, msg, sentences
from companion.base.text import key
from companion.decks.model import Card, Deck

# Translators: said in a clue, in place of the card's name.
BLANK = msg("blank")
_WORD = re.compile(r"[^\s,.;:!?()\[\]/\"“”–—-]+")
_SMALL_WORDS = {"the", "and", "for", "von", "van", "der", "del", "les"}
_SHARED_BY_AT_MOST = 2  # a word in more names than this ("snake", "united") gives little away


def without_names(deck: Deck, card: Card, text: str) -> Words:
    """The text with each of the card's names, and each telltale word of one, blanked out."""
    names = {key(name).replace(" ", "") for name in card.names}
    telltale = _telltale_words(deck, card)
    found = [(match, key(match[0]).replace(" ", "")) for match in _WORD.finditer(text)]
    hidden: set[int] = set()
    for start, (_, word) in enumerate(found):
        if any(_gives_away(word, secret) for secret in names | telltale):
            hidden.add(start)
        run = word
        for end in range(start + 1, len(found)):
            if not run or not any(name.startswith(run) and name != run for name in names):
                break
            run += found[end][1]
            if any(run in (name, f"{name}s", f"{name}es") for name in names):
                hidden.update(range(start, end + 1))
    parts: list[Words] = []
    said_to = 0
    for index in sorted(hidden):
        if index - 1 not in hidden:
            parts += [text[said_to : found[index][0].start()], BLANK]
        said_to = found[index][0].end()
    return sentences(*parts, text[said_to:], between="")


def _telltale_words(deck: Deck, card: Card) -> set[str]:
    rare = {word for word in card.name_words if deck.cards_a_word[word] <= _SHARED_BY_AT_MOST}
    return {word for word in rare - _SMALL_WORDS if len(word) > 2}


def _gives_away(word: str, secret: str) -> bool:
    """'Indian' gives India away, but 'drainage' does not give Nag."""
    if not secret.isascii() or len(secret) > 4:
        return secret in word  # many scripts put no spaces between words
    return word.startswith(secret) if len(secret) == 4 else word in (secret, f"{secret}s")
