"""What the referee says in Classic and Trump."""

from collections.abc import Iterator, Sequence

from companion.base.messages import Words, listed, msg, plural, sentences
from companion.decks.notation import TIME
from companion.decks.reading import readings
from companion.games import events as ev
from companion.games import remarks as rm
from companion.games.events import Event
from companion.games.game import Due, View, card_count
from companion.games.narration import GameNarrator
from companion.games.trumps.verdicts import (
    draw_in_words,
    in_brief,
    rest_in_words,
    unchecked_in_words,
    win_in_words,
)
from companion.language.numbers import spoken_figure

_TAP_YOUR_NAME = msg("Tap your name.")


class TrumpsNarrator(GameNarrator):
    def turn(self, player: str) -> Words:
        if player not in self._setup.computers:
            if not (self._deck.cards or self._deck.categories):
                return msg("{player}, show me your top card.", player=player)
            return msg("{player}, your call.", player=player)
        show = msg("Tap its name.") if self.taps_cards else msg("Turn its top card to me.")
        whose = msg("{player}'s call.", player=player)
        return sentences(whose, self._next if self._setup.shuffle else show)

    @property
    def _next(self) -> Words:
        return msg("Tap Next round.") if self.taps_words else msg("Say next.")

    def waiting_for(self, view: View) -> Words:
        if isinstance(view.pending, ev.ValueDue):
            return self._value_due(view.pending)
        if view.due is Due.VALUES:
            return msg(
                "{player}, your {category}?", player=view.awaiting[0], category=view.category
            )
        if view.due is Due.MOVE:
            return self._next if view.category else self.turn(view.turn)
        if view.facing:
            return msg("{player}, your call, with {card}.", player=view.turn, card=view.facing)
        if declaring := self._declaring(view):
            return declaring
        unseen = view.turn not in view.shown or view.turn not in self._setup.computers
        call = self.turn(view.turn) if view.due is Due.CALL and unseen else ""
        if view.awaiting and (view.shown or not call):
            return sentences(call, msg("{player}, your card.", player=view.awaiting[0]))
        return call

    def what_to_tap(self, view: View) -> Words:
        calls = view.due is Due.CALL and view.turn not in self._setup.computers
        if calls and self.taps_words and self._deck.categories:
            return msg("Tap a category.")
        if view.is_disputed:
            return ""
        by_touch = {Due.CARDS: self.taps_cards and self.taps_words, Due.VALUES: self.taps_words}
        return _TAP_YOUR_NAME if by_touch.get(view.due) else ""

    def prompt_after(self, events: Sequence[Event], view: View) -> Words | None:
        if any(isinstance(each, ev.CategoriesRead) and each.first for each in events):
            calls = view.due is Due.CALL and view.turn not in self._setup.computers
            if calls and not self._has_open_stage:
                return self.turn(view.turn)
        moved_on = any(isinstance(each, ev.Turn | ev.Shown) for each in events)
        asked = isinstance(events[-1], ev.Turn) and view.turn in self._setup.computers
        declares = self._has_open_stage and view.due is Due.CALL
        return self.waiting_for(view) or None if declares and moved_on and not asked else None

    @property
    def _has_open_stage(self) -> bool:
        """Whether players name their cards. When the referee holds them, it does so itself."""
        return self._setup.open_stage and not self._setup.shuffle

    def _declaring(self, view: View) -> Words | None:
        if not (self._has_open_stage and view.due is Due.CALL and view.awaiting):
            return None
        player, *rest = view.awaiting
        if self._deck.unlisted:  # it cannot see the cards, so it asks everyone at once
            # Translators: as in "Asha, then Ben, then Cara".
            later = [msg("then {player}", player=each) for each in rest]
            return msg(
                "Declare your cards: {players}. Then {caller} calls.",
                players=sentences(player, *later, between=", "),
                caller=view.turn,
            )
        if player in self._setup.computers:
            return None if player == view.turn else msg("Now {player}'s card.", player=player)
        how = _TAP_YOUR_NAME if self.taps_cards and self.taps_words else None
        return sentences(msg("{player}, declare your card.", player=player), how)

    def openings(self) -> list[Words]:
        players = self._setup.players
        return [
            # Translators: exactly as your "{player} wins, with {card}: {value}." begins.
            *(msg("{player} wins,", player=player) for player in players),
            *(msg("{player} wins.", player=player) for player in players),
            msg("A draw."),
            *(msg("{category}.", category=each.label) for each in self._deck.categories),
        ]

    def say(self, event: Event, batch: Sequence[Event]) -> Words | None:
        amended = next((each for each in batch if isinstance(each, ev.Amended)), None)
        match event:
            case rm.Started():
                return sentences(super().say(event, batch), *self._starting(event))
            case ev.Amended():
                return msg("Correction to round {round}.", round=event.round)
            case ev.RoundWon() | ev.RoundDrawn() if amended and amended.replaces:
                return sentences(*self._settled_again(event, amended.replaces, amended.restarts))
            case ev.Turn(player) if player in self._setup.computers:
                return self.turn(player)
            case ev.Turn() if self._has_open_stage:
                return None  # the cards are asked for first
            case ev.Turn() if not amended and any(isinstance(each, ev.RoundWon) for each in batch):
                return None  # everyone knows that the winner calls
            case ev.Called(player, label) if player in self._setup.computers:
                return msg("{player} calls {category}.", player=player, category=label)
            case ev.Called():
                return msg("{category}.", category=event.category)
            case ev.TopCard():
                return sentences(*self._top_card(event))
            case ev.Shown(player, card) if card:
                return msg("{player} has {card}.", player=player, card=card)
            case ev.UnknownCard():
                warning = msg("My counts may be short, so recount before the end.")
                return sentences(msg("I do not know that card."), warning if event.first else None)
            case ev.CategoriesRead():
                return self._categories_read(event)
            case ev.CategoryMissed():
                lowest = msg("Lowest wins.") if event.wins == "low" else None
                missed = msg("I had not read that category.") if event.any_card_read else None
                return sentences(missed, lowest)
            case ev.DirectionSet(label, "low"):
                return msg("Lowest wins in {categories}.", categories=label)
            case ev.DirectionSet(label):
                return msg("Highest wins in {category}.", category=label)
            case ev.PackResized(size):
                return msg("So the pack has {cards}.", cards=card_count(size))
            case ev.ValueDue():
                return self._value_due(event)
            case ev.ValueRead():
                return self._value_read(event, corrects=amended is not None)
            case ev.ValueUnclear():
                return _value_unclear(event)
            case ev.Corrected(player, label):
                value = self._figure(label, event.value)
                says = msg("{player}'s card says {value}.", player=player, value=value)
                mend = msg("If not, say: {player} had, and the value.", player=player)
                return sentences(says, mend if self._deck.by_picture else None)
            case ev.FiguresRecalled(label, plays):
                recalled = msg("The last round was on {category}.", category=label)
                return sentences(recalled, unchecked_in_words(plays, label, self._deck))
            case ev.RoundWon():
                centre = msg("Take the centre too.") if event.from_centre else None
                rest = rest_in_words(event, self._deck)
                return sentences(win_in_words(event, self._deck), rest, centre)
            case ev.RoundDrawn():
                return sentences(*self._drawn(event, ends=isinstance(batch[-1], ev.GameOver)))
            case ev.RoundSkipped():
                return msg("Round skipped. Top cards to the centre.")
        return super().say(event, batch)

    def _starting(self, started: rm.Started) -> Iterator[Words]:
        if not started.resumed and (spare := self._setup.left_over(self._deck.size)):
            yield plural("{count} card to the centre.", "{count} cards to the centre.", spare)
        if self._deck.is_new and not started.resumed:
            yield msg("I take it to be {cards}.", cards=card_count(self._deck.size))
        if self._deck.unlisted:
            low = listed(each.label for each in self._deck.categories if each.wins == "low")
            yield (
                msg("Lowest wins in {categories}.", categories=low) if low else msg("Highest wins.")
            )

    def _categories_read(self, read: ev.CategoriesRead) -> Words:
        if not read.categories:
            return msg("I found no categories on that card. Call one, and read out the values.")
        labels = listed(read.categories)
        low = listed(each for each in read.categories if self._deck.category(each).wins == "low")
        return sentences(
            msg("I read {categories}.", categories=labels)
            if read.first
            else msg("I have found {categories} too.", categories=labels),
            msg("Lowest wins in {categories}.", categories=low) if low else None,
        )

    def _top_card(self, top: ev.TopCard) -> Iterator[Words]:
        yield msg("{player}, you have {card}.", player=top.player, card=top.card)
        if not self.taps_words:  # somebody who plays by touch has the figures on the buttons
            for label, value in self._deck.card(top.card).values.items():
                yield msg("{category}, {value}.", category=label, value=self._figure(label, value))

    def _value_due(self, due: ev.ValueDue) -> Words:
        of = {"player": due.player, "category": due.category}
        asking: Words
        if due.why == "disputed":
            category = self._deck.category(due.category)
            said, read = self._figure(due.category, due.said), in_brief(category, due.read)
            asking = msg(
                "{player}, does your card really say {value}?", value=said, player=due.player
            )
            if due.player in self._setup.computers:
                asking = self.really_says(due.card or "", due.category, due.said)
            return sentences(msg("I read that as {value}.", value=read), asking)
        asking = msg("{player}, what is your {category}?", **of)
        if due.player in self._setup.computers:
            asking = msg("Somebody read out {player}'s {category}.", **of)
        if due.why == "doubted":
            return sentences(msg("I may have misread one."), asking)
        is_read_elsewhere = any(due.category not in card.unread for card in self._deck.cards)
        is_odd = due.card and (is_read_elsewhere or not self._deck.is_incomplete)
        return sentences(msg("I could not read that one.") if is_odd else None, asking)

    def _value_read(self, read: ev.ValueRead, *, corrects: bool) -> Words | None:
        value = (
            spoken_figure(read.figure) if read.figure else self._figure(read.category, read.value)
        )
        if not self._deck.unlisted:
            return msg("{player} has {value}.", player=read.player, value=value)
        echo = msg("{player}, {value}.", player=read.player, value=value) if corrects else None
        return sentences(echo, read.next and msg("{player}?", player=read.next)) or None

    def _drawn(self, drawn: ev.RoundDrawn, *, ends: bool) -> Iterator[Words]:
        yield draw_in_words(drawn, self._deck)
        yield rest_in_words(drawn, self._deck)
        yield msg("Cards to the centre.")
        if drawn.same_category and not ends:
            yield msg("{category} again.", category=drawn.category)
            yield self._next if self._setup.shuffle else ""

    def _settled_again(
        self, new: ev.RoundWon | ev.RoundDrawn, old: ev.RoundEnded, restarts: bool
    ) -> Iterator[Words]:
        was, now = old.outcome, new.outcome
        if was == now:
            yield msg("{player} still wins.", player=now) if now else msg("It is still a draw.")
            yield unchecked_in_words(new.plays, new.category, self._deck)
            return
        if isinstance(new, ev.RoundWon):
            yield win_in_words(new, self._deck)
        else:
            yield msg("A draw.") if self._deck.unlisted else draw_in_words(new, self._deck)
        yield rest_in_words(new, self._deck)
        if not was:
            yield msg("Take the cards from the centre.")
        elif now:
            yield msg("{player}, pass those cards to {winner}.", player=was, winner=now)
        else:
            yield msg("{player}, pass those cards to the centre.", player=was)
        if restarts:
            yield msg("Round {round} starts again.", round=old.round + 1)


def _value_unclear(unclear: ev.ValueUnclear) -> Words:
    player, figure = unclear.player, unclear.figure
    if figure.form != TIME:
        said = spoken_figure(figure, with_unit=False)
        return msg(
            "{player}, {number} what? Say it again, with its unit.", player=player, number=said
        )
    ways = [spoken_figure(each) for each in readings(figure.doubt, ".") if each.form == TIME]
    times = sentences(*ways[:1], *(msg("or {time}", time=each) for each in ways[1:]), between=", ")
    return msg(
        "{player}, is that {times}? Say it again, with its units.", player=player, times=times
    )
