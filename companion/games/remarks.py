"""Events that come from the referee and its clock rather than from the rules."""

from dataclasses import dataclass

from companion.base.messages import Words
from companion.games.events import Event, Scores
from companion.games.requests import Commentary


@dataclass(frozen=True)
class Started(Event):
    name = "started"
    game: str
    deck: str
    players: tuple[str, ...]
    dealer: str
    seconds: float | None
    scores: Scores
    resumed: bool


@dataclass(frozen=True)
class Refused(Event):
    name = "refused"
    reason: Words


class Paused(Event):
    name = "paused"


class Resumed(Event):
    name = "resumed"


@dataclass(frozen=True)
class TimeWarning(Event):
    name = "time_warning"
    remaining: float
    half_time: bool


@dataclass(frozen=True)
class Score(Event):
    name = "score"
    scores: Scores
    centre: int


@dataclass(frozen=True)
class Time(Event):
    name = "time"
    played: float
    remaining: float | None


@dataclass(frozen=True)
class TextEvent(Event):
    """An event that is nothing but its words."""

    text: Words


class Waiting(TextEvent):
    """Who is holding things up: the answer to "whose turn", or a nudge."""

    name = "waiting"


class Help(TextEvent):
    name = "help"


class NotCaught(TextEvent):
    """What to say, offered after two failures to hear it."""

    name = "hint"


class Facts(TextEvent):
    name = "facts"


@dataclass(frozen=True)
class Remark(TextEvent):
    """Commentary, or a fact. Nothing that players need to know is ever in one."""

    name = "remark"
    kind: str


@dataclass(frozen=True)
class CommentaryChosen(Event):
    name = "commentary"
    level: Commentary


@dataclass(frozen=True)
class VolumeChosen(TextEvent):
    name = "volume"
    percent: int | None  # None with no speaker


class Repeated(TextEvent):
    name = "repeated"


class Question(TextEvent):
    name = "question"


class Notice(TextEvent):
    name = "notice"


@dataclass(frozen=True)
class DeckChanged(Event):
    """A figure of the deck's folder. It may have been, or be again, the word "unread"."""

    name = "deck_changed"
    card: str
    category: str
    was: float | str | None
    value: float | str | None


@dataclass(frozen=True)
class ForeignCode(Event):
    name = "foreign_code"
    other_deck: bool


@dataclass(frozen=True)
class Heard(Event):
    name = "heard"
    text: str
    sure: bool = True
