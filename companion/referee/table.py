"""The table takes what players type, say and press, and asks where that is in doubt."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from companion.base.messages import msg, sentences
from companion.games import moves as mv
from companion.games import remarks as rm
from companion.games import requests as rq
from companion.games.events import Event, RoundEnded
from companion.games.game import Doubt, Due, NeedsFigure, NeedsOwner, Refusal
from companion.games.narration import tally
from companion.games.phrases import CANNOT_SHUT_DOWN, NO_SPEAKER, SHUT_DOWN_QUESTION, Topic
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.referee import questions as qs
from companion.referee.answers import answer
from companion.referee.doubts import (
    Misses,
    answer_check,
    card_check,
    confirmation_for,
    owned_by,
    worth_asking,
)
from companion.referee.phrasebook import Phrasebook
from companion.referee.play import GameInPlay
from companion.referee.undoing import undoing
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame
from companion.storage.steps import Change

_LATE_READ_OUT_SECONDS = 3.0
_OVERRULE_SECONDS = 10.0
_NOT_CAUGHT = msg("I did not catch that.")
_TAKEN_IN_A_PAUSE = (mv.EndGame, rq.StartRecount, mv.Recount)
_BESIDE_THE_POINT = {
    Topic.ALWAYS,
    Topic.INTERVENE,
    Topic.MEND,
    Topic.SETS,
    Topic.SETTLE,
    Topic.POWER,
}


class Outcome(Enum):
    MADE = auto()  # the game has changed
    NO_MOVE = auto()  # a question was put or answered, or the move had been made already
    REFUSED = auto()


class Table(GameInPlay):
    """A game in play, and the referee's conversation with its players."""

    def __init__(
        self, journal: Journal, saved: SavedGame, phrasebook: Phrasebook | None = None
    ) -> None:
        super().__init__(journal, saved)
        setup, language = self.setup, self.word.language
        self._phrasebook = phrasebook or Phrasebook(self.deck, setup.players, setup.game, language)
        self.play_again: Callable[[], None] | None = None  # if another game can follow
        self.turn_volume: Callable[[bool], Event] = lambda _: rm.VolumeChosen(NO_SPEAKER, None)
        self.shut_down: Callable[[], None] | None = None  # if the machine can be switched off
        self.cards_by_name = False  # with no camera, players name their cards
        self._misses = Misses()
        self._question_waited = 0.0

    @property
    def phrasebook(self) -> Phrasebook:
        """The phrases, which follow what the game learns of its pack."""
        self._phrasebook = self._phrasebook.for_deck(self.deck)
        return self._phrasebook

    @property
    def topics(self) -> frozenset[Topic]:
        """What can be said now."""
        topics = frozenset({Topic.ALWAYS, Topic.RESUME})
        if not self._paused:
            view = self.game.view()
            topics = self.phrasebook.topics(view, cards_by_name=self.cards_by_name)
            topics |= {Topic.ANSWER} if view.is_disputed else set()
            topics |= {Topic.ALLOW} if self._refused.allowable else set()
        topics |= {Topic.AGAIN} if self.game.result else set()
        topics |= {Topic.POWER} if self.shut_down else set()
        return topics | self.question.topics if self.question else topics

    @property
    def grammar(self) -> Grammar:
        return self.phrasebook.grammar(self.topics)

    def foresee(self, request: rq.Request) -> Change | None:
        """What a move, an undo or "allow it" would do. None if it would be refused, or idle."""
        try:
            match request:
                case _ if self.question and self.question.is_called_off_by(request):
                    return None
                case rq.Undo() | rq.UndoRound():
                    return undoing(self._history, request, time_is_up=self._time_is_up)[0]
                case rq.Allow() if move := self._refused.allowable:
                    return self._after(move)
                case mv.Move():
                    return self._after(self._meant_by(request))
        except Refusal:
            pass
        return None

    def type_line(self, line: str) -> None:
        with self._refusing():
            try:
                request = self.phrasebook.understand_line(line, self.topics)
            except rq.NotUnderstood as error:
                if not (call := self._missed_call(line, error)):
                    raise
                if isinstance(call, mv.CallMissed) and not call.player:
                    asking = msg("Is {category} on your cards?", category=call.category)
                    self._ask(qs.Confirmation(call, asking))
                    return
                request = call
            self._handle(request)

    def _missed_call(self, line: str, error: rq.NotUnderstood) -> mv.Call | None:
        """The call that a line may be, while a pack's labels may be missed or misread."""
        view = self.game.view()
        is_open = self.deck.is_incomplete and self.spec.learns_cards and view.due is Due.CALL
        if not is_open or self.question or isinstance(error, rq.Ambiguous):
            return None
        call = self.phrasebook.loose_call(line)
        is_a_slip = isinstance(error, rq.NearMiss) and not isinstance(error.request, mv.Call)
        return call if call and call.player in (None, view.turn) and not is_a_slip else None

    def hear(self, text: str, sure: bool = True) -> None:
        """Takes speech. With no `text`, somebody spoke to the referee and was not understood."""
        self._hear(text, sure, partial(self.phrasebook.understand_speech, text))

    def hear_sentence(self, sentence: Sentence, sure: bool = True) -> None:
        self._hear(sentence.text, sure, partial(self.phrasebook.request_in, sentence))

    def _hear(self, text: str, sure: bool, read: Callable[[frozenset[Topic]], rq.Request]) -> None:
        if not text:
            self._missed()
            return
        with self._refusing():
            request = read(self.topics)
            if self.game.result and not (sure and self._mends_the_end(request)):
                return
            if sure or worth_asking(request, self.game, self.question):
                self.announce(rm.Heard(text, sure))
                self._handle(request, heard=text, sure=sure)

    def request(
        self, request: rq.Request, *, confirm: bool = False, quietly: bool = False
    ) -> Outcome:
        """Takes a request. With `confirm`, a drastic one is questioned, as if it had been heard.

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
        self._misses.pass_time(seconds)
        self._question_waited += seconds
        if self.question and self._question_waited > self.question.patience:
            self.question = None
        super().pass_time(seconds)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, rq.NotUnderstood) as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal | rq.NotUnderstood) -> None:
        if isinstance(refusal, NeedsOwner):
            self._ask(qs.Whose(refusal.move))
            return
        if isinstance(refusal, NeedsFigure):
            self._ask(qs.WhichFigure(refusal.due, refusal.words, refusal.move))
            return
        if isinstance(refusal, Refusal):
            self._refused.note(refusal)
        if isinstance(refusal, rq.NearMiss) and not self.question:  # so that "yes" will do
            asking = msg("Did you mean {name}?", name=refusal.name)
            self.question, self._question_waited = qs.Confirmation(refusal.request, asking), 0.0
        self.announce((rm.Question if isinstance(refusal, Doubt) else rm.Refused)(refusal.words))

    def _handle(self, request: rq.Request, *, heard: str = "", sure: bool = True) -> bool:
        """Sees to a request, and says whether a move was made."""
        if self.game.result and not self._mends_the_end(request):
            return False
        if sure and self._is_seen_to(request):
            return False
        request, question = owned_by(self._holder, request), self.question
        if question and (outcome := question.answered(request)):
            self.question = None
            if isinstance(outcome, qs.OpenQuestion):
                self._ask(outcome)
                return False
            if isinstance(question, qs.Counting) and isinstance(outcome, mv.Recount):
                return self._recount(question, outcome)
            return not self._is_seen_to(outcome) and self._act_on(outcome, heard, sure, question)
        if question and question.is_called_off_by(request):
            self.question = None
            self.announce(rm.Waiting(sentences(msg("All right."), self.waiting_for)))
            if isinstance(question, qs.Confirmation) and question.doubtful:
                self._missed_a_move()
            return False
        return self._act_on(request, heard, sure, None)

    def _act_on(
        self, request: rq.Request, heard: str, sure: bool, asked: qs.OpenQuestion | None
    ) -> bool:
        """Makes the move, or first puts a question that has not just been `asked` and answered."""
        confirmed = isinstance(asked, qs.Confirmation) or (sure and isinstance(asked, qs.Whose))
        if heard and not confirmed and (check := confirmation_for(request, heard, self.deck, sure)):
            self._ask(check)
            return False
        self._misses.clear()
        if not (move := self._move_for(request, by_voice=bool(heard))):
            return False
        change = self._after(move)
        check = card_check(move, self.game, change.game, self.narrator) if change else None
        if check and not isinstance(asked, qs.CardCheck):
            if check.dispute:
                self._make(self._after(check.dispute))
            self._ask(check)
            return False
        if isinstance(move, mv.Show):
            self._refused.latest = None
        made = self._make(change)
        settles = change and any(isinstance(event, RoundEnded) for event in change.events)
        if (settles or isinstance(move, mv.Confirm)) and (
            check := answer_check(self.game, self.narrator)
        ):
            self._ask(check)
        return made

    def _is_seen_to(self, request: rq.Request) -> bool:
        """Sees to a request that leaves the game as it is, and says whether it was one."""
        match request:
            case rq.Query():
                self.announce(answer(request, self, self.phrasebook, self.topics))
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
                self._ask(qs.Confirmation(rq.ShutDown(confirmed=True), SHUT_DOWN_QUESTION))
            case rq.PlayAgain() if self.game.result and self.play_again:
                self.play_again()
            case rq.PlayAgain():
                raise Refusal(msg("This game is not over yet."))
            case _:
                return False
        return True

    def _mends_the_end(self, request: rq.Request) -> bool:
        if isinstance(self.question, qs.WhichFigure) and self.question.answered(request):
            return True
        if isinstance(request, mv.Move):
            return isinstance(self.game.interpret(request), mv.Amend)
        if isinstance(request, rq.Query):  # people who stay at the table may still ask about cards
            lasting = request.subject or request.advice or request.about == "that card"
            return bool(self.play_again and lasting)
        if isinstance(request, rq.TurnVolume | rq.ShutDown):
            return bool(self.play_again or self.shut_down)
        if isinstance(request, rq.Answer | rq.Allow):
            return bool(self._refused.allowable if request == rq.Allow() else self.question)
        return isinstance(request, rq.Undo | rq.UndoRound | rq.PlayAgain)

    def _recount(self, asked: qs.Counting, recount: mv.Recount) -> bool:
        """Makes a recount. Refused counts stay, so that only the wrong one need be given again."""
        try:
            change = self._history.after_move(recount)
        except Refusal as refusal:
            self.question = replace(asked, counts=recount.counts)
            counted = msg("I have {counts}.", counts=tally(recount.counts.items()))
            raise Refusal(sentences(refusal.words, counted, asked.text)) from None
        if change and change.game.result:
            self._ask(qs.LastCount(recount, msg("That count ends the game. Is it right?")))
            return False
        return self._make(change)

    def _missed(self) -> None:
        if self.question or Topic.VALUE not in self.topics:
            self._missed_a_move()
        elif asking := self._misses.asking_for_a_value():
            advice = self.phrasebook.help(frozenset({Topic.SETTLE})) if asking > 1 else ""
            self.announce(rm.NotCaught(sentences(_NOT_CAUGHT, self.waiting_for, advice)))

    def _missed_a_move(self) -> None:
        if not self.game.result and self._misses.one_too_many():
            due = frozenset() if Topic.ANSWER in self.topics else self.topics - _BESIDE_THE_POINT
            advice = self.phrasebook.help(due) or self.waiting_for
            self.announce(rm.NotCaught(sentences(_NOT_CAUGHT, advice)))

    def _move_for(self, request: rq.Request, *, by_voice: bool = False) -> mv.Move | None:
        """The move that is asked for. A request that is no move is seen to here."""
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
                self._ask(qs.Counting(tuple(p for p in self.setup.players if p not in gone)))
            case rq.Vague():
                self._ask(qs.Which(request))
            case rq.Answer() if (view := self.game.view()).due is Due.REPLY or view.is_disputed:
                return mv.Reply(request.yes, request.player)
            case rq.BareFigure():
                read_out = mv.ReadOut(request.value, request.player, request.figure)
                return self.game.interpret(read_out)
            case mv.Move():
                move = self._meant_by(request, by_voice=by_voice)
                if isinstance(move, mv.Call) and self.game.view().category:
                    self._verdict_at = -math.inf  # the players have moved on from a draw
                return move
            case _:
                fault = msg("That is not what I am waiting for.")
                raise Refusal(sentences(fault, self.waiting_for))
        return None

    def _meant_by(self, move: mv.Move, *, by_voice: bool = False) -> mv.Move:
        if isinstance(move, mv.Reassign) and self._refused.latest:
            return replace(self._refused.latest, player=move.player)
        waited = self.clock.played - self._verdict_at
        late_read_out = by_voice and waited < _LATE_READ_OUT_SECONDS
        overrules = isinstance(move, mv.Declare) and not move.anew and waited <= _OVERRULE_SECONDS
        return self.game.interpret(move, on_heels_of_verdict=late_read_out or overrules)

    def _ask(self, question: qs.OpenQuestion) -> None:
        self.question, self._question_waited = question, 0.0
        self.announce(question.event)
