"""The table owns the game: the one place where a move is applied, saved and announced."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from companion.base.language import find_language
from companion.base.messages import (
    Wording,
    Words,
    msg,
    sentences,
)
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import remarks as rm
from companion.games import requests as rq
from companion.games.catalogue import spec_for
from companion.games.events import Event
from companion.games.game import Doubt, Due, Game, NeedsOwner, Refusal
from companion.games.narration import tally
from companion.games.phrases import CANNOT_SHUT_DOWN, NO_SPEAKER, SHUT_DOWN_QUESTION, Topic
from companion.games.story import story_of
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.referee.announcements import Announcement, Audience, with_news
from companion.referee.answers import Answers
from companion.referee.card_checks import CardCheck, card_check
from companion.referee.commentary import Commentator
from companion.referee.doubts import Misses, confirmation_for, owned_by, worth_asking
from companion.referee.floor import cuts_off
from companion.referee.phrasebook import Phrasebook
from companion.referee.questions import (
    Confirmation,
    Counting,
    LastCount,
    OpenQuestion,
    Which,
    Whose,
)
from companion.referee.refused_cards import RefusedCards
from companion.referee.timekeeper import Timekeeper
from companion.referee.undoing import undoing
from companion.storage.clock import exact
from companion.storage.history import History
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame
from companion.storage.steps import Change

_LATE_READ_OUT_SECONDS = 3.0
_OVERRULE_SECONDS = 10.0
_TAKEN_IN_A_PAUSE = (mv.EndGame, rq.StartRecount, mv.Recount)


class Outcome(Enum):
    MADE = auto()  # the game has changed
    NO_MOVE = auto()  # a question was put or answered, or the move had been made already
    REFUSED = auto()


class Table:
    def __init__(
        self, journal: Journal, saved: SavedGame, phrasebook: Phrasebook | None = None
    ) -> None:
        self.game_id, self.deck, self.setup = saved.id, saved.deck, saved.setup
        self.clock = saved.clock
        self.word = Wording(find_language(self.setup.language))
        self.phrasebook = phrasebook or Phrasebook(
            self.deck, self.setup.players, self.setup.game, self.word.language
        )
        self.spec = spec_for(self.setup.game, self.deck)
        self.narrator = self.spec.narrator(self.deck, self.setup, self.spec.rules)
        self.commentator = Commentator(self.deck)
        self.play_again: Callable[[], None] | None = None  # if another game can follow
        self.turn_volume: Callable[[bool], Event] = lambda _: rm.VolumeChosen(NO_SPEAKER, None)
        self.shut_down: Callable[[], None] | None = None  # if the machine can be switched off
        # Writes to the deck what a change teaches it, and gives the events that tell of that.
        self.keep_figures: Callable[[Change], Sequence[Event]] = lambda _: ()
        self.audiences: list[Audience] = []
        self.cards_by_name = False  # with no camera, players name their cards
        self.question: OpenQuestion | None = None
        self._history = History(journal, saved)
        self._misses = Misses()
        self._holder: str | None = None
        self._time, self._refused = Timekeeper(journal, saved), RefusedCards()
        self._last_said: Words = ""
        self._question_waited = 0.0

    @property
    def game(self) -> Game:
        return self._history.game

    def happened(self) -> Iterator[Sequence[Event]]:
        """The events of the latest moves that still stand, newest first."""
        return self._history.happened()

    @property
    def topics(self) -> frozenset[Topic]:
        """What can be said now."""
        topics = frozenset({Topic.ALWAYS, Topic.RESUME})
        if not self._paused:
            topics = self.phrasebook.topics(self.game.view(), cards_by_name=self.cards_by_name)
            topics |= {Topic.ALLOW} if self._refused.allowable else set()
        topics |= {Topic.AGAIN} if self.game.result else set()
        topics |= {Topic.POWER} if self.shut_down else set()
        return topics | self.question.topics if self.question else topics

    @property
    def grammar(self) -> Grammar:
        return self.phrasebook.grammar(self.topics)

    @property
    def waiting_for(self) -> Words:
        if self.question:
            return self.question.text
        narrator = self.narrator
        return narrator.paused() if self._paused else narrator.waiting_for(self.game.view())

    @property
    def _paused(self) -> bool:
        """A pause does not outlast the game, whose ending can always be corrected."""
        return self.clock.paused and not self.game.result

    def foresee(self, request: rq.Request) -> Change | None:
        """What a move, an undo or "allow it" would do. None if it would be refused, or idle."""
        try:
            match request:
                case _ if self.question and self.question.is_called_off_by(request):
                    return None
                case rq.Undo() | rq.UndoRound():
                    return undoing(self._history, request, time_is_up=self._time.is_up)[0]
                case rq.Allow() if move := self._refused.allowable:
                    return self._after(move)
                case mv.Move():
                    return self._after(self._meant_by(request))
        except Refusal:
            pass
        return None

    def open(self, *, resumed: bool = False) -> None:
        if result := self.game.result:
            batch = self._narrated([result])
            self._history.finish(batch[0].record())
            self._publish(batch)
            return
        if self._time.is_up and self._history.ends_with_an_undo():  # it stopped in between
            self._time.ending = mv.Overtime() if self.game.accepts(mv.Overtime()) else mv.TimeUp()
        setup, scores = self.setup, self.game.view().scores
        started = rm.Started(
            setup.game, self.deck.name, setup.players, setup.dealer, setup.seconds, scores, resumed
        )
        prompts = [rm.Paused()] if self.clock.paused else self.game.prompts()
        prompts = self._prompting(prompts or [rm.Waiting(self.waiting_for)], self.game)
        self._publish(
            self.commentator.embellished(self._narrated([started, *prompts]), self.spec.story())
        )
        self._make_own_moves()

    def type_line(self, line: str) -> None:
        with self._refusing():
            self._handle(self.phrasebook.understand_line(line, self.topics))

    def hear(self, text: str, sure: bool = True) -> None:
        """With no `text`, somebody spoke to the referee and was not understood."""
        self._hear(text, sure, partial(self.phrasebook.understand_speech, text))

    def hear_sentence(self, sentence: Sentence, sure: bool = True) -> None:
        self._hear(sentence.text, sure, partial(self.phrasebook.request_in, sentence))

    def _hear(self, text: str, sure: bool, read: Callable[[frozenset[Topic]], rq.Request]) -> None:
        if not text:
            if Topic.VALUE in self.topics and not self.question:
                self._missed_a_value()
            else:
                self._missed()
            return
        with self._refusing():
            request = read(self.topics)
            if self.game.result and not (sure and self._mends_the_end(request)):
                return
            if sure or worth_asking(request, self.game, self.question):
                self.announce(rm.Heard(text, sure))
                self._handle(request, heard=text, sure=sure)

    def hold_for(self, player: str | None) -> None:
        """While it is set, a guess that comes with no name is this player's, and no clue is due."""
        self._holder, self._time.turn_is_held = player, player is not None

    def halt(self, reason: Words) -> None:
        """Pause without saving, because saving is what has failed."""
        self._time.halt()
        self.question = None
        self.announce(rm.Notice(reason), rm.Paused())

    def request(
        self, request: rq.Request, *, confirm: bool = False, quietly: bool = False
    ) -> Outcome:
        """With `confirm`, a drastic request is questioned, as it would be if it were heard.

        With `quietly`, a refusal passes without a word or a trace.
        """
        try:
            if confirm and (check := confirmation_for(request, "", self.deck, sure=True)):
                self._ask(check)
                return Outcome.NO_MOVE
            return Outcome.MADE if self._handle(request) else Outcome.NO_MOVE
        except Refusal as refusal:
            if not quietly:
                self._refuse(refusal)
            return Outcome.REFUSED

    def pass_time(self, seconds: float) -> None:
        """Let time pass, stopping at each warning and limit on the way."""
        self._misses.pass_time(seconds)
        self._question_waited += seconds
        if self.question and self._question_waited > self.question.patience:
            self.question = None
        until = exact(self.clock.played + seconds)
        while self.clock.played < until and self.clock_runs:
            if warning := self._time.step(until, self.game):
                self.announce(warning)
            self._make_own_moves()
        self._time.save(if_stale=True)

    @property
    def clock_runs(self) -> bool:
        stopped = self.clock.paused or (self.question and self.question.stops_the_clock)
        return not stopped and self.game.view().due.takes_time

    def save_clock(self) -> None:
        self._time.save()

    def announce(self, *events: Event) -> None:
        self._publish(self._narrated(events))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, rq.NotUnderstood) as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal | rq.NotUnderstood) -> None:
        if isinstance(refusal, NeedsOwner):
            self._ask(Whose(refusal.move))
            return
        if isinstance(refusal, Refusal):
            self._refused.note(refusal)
        if isinstance(refusal, rq.NearMiss) and not self.question:  # so that "yes" will do
            self.question = Confirmation(
                refusal.request, msg("Did you mean {name}?", name=refusal.name)
            )
            self._question_waited = 0.0
        self.announce((rm.Question if isinstance(refusal, Doubt) else rm.Refused)(refusal.words))

    def _handle(self, request: rq.Request, *, heard: str = "", sure: bool = True) -> bool:
        """Returns whether a move was made."""
        if self.game.result and not self._mends_the_end(request):
            return False
        if sure and self._is_seen_to(request):
            return False
        request = owned_by(self._holder, request)
        question, confirmed, vouched_for = self.question, False, False
        if question and (outcome := question.answered(request)):
            self.question = None
            if isinstance(outcome, OpenQuestion):
                self._ask(outcome)
                return False
            if isinstance(question, Counting) and isinstance(outcome, mv.Recount):
                return self._recount(question, outcome)
            confirmed = isinstance(question, Confirmation) or (sure and isinstance(question, Whose))
            vouched_for = isinstance(question, CardCheck)
            if self._is_seen_to(request := outcome):
                return False
        elif question and question.is_called_off_by(request):
            self.question = None
            self.announce(rm.Waiting(sentences(msg("All right."), self.waiting_for)))
            if isinstance(question, Confirmation) and question.doubtful:
                self._missed()
            return False
        if heard and not confirmed and (check := confirmation_for(request, heard, self.deck, sure)):
            self._ask(check)
            return False
        self._misses.clear()
        move = self._move_for(request, by_voice=bool(heard))
        return self._play(move, confirmed=vouched_for) if move else False

    def _is_seen_to(self, request: rq.Request) -> bool:
        """Those that leave the game as it is."""
        match request:
            case rq.Query():
                self.announce(self._answer(request))
            case rq.ChooseCommentary():
                self.commentator.level = request.level
                self.announce(rm.CommentaryChosen(request.level))
            case rq.TurnVolume():
                self.announce(self.turn_volume(request.louder))
            case rq.ShutDown() if not self.shut_down:
                raise Refusal(CANNOT_SHUT_DOWN)
            case rq.ShutDown(confirmed=True) if self.shut_down:
                self.shut_down()
            case rq.ShutDown():
                self._ask(Confirmation(rq.ShutDown(confirmed=True), SHUT_DOWN_QUESTION))
            case rq.PlayAgain() if self.game.result and self.play_again:
                self.play_again()
            case rq.PlayAgain():
                raise Refusal(msg("This game is not over yet."))
            case _:
                return False
        return True

    def _mends_the_end(self, request: rq.Request) -> bool:
        if isinstance(request, mv.Move):
            return isinstance(self.game.interpret(request), mv.Amend)
        if isinstance(request, rq.Query):  # people who stay at the table may still ask about cards
            return bool(
                self.play_again
                and (request.subject or request.advice or request.about == "that card")
            )
        if isinstance(request, rq.TurnVolume | rq.ShutDown):
            return bool(self.play_again or self.shut_down)
        if isinstance(request, rq.Answer | rq.Allow):
            return bool(self._refused.allowable if request == rq.Allow() else self.question)
        return isinstance(request, rq.Undo | rq.UndoRound | rq.PlayAgain)

    def _recount(self, asked: Counting, recount: mv.Recount) -> bool:
        """Counts that are refused stay, so that only the wrong one need be given again."""
        try:
            change = self._history.after_move(recount)
        except Refusal as refusal:
            self.question = replace(asked, counts=recount.counts)
            counted = msg("I have {counts}.", counts=tally(recount.counts.items()))
            raise Refusal(sentences(refusal.words, counted, asked.text)) from None
        if change and change.game.result:
            self._ask(LastCount(recount, msg("That count ends the game. Is it right?")))
            return False
        return self._make(change)

    def _missed(self) -> None:
        if not self.game.result and self._misses.one_too_many():
            advice = self.phrasebook.help(self._misses.worth_a_hint(self.topics))
            self.announce(
                rm.NotCaught(sentences(msg("I did not catch that."), advice or self.waiting_for))
            )

    def _missed_a_value(self) -> None:
        if asking := self._misses.asking_for_a_value():
            advice = self.phrasebook.help(frozenset({Topic.SETTLE})) if asking > 1 else ""
            self.announce(
                rm.NotCaught(sentences(msg("I did not catch that."), self.waiting_for, advice))
            )

    def _move_for(self, request: rq.Request, *, by_voice: bool = False) -> mv.Move | None:
        """A request that is no move is seen to here."""
        match request:
            case rq.Undo() | rq.UndoRound():
                self._undo(request)
            case rq.Resume():
                if not self.clock.paused:
                    raise Refusal(msg("The game is not paused."))
                self._set_paused(False)
            case _ if self._paused and not isinstance(request, _TAKEN_IN_A_PAUSE):
                raise Refusal(self.narrator.paused())
            case rq.Pause():
                self._set_paused(True)
            case rq.Allow():
                return self._refused.allow()
            case rq.StartRecount():
                gone = self.game.view().gone
                self._ask(Counting(tuple(p for p in self.setup.players if p not in gone)))
            case rq.Vague():
                self._ask(Which(request))
            case rq.Answer() if self.game.view().due is Due.REPLY:
                return mv.Reply(request.yes, request.player)
            case rq.BareFigure():
                return self.game.interpret(
                    mv.ReadOut(request.value, request.player, request.figure)
                )
            case mv.Move():
                move = self._meant_by(request, by_voice=by_voice)
                if isinstance(move, mv.Call) and self.game.view().category:
                    self._time.forget_the_verdict()  # the players have moved on from a draw
                return move
            case _:
                raise Refusal(
                    sentences(msg("That is not what I am waiting for."), self.waiting_for)
                )
        return None

    def _meant_by(self, move: mv.Move, *, by_voice: bool = False) -> mv.Move:
        if isinstance(move, mv.Reassign) and self._refused.latest:
            return replace(self._refused.latest, player=move.player)
        waited = self._time.since_the_verdict
        late_read_out = by_voice and waited < _LATE_READ_OUT_SECONDS
        overrules = isinstance(move, mv.Declare) and not move.anew and waited <= _OVERRULE_SECONDS
        return self.game.interpret(move, on_heels_of_verdict=late_read_out or overrules)

    def _answer(self, query: rq.Query) -> Event:
        time = rm.Time(self.clock.played, self.clock.remaining(self.setup))
        fixed = self.deck, self.spec, self.narrator, self.phrasebook
        now = self.game.view(), self.topics, self.waiting_for, time
        card = story_of(self.game, self.spec.story).card
        return Answers(*fixed, *now, self._last_said, card).to(query)

    def _ask(self, question: OpenQuestion) -> None:
        self.question, self._question_waited = question, 0.0
        self.announce(rm.Question(question.text))

    def _set_paused(self, paused: bool) -> None:
        self._time.set_paused(paused)
        self.question = None
        self.announce(*([rm.Paused()] if paused else [rm.Resumed(), rm.Waiting(self.waiting_for)]))
        if not paused:
            self._make_own_moves()  # a halt can come just as time runs out

    def _after(self, move: mv.Move) -> Change | None:
        change = self._history.after_move(move)
        if change and self._holder and cuts_off(self._holder, move, change.events):
            raise Refusal(msg("{player} has buzzed, and answers first.", player=self._holder))
        return change

    def _play(self, move: mv.Move, *, confirmed: bool = False) -> bool:
        change = self._after(move)
        if change and not confirmed and (check := card_check(self.game, change, self.narrator)):
            self._ask(check)
            return False
        if isinstance(move, mv.Show):
            self._refused.latest = None
        return self._make(change)

    def _make(self, change: Change | None) -> bool:
        if change:
            self._commit(change, change.events)
        return change is not None

    def _undo(self, request: rq.Undo | rq.UndoRound) -> None:
        change, self._time.ending = undoing(self._history, request, time_is_up=self._time.is_up)
        events, game = list(change.events), change.game
        if self._time.is_up and not (game.result or game.time_up):
            game = game.apply(self._time.ending)[0]
        if not game.result and not any(isinstance(event, ev.Turn) for event in events):
            events.append(rm.Waiting(self.narrator.waiting_for(change.game.view())))
        self._commit(change, events)

    def _commit(self, change: Change, events: Sequence[Event]) -> None:
        events = with_news(events, self.keep_figures(change))
        new_turn = any(isinstance(e, ev.Turn | ev.Clue | ev.Verdict | ev.Undone) for e in events)
        clock = self._time.as_after(new_turn=new_turn)
        story, said = story_of(change.game, self.spec.story), self._prompting(events, change.game)
        said = self.commentator.added_to(said, story) if change.move else said
        batch = self.commentator.embellished(self._narrated(said), story)
        self._history.commit(change, [announcement.record() for announcement in batch], clock)
        self._time.moved(clock, verdict=any(isinstance(e, ev.RoundEnded) for e in events))
        for event in events:
            self._refused.forget_after(event)
            if self.question and not self.question.outlasts(event):
                self.question = None
        self._publish(batch)
        self._make_own_moves()

    def _make_own_moves(self) -> None:
        """Those of the clock, and of a computer's seat."""
        if not self.game.result and (move := self._time.move_due(self.game) or self._computers()):
            self._play(move)

    def _computers(self) -> mv.Move | None:
        computers, decide = self.setup.computers, self.spec.opponent
        if not (computers and decide) or self.clock.paused:
            return None
        seat = self.game.view().turn
        return decide(self.deck, self.setup, self.game.view(seat)) if seat in computers else None

    def _prompting(self, events: Sequence[Event], game: Game) -> list[Event]:
        asked = not events or isinstance(events[-1], rm.Waiting)
        prompt = None if asked else self.narrator.prompt_after(events, game.view())
        return [*events, rm.Waiting(prompt)] if prompt else list(events)

    def _narrated(self, events: Sequence[Event]) -> list[Announcement]:
        now, say = self.clock.played, self.narrator.say
        return [Announcement(event, now, say(event, events), self.word) for event in events]

    def _publish(self, batch: Sequence[Announcement]) -> None:
        said = [a.words for a in batch if not isinstance(a.event, rm.Waiting)]
        self._last_said = sentences(*said) or self._last_said
        for audience in self.audiences:
            audience(batch)
