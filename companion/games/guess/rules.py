"""Guess the Snake."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.decks.clues import BLANK, without_names
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Due, Game, NeedsOwner, Refusal, View, best_scores_win
from companion.games.setup import Setup

GUESSES = 7
POINTS = 10


@dataclass(frozen=True, kw_only=True)
class GuessTheSnake(Game):
    title = "Guess the Snake"
    summary = "name the card from its clues; one player can play alone"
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

    @classmethod
    def lacks(cls, deck: Deck) -> str | None:
        return None if deck.clues else "clues"

    @classmethod
    def deal(cls, deck: Deck, setup: Setup) -> Self:
        points = dict.fromkeys(setup.players, 0)
        if setup.shuffle is not None:
            return cls(deck=deck, setup=setup, reader=None, counts={}, points=points)._draw([])
        counts = setup.dealt(len(deck.cards))
        return cls(deck=deck, setup=setup, reader=setup.dealer, counts=counts, points=points)

    def view(self, player: str | None = None) -> View:
        due = Due.NOTHING if self.result else Due.GUESS if self.secret else Due.READING
        return View(
            due=due,
            turn=self.reader or "",
            scores=self.points,
            gone=self.gone,
            held=self.counts,
            clues=self.clues,
            guesses_left=self._guesses_left if self.secret else {},
            round=self.rounds_played + 1,
            hand=(self._name,) if self._name and player and player == self.reader else (),
        )

    @property
    def _name(self) -> str | None:
        """Of the card being read, if the referee knows it."""
        return self.secret

    def _choices(self, player: str) -> Iterable[mv.Move]:
        guesses = (mv.Guess(card.name, player) for card in self.deck.cards)
        return (*guesses, mv.Next()) if self.secret and player not in self.gone else ()

    def prompts(self) -> list[Event]:
        return [ev.Turn(self.reader)] if self.reader and not self.secret else [*self.clues[-1:]]

    def overlooks(self, card: str) -> bool:
        """A card is shown to all once it is named, and so to the camera too."""
        return card in self.spent or self.reader is None

    def taken_back(self, later: Self, undone: Sequence[Event]) -> list[Event]:
        returned = tuple(
            ev.Returned(event.reader, event.card)
            for event in undone
            if isinstance(event, ev.Revealed) and event.reader
        )
        turn = [] if self.secret or later.time_up else self.prompts()
        return [ev.Undone(returned), *turn]

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Show():
                return self._show(move, events)
            case mv.Guess():
                correct = move.card == self.secret
                return self._count_guess(self._guesser(move), correct, move.card, events)
            case mv.Next() | mv.TurnOver():
                self._check_under_way()
                if len(self.clues) == len(self.deck.clues):
                    return self._reveal(None, events)
                return self._next_clue(events)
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
            case mv.EndGame():
                return self._ended("agreed")
        raise self._not_in_this_game()

    @property
    def _guesses_left(self) -> dict[str, int]:
        guessers = (p for p in self.setup.players if p != self.reader and p not in self.gone)
        return {player: GUESSES - self.guesses_used.get(player, 0) for player in guessers}

    def _check_under_way(self) -> None:
        if not self.secret:
            raise Refusal(f"{self.reader} has to show me a card first.")

    def _show(self, show: mv.Show, events: list[Event]) -> Self:
        if self.reader is None:
            raise Refusal("I draw the cards in this game.")
        if show.player not in (None, self.reader):
            raise Refusal(f"It is {self.reader}'s turn to read.")
        if len(show.cards) != 1:
            raise Refusal("Show one card at a time.")
        if show.cards[0] == self.secret:
            return self
        if self.secret:
            raise Refusal("I am still reading a card. Undo takes it back.")
        if show.cards[0] in self.spent:
            raise Refusal("That card has been played. Show the next one.")
        return replace(self, secret=show.cards[0])._next_clue(events)

    def _draw(self, events: list[Event]) -> Self:
        """The deck in an order that the seed alone fixes, in every version of Python."""
        left = (card.name for card in self.deck.cards if card.name not in self.spent)
        top = min(left, key=lambda n: hashlib.sha256(f"{self.setup.shuffle}:{n}".encode()).digest())
        return replace(self, secret=top)._next_clue(events)

    def _next_clue(self, events: list[Event]) -> Self:
        assert self.secret
        card, label = self.deck.card(self.secret), self.deck.clues[len(self.clues)]
        value, text = (
            card.values.get(label),
            without_names(self.deck, card, card.clues.get(label, "")),
        )
        if value is not None and without_names(self.deck, card, str(value)) == BLANK:
            value, text = None, BLANK
        clue = ev.Clue(label, len(self.clues) + 1, len(self.deck.clues), value, text)
        events.append(clue)
        return replace(self, clues=(*self.clues, clue))

    def _guesser(self, guess: mv.Guess | mv.Judge) -> str:
        self._check_under_way()
        left = self._guesses_left
        if guess.player is None and len(left) > 1:
            raise NeedsOwner(guess)
        player = guess.player or next(iter(left))
        self._check_present(player)
        if player == self.reader:
            raise Refusal(f"{player} is reading, and cannot guess.")
        if not left[player]:
            raise Refusal(f"{player} has no guesses left for this card.")
        return player

    def _count_guess(
        self, player: str, correct: bool, card: str | None, events: list[Event]
    ) -> Self:
        left = self._guesses_left
        events.append(ev.Guessed(player, correct, card, left[player] - 1))
        game = replace(self, guesses_used={**self.guesses_used, player: GUESSES - left[player] + 1})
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
