"""What players say in Guess the Snake."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from companion.base.messages import Words
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.games.guess.moves import AllGiveUp, GiveUp, Hint
from companion.games.phrases import (
    ARTICLE,
    Phrase,
    Phrases,
    Topic,
    guess,
    how_to,
    owner_slot,
    player_slot,
    simple,
)
from companion.language.grammar import Slot, one_of, perhaps

_GUESS_STARTS = ("is it", "it's", "i think it's", "i guess")


def when_stuck(topic: Topic, players: tuple[str, ...]) -> Iterator[Phrase]:
    yield simple(topic, Hint(), "hint", "give me a hint")
    yield simple(topic, mv.Pass(), "i don't know", "pass")
    yield simple(topic, GiveUp(), "give up")
    yield simple(topic, GiveUp(alone=True), "i give up")
    yield simple(topic, AllGiveUp(), "we give up")
    yield Phrase(topic, (owner_slot(players), one_of("gives up")), GiveUp)
    yield how_to(topic, "Say their name, then: gives up.", "someone gives up")


def buzzer(players: tuple[str, ...]) -> Phrase:
    """It bears a name. Said aloud, that begins a sentence, so the rest is waited for."""
    return how_to(Topic.TYPED, "{player}, what is your guess?", player_slot(players))


class GuessPhrases(Phrases):
    topics_when: ClassVar = {Due.READING: {Topic.NEXT}, Due.GUESS: {Topic.GUESS, Topic.NEXT}}

    def own(self) -> Iterator[Phrase]:
        yield simple(Topic.NEXT, mv.Next(), "next", "next clue", "another clue")
        yield simple(Topic.GUESS, rq.Query("clues"), "repeat the clues", "what are the clues")
        yield simple(Topic.GUESS, rq.Query("left"), "what is left", "what's left")
        yield from when_stuck(Topic.GUESS, self.players)
        card = self.card_slot()
        lead = perhaps(
            "the",
            *(
                f"{start} {article}".strip()
                for start in _GUESS_STARTS
                for article in ("", "the", "a")
            ),
        )
        yield Phrase(Topic.GUESS, (lead, card), guess)
        yield Phrase(Topic.GUESS, (owner_slot(self.players), card), guess)
        yield Phrase(
            Topic.GUESS,
            (owner_slot(self.players), one_of(*_GUESS_STARTS, "says"), ARTICLE, card),
            guess,
        )

    def buttons(self) -> Iterator[Phrase]:
        owner = player_slot(self.players, suffix="'s")
        yield how_to(Topic.GUESS, "Say {player}, and then the card.", owner, "guess")
        advice = "Show it to the camera alone, or type: {player} shows, and its name."
        yield how_to(Topic.NEXT, advice, owner, "secret card")
        yield buzzer(self.players)

    def advice(self) -> Mapping[Topic, Words]:
        return {
            **super().advice(),
            Topic.GUESS: f"Guess with your name first, as in: {self.players[0]}, and then the "
            "card. Or say next, hint, or give up.",
        }

    def brief_advice(self) -> Mapping[Topic, Words]:
        return {Topic.GUESS: "Say your name, then the card."}


class JudgingPhrases(Phrases):
    topics_when: ClassVar = {Due.READING: {Topic.NEXT}, Due.GUESS: {Topic.JUDGE, Topic.NEXT}}

    def own(self) -> Iterator[Phrase]:
        player = player_slot(self.players)
        yield simple(Topic.NEXT, mv.Next(), "next", "next clue", "ready")
        yield from when_stuck(Topic.JUDGE, self.players)
        yield simple(Topic.JUDGE, rq.Query("left"), "what is left", "what's left")
        verdict = Slot({"right": True, "correct": True, "wrong": False}, "correct")
        yield Phrase(Topic.JUDGE, (player, one_of("is", "was"), verdict), mv.Judge)
        yield Phrase(Topic.JUDGE, (verdict, player), mv.Judge)
        yield Phrase(Topic.JUDGE, (perhaps("that's"), verdict), mv.Judge)

    def buttons(self) -> Iterator[Phrase]:
        yield simple(Topic.NEXT, mv.Next(), "first clue")
        yield buzzer(self.players)

    def advice(self) -> Mapping[Topic, Words]:
        first = self.players[0]
        judging = f"The reader says: {first} is right, or {first} is wrong."
        return {**super().advice(), Topic.JUDGE: f"{judging} Say next for another clue."}

    def brief_advice(self) -> Mapping[Topic, Words]:
        return {Topic.JUDGE: "The reader says right or wrong."}
