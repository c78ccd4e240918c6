"""The table owns the game: the one place where a move is applied, saved and announced."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from companion.games import events as ev
from companion.games import moves as mv
from companion.games.catalogue import deal
from companion.games.events import Event
from companion.games.game import Due, Game, NeedsOwner, OutOfOrder, Refusal
from companion.language import remarks as rm
from companion.language import requests as rq
from companion.language.grammar import Grammar
from companion.language.narration import Narrator
from companion.language.phrasebook import Phrasebook, topics_in_play
from companion.language.phrases import Topic
from companion.table.announcements import Announcement, Audience
from companion.table.clock import exact, warning_times
from companion.table.history import History
from companion.table.journal import Journal, Record, SavedGame
from companion.table.questions import (
    Confirmation,
    Counting,
    OpenQuestion,
    Which,
    Whose,
    confirmation_for,
)

_LATE_READ_OUT_SECONDS = 3.0
_SAVE_CLOCK_EVERY = 2.0
_PAUSED = "The game is paused. Say resume."


class Table:
    def __init__(self, journal: Journal, saved: SavedGame) -> None:
        self.deck, self.setup, self.clock = saved.deck, saved.setup, saved.clock
        self.phrasebook = Phrasebook(self.deck, self.setup.players, self.setup.game)
        self.audiences: list[Audience] = []
        self.cards_by_name = False  # with no camera, players name their cards
        self._journal, self._id, self._entries = journal, saved.id, len(saved.actions)
        self.narrator = Narrator(self.deck, self.setup)
        self._history = History(deal(self.deck, self.setup))
        self._question: OpenQuestion | None = None
        self._allowable: dict[str | None, mv.Show] = {}
        self._refused_card: mv.Show | None = None  # if the last card shown was refused
        self._last_said = ""
        self._verdict_at = -_LATE_READ_OUT_SECONDS
        self._clock_saved_at = self.clock.played
        for action in saved.actions:
            if action["kind"] == "undo":
                self._history.undo(action["steps"])
            else:
                self._history.play(mv.Move.from_record(action))

    @property
    def game(self) -> Game:
        return self._history.game

    @property
    def topics(self) -> frozenset[Topic]:
        """What can be said now."""
        topics = frozenset({Topic.ALWAYS, Topic.RESUME})
        if not self.clock.paused:
            topics = topics_in_play(
                self.game.view(), cards_by_name=self.cards_by_name, unlisted=self.deck.unlisted
            )
            topics |= {Topic.ALLOW} if self._allowable else set()
        return topics | self._question.topics if self._question else topics

    @property
    def grammar(self) -> Grammar:
        return self.phrasebook.grammar(self.topics)

    @property
    def waiting_for(self) -> str:
        if self._question:
            return self._question.text
        return _PAUSED if self.clock.paused else self.narrator.waiting_for(self.game.view())

    def open(self, *, resumed: bool = False) -> None:
        setup, scores = self.setup, self.game.view().scores
        started = rm.Started(
            setup.game, self.deck.name, setup.players, setup.dealer, setup.seconds, scores, resumed
        )
        prompts = [rm.Paused()] if self.clock.paused else self.game.prompts()
        self.announce(started, *(prompts or [rm.Waiting(self.waiting_for)]))
        self._check_time()

    def type_line(self, line: str) -> None:
        with self._refusing():
            self._handle(self.phrasebook.understand_line(line, self.topics))

    def hear(self, text: str, sure: bool = True) -> None:
        if self.game.result:
            return
        self.announce(rm.Heard(text, sure))
        with self._refusing():
            self._handle(
                self.phrasebook.understand_speech(text, self.topics), by_voice=True, sure=sure
            )

    def request(self, request: rq.Request) -> None:
        with self._refusing():
            self._handle(request)

    def pass_time(self, seconds: float) -> None:
        """Let time pass, stopping at each warning and limit on the way."""
        until = exact(self.clock.played + seconds)
        while self.clock.played < until and self._clock_runs:
            warnings = warning_times(self.setup)
            stops = (until, *warnings, self.setup.seconds, self._turn_ends())
            self.clock.played = min(t for t in stops if t is not None and t > self.clock.played)
            if self.clock.played in warnings:
                remaining = self.clock.remaining(self.setup) or 0.0
                self.announce(rm.TimeWarning(remaining, half_time=remaining == self.clock.played))
            self._check_time()
        if self.clock.played - self._clock_saved_at >= _SAVE_CLOCK_EVERY:
            self.save_clock()

    @property
    def _clock_runs(self) -> bool:
        """Showing hands comes before the first turn, and is no part of the time."""
        return not self.clock.paused and self.game.view().due not in (Due.HANDS, Due.NOTHING)

    def save_clock(self) -> None:
        self._journal.save_clock(self._id, self.clock)
        self._clock_saved_at = self.clock.played

    def announce(self, *events: Event) -> None:
        self._publish(self._narrated(events))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except NeedsOwner as unowned:
            self._ask(Whose(unowned.move))
        except (Refusal, rq.NotUnderstood) as refusal:
            if isinstance(refusal, OutOfOrder):
                self._allowable.pop(refusal.move.player, None)
                self._allowable[refusal.move.player] = refusal.move
            self.announce(rm.Refused(str(refusal)))

    def _handle(self, request: rq.Request, *, by_voice: bool = False, sure: bool = True) -> None:
        if self.game.result:
            return
        if isinstance(request, rq.Query):
            self.announce(self._answer(request))
            return
        question, confirmed = self._question, False
        if question and (outcome := question.answered(request)):
            self._question = None
            if isinstance(outcome, OpenQuestion):
                self._ask(outcome)
                return
            request, confirmed = (
                outcome,
                isinstance(question, Confirmation) or (sure and isinstance(question, Whose)),
            )
        elif question and isinstance(request, rq.Answer) and not request.yes:
            self._question = None
            self.announce(rm.Waiting(f"All right. {self.waiting_for}"))
            return
        if by_voice and not confirmed and (confirmation := confirmation_for(request, sure=sure)):
            self._ask(confirmation)
        else:
            self._do(request, by_voice=by_voice)

    def _do(self, request: rq.Request, *, by_voice: bool = False) -> None:
        match request:
            case rq.Undo():
                self._undo(request.steps)
            case rq.UndoRound():
                self._undo(max(1, self._history.steps_in_last_round()))
            case rq.Resume():
                if not self.clock.paused:
                    raise Refusal("The game is not paused.")
                self._set_paused(False)
            case _ if self.clock.paused and not isinstance(request, mv.EndGame):
                raise Refusal(_PAUSED)
            case rq.Pause():
                self._set_paused(True)
            case rq.Allow():
                if not self._allowable:
                    raise Refusal("There is no refused card to allow.")
                self._play(self._allowable.popitem()[1])
            case rq.StartRecount():
                gone = self.game.view().gone
                self._ask(Counting(tuple(p for p in self.setup.players if p not in gone)))
            case rq.Vague():
                self._ask(Which(request))
            case rq.Answer() if self.game.view().due is Due.REPLY:
                self._play(mv.Reply(request.yes, request.player))
            case rq.Figure():
                self._play(self.game.interpret(mv.ReadOut(request.value, request.player)))
            case mv.Reassign() if self._refused_card:
                self._play(replace(self._refused_card, player=request.player))
            case mv.Move():
                fresh = by_voice and self.clock.played - self._verdict_at < _LATE_READ_OUT_SECONDS
                self._play(self.game.interpret(request, on_heels_of_verdict=fresh))
            case _:
                raise Refusal(f"That is not what I am waiting for. {self.waiting_for}")

    def _answer(self, query: rq.Query) -> Event:
        view = self.game.view()
        match query.about:
            case "score":
                return rm.Score(view.scores, view.centre)
            case "time":
                return rm.Time(self.clock.played, self.clock.remaining(self.setup))
            case "turn":
                return rm.Waiting(self.waiting_for)
            case "repeat":
                return rm.Repeated(self._last_said or self.waiting_for)
            case "help":
                return rm.Help(f"{self.waiting_for} {self.phrasebook.help(self.topics)}")
        return rm.Facts(self.narrator.public_facts(query, view))

    def _ask(self, question: OpenQuestion) -> None:
        self._question = question
        self.announce(rm.Question(question.text))

    def _set_paused(self, paused: bool) -> None:
        self.clock.paused, self._question = paused, None
        self.save_clock()
        self.announce(*([rm.Paused()] if paused else [rm.Resumed(), rm.Waiting(self.waiting_for)]))

    def _play(self, move: mv.Move) -> None:
        if isinstance(move, mv.Show):
            self._refused_card = None if self.game.accepts(move) else move
        events = self._history.play(move)
        if events is not None:
            self._commit(move.record(), events)

    def _undo(self, steps: float) -> None:
        if steps < 1 or steps != int(steps):
            raise Refusal("Undo takes a whole number of steps.")
        events = self._history.undo(int(steps))
        if not any(isinstance(event, ev.Turn) for event in events):
            events.append(rm.Waiting(self.narrator.waiting_for(self.game.view())))
        self._commit({"kind": "undo", "steps": int(steps)}, events)

    def _commit(self, action: Record, events: Sequence[Event]) -> None:
        for event in events:
            self._note(event)
        batch = self._narrated(events)
        records = [announcement.record() for announcement in batch]
        self._journal.append(self._id, self._entries, action, records, self.clock)
        self._entries += 1
        self._publish(batch)
        self._check_time()

    def _note(self, event: Event) -> None:
        """Drop whatever the event has made stale."""
        if not isinstance(event, ev.Turn | ev.TurnPassed | ev.LastRound | ev.Clue):
            self._question = None
        if isinstance(event, ev.Turn | ev.Clue | ev.Verdict | ev.Undone):
            self.clock.turn_began = self.clock.played
        if isinstance(event, ev.RoundEnded):
            self._verdict_at = self.clock.played
        if isinstance(event, ev.Verdict | ev.Undone | ev.Recounted | ev.Reassigned):
            self._allowable.clear()
            self._refused_card = None
        if isinstance(event, ev.Shown | ev.PlayerLeft):
            self._allowable.pop(event.player, None)

    def _turn_ends(self) -> float | None:
        limited = self.game.view().due in (Due.CALL, Due.GUESS, Due.ASK)
        return self.clock.turn_ends(self.setup) if limited else None

    def _check_time(self) -> None:
        if self.game.result:
            return
        if self.clock.remaining(self.setup) == 0 and not self.game.time_up:
            self._play(mv.TimeUp())
        elif (ends := self._turn_ends()) is not None and self.clock.played >= ends:
            self._play(mv.TurnOver())

    def _narrated(self, events: Sequence[Event]) -> list[Announcement]:
        return [Announcement(e, self.clock.played, self.narrator.say(e, events)) for e in events]

    def _publish(self, batch: Sequence[Announcement]) -> None:
        said = [a.say for a in batch if a.say and not isinstance(a.event, rm.Waiting)]
        self._last_said = " ".join(said) or self._last_said
        for audience in self.audiences:
            audience(batch)
