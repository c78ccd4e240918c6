"""What players say in Classic and Trump."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from companion.base.messages import Words
from companion.base.text import key, listed
from companion.decks.columns import value_on_a_card
from companion.decks.figures import Figure
from companion.decks.model import Category, Deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.games.phrases import (
    MINE,
    PLEASE,
    Phrase,
    Phrases,
    Topic,
    counting_slot,
    how_to,
    only_card,
    player_slot,
    reassigning,
    simple,
    taking_a_figure,
    unit_wordings,
)
from companion.language.grammar import Pattern, Slot, one_of, perhaps
from companion.language.labels import label_slot, telling_words
from companion.language.likely_units import units_for
from companion.language.numbers import ways_to_say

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
        Due.MOVE: {Topic.NEXT},
        Due.NOTHING: {Topic.MEND},
    }
    cards_named_when: ClassVar[tuple[Due, ...]] = (Due.CALL, Due.CARDS)

    def own(self) -> Iterator[Phrase]:
        yield from call_phrases(self.deck)
        yield simple(Topic.NEXT, mv.Next(), "next", "next round", "next cards")
        yield (naming := self.naming())

        def had(player: str, fitting: tuple[str, ...]) -> mv.Amend:
            return mv.Amend(0, mv.Show((only_card(fitting),), player))

        yield Phrase(
            Topic.CARD, (player_slot(self.players), one_of("had"), *naming.pattern[1:]), had
        )

    def buttons(self) -> Iterator[Phrase]:
        owner, deck = player_slot(self.players, suffix="'s"), self.deck
        number = counting_slot("round")
        if deck.unlisted:
            rounds = counting_slot("round", suffix="'s")
            drawn = (one_of("call round"), number, one_of("a draw"))
            yield Phrase(Topic.SETTLE, drawn, lambda round: mv.Declare(anew=True))
            advice = "Say a player's name, then: wins."
            yield how_to(Topic.SETTLE, advice, "name round", rounds, "winner")
            changed = (one_of("change round"), number, one_of("to a draw"))
            yield Phrase(Topic.SETTLE, changed, partial(mv.Amend, change=mv.Declare()))
            advice = "Say a player's name, then: won the last round."
            yield how_to(Topic.SETTLE, advice, "change round", rounds, "winner")
        else:
            advice = "Show the card, or type: {player} shows, and its name."
            yield how_to(Topic.INTERVENE, advice, owner, "card")
            advice = "Type a player's name, then had, then the card."
            yield how_to(Topic.ALWAYS, advice, "correct a card")
            advice = "Say a player's name, then has, then the value."
            yield how_to(Topic.FIGURE, advice, "read out a value")
            yield reassigning()
        if deck.unlisted or deck.is_learnt:
            yield how_to(Topic.VALUE, "Say: {player} has, and the value.", owner, "value")
            advice = "Say a player's name, then had, then the value."
            yield how_to(Topic.ALWAYS, advice, "correct a value")
            yield how_to(Topic.ALWAYS, advice, "correct a value in round", number)
        if deck.is_learnt:
            stranger = (owner, one_of("card is not listed"))
            yield Phrase(Topic.INTERVENE, stranger, partial(mv.Show, ()))

    def advice(self) -> Mapping[Topic, Words]:
        labels = [category.label for category in self.deck.categories]
        return {**super().advice(), Topic.CALL: f"Call {listed(labels, 'or')}."}

    def brief_advice(self) -> Mapping[Topic, Words]:
        shortest = min((category.label for category in self.deck.categories), key=len)
        return {Topic.CALL: f"Name a category, such as {shortest}."}


def category_slot(deck: Deck, *categories: Category) -> Slot:
    """A telling word of a heading can be typed for it. On a shop's cards, it can be said too."""
    labels = {category.label for category in categories}
    slot = label_slot(deck.categories)
    last_words = {key(label).split()[-1] for label in labels} if deck.is_bought else ()
    said = {w: label for w, label in telling_words(deck.categories).items() if w in last_words}
    meanings = {w: label for w, label in {**said, **slot.meanings}.items() if label in labels}

    def lookup(typed: str) -> str | None:
        return label if slot.lookup and (label := slot.lookup(typed)) in labels else None

    return replace(slot, meanings=meanings, lookup=lookup)


