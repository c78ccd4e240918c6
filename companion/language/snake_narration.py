"""What the referee says in Guess the Snake and Hissteria."""

from companion.base.text import counted, listed
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.guess import POINTS
from companion.games.setup import Setup
from companion.language.numbers import in_words, spoken_value
from companion.language.requests import Query


def side(name: str) -> str:
    """A player, or a team by its first member."""
    first, plus, _ = name.partition("+")
    return f"{first.strip()}'s team" if plus else name


class SnakeNarrator:
    def __init__(self, deck: Deck, setup: Setup) -> None:
        self._deck, self._setup = deck, setup

    def turn(self, player: str) -> str | None:
        if self._deck.unlisted and self._setup.game == "guess":
            return f"{player}, look at your top card, and say next."
        return {
            "guess": f"{player}, show your top card to me alone.",
            "hissteria": f"{player}, your turn to ask.",
        }.get(self._setup.game)

    def openings(self) -> list[str]:
        players = self._setup.players
        if self._setup.game == "guess":
            clues = [f"{label}:" for label in self._deck.clues]
            return [*clues, *(f"Right, {player}!" for player in players)]
        return [*(f"{p}," for p in players), *(f"{each.name}:" for each in self._deck.sets)]

    def waiting_for(self, view: View) -> str:
        if view.pending:
            return self.say(view.pending) or ""
        if view.due is Due.GUESS:
            return f"That was clue {len(view.clues)} of {view.clues[0].of}. Guess, or say next."
        return self.turn(view.turn) or ""

    def public_facts(self, query: Query, view: View) -> str:
        points = {each.name: counted(each.points, "point") for each in self._deck.sets}
        if query.about == "clues":
            return " ".join(map(self._clue, view.clues)) or "No clue has been read yet."
        if query.about == "set":
            state = points[query.set] if query.set in view.sets_left else "out of the game"
            return f"{query.set}, {state}: {listed(self._deck.cards_of(query.set))}."
        if view.sets_left:
            return f"Still in play: {'; '.join(f'{s}, {points[s]}' for s in view.sets_left)}."
        guesses = [f"{player} {left}" for player, left in view.guesses_left.items()]
        return f"Guesses left: {', '.join(guesses)}." if guesses else self.waiting_for(view)

    def say(self, event: Event) -> str | None:
        match event:
            case ev.Clue() if self._deck.unlisted:
                return "Last clue. " * (event.number == event.of) + f"Read out: {event.label}."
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
            case ev.Revealed() if self._deck.unlisted:
                return f"{event.reader}, show the card to all, and put it aside."
            case ev.Revealed():
                return f"Skipped. {event.reader}, put your top card aside."
            case ev.HandDue():
                return f"{event.player}, show me {counted(event.count, 'card')}, to me alone."
            case ev.CardsShown() if event.missing and event.count > 1:
                return f"{event.missing} more to show."
            case ev.AnswerDue():
                return f"{event.target}, have you got {event.card}?"
            case ev.SetDue():
                return (
                    f"{event.player}, show your {event.set}, then say next. "
                    f"{counted(event.missing, 'card')} to find."
                )
            case ev.Asked() if event.given:
                return f"{event.target}, give {event.player} {event.card}."
            case ev.Asked():
                return f"{event.target} has no {event.card}."
            case ev.SetDropped():
                return self._drop(event)
            case ev.SetsAwarded():
                return f"Only {side(event.team)} has cards, and scores {listed(event.sets)}."
            case ev.Foul(kind="card_denied"):
                return f"Foul: {event.player} denied having {event.about}."
            case ev.Foul():
                return f"Foul: {event.player} went for {event.about} without holding one."
            case ev.Skipped():
                return "Skipped."
        return None

    def _clue(self, clue: ev.Clue) -> str:
        text = clue.text or "not known"
        if clue.value is not None:
            category = self._deck.category(clue.label)
            scale = f" out of {in_words(category.out_of)}" if category.out_of else ""
            text = spoken_value(category, clue.value) + scale
        return f"{clue.label}: {text}" + "." * (text[-1] not in ".!?")

    def _drop(self, drop: ev.SetDropped) -> str:
        teams = listed([side(team) for team in drop.to])
        points = counted(drop.points_each, "point") + " each" * (len(drop.to) > 1)
        if drop.complete:
            return f"{drop.set}: complete! {points} to {teams}."
        return f"{drop.set}: not complete. {points} to {teams}. Put the whole set aside."
