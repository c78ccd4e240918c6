"""What players say in Classic and Trump."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from companion.base.text import listed
from companion.decks.model import Category, Deck
from companion.games import moves as mv
from companion.games.game import Due
from companion.language.grammar import Pattern, Slot, perhaps
from companion.language.numbers import ways_to_say
from companion.language.phrases import PLEASE, Phrase, Phrases, Topic, named, unit_wordings

CALL_LEAD = perhaps(
    "i call", "call", "i choose", "i pick", "i'll go with", "i'll go for", "i'll take", "i'll have",
    "i'll pick", "i'll choose", "i'm going with", "i'm going to go with", "let's go with",
    "let's do", "my",
)  # fmt: skip
_VALUE_LEAD = perhaps("is", "of", "in")
_MOST_VALUES_LISTED = 100  # more would slow the recogniser, and narrow its choice little


class CallPhrases(Phrases):
    topics_when: ClassVar = {
        Due.CALL: {Topic.CALL, Topic.MEND},
        Due.CARDS: {Topic.CALL, Topic.MEND, Topic.FIGURE},
    }
    cards_named_when: ClassVar[tuple[Due, ...]] = (Due.CALL, Due.CARDS)

    def own(self) -> Iterator[Phrase]:
        yield from call_phrases(self.deck)
        yield self.naming()

    def advice(self) -> Mapping[Topic, str]:
        labels = [category.label for category in self.deck.categories]
        return {**super().advice(), Topic.CALL: f"Call {listed(labels, 'or')}."}


def call_phrases(deck: Deck) -> Iterator[Phrase]:
    for category in deck.categories:
        name = named("category", {category.label: category.names})
        yield Phrase(Topic.CALL, (CALL_LEAD, name, PLEASE), mv.Call)
        yield Phrase(Topic.CALL, (CALL_LEAD, name, _VALUE_LEAD, *_value(deck, category)), mv.Call)


def _value(deck: Deck, category: Category) -> Pattern:
    values = sorted({v for card in deck.cards if (v := card.values[category.label]) is not None})
    values = values if len(values) <= _MOST_VALUES_LISTED else []
    meanings = {way: value for value in values for way in sorted(ways_to_say(category, value))}
    value = Slot(meanings, "value", any_number=True)
    return (value, perhaps(*units)) if (units := unit_wordings(category)) else (value,)
