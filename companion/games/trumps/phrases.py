"""What players say in Classic and Trump."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar

from companion.base.messages import Words, listed, msg
from companion.base.text import key
from companion.decks.columns import value_on_a_card
from companion.decks.figures import Figure
from companion.decks.model import Category
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.games.phrases import Phrase, Phrases, Topic, named, only_card, taking_a_figure
from companion.games.trumps.missed_calls import call_of_missed, loose_call
from companion.language.grammar import Slot, perhaps
from companion.language.labels import label_slot, telling_words
from companion.language.likely_units import units_for
from companion.language.numbers import ways_to_say

_MOST_VALUES_LISTED = 100  # more would slow the recogniser, and narrow its choice little


class CallPhrases(Phrases):
    """The phrases for a deck whose figures are all known."""

    topics_when: ClassVar = {
        Due.CALL: {Topic.CALL, Topic.MEND},
        Due.CARDS: {Topic.CALL, Topic.MEND, Topic.FIGURE},
        Due.MOVE: {Topic.NEXT},
        Due.NOTHING: {Topic.MEND},
    }
    cards_named_when: ClassVar[tuple[Due, ...]] = (Due.CALL, Due.CARDS)

    def own(self) -> Iterator[Phrase]:
        for category in self.deck.categories:
            name, value = self._category_slot(category), self._known_value(category)
            unit = perhaps(*units) if (units := self.unit_wordings(category)) else None
            yield from self.say("call", Topic.CALL, mv.Call, category=name)
            yield from self.say(
                "call_with_value", Topic.CALL, self._call, category=name, value=value, unit=unit
            )
        yield from self.say("next_round", Topic.NEXT, mv.Next())
        yield from self.namings()
        player, card = self.player_slot(), self.exact_card_slot()
        yield from self.say("had_card", Topic.CARD, _had, player=player, card=card)

    def buttons(self) -> Iterator[Phrase]:
        def to_show(player: str) -> Words:
            return msg("Show the card, or type: {player} shows, and its name.", player=player)

        def to_read(player: str) -> Words:
            return msg("Say: {player} has, and the value.", player=player)

        how_to, deck = self.how_to, self.deck
        owner, number = self.owner_slot(), self.count_slot("round")
        if deck.unlisted:
            rounds, anew = self.count_slot("round", possessive=True), mv.Declare(anew=True)
            yield from self.say("button_call_draw", Topic.SETTLE, lambda round: anew, round=number)
            advice = msg("Say a player's name, then: wins.")
            yield from how_to("button_name_winner", Topic.SETTLE, advice, rounds=rounds)
            drawn = partial(mv.Amend, change=mv.Declare())
            yield from self.say("button_change_to_draw", Topic.SETTLE, drawn, round=number)
            advice = msg("Say a player's name, then: won the last round.")
            yield from how_to("button_change_winner", Topic.SETTLE, advice, rounds=rounds)
        else:
            yield from how_to("button_card", Topic.INTERVENE, to_show, owner=owner)
            advice = msg("Type a player's name, then had, then the card.")
            yield from how_to("button_correct_card", Topic.ALWAYS, advice)
            advice = msg("Say a player's name, then has, then the value.")
            yield from how_to("button_read_value", Topic.FIGURE, advice)
            yield from self.reassigning()
        if deck.unlisted or deck.is_learnt:
            yield from how_to("button_value", Topic.VALUE, to_read, owner=owner)
            advice = msg("Say a player's name, then had, then the value.")
            yield from how_to("button_correct_value", Topic.ALWAYS, advice)
            yield from how_to("button_correct_round", Topic.ALWAYS, advice, round=number)
        if deck.is_incomplete:
            advice = msg("Type your name, a colon, and the category as it is on the card.")
            yield from how_to("button_another_category", Topic.TYPED, advice)
        if deck.is_learnt:
            yield from self.say("button_value_is_right", Topic.SETTLE, mv.Confirm, owner=owner)
            yield from self.say(
                "button_not_listed", Topic.INTERVENE, partial(mv.Show, ()), owner=owner
            )

    def advice(self) -> Mapping[Topic, Words]:
        labels = listed((category.label for category in self.deck.categories), "or")
        first = msg("Hold a card up to the camera, and I will read its categories.")
        call = msg("Call {categories}.", categories=labels) if self.deck.categories else first
        return {**super().advice(), Topic.CALL: call}

    def brief_advice(self) -> Mapping[Topic, Words]:
        if not self.deck.categories:
            return {}
        shortest = min((category.label for category in self.deck.categories), key=len)
        return {Topic.CALL: msg("Name a category, such as {category}.", category=shortest)}

    def any_value(self) -> Slot:
        """A figure that no list foretells."""
        figure = self.figure_slot(dict.fromkeys(self.ways("no_value")), ())
        return replace(
            figure, number_expected=True, units=units_for(self.deck.categories, self.language)
        )

    def _values(self, value: Slot) -> Iterator[Phrase]:
        """The phrases for a value that counts as it is said."""
        player, read = self.player_slot(), taking_a_figure(mv.Value)
        corrected = partial(read, correction=True)
        yield from self.say("value", Topic.VALUE, read, value=value)
        yield from self.say("players_value", Topic.SETTLE, read, player=player, value=value)
        yield from self.say("had_value", Topic.SETTLE, corrected, player=player, value=value)
        yield from self.say("correct_value", Topic.SETTLE, corrected, value=value)

    @cached_property
    def _labels(self) -> Slot:
        return label_slot(self.deck.categories, self.language)

    def _category_slot(self, *categories: Category) -> Slot:
        """Their names. A telling word can be typed for one, and on a shop's cards said too."""
        labels, slot = {category.label for category in categories}, self._labels
        last_words = {key(label).split()[-1] for label in labels} if self.deck.is_bought else ()
        telling = telling_words(self.deck.categories, self.language)
        said = {word: label for word, label in telling.items() if word in last_words}
        meanings = {w: label for w, label in {**said, **slot.meanings}.items() if label in labels}

        def lookup(typed: str) -> str | None:
            return label if slot.lookup and (label := slot.lookup(typed)) in labels else None

        return replace(slot, meanings=meanings, lookup=lookup)

    def _known_value(self, category: Category) -> Slot:
        values = {v for card in self.deck.cards if (v := card.values[category.label]) is not None}
        few = sorted(values) if len(values) <= _MOST_VALUES_LISTED else []
        meanings = {way: v for v in few for way in sorted(ways_to_say(category, v, self.language))}
        return self.figure_slot(meanings, [category])

    def _call(self, category: str, value: Figure | float) -> mv.Call:
        amount = value_on_a_card(self.deck, category, value) if isinstance(value, Figure) else value
        if amount is None:
            raise rq.NotUnderstood(
                msg(
                    "{figure} cannot be a value of {category}. Call it again.",
                    figure=value,
                    category=category,
                )
            )
        return mv.Call(category, amount)


