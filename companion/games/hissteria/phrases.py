"""What players say in Hissteria."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from companion.base.messages import Words
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.games.hissteria.moves import ShowAgain
from companion.games.phrases import (
    ARTICLE,
    PLEASE,
    Phrase,
    Phrases,
    Topic,
    guess,
    how_to,
    named,
    owner_slot,
    player_slot,
    reassigning,
    simple,
    unless_vague,
)
from companion.language.grammar import one_of, perhaps


def ask(fitting: tuple[str, ...], target: str) -> rq.Request:
    return unless_vague(fitting, mv.Ask(fitting[0], target))


class HissteriaPhrases(Phrases):
    topics_when: ClassVar = {
        Due.HANDS: {Topic.MEND, Topic.SETS},
        Due.ASK: {Topic.ASK, Topic.SETS, Topic.MEND},
        Due.REPLY: {Topic.REPLY, Topic.SETS},
        Due.DROPPED_SET: {Topic.NEXT, Topic.MEND, Topic.SETS},
        Due.NOTHING: {Topic.MEND},
    }
    cards_named_when = (Due.DROPPED_SET,)

    def own(self) -> Iterator[Phrase]:
        card, target = self.card_slot(), owner_slot(self.players, "target")
        request = one_of(
            "can i have", "could i have", "may i have", "can i get", "do you have", "have you got",
            "give me",
        )  # fmt: skip
        yield Phrase(Topic.ASK, (target, PLEASE, request, ARTICLE, card, PLEASE), ask)
        yield Phrase(Topic.ASK, (request, ARTICLE, card, PLEASE, target), ask)
        yield Phrase(Topic.ASK, (one_of("i ask"), target, one_of("for"), ARTICLE, card), ask)
        card_set = named("set", {each.name: each.names for each in self.deck.sets})
        the = perhaps("the")
        dropping = one_of("drop", "we drop", "i drop")
        yield Phrase(Topic.ASK, (dropping, the, card_set), mv.Drop)
        yield Phrase(
            Topic.ASK, (player_slot(self.players), one_of("drops"), the, card_set), mv.Drop
        )
        yield simple(
            Topic.SETS, rq.Query("left"), "what is left", "what's left", "which sets are left"
        )
        about = (one_of("what is in", "what's in"), the, card_set)
        yield Phrase(Topic.SETS, about, lambda set: rq.Query("set", set))
        yield simple(
            Topic.REPLY,
            rq.Answer(True),
            "yes",
            "yeah",
            "yes i have",
            "here you are",
            "yes here it is",
        )
        yield simple(Topic.REPLY, rq.Answer(False), "no", "nope", "no i haven't", "no sorry")
        yield simple(Topic.NEXT, mv.Next(), "next", "next player", "that's all", "i have none")
        yield simple(Topic.MEND, ShowAgain(), "show again")
        yield Phrase(Topic.MEND, (owner_slot(self.players), one_of("shows again")), ShowAgain)
        # A name alone answers "which one?".
        yield Phrase(Topic.GUESS, (ARTICLE, card), guess)
        yield self.naming()

    def buttons(self) -> Iterator[Phrase]:
        yield simple(Topic.NEXT, mv.Skip(), "call off the drop")
        advice = "Say: {player}, can I have, and the card."
        yield how_to(Topic.ASK, advice, "ask", player_slot(self.players))
        yield how_to(Topic.ASK, "Say drop, and the set's name.", "drop a set")
        yield how_to(Topic.INTERVENE, "Say: what is in, and the set's name.", "what is in a set")
        advice = "Show them to the camera, or type: {player} shows, and their names."
        owner = player_slot(self.players, suffix="'s")
        yield how_to(Topic.MEND, advice, owner, one_of("hand", "cards"))
        yield reassigning()

    def advice(self) -> Mapping[Topic, Words]:
        last = self.players[-1]
        return {
            **super().advice(),
            Topic.ASK: "Say a player's name, then: can I have, then the card. "
            "To drop a set, say drop and its name.",
            Topic.SETS: "Ask me: what is left? Or: what is in, and a set's name.",
            Topic.REPLY: "Answer yes or no.",
            Topic.MEND: f"To mend cards shown, say: that was {last}'s, or: {last} shows again.",
        }

    def brief_advice(self) -> Mapping[Topic, Words]:
        return {Topic.ASK: "Say a name, can I have, and a card. Or drop a set."}
