"""What the referee says in Guess the Snake."""

from collections.abc import Sequence

from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.guess.rules import POINTS
from companion.language.narration import GameNarrator
from companion.language.numbers import in_words, spoken_value
from companion.language.requests import Query


class GuessNarrator(GameNarrator):
    def turn(self, player: str) -> str:
        if self.taps_cards:
            return f"{player}, tap your secret card, where nobody can see."
        return f"{player}, show your top card to me alone."

    def openings(self) -> list[str]:
        clues = [f"{label}:" for label in self._deck.clues]
        return [*clues, *(f"Right, {player}!" for player in self._setup.players)]

    def waiting_for(self, view: View) -> str:
        if view.due is Due.GUESS:
            read, of = len(view.clues), view.clues[0].of
            tap = f"Buzz, or tap {'Next clue' if read < of else 'Give up'}"
            return (
                f"That was clue {read} of {of}. {tap if self.taps_words else 'Guess, or say next'}."
            )
        return self.turn(view.turn)

    def public_facts(self, query: Query, view: View) -> str:
        if query.about == "clues":
            return " ".join(map(self._clue, view.clues)) or "No clue has been read yet."
        guesses = [f"{player} {left}" for player, left in view.guesses_left.items()]
        return f"Guesses left: {', '.join(guesses)}." if guesses else self.waiting_for(view)

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case ev.Clue():
                new_card = event.number == 1 and self._setup.shuffle
                lead = "New card. " if new_card else "Last clue. " * (event.number == event.of)
                return lead + self._clue(event)
            case ev.Guessed() if event.correct:
                return f"Right, {event.player}! {POINTS} points."
            case ev.Guessed():
                wrong = f"Not {event.card}" if event.card else "Wrong"
                return f"{wrong}. {event.player} has {event.guesses_left or 'none'} left."
            case ev.Revealed() if event.card:
                return f"It was {event.card}. {self._deck.card(event.card).reveal}".strip()
            case ev.Revealed():
                return f"Skipped. {event.reader}, put your top card aside."
        return super().say(event, batch)

    def _clue(self, clue: ev.Clue) -> str:
        text = clue.text or "not known"
        if clue.value is not None:
            category = self._deck.category(clue.label)
            scale = f" out of {in_words(category.out_of)}" if category.out_of else ""
            text = spoken_value(category, clue.value) + scale
        return f"{clue.label}: {text}" + "." * (text[-1] not in ".!?")
