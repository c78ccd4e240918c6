"""What the referee says in Hissteria."""

from collections.abc import Sequence

from companion.base.text import counted, listed
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import View
from companion.games.hissteria.events import (
    CardsMissing,
    CardsReassigned,
    CardsRestored,
    DropCalledOff,
    FoulWithdrawn,
    HandsClash,
    HissteriaView,
)
from companion.games.narration import GameNarrator, side
from companion.games.requests import Query


class HissteriaNarrator(GameNarrator):
    def turn(self, player: str) -> str:
        return f"{player}, your turn to ask."

    def openings(self) -> list[str]:
        players = (f"{player}," for player in self._setup.players)
        return [*players, *(f"{each.name}:" for each in self._deck.sets)]

    def waiting_for(self, view: View) -> str:
        shown = "" if self.taps_cards or self.taps_words else _shown(view)  # a screen lists them
        return shown + ((view.pending and self.say(view.pending, ())) or self.turn(view.turn))

    def what_to_tap(self, view: View) -> str:
        return "Tap whom you ask." if self.taps_words and not view.pending else ""

    def public_facts(self, query: Query, view: View) -> str:
        points = {each.name: counted(each.points, "point") for each in self._deck.sets}
        if query.about == "set":
            state = points[query.set] if query.set in view.sets_left else "out of the game"
            return f"{query.set}, {state}: {listed(self._deck.cards_of(query.set))}."
        if isinstance(view, HissteriaView) and view.set_missing:
            return f"{_shown(view)}Still to find: {listed(view.set_missing)}."
        return f"Still in play: {'; '.join(f'{s}, {points[s]}' for s in view.sets_left)}."

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case ev.HandDue() if self.taps_cards:
                cards = counted(event.count, "card")
                return f"{event.player}, tap your hand and pick {cards}, where nobody can see."
            case ev.HandDue():
                return f"{event.player}, show me {counted(event.count, 'card')}, to me alone."
            case ev.CardsShown() if event.missing and event.count > 1:
                return f"{event.missing} more to show."
            case ev.LastRoundAgain():
                return "Time is up, so the game ends after this ask or drop."
            case HandsClash():
                return "The hands do not add up. I will look at them again until they do."
            case ev.AnswerDue():
                return f"{event.target}, have you got {event.card}?"
            case ev.SetDue():
                show = "tap your name and pick" if self.taps_cards else "show"
                then = "tap Next player" if self.taps_words else "say next"
                return (
                    f"{event.player}, {show} your {event.set}, then {then}. "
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
            case CardsMissing():
                way_out = "tap Call off the drop" if self.taps_words else "say skip to call it off"
                return f"Nobody has shown {listed(event.cards, 'or')}. Look again, or {way_out}."
        return self._correction(event, batch)

    def _correction(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case CardsReassigned():
                cards = "that card is" if event.count == 1 else f"those {event.count} cards are"
                again = f" I judge {event.set} again." if event.set else ""
                return f"Correction: {cards} {event.player}'s, not {event.was}'s.{again}"
            case ev.CardsWithdrawn():
                return f"I have forgotten {counted(event.count, 'card')} shown for {event.player}."
            case CardsRestored():
                return f"I count {counted(event.count, 'card')} for {event.player} again."
            case FoulWithdrawn():
                return f"{event.player}'s foul over {event.about} is off."
            case DropCalledOff():
                return f"The drop of {event.set} is off. Everyone keeps their cards."
            case ev.Undone() if event.sets:
                return f"{super().say(event, batch)} Those points are off."
        return super().say(event, batch)

    def _drop(self, drop: ev.SetDropped) -> str:
        teams = listed([side(team) for team in drop.to])
        points = counted(drop.points_each, "point") + " each" * (len(drop.to) > 1)
        if drop.complete:
            return f"{drop.set}: complete! {points} to {teams}."
        return f"{drop.set}: not complete. {points} to {teams}. Put the whole set aside."


def _shown(view: View) -> str:
    shown = view.set_shown if isinstance(view, HissteriaView) else {}
    return "".join(f"{player} has shown {listed(cards)}. " for player, cards in shown.items())
