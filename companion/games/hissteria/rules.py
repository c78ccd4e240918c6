"""Hissteria: the rules that checked play and honour play share."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from companion.base.errors import BadInput
from companion.base.messages import Words, msg, msg_in
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Due, Game, NeedsOwner, Refusal, best_scores_win, card_count
from companion.games.hissteria.corrections import fouls_withdrawn, undoing
from companion.games.hissteria.events import CardsReassigned, HissteriaView
from companion.games.hissteria.moves import ShowAgain
from companion.games.setup import Setup, Unplayable

Pending = ev.HandDue | ev.AnswerDue | ev.SetDue
_DUE = {ev.HandDue: Due.HANDS, ev.AnswerDue: Due.REPLY, ev.SetDue: Due.DROPPED_SET}


@dataclass(frozen=True, kw_only=True)
class Hissteria(Game):
    title = msg("Hissteria")
    summary = msg("teams ask each other for cards, and collect sets; 4 or more players")
    score_unit = "point"
    has_secrets = True
    fewest_players = 4

    asker: str
    counts: Mapping[str, int]
    points: Mapping[str, Fraction]
    sets_left: tuple[str, ...]
    sets_won: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    holders: Mapping[str, str] = field(default_factory=dict)  # of the cards that the referee knows
    # The last cards shown and the state before them, kept until the next move to mend a mix-up.
    last_show: tuple[Self, mv.Show] | None = None

    @classmethod
    def lacks(cls, deck: Deck) -> Words | None:
        if not deck.sets:
            return msg_in("what a deck lacks", "sets")
        if loose := [card.name for card in deck.cards if card.set is None]:
            cards = card_count(len(loose))
            return msg("a set for {cards}, such as {card}", cards=cards, card=loose[0])
        return None

    @classmethod
    def deal(cls, deck: Deck, setup: Setup) -> Self:
        _check_teams(setup)
        return cls(
            deck=deck,
            setup=setup,
            asker=setup.dealer,
            counts=setup.dealt(len(deck.cards)),
            points=dict.fromkeys(setup.teams, Fraction()),
            sets_left=tuple(each.name for each in deck.sets if deck.cards_of(each.name)),
        )

    @property
    @abstractmethod
    def _pending(self) -> Pending | None:
        """What has to happen before anyone can ask or drop."""

    @abstractmethod
    def _put_ask(self, ask: mv.Ask, events: list[Event]) -> Self: ...

    @abstractmethod
    def _put_drop(self, player: str, set_name: str, events: list[Event]) -> Self: ...

    @abstractmethod
    def _show(self, show: mv.Show, events: list[Event]) -> Self: ...

    @abstractmethod
    def _show_again(self, player: str | None, events: list[Event]) -> Self: ...

    @abstractmethod
    def _forgetting(self) -> Self:
        """This state, with nothing known of who holds what."""

    def view(self, player: str | None = None) -> HissteriaView:
        due = _DUE[type(self._pending)] if self._pending else Due.ASK
        return HissteriaView(
            due=Due.NOTHING if self.result else due,
            turn=self.asker,
            scores=self._scores,
            gone=self.gone,
            held=self.counts,
            sets_left=self.sets_left,
            sets_won=self.sets_won,
            pending=self._pending,
            hand=tuple(sorted(card for card, holder in self.holders.items() if holder == player)),
        )

    def _choices(self, player: str) -> Iterator[mv.Move]:
        """Drops and asks, but not of sets that only a teammate holds, which would show a hand."""
        for name in (each for each in self.sets_left if self._might_hold([player], each)):
            yield mv.Drop(name, player)
            for target in self.setup.players:
                yield from (mv.Ask(card, target, player) for card in self.deck.cards_of(name))

    def prompts(self) -> list[Event]:
        return [self._pending or ev.Turn(self.asker)]

    def overlooks(self, card: str) -> bool:
        """Whether no card is due, for cards change hands before the camera all through the game."""
        return not isinstance(self._pending, ev.HandDue | ev.SetDue)

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        """The move or, if it gives away the cards that ended the game, a correction."""
        ended_by_cards = self.result and self.last_show
        return mv.Amend(0, move) if ended_by_cards and isinstance(move, mv.Reassign) else move

    def taken_back(self, later: Self, undone: Sequence[Event]) -> list[Event]:
        overruled = self._last_showing() if isinstance(undone[0], ev.Reassigned) else []
        turn = [ev.Turn(self.asker)] if self.asker != later.asker and not self.result else []
        return [*undoing(undone, self.sets_left, overruled), *turn]

    def _last_showing(self) -> list[Event]:
        return self.last_show[0].apply(self.last_show[1])[1] if self.last_show else []

    def _reassign(self, player: str, events: list[Event]) -> Self:
        old = self._last_showing()
        if not (self.last_show and old and isinstance(shown := old[0], ev.CardsShown)):
            raise Refusal(msg("No card has just been shown."))
        if shown.player == player and self.setup.rules_version > 1:
            raise Refusal(msg("That is down for {player} already.", player=player))
        before, show = self.last_show
        game = before._apply(replace(show, player=player), new := list[Event]())
        judged = next((event.set for event in old if isinstance(event, ev.SetDropped)), None)
        events.append(CardsReassigned(player, shown.player, shown.count, judged))
        events += [*fouls_withdrawn(old, new), *new]
        moved = self.result or game.asker != self.asker
        if moved and not game.result and ev.Turn(game.asker) not in new:
            events += game.prompts()
        return game

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        game = replace(self, last_show=None)
        match move:
            case mv.Show():
                shown = game._show(move, events)
                return replace(shown, last_show=(game, move))
            case mv.Reassign(player) | mv.Amend(change=mv.Reassign(player)):
                return self._reassign(player, events)
            case ShowAgain():
                return game._show_again(move.player, events)
            case mv.Ask():
                return game._ask(move, events)
            case mv.Drop():
                return game._drop(move, events)
            case mv.Skip() | mv.TurnOver():
                self._check_nothing_pending()
                skipped = isinstance(move, mv.Skip)
                events.append(ev.Skipped() if skipped else ev.TurnPassed(self.asker))
                after = game._with_cards(self.setup.seats_after(self.asker))
                return game._turn_to(after[0], events)
            case mv.Leave():
                return game._leave(move.player, events, prompt=self._pending is not None)
            case mv.Recount():
                return game._recount({**self.counts, **move.counts}, events)
            case mv.TimeUp():
                return replace(game, time_up=True)._ended("time")
            case mv.Overtime():
                return game._in_overtime(events)
            case mv.EndGame():
                return game._ended("agreed")
        raise self._not_in_this_game()

    @cached_property
    def _team_of(self) -> dict[str, str]:
        return {player: team for team in self.setup.teams for player in self.setup.members(team)}

    def _side_of(self, player: str) -> list[str]:
        """The player and their teammates, clockwise."""
        team = self._team_of[player]
        return [each for each in self.setup.seats_from(player) if self._team_of[each] == team]

    def _with_cards(self, players: Sequence[str]) -> list[str]:
        return [player for player in players if self.counts[player]]

    def _might_hold(self, players: Sequence[str], set_name: str) -> bool:
        return any(self.holders.get(card) in players for card in self.deck.cards_of(set_name))

    @property
    def _scores(self) -> dict[str, float]:
        return {team: _plain(points) for team, points in self.points.items()}

    def _check_nothing_pending(self) -> None:
        match self._pending:
            case ev.HandDue(player):
                raise Refusal(msg("I have yet to see all of {player}'s hand.", player=player))
            case ev.AnswerDue(target=target):
                raise Refusal(msg("{target} has to answer first.", target=target))
            case ev.SetDue(set=name):
                raise Refusal(msg("The rest of {set} comes first, unless you skip.", set=name))

    def _check_in_play(self, set_name: str | None) -> str:
        if set_name is None or set_name not in self.sets_left:
            raise Refusal(msg("That set has left the game."))
        return set_name

    def _ask(self, ask: mv.Ask, events: list[Event]) -> Self:
        self._check_nothing_pending()
        if ask.player not in (None, self.asker):
            raise Refusal(msg("It is {asker}'s turn to ask.", asker=self.asker))
        if ask.target in self._side_of(self.asker):
            raise Refusal(msg("Ask someone in another team."))
        if not self.counts[ask.target]:
            raise Refusal(msg("{target} has no cards. Ask someone else.", target=ask.target))
        if not self._might_hold([self.asker], self._check_in_play(self.deck.card(ask.card).set)):
            raise Refusal(msg("You need a card of the same set to ask for that. Ask again."))
        return self._put_ask(ask, events)

    def _answered(self, target: str, card: str, *, given: bool, events: list[Event]) -> Self:
        events.append(ev.Asked(self.asker, target, card, given))
        if not given:
            return self._turn_to(target, events)
        counts = {p: n + (p == self.asker) - (p == target) for p, n in self.counts.items()}
        holders = {**self.holders, card: self.asker}
        return replace(self, counts=counts, holders=holders)._carry_on(events)

    def _drop(self, drop: mv.Drop, events: list[Event]) -> Self:
        self._check_nothing_pending()
        self._check_in_play(drop.set)
        if drop.player is None:
            raise NeedsOwner(drop)
        self._check_present(drop.player)
        if not self._might_hold(self._side_of(drop.player), drop.set):
            raise Refusal(msg("Your team needs a card of that set to drop it."))
        return self._put_drop(drop.player, drop.set, events)

    def _judged(self, player: str, set_name: str, events: list[Event]) -> Self:
        """Scores a drop, once the holder of each of the set's cards in play is known."""
        cards = self.deck.cards_of(set_name)
        holders = [self.holders[card] for card in cards if card in self.holders]
        holding, own = {self._team_of[each] for each in holders}, self._team_of[player]
        others = tuple(team for team in self.setup.teams if team in holding and team != own)
        to = others or (own,)
        share = self._worth(set_name) / len(to)
        game = replace(
            self,
            points={team: points + share * (team in to) for team, points in self.points.items()},
            counts={p: max(0, n - holders.count(p)) for p, n in self.counts.items()},
            holders={card: p for card, p in self.holders.items() if card not in cards},
            sets_left=tuple(name for name in self.sets_left if name != set_name),
            sets_won={**self.sets_won, set_name: to},
        )
        events.append(ev.SetDropped(set_name, player, not others, to, _plain(share), game._scores))
        return game._carry_on(events)

    def _without_lost_sets(self) -> Self:
        """This state without any set that has gone, whole, with a player who left."""
        held = (name for name in self.sets_left if self._might_hold(self.setup.players, name))
        return replace(self, sets_left=tuple(held))

    def _worth(self, set_name: str) -> Fraction:
        return next(Fraction(str(each.points)) for each in self.deck.sets if each.name == set_name)

    def _leave(self, player: str, events: list[Event], *, prompt: bool) -> Self:
        self._check_present(player)
        events.append(ev.PlayerLeft(player))
        holders = {card: holder for card, holder in self.holders.items() if holder != player}
        game = replace(
            self, gone=self.gone | {player}, counts={**self.counts, player: 0}, holders=holders
        )
        return game._carry_on(events, prompt=prompt)

    def _recount(self, counts: Mapping[str, int], events: list[Event]) -> Self:
        self._check_recount(counts, sum(len(self.deck.cards_of(name)) for name in self.sets_left))
        missing = max(0, sum(self.counts.values()) - sum(counts.values()))
        events.append(ev.Recounted(counts, centre=0, missing=missing))
        return replace(self._forgetting(), counts=counts)._carry_on(events, prompt=True)

    def _turn_to(self, player: str, events: list[Event]) -> Self:
        if self.time_up:
            return self._ended("time")
        events.append(ev.Turn(player))
        return replace(self, asker=player)

    def _carry_on(self, events: list[Event], *, prompt: bool = False) -> Self:
        """Ends the game or moves the turn, if the cards that are left call for it."""
        teams = {self._team_of[player] for player in self._with_cards(self.setup.players)}
        if len(teams) == 1 and self.sets_left:
            (team,) = teams
            events.append(ev.SetsAwarded(team, self.sets_left))
            total = self.points[team] + sum(map(self._worth, self.sets_left))
            won = {**self.sets_won, **dict.fromkeys(self.sets_left, (team,))}
            game = replace(self, points={**self.points, team: total}, sets_left=(), sets_won=won)
            return game._ended("finished")
        if not teams or not self.sets_left:
            return self._ended("finished")
        if self.time_up and any(isinstance(event, ev.Verdict) for event in events):
            return self._ended("time")
        seats = (*self._side_of(self.asker), *self.setup.seats_from(self.asker))
        game = replace(self, asker=self._with_cards(seats)[0])
        if prompt or game.asker != self.asker:
            events += game.prompts()
        return game

    def _ended(self, reason: ev.Ending) -> Self:
        gone = frozenset(t for t in self.setup.teams if self.gone.issuperset(self.setup.members(t)))
        return replace(self, result=best_scores_win(self._scores, reason, gone))


def _check_teams(setup: Setup) -> None:
    if len(setup.players) < Hissteria.fewest_players:
        raise BadInput(msg("Hissteria needs at least four players, in two or more teams."))
    teams, example = list(map(setup.members, setup.teams)), "--teams Asha+Cara,Ben+Dev"
    if len(teams) < 2 or min(map(len, teams)) < 2:
        cause = msg("Hissteria needs two or more teams of two or more players.")
        in_full = msg(
            "Hissteria needs two or more teams of two or more players, as in {example}.",
            example=example,
        )
        raise Unplayable(cause, in_full=in_full)
    cure = msg("Put each player in one, as in {example}.", example=example)
    for player in setup.players:
        if (places := sum(team.count(player) for team in teams)) != 1:
            twice = msg("{player} is named twice in the teams.", player=player)
            never = msg("{player} is in no team.", player=player)
            raise Unplayable(twice if places else never, cure)


def _plain(points: Fraction) -> float:
    return int(points) if points.denominator == 1 else float(points)
