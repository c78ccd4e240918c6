"""Moves: everything that changes a game. Cards and categories go by their main names."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from companion.base.messages import Words
from companion.decks.figures import Figure
from companion.decks.model import Wins, with_tuples
from companion.decks.updates import Update

_BY_KIND: dict[str, type["Move"]] = {}


@dataclass(frozen=True)
class Move:
    kind: ClassVar[str]  # stored in journals, so never renamed
    # Undo counts steps. Other moves are taken back along with the step before them.
    is_step: ClassVar[bool] = True
    check: ClassVar[Words] = ""  # a question to put first if it is heard, where undo cannot mend it

    def __init_subclass__(cls) -> None:
        _BY_KIND[cls.kind] = cls

    def record(self) -> dict[str, Any]:
        fields = asdict(self)
        if isinstance(self, Amend):
            fields["change"] = self.change.record()
            fields["answers"] = [each.record() for each in self.answers] or None
        rare = ("figure", "page", "answers")
        kept = {name: v for name, v in fields.items() if v is not None or name not in rare}
        return {"kind": self.kind, **kept}

    @staticmethod
    def from_record(record: Mapping[str, Any]) -> "Move":
        fields = with_tuples(record)
        if "change" in fields:
            fields["change"] = Move.from_record(fields["change"])
        if "answers" in fields:
            fields["answers"] = tuple(map(Move.from_record, fields["answers"]))
        if "updates" in fields:
            fields["updates"] = tuple(map(Update.from_record, fields["updates"]))
        if "figure" in fields:
            fields["figure"] = Figure(**fields["figure"])
        return _BY_KIND[fields.pop("kind")](**fields)


@dataclass(frozen=True)
class Call(Move):
    """The call of a category. `player` is None if unknown, as it is through a microphone."""

    kind = "call"
    category: str
    value: float | None = None
    player: str | None = None
    figure: Figure | None = None  # here and below: the value, if it is more than a bare number


@dataclass(frozen=True)
class CallMissed(Call):
    """The call of a category that was not read on the cards, which it adds to the pack."""

    kind = "call_missed"
    wins: Wins = "high"


class ComputerCall(Call):
    """A computer's call. It is undone with the step that brought it, or it would come again."""

    kind = "computer_call"
    is_step = False


@dataclass(frozen=True)
class ReadOut(Move):
    kind = "read_out"
    is_step = False
    value: float
    player: str | None = None
    figure: Figure | None = None


class LateReadOut(ReadOut):
    """A read-out for the round that has just been settled."""

    kind = "late_read_out"


@dataclass(frozen=True)
class Value(Move):
    """A bought pack's value. With no `player` it is the next one's, or corrects the last."""

    kind = "value"
    value: float | None
    player: str | None = None
    correction: bool = False
    figure: Figure | None = None


@dataclass(frozen=True)
class Declare(Move):
    """The players' own verdict on a round of a bought pack. With no `player` it is a draw."""

    kind = "declare"
    player: str | None = None
    anew: bool = False  # it settles a new round, although no category has been called


@dataclass(frozen=True)
class Amend(Move):
    """A correction. Until the game has interpreted it, round 0 stands for the last one settled."""

    kind = "amend"
    round: int
    change: Move
    answers: tuple[Value, ...] = ()  # to the questions that it brings up in a round already settled


@dataclass(frozen=True)
class Confirm(Move):
    """The word that a player's figure is right. The game fills in which, as it interprets it."""

    kind = "confirm"
    is_step = False
    player: str
    card: str = ""
    category: str = ""


@dataclass(frozen=True)
class Dispute(Move):
    """A word against a figure of the last verdict, which then stays unchecked."""

    kind = "dispute"
    is_step = False
    card: str
    category: str


@dataclass(frozen=True)
class Judge(Move):
    """The reader's word, with a bought pack, on whether `player` has guessed right."""

    kind = "judge"
    correct: bool
    player: str | None = None


@dataclass(frozen=True)
class Show(Move):
    """A showing of cards. With no `player`, they belong to whoever is next to show."""

    kind = "show"
    cards: tuple[str, ...]
    player: str | None = None
    allowed: bool = False
    page: str | None = None  # the key of the page that sent them, if they are secret


@dataclass(frozen=True)
class Meet(Show):
    """The showing of a card that has just been read, with all that the reading has taught."""

    kind = "meet"
    updates: tuple[Update, ...] = ()


@dataclass(frozen=True)
class Learn(Move):
    """What reading cards again has taught, or what an undo would have forgotten."""

    kind = "learn"
    is_step = False
    updates: tuple[Update, ...]


@dataclass(frozen=True)
class SetDirection(Move):
    """The players' word on which way the round's category is won."""

    kind = "set_direction"
    wins: Wins


@dataclass(frozen=True)
class Reassign(Move):
    """The claim that the last card shown was this player's."""

    kind = "reassign"
    player: str


@dataclass(frozen=True)
class Guess(Move):
    kind = "guess"
    card: str
    player: str | None = None


class Next(Move):
    """The next clue, or the next player's cards of a dropped set."""

    kind = "next"


@dataclass(frozen=True)
class Pass(Move):
    """A player's "I don't know", in place of a guess."""

    kind = "pass"
    player: str | None = None


@dataclass(frozen=True)
class Ask(Move):
    kind = "ask"
    card: str
    target: str
    player: str | None = None


@dataclass(frozen=True)
class Reply(Move):
    kind = "reply"
    yes: bool
    player: str | None = None


@dataclass(frozen=True)
class Drop(Move):
    kind = "drop"
    set: str
    player: str | None = None


class Skip(Move):
    kind = "skip"


@dataclass(frozen=True)
class Leave(Move):
    kind = "leave"
    player: str


@dataclass(frozen=True)
class Recount(Move):
    kind = "recount"
    counts: Mapping[str, int]


class TurnOver(Move):
    """The end of the time for a turn, or for a clue."""

    kind = "turn_over"


class TimeUp(Move):
    kind = "time_up"
    is_step = False


class Overtime(Move):
    """Play after time is up, since the last round was undone. It ends with the next verdict."""

    kind = "overtime"
    is_step = False


class EndGame(Move):
    kind = "end_game"


def is_step(kind: str) -> bool:
    return _BY_KIND[kind].is_step


def corrects_a_value(move: Move | None) -> bool:
    return isinstance(move, Amend) and isinstance(move.change, Value)
