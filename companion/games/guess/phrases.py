"""What players say in Guess the Snake."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from companion.base.messages import Words, msg
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.games.guess.moves import AllGiveUp, GiveUp, Hint
from companion.games.phrases import Phrase, Phrases, Topic, guess
from companion.language.grammar import Slot


def _when_stuck(game: Phrases, topic: Topic) -> Iterator[Phrase]:
    yield from game.say("hint", topic, Hint())
    yield from game.say("pass", topic, mv.Pass())
    yield from game.say("give_up", topic, GiveUp())
    yield from game.say("i_give_up", topic, GiveUp(alone=True))
    yield from game.say("we_give_up", topic, AllGiveUp())
    yield from game.say("player_gives_up", topic, GiveUp, player=game.player_slot(costly=True))
    yield from game.how_to("button_give_up", topic, msg("Say their name, then: gives up."))


def _buzzer(game: Phrases) -> Iterator[Phrase]:
    """The name on a buzzer. Said aloud, that begins a sentence, so the rest is waited for."""
    return game.how_to(
        "button_buzzer",
        Topic.TYPED,
        lambda player: msg("{player}, what is your guess?", player=player),
        player=game.player_slot(),
    )


class GuessPhrases(Phrases):
    topics_when: ClassVar = {Due.READING: {Topic.NEXT}, Due.GUESS: {Topic.GUESS, Topic.NEXT}}

    def own(self) -> Iterator[Phrase]:
        yield from self.say("next_clue", Topic.NEXT, mv.Next())
        yield from self.say("repeat_clues", Topic.GUESS, rq.Query("clues"))
        yield from self.say("clues_left", Topic.GUESS, rq.Query("left"))
        yield from _when_stuck(self, Topic.GUESS)
        card = self.card_slot()
        yield from self.say("guess", Topic.GUESS, guess, card=card)
        for name in ("name_and_guess", "players_guess"):
            player = self.player_slot(costly=True)
            yield from self.say(name, Topic.GUESS, guess, player=player, card=card)

    def buttons(self) -> Iterator[Phrase]:
        def to_guess(player: str) -> Words:
            return msg("Say {player}, and then the card.", player=player)

        def to_show(player: str) -> Words:
            return msg(
                "Show it to the camera alone, or type: {player} shows, and its name.", player=player
            )

        owner = self.owner_slot()
        yield from self.how_to("button_guess", Topic.GUESS, to_guess, owner=owner)
        yield from self.how_to("button_secret_card", Topic.NEXT, to_show, owner=owner)
        yield from _buzzer(self)

    def advice(self) -> Mapping[Topic, Words]:
        guessing = msg(
            "Guess with your name first, as in: {player}, and then the card. "
            "Or say next, hint, or give up.",
            player=self.players[0],
        )
        return {**super().advice(), Topic.GUESS: guessing}

    def brief_advice(self) -> Mapping[Topic, Words]:
        return {Topic.GUESS: msg("Say your name, then the card.")}


class JudgingPhrases(Phrases):
    """The phrases of a game in which a player reads the clues, and judges the guesses."""

    topics_when: ClassVar = {Due.READING: {Topic.NEXT}, Due.GUESS: {Topic.JUDGE, Topic.NEXT}}

    def own(self) -> Iterator[Phrase]:
        yield from self.say("next_clue_aloud", Topic.NEXT, mv.Next())
        yield from _when_stuck(self, Topic.JUDGE)
        yield from self.say("clues_left", Topic.JUDGE, rq.Query("left"))
        verdicts = {way: each == "right" for each in ("right", "wrong") for way in self.ways(each)}
        verdict, player = Slot(verdicts, "correct"), self.player_slot()
        yield from self.say("judge", Topic.JUDGE, mv.Judge, player=player, verdict=verdict)

    def buttons(self) -> Iterator[Phrase]:
        yield from self.say("button_first_clue", Topic.NEXT, mv.Next())
        yield from _buzzer(self)

    def advice(self) -> Mapping[Topic, Words]:
        judging = msg(
            "The reader says: {player} is right, or {player} is wrong. Say next for another clue.",
            player=self.players[0],
        )
        return {**super().advice(), Topic.JUDGE: judging}

    def brief_advice(self) -> Mapping[Topic, Words]:
        return {Topic.JUDGE: msg("The reader says right or wrong.")}
