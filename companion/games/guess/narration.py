"""What the referee says in Guess the Snake."""

from collections.abc import Sequence

from companion.base.text import listed
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.guess.events import GuessView, GuessWithdrawn, Hinted, NamesOffered, Passed
from companion.games.guess.rules import PLAYERS_READ, POINTS
from companion.games.narration import GameNarrator
from companion.games.requests import Query
from companion.language.numbers import in_words, spoken_value

_HINTS = {
    "set": "Its family is {}.",
    "letter": "Its first letter is {}.",
    "not": "It is not {}.",
    "reader": "{}, give a hint.",
}


def hint_in_words(hint: Hinted) -> str:
    return _HINTS[hint.about].format(hint.text)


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
            how = _choice_in(view) or "Guess, or say next."
            if self.taps_words:
                how = f"Buzz, or tap {'Next clue' if read < of else 'Give up'}."
            return f"That was clue {read} of {of}. {how}"
        return self.turn(view.turn)

    def public_facts(self, query: Query, view: View) -> str:
        if query.about == "clues":
            hints = view.hints if isinstance(view, GuessView) else ()
            said = (*map(self._clue, view.clues), *map(hint_in_words, hints), _choice_in(view))
            return " ".join(said).strip() or "No clue has been read yet."
        guesses = [f"{player} {left}" for player, left in view.guesses_left.items()]
        return f"Guesses left: {', '.join(guesses)}." if guesses else self.waiting_for(view)

    def will_not_tell_of(self, card: str, view: View) -> str | None:
        """The same for every card that is still to come, so it tells nothing of the secret one."""
        if isinstance(view, GuessView) and view.clues and card not in view.played:
            return "Not while you are guessing: it could give the card away. Ask me afterwards."
        return None

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case ev.Clue():
                new_card = event.number == 1 and self._setup.shuffle
                lead = "New card. " if new_card else "Last clue. " * (event.number == event.of)
                return lead + self._clue(event)
            case NamesOffered():
                return f"Is it {listed(event.cards, 'or')}?"
            case Hinted():
                return hint_in_words(event)
            case Passed() if event.gave_up and event.player:
                return f"{event.player} gives up on this card."
            case Passed():
                return "All right."
            case GuessWithdrawn() if event.points:
                return f"{event.player}'s guess and its {event.points} points are off."
            case GuessWithdrawn():
                return f"{event.player} has that guess back."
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

    @property
    def _a_player_reads(self) -> bool:
        return bool(self._setup.option(PLAYERS_READ))

    def _clue(self, clue: ev.Clue) -> str:
        if self._a_player_reads:
            return f"Read out: {clue.label}."
        text = clue.text or "not known"
        if clue.value is not None:
            category = self._deck.category(clue.label)
            scale = f" out of {in_words(category.out_of)}" if category.out_of else ""
            text = spoken_value(category, clue.value) + scale
        return f"{clue.label}: {text}" + "." * (text[-1] not in ".!?")


def _choice_in(view: View) -> str:
    """Of the names offered, those that have not been ruled out for all to hear."""
    if not isinstance(view, GuessView) or not view.offered:
        return ""
    return f"Is it {listed([n for n in view.offered if n not in view.ruled_out], 'or')}?"
