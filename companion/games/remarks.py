"""Events that come from the referee and its clock rather than from the rules."""

from dataclasses import dataclass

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
    reason: str


@dataclass(frozen=True)
class Paused(Event):
    name = "paused"


@dataclass(frozen=True)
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
class Sentence(Event):
    """An event that is nothing but its words."""

    text: str


class Waiting(Sentence):
    """Who is holding things up: the answer to "whose turn", or a nudge."""

    name = "waiting"


class Help(Sentence):
    name = "help"


class Hint(Sentence):
    """What to say, offered after two failures to hear it."""

    name = "hint"


class Facts(Sentence):
    name = "facts"


@dataclass(frozen=True)
class Remark(Sentence):
    """Commentary, or a fact. Nothing that players need to know is ever in one."""

    name = "remark"
    kind: str


@dataclass(frozen=True)
class CommentaryChosen(Event):
    name = "commentary"
    level: Commentary


@dataclass(frozen=True)
class VolumeChosen(Sentence):
    name = "volume"
    percent: int | None  # None with no speaker


class Repeated(Sentence):
    name = "repeated"


class Question(Sentence):
    name = "question"


class Notice(Sentence):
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
