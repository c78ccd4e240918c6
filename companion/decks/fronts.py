"""What the front of a card says, on paper and on the page alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase

from companion.base.messages import Words, msg, sentences
from companion.base.text import key
from companion.decks.model import Card, Category, Deck, written

_MARKS = {"game rating": "*", "unverified": "†", "sourced": ""}
BASES = {"game rating": msg("game rating"), "unverified": msg("unverified")}


@dataclass(frozen=True)
class Front:
    deck: Deck
    card: Card

    @property
    def subtitle(self) -> str:
        return self._text(self.deck.design.subtitle)

    @property
    def warning(self) -> str:
        text = self._text(self.deck.design.warning)
        return text if key(text) in map(key, self.deck.design.warn_of) else ""

    @property
    def is_gravest_warning(self) -> bool:
        return bool(self.warning) and key(self.warning) == key(self.deck.design.warn_of[0])

    @property
    def index(self) -> str:
        """Its set's letter and its place in the set, such as B3, as on a quartet card."""
        if not self.card.set:
            return ""
        place = self.deck.cards_of(self.card.set).index(self.card.name) + 1
        return f"{set_letter(self.deck, self.card.set)}{place}"

    @property
    def others(self) -> tuple[str, ...]:
        """The rest of its set."""
        names = self.deck.cards_of(self.card.set) if self.card.set else ()
        return tuple(name for name in names if name != self.card.name)

    @property
    def clues(self) -> dict[str, str]:
        """The clues that are words, but for any that are shown elsewhere or left off."""
        design = self.deck.design
        left_off = set(map(key, (design.subtitle, *design.leave_off)))
        return {k: text for k, text in self.card.clues.items() if text and key(k) not in left_off}

    def label(self, category: Category) -> str:
        return (category.printed_as or category.label) + self.mark(category)

    def mark(self, category: Category) -> str:
        return _MARKS[self._basis(category)]

    def figure(self, category: Category) -> str:
        if category.label in self.card.unread:
            return "?"
        return written(category, self.card.values.get(category.label))

    def footnotes(self, categories: Iterable[Category]) -> list[Words]:
        """What the marks on these labels mean."""
        bases = sorted(set(map(self._basis, categories)) - {"sourced"})
        return [sentences(_MARKS[basis], BASES[basis]) for basis in bases]

    def _basis(self, category: Category) -> str:
        return "unverified" if category.label in self.card.unverified else category.basis

    def _text(self, label: str) -> str:
        texts = {**self.card.details, **self.card.clues} if label else {}
        return next((text for each, text in texts.items() if key(each) == key(label)), "")


def set_letter(deck: Deck, set_name: str) -> str:
    """The letter that stands for a set on its cards."""
    return as_letters(1 + [each.name for each in deck.sets].index(set_name))


def as_letters(number: int) -> str:
    """Counts from 1 as A to Z, then AA."""
    letters = ""
    while number:
        number, last = divmod(number - 1, len(ascii_uppercase))
        letters = ascii_uppercase[last] + letters
    return letters
