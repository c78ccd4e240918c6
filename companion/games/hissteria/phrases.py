"""What players say in Hissteria."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from companion.base.messages import Words, msg
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.games.hissteria.moves import ShowAgain
from companion.games.phrases import Phrase, Phrases, Topic, guess, named, unless_vague


def _ask(fitting: tuple[str, ...], target: str) -> rq.Request:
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
        say, card = self.say, self.card_slot()
        sets = named("set", {each.name: each.names for each in self.deck.sets}, self.language)
        yield from say(
            "ask", Topic.ASK, _ask, target=self.player_slot("target", costly=True), card=card
        )
        yield from say("drop", Topic.ASK, mv.Drop, player=self.player_slot(), set=sets)
        yield from say("sets_left", Topic.SETS, rq.Query("left"))
        yield from say("about_set", Topic.SETS, lambda set: rq.Query("set", set), set=sets)
        yield from say("have_it", Topic.REPLY, rq.Answer(True))
        yield from say("have_it_not", Topic.REPLY, rq.Answer(False))
        yield from say("next_player", Topic.NEXT, mv.Next())
        yield from say("show_again", Topic.MEND, ShowAgain())
        player = self.player_slot(costly=True)
        yield from say("player_shows_again", Topic.MEND, ShowAgain, player=player)
        yield from say("which_card", Topic.GUESS, guess, card=card)
        yield from self.namings()

    def buttons(self) -> Iterator[Phrase]:
        def to_ask(player: str) -> Words:
            return msg("Say: {player}, can I have, and the card.", player=player)

        def to_show(player: str) -> Words:
            return msg(
                "Show them to the camera, or type: {player} shows, and their names.", player=player
            )

        yield from self.say("button_call_off_drop", Topic.NEXT, mv.Skip())
        yield from self.how_to("button_ask", Topic.ASK, to_ask, player=self.player_slot())
        yield from self.how_to("button_drop", Topic.ASK, msg("Say drop, and the set's name."))
        advice = msg("Say: what is in, and the set's name.")
        yield from self.how_to("button_about_set", Topic.INTERVENE, advice)
        yield from self.how_to("button_hand", Topic.MEND, to_show, owner=self.owner_slot())
        yield from self.reassigning()

    def advice(self) -> Mapping[Topic, Words]:
        return {
            **super().advice(),
            Topic.ASK: msg(
                "Say a player's name, then: can I have, then the card. "
                "To drop a set, say drop and its name."
            ),
            Topic.SETS: msg("Ask me: what is left? Or: what is in, and a set's name."),
            Topic.REPLY: msg("Answer yes or no."),
            Topic.MEND: msg(
                "To mend cards shown, say: that was {player}'s, or: {player} shows again.",
                player=self.players[-1],
            ),
        }

    def brief_advice(self) -> Mapping[Topic, Words]:
        return {Topic.ASK: msg("Say a name, can I have, and a card. Or drop a set.")}
