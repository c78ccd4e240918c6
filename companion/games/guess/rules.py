"""Guess the Snake."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.base.messages import Words, listed, msg, msg_in, sentences
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Due, Game, NeedsOwner, Refusal, best_scores_win
from companion.games.guess.aids import clue_for, names_offered, next_hint, shuffled
from companion.games.guess.events import GuessView, GuessWithdrawn, Hinted, NamesOffered, Passed
from companion.games.guess.moves import AllGiveUp, GiveUp, Hint
from companion.games.setup import Setup, Unplayable

GUESSES = 7
GUESSES_AMONG_NAMES = 2  # a third could not miss
POINTS = 10
THREE_NAMES, PLAYERS_READ = "three_names", "players_read"  # options


def guesses_each(setup: Setup) -> int:
    return GUESSES_AMONG_NAMES if setup.option(THREE_NAMES) else GUESSES


def a_player_reads(deck: Deck, setup: Setup) -> bool:
    return bool(deck.unlisted or setup.option(PLAYERS_READ))


@dataclass(frozen=True, kw_only=True)
class GuessTheSnake(Game):
    """The rules. With a bought pack, a person reads and judges, and the referee keeps count."""

    title = msg("Guess the Snake")
    summary = msg("name the card from its clues; one player can play alone")
    score_unit = "point"
    has_secrets = True

    reader: str | None  # None when the referee draws the cards itself
    counts: Mapping[str, int]  # the card being read still counts for its reader
    points: Mapping[str, int]
    secret: str | None = None
    clues: tuple[ev.Clue, ...] = ()
    guesses_used: Mapping[str, int] = field(default_factory=dict)
    spent: frozenset[str] = frozenset()
    rounds_played: int = 0
    wrong: frozenset[str] = frozenset()
    offered: tuple[str, ...] = ()
    hints: tuple[Hinted, ...] = ()

    @classmethod
    def lacks(cls, deck: Deck) -> Words | None:
        return None if deck.clues else msg_in("what a deck lacks", "clues")

    @classmethod
    def deal(cls, deck: Deck, setup: Setup) -> Self:
        points = dict.fromkeys(setup.players, 0)
        if setup.shuffle is not None:
            if setup.option(PLAYERS_READ):
                cause = msg("A player cannot read the clues of a card that the referee draws.")
                raise Unplayable(cause, msg("Choose one or the other."))
            return cls(deck=deck, setup=setup, reader=None, counts={}, points=points)._draw([])
        counts = setup.dealt(len(deck.cards))
        return cls(deck=deck, setup=setup, reader=setup.dealer, counts=counts, points=points)

    def view(self, player: str | None = None) -> GuessView:
        due = Due.NOTHING if self.result else Due.GUESS if self.secret else Due.READING
        return GuessView(
            due=due,
            turn=self.reader or "",
            scores=self.points,
            gone=self.gone,
            held=self.counts,
            clues=self.clues,
            guesses_left=self._guesses_left if self.secret else {},
            round=self.rounds_played + 1,
            hand=(self._name,) if self._name and player and player == self.reader else (),
            played=frozenset() if self.deck.unlisted else self.spent,
            wrong=self.wrong,
            offered=self.offered,
            hints=self.hints,
        )

    @property
    def _name(self) -> str | None:
        """The name of the card being read, if the referee knows it."""
        return None if self.deck.unlisted else self.secret

    @property
    def _seed(self) -> str:
        """The seed of this round's names and hints. The secret card is no part of it."""
        return f"{self.setup.shuffle}:{self.setup.players}:{sorted(self.spent)}"

    def _choices(self, player: str) -> Iterable[mv.Move]:
        guesses = (mv.Guess(card.name, player) for card in self.deck.cards)
        return () if player in self.gone else (*guesses, mv.Next())

    def prompts(self) -> list[Event]:
        if self.reader and not self.secret:
            return [ev.Turn(self.reader)]
        return [*self.clues[-1:], *[NamesOffered(self.offered)] * bool(self.offered)]

    def overlooks(self, card: str) -> bool:
        """Whether it has been named, after which it is shown to all and so to the camera too."""
        return card in self.spent or self.reader is None

    def taken_back(self, later: Self, undone: Sequence[Event]) -> list[Event]:
        returned = tuple(
            ev.Returned(event.reader, event.card)
            for event in undone
            if isinstance(event, ev.Revealed) and event.reader
        )
        guesses = (
            GuessWithdrawn(event.player, event.card, POINTS * event.correct)
            for event in undone
            if isinstance(event, ev.Guessed)
        )
        turn = [] if self.secret else self.prompts()
        return [ev.Undone(returned), *guesses, *turn]

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Show() | mv.Guess() if self.deck.unlisted:
                raise Refusal(msg("I cannot see this pack. The reader says who is right or wrong."))
            case mv.Next() if self.deck.unlisted and not self.secret:
                return self._begin(self._cards_left[0], events)  # it stands in for the unseen card
            case mv.Judge() if self.deck.unlisted:
                return self._count_guess(self._guesser(move), move.correct, None, events)
            case mv.Show():
                return self._show(move, events)
            case mv.Guess():
                if self.offered and move.card not in self.offered:
                    raise Refusal(msg("Choose from {names}.", names=listed(self.offered, "or")))
                correct = move.card == self.secret
                return self._count_guess(self._guesser(move), correct, move.card, events)
            case mv.Next() | mv.TurnOver():
                self._check_under_way()
                return self._next_clue(events) if self._clues_left else self._reveal(None, events)
            case Hint():
                return self._hint(events)
            case mv.Pass() | AllGiveUp():
                return self._pass(move, events)
            case mv.Skip():
                return self._reveal(None, events)
            case mv.Leave():
                return self._leave(move.player, events)
            case mv.Recount() if self.reader:
                return self._recount({**self.counts, **move.counts}, events)
            case mv.TimeUp() if self.secret:
                events.append(ev.LastRound())
                return replace(self, time_up=True)
            case mv.TimeUp():
                return replace(self, time_up=True)._ended("time")
            case mv.Overtime():
                return self._in_overtime(events)
            case mv.EndGame():
                return self._ended("agreed")
        raise self._not_in_this_game()

    @property
    def _guesses_left(self) -> dict[str, int]:
        guessers = (p for p in self.setup.players if p != self.reader and p not in self.gone)
        return {p: guesses_each(self.setup) - self.guesses_used.get(p, 0) for p in guessers}

    @property
    def _clues_left(self) -> int:
        return len(self.deck.clues) - len(self.clues)

    @property
    def _cards_left(self) -> list[str]:
        return [card.name for card in self.deck.cards if card.name not in self.spent]

    def _check_under_way(self) -> None:
        if not self.secret and self.deck.unlisted:
            raise Refusal(msg("{reader}, say next to begin.", reader=self.reader))
        if not self.secret:
            raise Refusal(msg("{reader} has to show me a card first.", reader=self.reader))

    def _show(self, show: mv.Show, events: list[Event]) -> Self:
        if self.reader is None:
            raise Refusal(msg("I draw the cards in this game."))
        if show.player not in (None, self.reader):
            raise Refusal(msg("It is {reader}'s turn to read.", reader=self.reader))
        if len(show.cards) != 1:
            raise Refusal(msg("Show one card at a time."))
        if show.cards[0] == self.secret:
            return self
        if self.secret:
            raise Refusal(msg("I am still reading a card. Undo takes it back."))
        if show.cards[0] in self.spent:
            raise Refusal(msg("That card has been played. Show the next one."))
        return self._begin(show.cards[0], events)

    def _draw(self, events: list[Event]) -> Self:
        return self._begin(shuffled(self._cards_left, self.setup.shuffle)[0], events)

    def _begin(self, secret: str, events: list[Event]) -> Self:
        game = replace(self, secret=secret)._next_clue(events)
        if not self.setup.option(THREE_NAMES):
            return game
        names = names_offered(self.deck, secret, self.spent, self._seed)
        events.append(NamesOffered(names))
        return replace(game, offered=names)

    def _hint(self, events: list[Event]) -> Self:
        """Gives a hint or, when there are none left, a clue."""
        self._check_under_way()
        if not self._name:
            events.append(Hinted("reader", self.reader or ""))
            return self
        if hint := next_hint(self.deck, self._name, self.view(), self._seed):
            events.append(hint)
            return replace(self, hints=(*self.hints, hint))
        if not self._clues_left:
            raise Refusal(msg("There are no more hints. Guess, or give up."))
        return self._next_clue(events)

    def _pass(self, move: mv.Pass | AllGiveUp, events: list[Event]) -> Self:
        """Takes a pass, which brings the next clue. After the last, it is giving up."""
        self._check_under_way()
        player = move.player if isinstance(move, mv.Pass) else None
        if not isinstance(move, GiveUp | AllGiveUp) and self._clues_left:
            events.append(Passed(player, gave_up=False))
            return self._next_clue(events)
        trying = [each for each, left in self._guesses_left.items() if left]
        for_all = isinstance(move, AllGiveUp) or (isinstance(move, GiveUp) and not move.alone)
        if player is None and (for_all or len(self._guesses_left) == 1):
            events.append(Passed(None, gave_up=True))
            return self._reveal(None, events)
        if player is None:
            how = msg("For one player: {player} gives up. For all: we give up.", player=trying[0])
            raise Refusal(sentences(msg("Who gives up?"), how))
        self._check_may_guess(player)
        events.append(Passed(player, gave_up=True))
        game = replace(self, guesses_used={**self.guesses_used, player: guesses_each(self.setup)})
        return game._reveal(None, events) if trying == [player] else game

    def _next_clue(self, events: list[Event]) -> Self:
        assert self.secret
        clue = clue_for(self.deck, self.secret, len(self.clues) + 1)
        if self.setup.option(PLAYERS_READ):
            clue = replace(clue, value=None, text="", in_doubt=False)
        events.append(clue)
        return replace(self, clues=(*self.clues, clue))

    def _guesser(self, guess: mv.Guess | mv.Judge) -> str:
        self._check_under_way()
        left = self._guesses_left
        if guess.player is None and len(left) > 1:
            raise NeedsOwner(guess)
        self._check_may_guess(player := guess.player or next(iter(left)))
        return player

    def _check_may_guess(self, player: str) -> None:
        self._check_present(player)
        if player == self.reader:
            raise Refusal(msg("{player} is reading, and cannot guess.", player=player))
        if not self._guesses_left[player]:
            raise Refusal(msg("{player} has no guesses left for this card.", player=player))

    def _count_guess(
        self, player: str, correct: bool, card: str | None, events: list[Event]
    ) -> Self:
        left = self._guesses_left
        events.append(ev.Guessed(player, correct, card, left[player] - 1))
        used = {**self.guesses_used, player: self.guesses_used.get(player, 0) + 1}
        game = replace(self, guesses_used=used, wrong=self.wrong | {card} if card else self.wrong)
        if correct or not any(game._guesses_left.values()):
            return game._reveal(player if correct else None, events)
        return game

    def _reveal(self, winner: str | None, events: list[Event]) -> Self:
        points = {p: score + POINTS * (p == winner) for p, score in self.points.items()}
        events.append(ev.Revealed(self._name, self.reader, winner, points))
        game = replace(
            self,
            points=points,
            counts={p: max(0, count - (p == self.reader)) for p, count in self.counts.items()},
            spent=self.spent | {self.secret} if self.secret else self.spent,
            rounds_played=self.rounds_played + 1,
            secret=None,
            clues=(),
            guesses_used={},
            wrong=frozenset(),
            offered=(),
            hints=(),
        )
        if game.time_up:
            return game._ended("time")
        return game._next_round(events)

    def _next_round(self, events: list[Event]) -> Self:
        if self._too_few_players:
            return self._ended("players_left")
        if self.rounds_played == self.setup.rounds or len(self.spent) == len(self.deck.cards):
            return self._ended("finished")
        if self.reader is None:
            return self._draw(events)
        reader = next((p for p in self.setup.seats_after(self.reader) if self.counts[p]), None)
        if reader is None:
            return self._ended("finished")
        events.append(ev.Turn(reader))
        return replace(self, reader=reader)

    @property
    def _too_few_players(self) -> bool:
        return self.reader is not None and len(self.setup.players) - len(self.gone) < 2

    def _leave(self, player: str, events: list[Event]) -> Self:
        self._check_present(player)
        if len(self.gone) + 1 == len(self.setup.players):
            return self._ended("players_left")
        events.append(ev.PlayerLeft(player))
        counts = {p: 0 if p == player else count for p, count in self.counts.items()}
        game = replace(self, gone=self.gone | {player}, counts=counts)
        if game.secret and (player == game.reader or not any(game._guesses_left.values())):
            return game._reveal(None, events)
        if not game.secret and (player == game.reader or game._too_few_players):
            return game._next_round(events)
        return game

    def _recount(self, counts: Mapping[str, int], events: list[Event]) -> Self:
        self._check_recount(counts, len(self.deck.cards) - len(self.spent))
        events.append(ev.Recounted(counts, centre=0, missing=0))
        game = replace(self, counts=counts)
        return game if self.secret or counts[self.reader or ""] else game._next_round(events)

    def _ended(self, reason: ev.Ending) -> Self:
        return replace(self, result=best_scores_win(self.points, reason, self.gone))
