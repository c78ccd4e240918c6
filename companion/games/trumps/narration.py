"""What the referee says in Classic and Trump."""

from collections.abc import Sequence

from companion.base.text import counted
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Due, View
from companion.language import remarks as rm
from companion.language.narration import GameNarrator, syllables
from companion.language.numbers import spoken_value

# The category's echo and the verdict together; a syllable takes up to a quarter of a second.
_SYLLABLES_A_ROUND = 16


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
        unseen = view.turn not in view.shown or view.turn not in self._setup.computers
        call = [self.turn(view.turn)] if view.due is Due.CALL and unseen else []
        showing = view.awaiting and (view.shown or not call)
        return " ".join([*call, f"{view.awaiting[0]}, your card."] if showing else call)

    def what_to_tap(self, view: View) -> str:
        if view.due is Due.CALL:
            return "Tap a category." * (self.taps_words and view.turn not in self._setup.computers)
        by_touch = {Due.CARDS: self.taps_cards and self.taps_words, Due.VALUES: self.taps_words}
        return "Tap your name." if by_touch.get(view.due) else ""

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
                return "A draw. Cards to the centre." + again * goes_on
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

    def _win(self, won: ev.RoundWon) -> str:
        """The fullest wording that keeps the round's speech within four seconds."""
        if won.value is None:
            return f"{won.player} wins."
        category = self._deck.category(won.category)
        low = "earliest" if category.kind == "year" else "lowest"
        way = f"with the {low}:" if category.wins == "low" else "with"
        lead = f"{won.player} wins, {'ranked' if category.kind == 'rank' else way}"
        values = [self._value(won.category, won.value, with_unit=unit) for unit in (True, False)]
        if won.value >= 10_000 and not self.always_says_the_value:
            leading = round(won.value, 2 - len(str(int(won.value))))
            values.append(f"about {self._value(won.category, leading, with_unit=False)}")
        for value in values:
            if syllables(f"{won.category} {lead} {value}") <= _SYLLABLES_A_ROUND:
                return f"{lead} {value}."
        if self.always_says_the_value:
            return f"{lead} {values[-1]}."
        return f"{won.player} wins{f', with the {low}' * (category.wins == 'low')}."
