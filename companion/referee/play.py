"""A game in play: the one place where a move is applied, saved and announced."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.base.language import find_language
from companion.base.messages import Wording, Words, msg, sentences
from companion.decks.model import Deck
from companion.decks.updates import Update
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import remarks as rm
from companion.games import requests as rq
from companion.games.catalogue import spec_for
from companion.games.events import Event
from companion.games.game import Game, Refusal
from companion.games.story import story_of
from companion.referee.announcements import Announcement, Audience
from companion.referee.commentary import Commentator
from companion.referee.questions import OpenQuestion
from companion.referee.refused_cards import RefusedCards
from companion.referee.undoing import ending_after_undo, undoing
from companion.storage.clock import exact, warning_times
from companion.storage.history import History
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame
from companion.storage.steps import Change

_SAVE_EVERY_SECONDS = 2.0


class GameInPlay:
    """A game with its journal, its clock and its audiences. `Table` adds the players' words."""

    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self.game_id, self.setup, self.first_deck = saved.id, saved.setup, saved.deck
        self._journal, self._history = journal, History(journal, saved)
        self.clock = saved.clock
        self.word = Wording(find_language(self.setup.language))
        self.spec = spec_for(self.setup.game, self.deck)
        self.narrator = self.spec.narrator(self.deck, self.setup, self.spec.rules)
        self.commentator = Commentator(self.deck)
        # Writes to the deck what a change teaches it, and gives the events that tell of that.
        self.keep_figures: Callable[[Change], Sequence[Event]] = lambda _: ()
        self.audiences: list[Audience] = []
        self.question: OpenQuestion | None = None
        self.last_said: Words = ""
        self._refused = RefusedCards()
        self._holder: str | None = None  # who has the floor. The turn's own limit waits for them.
        self._ending: mv.Move = mv.TimeUp()  # the move that is due once time has run out
        self._saved_at, self._verdict_at = self.clock.played, -math.inf

    @property
    def game(self) -> Game:
        return self._history.game

    @property
    def deck(self) -> Deck:
        """The deck, with all that the game has read of it."""
        return self.game.deck

    def learn(self, *updates: Update) -> None:
        """Takes a better reading of the pack. It is nobody's move, so a pause does not stop it."""
        if updates and not self.game.result:
            self._make(self._history.after_move(mv.Learn(updates)))

    def happened(self) -> Iterator[Sequence[Event]]:
        """The events of the latest moves that still stand, newest first."""
        return self._history.happened()

    @property
    def waiting_for(self) -> Words:
        if self.question:
            return self.question.text
        narrator = self.narrator
        return narrator.paused() if self._paused else narrator.waiting_for(self.game.view())

    @property
    def _paused(self) -> bool:
        """Whether play is paused. No pause outlasts the game, whose end can always be corrected."""
        return self.clock.paused and not self.game.result

    @property
    def clock_runs(self) -> bool:
        stopped = self.clock.paused or (self.question and self.question.stops_the_clock)
        return not stopped and self.game.view().due.takes_time

    @property
    def _time_is_up(self) -> bool:
        return self.clock.remaining(self.setup) == 0

    @property
    def _turn_ends(self) -> float | None:
        limited = self.setup.turn_seconds and not self._holder and self.game.view().due.is_a_turn
        return self.clock.turn_ends(self.setup) if limited else None

    def open(self, *, resumed: bool = False) -> None:
        if result := self.game.result:
            batch = self._narrated([result])
            self._history.finish(batch[0].record())
            self._publish(batch)
            return
        if self._time_is_up and self._history.ends_with_an_undo():  # it stopped in between
            self._ending = ending_after_undo(self.game)
        setup, scores = self.setup, self.game.view().scores
        started = rm.Started(
            setup.game, self.deck.name, setup.players, setup.dealer, setup.seconds, scores, resumed
        )
        prompts = [rm.Paused()] if self.clock.paused else self.game.prompts()
        prompts = self._prompting(prompts or [rm.Waiting(self.waiting_for)], self.game)
        batch = self._narrated([started, *self.game.reminders(), *prompts])
        self._publish(self.commentator.embellished(batch, self.spec.story()))
        self._make_own_moves()

    def hold_for(self, player: str | None) -> None:
        """Gives a player the floor: a guess with no name is theirs, and no clue falls due."""
        self._holder = player

    def halt(self, reason: Words) -> None:
        """Pauses without saving, because saving is what has failed."""
        self.clock.paused, self._saved_at = True, self.clock.played
        self.question = None
        self.announce(rm.Notice(reason), rm.Paused())

    def pass_time(self, seconds: float) -> None:
        """Lets time pass, stopping at each warning and limit on the way."""
        clock, setup = self.clock, self.setup
        until, warnings = exact(clock.played + seconds), warning_times(setup)
        while clock.played < until and self.clock_runs:
            stops = (until, *warnings, setup.seconds, self._turn_ends)
            stop = min(t for t in stops if t is not None and t > clock.played)
            if self._holder:
                clock.turn_began = exact(clock.turn_began + stop - clock.played)
            clock.played = stop
            if stop in warnings:
                remaining = clock.remaining(setup) or 0.0
                self.announce(rm.TimeWarning(remaining, half_time=remaining == stop))
            self._make_own_moves()
        if clock.played - self._saved_at >= _SAVE_EVERY_SECONDS:
            self.save_clock()

    def save_clock(self) -> None:
        self._journal.save_clock(self.game_id, self.clock)
        self._saved_at = self.clock.played

    def announce(self, *events: Event) -> None:
        self._publish(self._narrated(events))

    def _set_paused(self, paused: bool) -> None:
        self._journal.save_clock(self.game_id, replace(self.clock, paused=paused))
        self.clock.paused, self.question = paused, None
        self.announce(*([rm.Paused()] if paused else [rm.Resumed(), rm.Waiting(self.waiting_for)]))
        if not paused:
            self._make_own_moves()  # a halt can come just as time runs out

    def _after(self, move: mv.Move) -> Change | None:
        """What a move would do. While a player has the floor, nobody else can end the round."""
        change, holder = self._history.after_move(move), self._holder
        if not (change and holder) or isinstance(move, mv.Guess | mv.Judge | mv.Leave):
            return change
        settles = any(isinstance(event, ev.Verdict) for event in change.events)
        if settles and getattr(move, "player", None) != holder:
            raise Refusal(msg("{player} has buzzed, and answers first.", player=holder))
        return change

    def _make(self, change: Change | None) -> bool:
        if change:
            self._commit(change, change.events)
        return change is not None

    def _undo(self, request: rq.Undo | rq.UndoRound) -> None:
        was_alone = self.deck.is_new and len(self.deck.cards) == 1
        change, self._ending = undoing(self._history, request, time_is_up=self._time_is_up)
        events, game = list(change.events), change.game
        if self._time_is_up and not (game.result or game.time_up):
            game = game.apply(self._ending)[0]
        if not game.result and not any(isinstance(event, ev.Turn) for event in events):
            self._speak_of(change.game.deck)
            events.append(rm.Waiting(self.narrator.waiting_for(change.game.view())))
        self._commit(change, events)
        # A first card may be of another pack, and would have every true one turned away.
        if self.deck.cards or not was_alone:
            self.learn(*change.unlearnt)

    def _commit(self, change: Change, events: Sequence[Event]) -> None:
        events = _with_news(events, self.keep_figures(change))
        self._speak_of(change.game.deck)
        new_turn = any(isinstance(e, ev.Turn | ev.Clue | ev.Verdict | ev.Undone) for e in events)
        # The turn's clock starts again only once the move has been saved.
        clock = replace(self.clock, turn_began=self.clock.played) if new_turn else self.clock
        story, said = story_of(change.game, self.spec.story), self._prompting(events, change.game)
        said = self.commentator.added_to(said, story) if change.move else said
        batch = self.commentator.embellished(self._narrated(said), story)
        try:
            self._history.commit(change, [each.record() for each in batch], clock)
        finally:
            self._speak_of(self.deck)
        self.clock.turn_began, self._saved_at = clock.turn_began, clock.played
        for event in events:
            if isinstance(event, ev.RoundEnded):
                self._verdict_at = clock.played
            self._refused.forget_after(event)
            if self.question and not self.question.outlasts(event):
                self.question = None
        self._publish(batch)
        self._make_own_moves()

    def _speak_of(self, deck: Deck) -> None:
        self.narrator.follow(deck)
        self.commentator.deck = deck

    def _make_own_moves(self) -> None:
        if not self.game.result and (move := self._own_move()):
            self._make(self._after(move))

    def _own_move(self) -> mv.Move | None:
        """Any move that is due from the clock, or from a computer's seat."""
        if self._time_is_up and not self.game.time_up:
            return self._ending
        if (ends := self._turn_ends) is not None and self.clock.played >= ends:
            return mv.TurnOver()
        computers, decide = self.setup.computers, self.spec.opponent
        if not (computers and decide) or self.clock.paused:
            return None
        seat = self.game.view().turn
        if seat not in computers:
            return None
        return decide(self.game.deck_known_to(seat), self.setup, self.game.view(seat))

    def _prompting(self, events: Sequence[Event], game: Game) -> list[Event]:
        asked = not events or isinstance(events[-1], rm.Waiting)
        prompt = None if asked else self.narrator.prompt_after(events, game.view())
        return [*events, rm.Waiting(prompt)] if prompt else list(events)

    def _narrated(self, events: Sequence[Event]) -> list[Announcement]:
        now, say = self.clock.played, self.narrator.say
        return [Announcement(event, now, say(event, events), self.word) for event in events]

    def _publish(self, batch: Sequence[Announcement]) -> None:
        said = (each.words for each in batch if not isinstance(each.event, rm.Waiting))
        self.last_said = sentences(*said) or self.last_said
        for audience in self.audiences:
            audience(batch)


def _with_news(events: Sequence[Event], news: Sequence[Event]) -> list[Event]:
    """The events, with the news after what has happened and before what is due next."""
    told = ev.Verdict | ev.ValueRead | ev.Undone
    at = max((at for at, event in enumerate(events, 1) if isinstance(event, told)), default=0)
    return [*events[:at], *news, *events[at:]]
