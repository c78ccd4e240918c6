"""What the referee says when the values of a bought pack are read aloud."""

from collections.abc import Sequence

from companion.base.text import listed
from companion.decks.figures import context_of, read_figure, settled
from companion.decks.notation import TIME
from companion.decks.reading import readings
from companion.games import events as ev
from companion.games import remarks as rm
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.trumps.narration import TrumpsNarrator
from companion.language.numbers import spoken_figure


class ValueNarrator(TrumpsNarrator):
    def waiting_for(self, view: View) -> str:
        if view.due is Due.VALUES:
            return f"{view.awaiting[0]}, your {view.category}?"
        return super().waiting_for(view)

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        match event:
            case ev.ValueRead() if any(isinstance(each, ev.Amended) for each in batch):
                plain = self._value(event.category, event.value)
                said = spoken_figure(event.figure) if event.figure else plain
                return f"{event.player}, {said}." + f" {event.next}?" * bool(event.next)
            case ev.ValueRead():
                return f"{event.next}?" if event.next else None
            case ev.ValueUnclear() if event.figure.form == TIME:
                ways = (each for each in readings(event.figure.doubt, ".") if each.form == TIME)
                said = ", or ".join(map(spoken_figure, ways))
                return f"{event.player}, is that {said}? Say it again, with its units."
            case ev.ValueUnclear():
                said = spoken_figure(event.figure, with_unit=False)
                return f"{event.player}, {said} what? Say it again, with its unit."
            case rm.Started():
                lowest = [each.label for each in self._deck.categories if each.wins == "low"]
                rule = f" Lowest wins in {listed(lowest)}." if lowest else " Highest wins."
                return f"{super().say(event, batch)}{rule}"
        return super().say(event, batch)

    def _declaring(self, view: View) -> str | None:
        """It cannot see the cards, so it asks everyone at once, in order."""
        if not (self._has_open_stage and view.due is Due.CALL):
            return None
        return f"Declare your cards: {', then '.join(view.awaiting)}. Then {view.turn} calls."

    def _draw(self, drawn: ev.RoundDrawn) -> str:
        best = self._deciding(drawn)
        return f"A draw, at {best}." if best else "A draw."

    def _win(self, won: ev.RoundWon) -> str:
        """Any mishearing that changes the winner shows in the winning value, so that is enough."""
        if not (best := self._deciding(won)):
            return f"{won.player} wins."
        way = self._bare_way(self._deck.category(won.category))
        return f"{won.player} wins, {way}{best}."

    def _deciding(self, ended: ev.RoundWon | ev.RoundDrawn) -> str:
        """The best value. Where the units differ, it has its own, and so has a rival's."""
        if ended.value is None:
            return ""
        category = self._deck.category(ended.category)
        plays = [play for play in ended.plays if play.value is not None]
        plays.sort(key=lambda play: abs((play.value or 0) - (ended.value or 0)))
        read = [read_figure(play.written, context_of(category)) for play in plays]
        if not read or not read[0]:
            return self._value(ended.category, ended.value, with_unit=False)
        best, *rest = settled([each for each in read if each], context_of(category))
        if rival := next((each for each in rest if each.unit not in ("", best.unit)), None):
            return f"{spoken_figure(best)} against {spoken_figure(rival)}"
        if best.form or best.scaled or best.qualifier or best.unit:
            return spoken_figure(best, with_unit=False)
        return self._value(ended.category, best.amount, with_unit=False)
