"""Guess with a bought pack: its rules, phrases, narration and page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Self

from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Refusal
from companion.games.guess.narration import GuessNarrator
from companion.games.guess.page import GuessPage
from companion.games.guess.rules import GuessTheSnake
from companion.games.page import Button, doing, next_button, own_button


class ReadAloudGuess(GuessTheSnake):
    """A person reads the clues and judges the guesses. The referee prompts, and keeps count."""

    _sees_cards = False

    def _choices(self, player: str) -> Iterable[mv.Move]:
        return () if player in self.gone else (mv.Next(),)

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Next() if not self.secret:
                stand_in = next(
                    card.name for card in self.deck.cards if card.name not in self.spent
                )
                return self._show(mv.Show((stand_in,)), events)
            case mv.Judge():
                return self._count_guess(self._guesser(move), move.correct, None, events)
            case mv.Show() | mv.Guess():
                raise Refusal("I cannot see this pack. The reader says who is right or wrong.")
        return super()._apply(move, events)

    def _check_under_way(self) -> None:
        if not self.secret:
            raise Refusal(f"{self.reader}, say next to begin.")


class PromptingNarrator(GuessNarrator):
    def turn(self, player: str) -> str:
        then = "tap First clue" if self.taps_words else "say next"
        return f"{player}, look at your top card, and {then}."

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        if isinstance(event, ev.Revealed):
            return f"{event.reader}, show the card to all, and put it aside."
        return super().say(event, batch)

    @property
    def _a_player_reads(self) -> bool:
        return True


class JudgingPage(GuessPage):
    def _starting_to_read(self) -> Button:
        return next_button("First clue")

    def _guess_of(self, player: str) -> Iterator[Button]:
        for correct, word in ((True, "right"), (False, "wrong")):
            judge = doing(mv.Judge(correct, player))
            button = own_button(f"{word} {player}", f"{player} is {word}", judge, player)
            yield replace(button, look="yes" if correct else "no")

    def _clue_text(self, clue: ev.Clue) -> str:
        return "read aloud"
