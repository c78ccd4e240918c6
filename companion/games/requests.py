"""What players can ask of the referee, apart from moves in the game."""

from dataclasses import dataclass
from typing import Literal, get_args

from companion.base.messages import WordedError, Words, msg
from companion.decks import figures
from companion.games.moves import Ask, Guess, Move

Commentary = Literal["quiet", "lively", "teach"]
COMMENTARIES: tuple[Commentary, ...] = get_args(Commentary)


@dataclass(frozen=True)
class Undo:
    steps: float = 1


@dataclass(frozen=True)
class UndoRound:
    pass


@dataclass(frozen=True)
class Pause:
    pass


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Query:
    about: Literal[
        "score", "time", "turn", "repeat", "help", "clues", "left", "set",
        "more help", "rules", "leader", "card", "that card", "term",
    ]  # fmt: skip
    set: str = ""
    subject: str = ""  # a card, a category or a term
    advice: Words = ""  # for help, what to say in place of the usual


@dataclass(frozen=True)
class ChooseCommentary:
    level: Commentary


@dataclass(frozen=True)
class TurnVolume:
    louder: bool


@dataclass(frozen=True)
class ShutDown:
    confirmed: bool = False


@dataclass(frozen=True)
class PlayAgain:
    pass


@dataclass(frozen=True)
class Allow:
    pass


@dataclass(frozen=True)
class Answer:
    yes: bool
    player: str | None = None


@dataclass(frozen=True)
class StartRecount:
    pass


@dataclass(frozen=True)
class BareFigure:
    """A figure on its own: the size of a pile during a recount, otherwise a value read out."""

    value: float
    player: str | None = None
    figure: figures.Figure | None = None


@dataclass(frozen=True)
class Who:
    """The answer to "who said that?"."""

    player: str | None = None


@dataclass(frozen=True)
class Vague:
    """A guess or an ask by a name that fits several cards."""

    fitting: tuple[str, ...]
    move: Guess | Ask


Request = (
    Move
    | Undo
    | UndoRound
    | Pause
    | Resume
    | Query
    | ChooseCommentary
    | TurnVolume
    | ShutDown
    | PlayAgain
    | Allow
    | Answer
    | StartRecount
    | BareFigure
    | Who
    | Vague
)


class NotUnderstood(WordedError):
    """The words are no sentence of the game. The message says so helpfully."""


class Ambiguous(NotUnderstood):
    """The words fit several cards."""


class NearMiss(NotUnderstood):
    """With one name spelt rightly, the words would be this request."""

    def __init__(self, name: str, request: Request) -> None:
        super().__init__(msg("I did not catch that. Did you mean {name}?", name=name))
        self.name, self.request = name, request
