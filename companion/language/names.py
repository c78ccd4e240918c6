"""The ways in which a deck's cards, and the players, are named aloud."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from companion.base.language import ENGLISH, Language
from companion.base.messages import Message, listed, msg, plural
from companion.base.text import clean, closest, key, words
from companion.decks.model import Card, Deck
from companion.language.numbers import digits_in_words
from companion.language.templates import Templates

_MOST_CARDS_OFFERED = 5
_LONGEST_LINE = 12  # words


def which_one(fitting: Sequence[str]) -> Message:
    if (count := len(fitting)) > _MOST_CARDS_OFFERED:
        return plural(
            "That fits {count} card. Which one?", "That fits {count} cards. Which one?", count
        )
    return msg("Which one: {cards}?", cards=listed(fitting, "or"))


def wordings(names: Iterable[str], language: Language = ENGLISH) -> list[str]:
    """Each name as it is typed and as it is said."""
    found = (
        way for name in names for way in (" ".join(words(name)), *digits_in_words(name, language))
    )
    return sorted(set(filter(None, found)))


def respellings(text: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """The likeliest few ways to mend a slip in `text`: the name meant, and the mended text."""
    from rapidfuzz import fuzz

    parts, found = text.split(), []
    for start, end in combinations(range(len(parts) + 1 if len(parts) < _LONGEST_LINE else 0), 2):
        span = " ".join(parts[start:end])
        if (name := closest(span, names)) and key(name) != key(span):
            mended = " ".join([*parts[:start], name, *parts[end:]])
            found.append((fuzz.ratio(span, name, processor=key) + end - start, name, mended))
    return [(name, mended) for _, name, mended in sorted(found, reverse=True)[:3]]


class Respeller:
    """Applies the cards' pronunciations, word by word where name and respelling line up."""

    def __init__(self, deck: Deck) -> None:
        self._respellings: dict[str, str] = {}
        for card in deck.cards:
            name, sound = card.name.lower().split(), card.pronunciation.lower().split()
            if len(name) == len(sound):
                self._respellings |= {a: b for a, b in zip(name, sound, strict=True) if a != b}
            elif sound:
                self._respellings[card.name.lower()] = card.pronunciation
        longest_first = sorted(self._respellings, key=len, reverse=True)
        self._pattern = re.compile(rf"(?i)(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(lambda m: self._respellings.get(m[0].lower(), m[0]), text)


class CardNames:
    """Finds the cards that a name fits."""

    def __init__(self, deck: Deck, language: Language = ENGLISH) -> None:
        self._deck = deck
        self._articles = [key(way) for way in Templates(language).ways("words.article")]
        respell = Respeller(deck)
        fitting: dict[str, list[Card]] = {}
        for card in deck.cards:
            for wording in wordings((*card.names, *map(respell, card.names)), language):
                fitting.setdefault(wording, []).append(card)
        # A card's main name is its own, even where another card lists it as an other name.
        self.meanings: Mapping[str, tuple[str, ...]] = {
            wording: tuple(
                c.name for c in [c for c in cards if key(c.name) == key(wording)] or cards
            )
            for wording, cards in fitting.items()
        }
        # "Viper" and "sea snake" are names too, if vague ones. "Snake" is none.
        endings: dict[str, dict[str, None]] = {}
        for wording, cards in self.meanings.items():
            for length in (1, 2):
                ending = " ".join(wording.split()[-length:])
                endings.setdefault(ending, {}).update(dict.fromkeys(cards))
        self.vague_meanings: Mapping[str, tuple[str, ...]] = {
            ending: tuple(cards)
            for ending, cards in endings.items()
            if ending not in self.meanings and 1 < len(cards) <= _MOST_CARDS_OFFERED
        }
        self._by_key = {key(wording): cards for wording, cards in self.meanings.items()}

    def is_a_name(self, text: str) -> bool:
        return key(text) in self._by_key

    def fitting(self, text: str) -> tuple[str, ...]:
        """The cards with this name, or failing that, with it as part of one of their names."""
        first, _, rest = (name := key(text)).partition(" ")
        if rest and first in self._articles and name not in self._by_key:
            name = rest
        if name in self._by_key:
            return self._by_key[name]
        if card := self._deck.card_with_payload(clean(text).upper()):
            return (card.name,)
        return tuple(
            card.name
            for card in self._deck.cards
            if name and any(f" {name} " in f" {key(each)} " for each in card.names)
        )
