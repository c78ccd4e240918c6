"""Guess the Snake on the page: the clues so far, and the buzzers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.base.messages import Words, msg, msg_in
from companion.decks.model import Deck, written
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.faces import Json, face
from companion.games.game import Due
from companion.games.guess.events import GuessView
from companion.games.guess.moves import AllGiveUp, GiveUp, Hint
from companion.games.guess.narration import hint_in_words
from companion.games.guess.rules import a_player_reads, guesses_each
from companion.games.page import (
    Button,
    Buzz,
    Input,
    Page,
    Stake,
    doing,
    next_button,
    own_button,
    show_button,
)

_HINT = Button("hint", msg("Hint"), Hint, stake=Stake.EVERY_MOVE, look="plain", needs=(Hint(),))
_GIVE_UP = Button("all give up", msg("Give up"), AllGiveUp, "more", confirm=AllGiveUp.check)


class GuessPage(Page):
    role = msg_in("the player on turn", "Reads")
    script = Path(__file__).with_name("stage.js")
    view: GuessView

    def buttons(self) -> Iterator[Button]:
        if self.view.due is Due.READING:
            yield self._starting_to_read()
            return
        yield from (self._buzzer(*each) for each in self.view.guesses_left.items())
        for holder in self.buzzed[:1]:
            yield from self._guess_of(holder)
        for player in self.buzzed:
            passing = own_button(
                f"pass {player}", msg("Pass"), doing(Buzz(player, on=False)), player
            )
            yield replace(passing, look="plain", hint=player, where_buzzed=True)
        guessers = tuple(player for player, left in self.view.guesses_left.items() if left)
        if not self.buzzed:
            yield from (replace(b, place="more") for p in guessers for b in self._guess_of(p))
        latest = self.view.clues[-1]
        onward = next_button(msg("Next clue") if latest.number < latest.of else msg("Give up"))
        yield replace(onward, needs=(mv.Next(),))
        yield replace(_HINT, place="more") if self.buzzed else _HINT
        if len(guessers) > 1 and not self.buzzed:
            who = Input("player", "player", msg("Who gives up on this card?"), guessers)
            yield Button("give up", msg("Someone gives up"), GiveUp, "more", asks=(who,))
        if latest.number < latest.of:
            yield replace(_GIVE_UP, needs=(AllGiveUp(),))

    def _starting_to_read(self) -> Button:
        if self.deck.unlisted:
            return next_button(msg("First clue"))
        reader = self.view.turn
        prompt = msg("{player}, which is your top card?", player=reader)
        ask = Input("cards", "card", prompt, private=True, marks=self._marks)
        return show_button(reader, msg("{player}'s secret card", player=reader), ask)

    @property
    def _marks(self) -> tuple[tuple[str, Words], ...]:
        # Translators: these three stand beside a card's name, and say why it cannot be the one.
        marks = dict.fromkeys(self.view.ruled_out, msg("not it"))
        marks |= dict.fromkeys(self.view.wrong, msg("guessed"))
        marks |= dict.fromkeys(self.view.played, msg("gone"))
        return tuple(sorted(marks.items()))

    def _buzzer(self, player: str, guesses_left: int) -> Button:
        hint = msg("Buzz") if guesses_left else msg("No guesses left")
        if player in self.buzzed:
            place = self.buzzed.index(player)
            hint = msg("Number {place} in line", place=place + 1) if place else msg("First!")
        return replace(
            own_button(f"buzz {player}", player, doing(Buzz(player)), player),
            hint=hint,
            enabled=bool(guesses_left),
            look="buzzer lit" if player in self.buzzed[:1] else "buzzer",
        )

    def _guess_of(self, player: str) -> Iterator[Button]:
        def guessing(fitting: str) -> mv.Guess:
            return mv.Guess(fitting, player)

        if self.deck.unlisted:
            yield _judging(player, True, msg("{player} is right", player=player))
            yield _judging(player, False, msg("{player} is wrong", player=player))
            return
        read = () if a_player_reads(self.deck, self.setup) else self.view.clues
        so_far: tuple[tuple[Words, Words], ...] = (
            *((msg("Hint"), hint_in_words(hint)) for hint in self.view.hints),
            *((clue.label, self._clue_text(clue)) for clue in read),
        )
        prompt, names = msg("{player}, which card is it?", player=player), self.view.offered
        ask = Input("fitting", "card", prompt, among=names, marks=self._marks, reminders=so_far)
        label = msg("{player}'s guess", player=player)
        yield own_button(f"guess {player}", label, guessing, player, ask)

    def seat(self, player: str) -> Json:
        left = self.view.guesses_left.get(player)
        guesses = None if left is None else {"left": left, "of": guesses_each(self.setup)}
        return {**super().seat(player), "guesses": guesses}

    def stage(self) -> Json:
        deck, view, verdict = self.deck, self.view, self.verdict
        wrong = [event for event in self.since if isinstance(event, ev.Guessed) and event.card]
        last = None
        # The referee's own next card follows at once, so the last stays until play moves on.
        lingers = not view.clues or (not view.turn and len(view.clues) == 1 and not wrong)
        if isinstance(verdict, ev.Revealed) and lingers:
            got_it = msg("{player} got it!", player=verdict.player)
            last = {
                "headline": got_it if verdict.player else msg("Nobody got it"),
                "face": face(deck, verdict.card) if verdict.card else None,
            }
        read = {clue.label: self._clue_text(clue) for clue in view.clues}
        return {
            "kind": "guess",
            "card": view.round,
            "cards": min(self.setup.rounds or len(deck.cards), len(deck.cards)),
            "clues": [{"label": label, "text": read.get(label)} for label in deck.clues],
            "wrong": [{"player": each.player, "card": each.card} for each in wrong],
            "hints": list(map(hint_in_words, view.hints)),
            "names": list(map(self._candidate, view.offered)),
            "last": last,
            "settled": bool(last and not read),
        }

    def _candidate(self, name: str) -> Json:
        """A name on offer. It gets no photograph of a whole card, which would answer the clues."""
        picture = None if self.deck.by_picture else face(self.deck, name)["picture"]
        return {"name": name, "picture": picture, "out": name in self.view.ruled_out}

    def _clue_text(self, clue: ev.Clue) -> Words:
        if a_player_reads(self.deck, self.setup):
            return msg("read aloud")
        if clue.value is not None:
            return written(self.deck.category(clue.label), clue.value)
        return clue.text or msg("not known")

    @staticmethod
    def recap(deck: Deck, verdict: Mapping[str, Any]) -> tuple[Words, Words]:
        if verdict["event"] != ev.Revealed.name:
            return Page.recap(deck, verdict)
        card = verdict["card"] or msg("the card")
        if player := verdict["player"]:
            return msg("{player} guessed {card}", player=player, card=card), ""
        return msg("Nobody guessed {card}", card=card), ""


def _judging(player: str, correct: bool, label: Words) -> Button:
    name, judge = f"{'right' if correct else 'wrong'} {player}", doing(mv.Judge(correct, player))
    return replace(own_button(name, label, judge, player), look="yes" if correct else "no")
