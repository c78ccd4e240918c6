"""What every game is: an immutable state that answers a move with a new state and events."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import ClassVar, Self

from companion.base.messages import WordedError, Words, msg, plural
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.events import Event, GameOver, Scores
from companion.games.moves import Amend, Confirm, Drop, Guess, Judge, Move, Show
from companion.games.setup import Setup

Place = tuple[str, str]  # a card and a category
Figures = Mapping[Place, float | None]


def card_count(count: float) -> Words:
    return plural("{count} card", "{count} cards", count)


def point_count(count: float) -> Words:
    return plural("{count} point", "{count} points", count)


class Refusal(WordedError):
    """An illegal move. The message is the reason, fit to be spoken, and gives no secret away."""

    tried: Move | None = None  # the move that the rules refused


class OutOfOrder(Refusal):
    """A card that cannot be on top of its pile. "Allow it" overrules this refusal."""

    def __init__(self, reason: Words, player: str, move: Show | Amend) -> None:
        super().__init__(reason)
        self.player, self.move = player, move


class Doubt(Refusal):
    """A move that the rules cannot make out. The message is a question for the table."""


class NeedsFigure(Doubt):
    """A correction that cannot be settled until a player has given a figure."""

    def __init__(self, due: ev.ValueDue, move: Amend) -> None:
        super().__init__(
            msg("{player}, what is your {category}?", player=due.player, category=due.category)
        )
        self.due, self.move = due, move


class NeedsOwner(Refusal):
    """A move that anyone might have made. The referee asks who it was."""

    def __init__(self, move: Guess | Judge | Drop) -> None:
        super().__init__(msg("Who said that?"))
        self.move = move


class Due(Enum):
    """What the game is waiting for."""

    CALL = "call"
    CARDS = "cards"
    VALUES = "values"
    READING = "reading"
    GUESS = "guess"
    HANDS = "hands"
    ASK = "ask"
    REPLY = "reply"
    DROPPED_SET = "dropped set"
    MOVE = "move"  # of a game that none of the above fits
    NOTHING = "nothing"

    @property
    def takes_time(self) -> bool:
        """Whether the clock runs. Showing hands comes before the first turn, and is not timed."""
        return self not in (Due.HANDS, Due.NOTHING)

    @property
    def is_a_turn(self) -> bool:
        """Whether the limit per turn applies."""
        return self in (Due.CALL, Due.GUESS, Due.ASK, Due.MOVE)


@dataclass(frozen=True)
class View:
    """What everyone may know and, in one seat's view, that player's `hand` besides."""

    due: Due
    turn: str
    scores: Scores
    awaiting: tuple[str, ...] = ()  # who has yet to show a card, in showing order
    shown: tuple[str, ...] = ()  # who has shown one this round
    category: str | None = None
    centre: int = 0
    gone: frozenset[str] = frozenset()  # players who have left
    held: Mapping[str, int] = field(default_factory=dict)  # where scores are not cards
    clues: tuple[ev.Clue, ...] = ()
    guesses_left: Mapping[str, int] = field(default_factory=dict)
    sets_left: tuple[str, ...] = ()
    sets_won: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # and by which teams
    pending: ev.HandDue | ev.AnswerDue | ev.SetDue | ev.ValueDue | None = None
    round: int = 0
    values: Mapping[str, str] = field(default_factory=dict)  # read out in this round, as written
    correctable: bool = False  # whether the last verdict is
    facing: str | None = None  # the card that the referee holds up for the caller
    # Whose figures in the last verdict nobody has vouched for.
    just_said: tuple[str, ...] = field(default=(), kw_only=True)
    # These are filled in for a seat alone.
    hand: tuple[str, ...] = ()
    could_be_on_top: Mapping[str, frozenset[str]] = field(default_factory=dict)

    @property
    def is_disputed(self) -> bool:
        """Whether the referee waits to hear if a card really says what was read out."""
        return isinstance(self.pending, ev.ValueDue) and self.pending.why == "disputed"


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """The rules of a game, and the state that it has reached."""

    title: ClassVar[Words]
    summary: ClassVar[Words]
    score_unit: ClassVar[str]  # "card", "point", or the noun of a game added through the API
    has_secrets: ClassVar[bool]  # a card is shown to the referee alone
    fewest_players: ClassVar[int] = 2
    most_players: ClassVar[int | None] = None

    deck: Deck
    setup: Setup
    time_up: bool = False
    gone: frozenset[str] = frozenset()  # players who have left
    result: GameOver | None = None
    story: object = field(default=None, compare=False, repr=False)  # no rule reads it: see story.py

    @classmethod
    @abstractmethod
    def lacks(cls, deck: Deck) -> Words | None:
        """What the deck would need for this game to be played with it, if anything."""

    @classmethod
    @abstractmethod
    def deal(cls, deck: Deck, setup: Setup) -> Self:
        """The state before the first move, or BadInput if the set-up does not suit."""

    @classmethod
    def scored(cls, score: float) -> Words:
        """A score with its unit."""
        if cls.score_unit == "card":
            return card_count(score)
        if cls.score_unit == "point":
            return point_count(score)
        return f"{round(score, 2):g} {cls.score_unit}{'' if score == 1 else 's'}"

    @abstractmethod
    def view(self, player: str | None = None) -> View:
        """What a player may know. All that is said and shown derives from the view of none."""

    @abstractmethod
    def prompts(self) -> list[Event]:
        """The events that tell the table what is due now, as at the start or on resuming."""

    @abstractmethod
    def taken_back(self, later: Self, undone: Sequence[Event]) -> list[Event]:
        """The events for returning to this state from `later`, given all that happened between."""

    @abstractmethod
    def _apply(self, move: Move, events: list[Event]) -> Self: ...

    def apply(self, move: Move) -> tuple[Self, list[Event]]:
        if self.result and not isinstance(move, Amend):
            raise Refusal(msg("The game is over."))
        events: list[Event] = []
        try:
            game = self._apply(move, events)
        except Refusal as refusal:
            refusal.tried = move
            raise
        return game, [*events, game.result] if game.result else events

    def legal_moves(self, player: str) -> list[Move]:
        """What the player may choose now. A card shown or a value read is a fact, not a choice."""
        return [move for move in self._choices(player) if self.accepts(move)]

    def _choices(self, player: str) -> Iterable[Move]:
        """The moves whose fate the player could foresee. Any other would give a secret away."""
        return ()

    def interpret(self, move: Move, *, on_heels_of_verdict: bool = False) -> Move:
        """What a player means by `move` at this point, where the same words can mean two things."""
        return move

    def figures_learnt(self) -> Figures:
        """The figures that play has supplied or corrected, which the deck is to keep."""
        return {}

    def figures_checked(self, *, as_it_stands: bool = False) -> Figures:
        """The figures that play has checked. `as_it_stands` counts a verdict still on the table."""
        return self.figures_learnt()

    @property
    def deck_as_played(self) -> Deck:
        """The deck with all that this game has supplied, corrected and checked."""
        return self.deck.with_figures(self.figures_checked())

    @property
    def public_deck(self) -> Deck:
        """The deck, less any card that only the referee has seen so far."""
        return self.deck

    def deck_known_to(self, player: str) -> Deck:
        """The deck as far as one seat may know it."""
        return self.deck

    def figure_to_confirm(self) -> tuple[Confirm, float | None] | None:
        """A figure that counts in this game, with the move that would let the deck keep it."""
        return None

    def reminders(self) -> list[Event]:
        """What is said again on resuming, since the program may have died before it was heard."""
        return []

    def pages_of_hands(self) -> Mapping[str, str]:
        """The page on which each player entered their hand, for those who did so on one."""
        return {}

    def hands_changed_by(self, events: Sequence[Event]) -> set[str]:
        """The players whose secret hands these events add to or withdraw."""
        return set()

    def overlooks(self, card: str) -> bool:
        """Whether the camera's seeing this card now is no move at all."""
        return False

    def _in_overtime(self, events: list[Event]) -> Self:
        events.append(ev.LastRoundAgain())
        return replace(self, time_up=True)

    def accepts(self, move: Move) -> bool:
        try:
            self.apply(move)
        except Refusal:
            return False
        return True

    def _check_recount(self, counts: Mapping[str, int], most: int) -> None:
        if (held := sum(counts.values())) > most:
            cards = card_count(held)
            raise Refusal(
                msg("That makes {cards}, and there are only {most}.", cards=cards, most=most)
            )
        if held == 0:
            raise Refusal(msg("Somebody must have a card."))
        for player in filter(counts.get, counts):
            self._check_present(player)

    def _check_present(self, player: str) -> None:
        if player in self.gone:
            raise Refusal(msg("{player} has left the game.", player=player))

    def _not_in_this_game(self) -> Refusal:
        return Refusal(msg("That is not a move in {title}.", title=self.title))


def best_scores_win(
    scores: Scores, reason: ev.Ending, gone: frozenset[str] = frozenset()
) -> GameOver:
    """The result in which equal top scores share the win. Those who have left cannot win."""
    standing = {name: score for name, score in scores.items() if name not in gone}
    top = max(standing.values())
    return GameOver(tuple(name for name in standing if standing[name] == top), scores, reason)