def call_phrases(deck: Deck) -> Iterator[Phrase]:
    for category in deck.categories:
        name, value = category_slot(deck, category), _value(deck, category)
        yield Phrase(Topic.CALL, (CALL_LEAD, name, PLEASE), mv.Call)
        yield Phrase(Topic.CALL, (CALL_LEAD, name, _VALUE_LEAD, *value), partial(_call, deck))


def _call(deck: Deck, category: str, value: Figure | float) -> mv.Call:
    amount = value_on_a_card(deck, category, value) if isinstance(value, Figure) else value
    if amount is None:
        raise rq.NotUnderstood(f"{value} cannot be a value of {category}. Call it again.")
    return mv.Call(category, amount)


def _value(deck: Deck, category: Category) -> Pattern:
    values = sorted({v for card in deck.cards if (v := card.values[category.label]) is not None})
    values = values if len(values) <= _MOST_VALUES_LISTED else []
    meanings = {way: value for value in values for way in sorted(ways_to_say(category, value))}
    likely, _ = units_for([category] if category.unit else [])
    value = Slot(meanings, "value", any_number=True, any_figure=True, units=(likely, frozenset()))
    return (value, perhaps(*units)) if (units := unit_wordings(category)) else (value,)


def any_value(deck: Deck) -> Slot:
    """A figure that no list foretells."""
    none, units = {"blank": None, "no value": None}, units_for(deck.categories)
    return Slot(none, "value", any_number=True, any_figure=True, number_expected=True, units=units)


def value_phrases(players: tuple[str, ...], value: Slot) -> Iterator[Phrase]:
    """Where what a player says is what counts."""
    player, read = player_slot(players), taking_a_figure(mv.Value)
    corrected = partial(read, correction=True)
    yield Phrase(Topic.VALUE, (MINE, value), read)
    yield Phrase(Topic.SETTLE, (player, one_of("has"), value), read)
    yield Phrase(Topic.SETTLE, (player, one_of("had", "said"), value), corrected)
    yield Phrase(Topic.SETTLE, (one_of("correction", "i said"), value), corrected)


class LearntPhrases(CallPhrases):
    topics_when: ClassVar = {
        **{due: topics | {Topic.SETTLE} for due, topics in CallPhrases.topics_when.items()},
        Due.VALUES: {Topic.VALUE, Topic.SETTLE, Topic.MEND},
    }

    def own(self) -> Iterator[Phrase]:
        yield from super().own()
        yield from value_phrases(self.players, any_value(self.deck))
        yield simple(Topic.CARD, mv.Show(()), "unknown card", "a card you don't know")

    def advice(self) -> Mapping[Topic, Words]:
        return {
            **super().advice(),
            Topic.VALUE: "Read out the value on your card.",
            Topic.SETTLE: f"If I misread a card, say: {self.players[-1]} has, and the value.",
        }


class ValuePhrases(CallPhrases):
    topics_when: ClassVar = {
        Due.CALL: {Topic.CALL, Topic.SETTLE},
        Due.VALUES: {Topic.CALL, Topic.VALUE, Topic.SETTLE},
        Due.NOTHING: {Topic.SETTLE},
    }
    cards_named_when = ()

    def own(self) -> Iterator[Phrase]:
        category, player = (
            category_slot(self.deck, *self.deck.categories),
            player_slot(self.players),
        )
        call, value = taking_a_figure(mv.Call), any_value(self.deck)
        yield Phrase(Topic.CALL, (CALL_LEAD, category, PLEASE), mv.Call)
        yield Phrase(Topic.CALL, (CALL_LEAD, category, perhaps("is"), value), call)
        yield from value_phrases(self.players, value)
        won = (player, one_of("won the last round", "won last round"))
        yield Phrase(Topic.SETTLE, won, lambda player: mv.Amend(0, mv.Declare(player)))
        yield Phrase(Topic.SETTLE, (player, one_of("wins", "won")), mv.Declare)
        yield simple(Topic.SETTLE, mv.Declare(), "draw", "a draw", "it's a draw")

    def advice(self) -> Mapping[Topic, Words]:
        last = self.players[-1]
        return {
            **super().advice(),
            Topic.VALUE: "Read out your values in turn.",
            Topic.SETTLE: f"If I mishear, say: {last} had, and the value. "
            f"Or settle it yourselves: {last} wins, or draw.",
        }
