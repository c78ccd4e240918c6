"""Questions that the referee has put, and whose answer becomes a move."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.base.messages import Words, msg, sentences
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import remarks as rm
from companion.games import requests as rq
from companion.games.game import Refusal
from companion.games.phrases import Topic
from companion.language.names import which_one


class OpenQuestion(ABC):
    topics = frozenset({Topic.ANSWER})
    patience = math.inf  # seconds
    stops_the_clock = False

    @property
    @abstractmethod
    def text(self) -> Words: ...

    @abstractmethod
    def answered(self, request: rq.Request) -> "rq.Request | OpenQuestion | None":
        """The move to make, the next question, or None if `request` is no answer."""

    @property
    def event(self) -> ev.Event:
        """The event by which it is put."""
        return rm.Question(self.text)

    def outlasts(self, event: ev.Event) -> bool:
        return isinstance(event, ev.Turn | ev.TurnPassed | ev.LastRound | ev.Clue)

    def is_called_off_by(self, request: rq.Request) -> bool:
        """Whether it is a no or, in a recount, an undo, which then reaches no further back."""
        undone = self.stops_the_clock and isinstance(request, rq.Undo | rq.UndoRound)
        return undone or (isinstance(request, rq.Answer) and not request.yes)


@dataclass(frozen=True)
class Confirmation(OpenQuestion):
    patience = 15.0  # or a "yeah" in later talk would answer it
    request: rq.Request
    asking: Words  # it never names the answers, or a quick one would sound like an echo
    doubtful: bool = False  # it is asked because the words may have been misheard

    @property
    def text(self) -> Words:
        return self.asking

    def outlasts(self, event: ev.Event) -> bool:
        """Whether it stays open. Cards go down while a call is still being asked about."""
        about_a_call = isinstance(self.request, mv.Call) and isinstance(event, ev.Shown)
        return about_a_call or super().outlasts(event)

    def answered(self, request: rq.Request) -> rq.Request | OpenQuestion | None:
        said_yes = isinstance(request, rq.Answer) and request.yes
        return self.request if said_yes or request == self.request else None


@dataclass(frozen=True)
class Whose(OpenQuestion):
    topics = frozenset({Topic.ANSWER, Topic.WHO})
    move: mv.Guess | mv.Judge | mv.Drop

    @property
    def text(self) -> Words:
        if isinstance(self.move, mv.Drop):
            return msg("Who drops {set}?", set=self.move.set)
        if isinstance(self.move, mv.Guess):
            return msg("Who said {card}?", card=self.move.card)
        return msg("Who guessed?")

    def answered(self, request: rq.Request) -> mv.Move | None:
        named = isinstance(request, rq.Who) or (isinstance(request, rq.Answer) and request.yes)
        player = getattr(request, "player", None)
        return replace(self.move, player=player) if named and player else None


@dataclass(frozen=True)
class Which(OpenQuestion):
    topics = frozenset({Topic.ANSWER, Topic.GUESS})
    vague: rq.Vague

    @property
    def text(self) -> Words:
        return which_one(self.vague.fitting)

    def answered(self, request: rq.Request) -> mv.Move | None:
        fitting, move = self.vague.fitting, self.vague.move
        reply = request.move if isinstance(request, rq.Vague) else request
        if not isinstance(reply, mv.Guess):
            return None
        if reply.player and move.player and reply.player != move.player:
            return None  # somebody else has a guess of their own
        replied = request.fitting if isinstance(request, rq.Vague) else [reply.card]
        if len(named := set(fitting) & set(replied)) != 1:
            return None
        return replace(move, card=named.pop(), player=move.player or reply.player)


@dataclass(frozen=True)
class Counting(OpenQuestion):
    """A recount, one pile at a time."""

    topics = frozenset({Topic.ANSWER, Topic.FIGURE})
    waiting: tuple[str, ...]
    counts: Mapping[str, int] = field(default_factory=dict)
    stops_the_clock = True

    @property
    def text(self) -> Words:
        return msg("{player}, how many cards have you got?", player=self.waiting[0])

    def again(self, player: str) -> "Counting":
        """The question that asks for one pile anew, with the other counts kept."""
        others = tuple(each for each in self.waiting if each != player)
        return replace(self, waiting=(player, *others))

    def answered(self, request: rq.Request) -> "mv.Move | Counting | None":
        given = [player for player in self.counts if player not in self.waiting]
        if isinstance(request, rq.Undo | rq.UndoRound) and given:
            return self.again(given[-1])
        if not isinstance(request, rq.BareFigure | mv.Value) or request.value is None:
            return None
        measured = request.figure and request.figure.unit not in ("", "card", "cards")
        if measured or request.value < 0 or request.value != int(request.value):
            raise Refusal(sentences(msg("I need a whole number."), self.text))
        counted = request.player or self.waiting[0]
        counts = {**self.counts, counted: int(request.value)}
        waiting = tuple(p for p in self.waiting if p != counted and p not in self.counts)
        return replace(self, waiting=waiting, counts=counts) if waiting else mv.Recount(counts)


@dataclass(frozen=True)
class LastCount(Confirmation):
    """A recount that would end the game."""

    patience = math.inf
    stops_the_clock = True


@dataclass(frozen=True)
class CardCheck(Confirmation):
    """The question whether a card really says so. A figure that is given again is no answer."""

    patience = 30.0  # the card has to be found again
    dispute: mv.Dispute | None = None  # made as it is put, in case nobody answers
    otherwise: OpenQuestion | None = None  # what a no leads to

    def answered(self, request: rq.Request) -> rq.Request | OpenQuestion | None:
        if not isinstance(request, rq.Answer):
            return None
        return self.request if request.yes else self.otherwise


@dataclass(frozen=True)
class WhichFigure(OpenQuestion):
    """The question for a figure of a round that has been settled, and is being corrected."""

    topics = frozenset({Topic.ANSWER, Topic.FIGURE})
    patience = CardCheck.patience
    due: ev.ValueDue
    asking: Words
    amend: mv.Amend | None = None  # that waits for it. With none, the figure is the correction.

    @property
    def text(self) -> Words:
        return self.asking

    @property
    def event(self) -> ev.Event:
        return self.due

    def answered(self, request: rq.Request) -> mv.Amend | None:
        player = self.due.player
        if not isinstance(request, rq.BareFigure | mv.Value) or request.player not in (
            None,
            player,
        ):
            return None
        value = mv.Value(request.value, player, figure=request.figure)
        if not self.amend:
            return mv.Amend(0, value)
        return replace(self.amend, answers=(*self.amend.answers, value))