def _had(player: str, fitting: tuple[str, ...]) -> mv.Amend:
    return mv.Amend(0, mv.Show((only_card(fitting),), player))


class LearntPhrases(CallPhrases):
    """The phrases for a learnt pack, whose figures may be unread or misread."""

    topics_when: ClassVar = {
        **{due: topics | {Topic.SETTLE} for due, topics in CallPhrases.topics_when.items()},
        Due.VALUES: {Topic.VALUE, Topic.SETTLE, Topic.MEND},
    }

    def own(self) -> Iterator[Phrase]:
        yield from super().own()
        yield from self._values(self.any_value())
        is_incomplete = self.deck.is_incomplete
        yield from self.say(
            "unknown_card", Topic.MEND if is_incomplete else Topic.CARD, mv.Show(())
        )
        if is_incomplete:
            yield from self.say("lowest_wins", Topic.SETTLE, mv.SetDirection("low"))
            yield from self.say("highest_wins", Topic.SETTLE, mv.SetDirection("high"))
        if spare := self.deck.spare_labels:
            name, value = named("label", {e: [e] for e in spare}, self.language), self.any_value()
            call = taking_a_figure(call_of_missed)
            yield from self.say("call", Topic.CALL, call_of_missed, category=name)
            yield from self.say(
                "call_with_value_aloud", Topic.CALL, call, category=name, value=value
            )

    def loose_call(self, text: str) -> mv.Call | None:
        return loose_call(text, self.deck, self.language)

    def advice(self) -> Mapping[Topic, Words]:
        last = self.players[-1]
        return {
            **super().advice(),
            Topic.VALUE: msg("Read out the value on your card."),
            Topic.SETTLE: msg(
                "If I misread a card, say: {player} had, and the value.", player=last
            ),
        }


class ValuePhrases(CallPhrases):
    """The phrases for a bought pack, whose values are all read out."""

    topics_when: ClassVar = {
        Due.CALL: {Topic.CALL, Topic.SETTLE},
        Due.VALUES: {Topic.CALL, Topic.VALUE, Topic.SETTLE},
        Due.NOTHING: {Topic.SETTLE},
    }
    cards_named_when = ()

    def own(self) -> Iterator[Phrase]:
        def won(player: str) -> mv.Amend:
            return mv.Amend(0, mv.Declare(player))

        name, player = self._category_slot(*self.deck.categories), self.player_slot()
        call, value = taking_a_figure(mv.Call), self.any_value()
        yield from self.say("call", Topic.CALL, mv.Call, category=name)
        yield from self.say("call_with_value_aloud", Topic.CALL, call, category=name, value=value)
        yield from self._values(value)
        yield from self.say("won_last_round", Topic.SETTLE, won, player=player)
        yield from self.say("wins", Topic.SETTLE, mv.Declare, player=player)
        yield from self.say("draw", Topic.SETTLE, mv.Declare())

    def advice(self) -> Mapping[Topic, Words]:
        return {
            **super().advice(),
            Topic.VALUE: msg("Read out your values in turn."),
            Topic.SETTLE: msg(
                "If I mishear, say: {player} had, and the value. "
                "Or settle it yourselves: {player} wins, or draw.",
                player=self.players[-1],
            ),
        }
