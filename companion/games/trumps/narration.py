"""What the referee says in Classic and Trump."""

from collections.abc import Sequence

from companion.base.text import counted
from companion.decks.model import Category
from companion.decks.number_words import SCALE_NAMES
from companion.decks.units import tidy
from companion.games import events as ev
from companion.games import remarks as rm
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.narration import GameNarrator, syllables
from companion.language.numbers import in_words, spoken_value

_SYLLABLES_A_VERDICT = 17  # a syllable takes up to a quarter of a second


class TrumpsNarrator(GameNarrator):
    always_says_the_value = False

    def turn(self, player: str) -> str:
        if player not in self._setup.computers:
            return f"{player}, your call."
        if self._setup.shuffle:
            return f"{player}'s call. {self._next}"
        return (
            f"{player}'s call. {'Tap its name' if self.taps_cards else 'Turn its top card to me'}."
        )

    @property
    def _next(self) -> str:
        return "Tap Next round." if self.taps_words else "Say next."

    def waiting_for(self, view: View) -> str:
        if view.due is Due.MOVE:
            return self._next if view.category else self.turn(view.turn)
        if view.facing:
            return f"{view.turn}, your call, with {view.facing}."
        if declaring := self._declaring(view):
            return declaring
        unseen = view.turn not in view.shown or view.turn not in self._setup.computers
        call = [self.turn(view.turn)] if view.due is Due.CALL and unseen else []
        showing = view.awaiting and (view.shown or not call)
        return " ".join([*call, f"{view.awaiting[0]}, your card."] if showing else call)

    def what_to_tap(self, view: View) -> str:
        if view.due is Due.CALL:
            return "Tap a category." * (self.taps_words and view.turn not in self._setup.computers)
        by_touch = {Due.CARDS: self.taps_cards and self.taps_words, Due.VALUES: self.taps_words}
        return "Tap your name." if by_touch.get(view.due) else ""

    def prompt_after(self, events: Sequence[Event], view: View) -> str | None:
        moved_on = any(isinstance(each, ev.Turn | ev.Shown) for each in events)
        asked = isinstance(events[-1], ev.Turn) and view.turn in self._setup.computers
        declares = self._has_open_stage and view.due is Due.CALL
        return self.waiting_for(view) or None if declares and moved_on and not asked else None

    @property
    def _has_open_stage(self) -> bool:
        """When the referee holds the cards, it names them itself."""
        return self._setup.open_stage and not self._setup.shuffle

    def _declaring(self, view: View) -> str | None:
        if not (self._has_open_stage and view.due is Due.CALL and view.awaiting):
            return None
        player = view.awaiting[0]
        if player in self._setup.computers:
            return None if player == view.turn else f"Now {player}'s card."
        return f"{player}, declare your card." + " Tap your name." * (
            self.taps_cards and self.taps_words
        )

    def openings(self) -> list[str]:
        wins = [f"{player} wins{stop}" for stop in ",." for player in self._setup.players]
        return [*wins, "A draw.", *(f"{each.label}." for each in self._deck.categories)]

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        amended = next((each for each in batch if isinstance(each, ev.Amended)), None)
        match event:
            case rm.Started() if spare := self._setup.left_over(len(self._deck.cards)):
                rest = f" {counted(spare, 'card')} to the centre." * (not event.resumed)
                return f"{super().say(event, batch)}{rest}"
            case ev.Amended():
                return f"Correction to round {event.round}."
            case ev.RoundEnded() if amended and amended.replaces:
                return self._settled_again(event, amended)
            case ev.Turn() if event.player in self._setup.computers:
                return self.turn(event.player)
            case ev.Called() if event.player in self._setup.computers:
                return f"{event.player} calls {event.category}."
            case ev.TopCard():
                return self._top_card(event)
            case ev.Turn() if self._has_open_stage:
                return None  # the cards are asked for first
            case ev.Turn() if not amended and any(isinstance(each, ev.RoundWon) for each in batch):
                return None  # everyone knows that the winner calls
            case ev.Called():
                return f"{event.category}."
            case ev.Shown() if event.card:
                return f"{event.player} has {event.card}."
            case ev.Corrected():
                return f"{event.player}'s card says {self._value(event.category, event.value)}."
            case ev.RoundWon():
                return self._win(event) + " Take the centre too." * bool(event.from_centre)
            case ev.RoundDrawn():
                goes_on = event.same_category and not isinstance(batch[-1], ev.GameOver)
                again = f" {event.category} again." + f" {self._next}" * bool(self._setup.shuffle)
                return f"{self._draw(event)} Cards to the centre." + again * goes_on
            case ev.RoundSkipped():
                return "Round skipped. Top cards to the centre."
        return super().say(event, batch)

    def _top_card(self, top: ev.TopCard) -> str:
        values = self._deck.card(top.card).values.items()
        figures = (f"{label}, {self._value(label, value)}." for label, value in values)
        # Somebody who plays by touch has them on the buttons.
        return " ".join(
            [f"{top.player}, you have {top.card}.", *(() if self.taps_words else figures)]
        )

    def _value(self, label: str, value: float | None, *, with_unit: bool = True) -> str:
        if value is None:
            return "nothing"
        return spoken_value(self._deck.category(label), value, with_unit=with_unit)

    def _settled_again(self, new: ev.RoundEnded, amended: ev.Amended) -> str:
        assert amended.replaces
        was, now = amended.replaces.outcome, new.outcome
        if was == now:
            return f"{now} still wins." if now else "It is still a draw."
        verdict = self._win(new) if isinstance(new, ev.RoundWon) else "A draw."
        to = f"to {now}" if now else "to the centre"
        cards = f"{was}, pass those cards {to}." if was else "Take the cards from the centre."
        return f"{verdict} {cards}" + f" Round {amended.round + 1} starts again." * amended.restarts

    def _draw(self, drawn: ev.RoundDrawn) -> str:
        return "A draw."

    def _win(self, won: ev.RoundWon) -> str:
        """A long value loses its unit, and a very large one is then rounded."""
        lead = f"{won.player} wins" + f", with {won.card}" * bool(won.card)
        if won.value is None:
            return f"{lead}."
        category = self._deck.category(won.category)
        lead += f": {self._way(category)}" if won.card else f", {self._bare_way(category)}"
        values = [self._value(won.category, won.value, with_unit=unit) for unit in (True, False)]
        if won.value >= 10_000 and not self.always_says_the_value:
            values.append(f"about {_rounded(won.value)}")
        fitting = (each for each in values if syllables(lead + each) <= _SYLLABLES_A_VERDICT)
        return f"{lead}{next(fitting, min(values, key=syllables))}."

    def _bare_way(self, category: Category) -> str:
        """Where no card is named before it."""
        way = self._way(category)
        return f"with {way.replace(',', ':')}" if way.startswith("the") else way or "with "

    @staticmethod
    def _way(category: Category) -> str:
        if category.wins == "low" and category.kind != "rank":
            return "the earliest, " if category.kind == "year" else "the lowest, "
        rated = category.basis == "game rating"
        return "ranked " if category.kind == "rank" else "rated " * rated


def _rounded(value: float) -> str:
    leading = round(value, 2 - len(str(int(value))))
    size = max((each for each in (10**6, 10**9, 10**12) if each <= leading), default=1)
    return f"{in_words(tidy(leading / size))} {SCALE_NAMES[size] if size > 1 else ''}".strip()
