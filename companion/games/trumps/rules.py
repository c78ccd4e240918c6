"""The rules of Classic and Trump, which differ only in what follows a draw.

They are the same with a printed deck, a learnt pack and values read aloud: see figures.py.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from companion.base.messages import Words, msg
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Due, Figures, Refusal, View, best_scores_win
from companion.games.setup import Setup, Unplayable
from companion.games.trumps import checking, dealing, figures, meeting, showing
from companion.games.trumps.corrections import Correctable
from companion.games.trumps.meaning import move_meant
from companion.games.trumps.piles import Piles
from companion.games.trumps.position import LaidCard, Position
from companion.games.trumps.undoing import going_back

_MOST_UNLEARNT = 30  # cards that a recount may add to the pack
_HOLDS_THE_CARDS = msg("I hold the cards in this game.")


class Trumps(Position):
    score_unit = "card"
    has_secrets = False
    draw_keeps_category: ClassVar[bool]

    @classmethod
    def lacks(cls, deck: Deck) -> Words | None:
        return None if deck.categories or deck.is_new else msg("categories")

    @classmethod
    def deal(cls, deck: Deck, setup: Setup) -> Self:
        if cls.most_players and len(setup.players) > cls.most_players:
            raise Unplayable(
                msg(
                    "{game} is for 2 to {most} players, not {players}.",
                    game=cls.title,
                    most=cls.most_players,
                    players=len(setup.players),
                ),
                msg("The game trump takes more."),
            )
        caller, dealt = setup.seats_after(setup.dealer)[0], setup.dealt(deck.size)
        piles = Piles.unseen(_pack(deck, deck.size), dealt, setup.left_over(deck.size))
        unplayed = dealing.shuffled(deck, setup, piles.counts) if setup.option("no_cards") else {}
        return cls(
            deck=deck, setup=setup, piles=piles, caller=caller, dealt=dealt, unplayed=unplayed
        )

    def view(self, player: str | None = None) -> View:
        pending, aloud = None if self.result else checking.value_due(self), self.deck.unlisted
        playing = Due.VALUES if pending or aloud else Due.CARDS
        plays = figures.plays(self) if aloud and self.nameless else ()
        view = View(
            due=Due.NOTHING if self.result else playing if self.category else Due.CALL,
            turn=self.caller,
            scores=self.piles.counts,
            awaiting=() if self.result else self.awaiting,
            shown=self.down,
            category=self.category,
            centre=len(self.piles.centre),
            gone=self.gone,
            pending=pending,
            round=self.round,
            values={play.player: play.written for play in plays if play.player in self.nameless},
            correctable=self.just_settled is not None,
            just_said=tuple(play.player for play in self._just_said),
            hand=tuple(card.name for card in self.shown if card.player == player),
            could_be_on_top=self._could_be_on_top() if player else {},
        )
        return dealing.with_no_cards(view, self, player) if self.referee_deals else view

    def _could_be_on_top(self) -> dict[str, frozenset[str]]:
        """Each player's possible top cards, as anyone knows them who has watched every round."""
        known: dict[str, str] = {}
        if self.setup.open_stage and self.referee_deals:
            known = {player: dealing.top_card(self, player) for player in self.holders}
        elif self.setup.open_stage and not self.category:
            known = {card.player: card.name for card in self.shown}
        return {
            p: frozenset([known[p]]) if p in known else self.piles.candidates(p) - {*known.values()}
            for p in self.holders
        }

    def _choices(self, player: str) -> Iterable[mv.Move]:
        call = mv.ComputerCall if player in self.setup.computers else mv.Call
        return (*(call(each.label, player=player) for each in self.deck.categories), mv.Next())

    def prompts(self) -> list[Event]:
        if self.category:
            return [due] if (due := checking.value_due(self)) else []
        return [ev.Turn(self.caller), *(dealing.cards_held_up(self) if self.referee_deals else ())]

    def interpret(self, move: mv.Move, *, on_heels_of_verdict: bool = False) -> mv.Move:
        return move_meant(self, move, on_heels_of_verdict)

    def taken_back(self, later: Self, undone: Sequence[Event]) -> list[Event]:
        return going_back(self, later, undone)

    def figures_learnt(self) -> Figures:
        return {at: value for at, value in self.taught.items() if at not in self.unconfirmed}

    def figures_checked(self, *, as_it_stands: bool = False) -> Figures:
        return checking.figures_checked(self, as_it_stands=as_it_stands)

    def figure_to_confirm(self) -> tuple[mv.Confirm, float | None] | None:
        return checking.to_confirm(self)

    @property
    def public_deck(self) -> Deck:
        return self.deck_known_to("")

    def deck_known_to(self, player: str) -> Deck:
        is_open = self.setup.open_stage and not self.category
        seen = {card.name for card in self.shown if is_open or card.player == player}
        hidden = {card.name for card in self.shown if not self.piles.has(card.name)} - seen
        cards = tuple(card for card in self.deck.cards if card.name not in hidden)
        return replace(self.deck, cards=cards) if hidden else self.deck

    def reminders(self) -> list[Event]:
        last, said = self.on_the_table, self._just_said
        return [ev.FiguresRecalled(last.category or "", said)] if last and said else []

    @property
    def _just_said(self) -> tuple[ev.Play, ...]:
        if not (self.just_said and (last := self.just_settled)):
            return ()
        return tuple(p for p in figures.plays(last) if last.place_of(p.player) in self.just_said)

    def overlooks(self, card: str) -> bool:
        return self.referee_deals

    def _apply(self, move: mv.Move, events: list[Event]) -> Self:
        game = self
        if isinstance(move, mv.Meet | mv.Learn):
            game = meeting.with_updates(self, move.updates, events)
        if isinstance(move, mv.Meet):
            move = mv.Show(move.cards, move.player, move.allowed)
        is_news = isinstance(move, mv.Learn)
        game = game._advance(events) if is_news else Correctable._apply(game, move, events)
        due = None if game.result else checking.value_due(game)
        if due and due != checking.value_due(self) and due not in events:
            events.append(due)
        return game

    def _played(self, move: mv.Move, events: list[Event]) -> Self:
        if self.referee_deals:
            return self._with_no_cards(move, events)
        if self.deck.unlisted:
            return self._with_values_read_aloud(move, events)
        return self._with_cards_shown(move, events)

    def _with_cards_shown(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Show(cards=()) if self.deck.is_learnt:
                return showing.with_card_never_learnt(self, move.player, events)
            case mv.Show():
                game = showing.with_card_shown(self, move, events)
                return self if game is self else game._after_showing(self, events)
            case mv.SetDirection(wins) if self.learns:
                return meeting.with_direction(self, wins, events)._advance(events)
            case mv.Reassign() if self.nameless:
                raise Refusal(msg("Undo takes that card back."))
            case mv.Reassign():
                return self._mended(move, events)
            case mv.Value() if checking.value_due(self):
                return checking.with_answer(self, move, events)._advance(events)
            case mv.Reply() if self.deck.is_learnt:
                return checking.with_reply(self, move.yes, events)._advance(events)
            case mv.Confirm():
                return checking.with_confirmation(self, move)
            case mv.Dispute(card, label) if (card, label) in self.just_said:
                return replace(self, just_said=self.just_said - {(card, label)})
            case mv.Dispute():
                return self
            case mv.LateReadOut() if last := self.just_settled:
                late = replace(last, claims={move.player or "": move.value}, checked=self.checked)
                checking.with_claims_checked(late, last.category or "", events)
                return self
        return self._with_any_pack(move, events)

    def _after_showing(self, before: Self, events: list[Event]) -> Self:
        out = [player for player in before.holders if player not in self.holders]
        events += map(ev.PlayerOut, out)  # the pack has proved smaller
        return self._carry_on("all_cards", events) if out else self._advance(events)

    def _with_values_read_aloud(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Call() if move.value is not None:
                called = self._call(replace(move, value=None), events)
                return called._value(mv.Value(move.value, figure=move.figure), events)
            case mv.Value():
                return self._round_meant(going_back=move.correction)._value(move, events)
            case mv.Declare():
                meant = self if move.anew else self._round_meant(going_back=False)
                return meant._declare(move.player, events)
            case mv.Show() | mv.Reassign():
                raise Refusal(msg("I cannot see this pack. Read out your value."))
        return self._with_any_pack(move, events)

    def _with_no_cards(self, move: mv.Move, events: list[Event]) -> Self:
        caller, waits = self.caller, dealing.waits_for_next(self)
        match move:
            case mv.Next() | mv.TurnOver() if waits and self.category:
                return self._advance(events)
            case mv.Next() | mv.TurnOver() if waits:
                events.append(ev.Shown(caller))
                return replace(self, shown=(LaidCard(caller, dealing.top_card(self, caller)),))
            case mv.Next():
                raise Refusal(msg("{player}, call a category.", player=caller))
            case mv.Call() if waits and not self.category:
                raise Refusal(msg("It is {player}'s call. Next turns the cards.", player=caller))
            case mv.Show() | mv.Reassign() | mv.Recount() | mv.Skip() | mv.ReadOut():
                raise Refusal(_HOLDS_THE_CARDS)
        return self._with_any_pack(move, events)

    def _with_any_pack(self, move: mv.Move, events: list[Event]) -> Self:
        match move:
            case mv.Call():
                return self._call(move, events)
            case mv.ReadOut(value, player) if self.category and player and player in self.holders:
                return replace(self, claims={**self.claims, player: value})._advance(events)
            case mv.ReadOut():
                return self
            case mv.Skip():
                return self._skip(events)
            case mv.Leave():
                return self._leave(move.player, events)
            case mv.Recount():
                return self._recount(move.counts, events)
            case mv.TurnOver() if not self.category:
                passed = replace(self, caller=self.holders[1])
                events += [ev.TurnPassed(self.caller), *passed.prompts()]
                return passed
            case mv.TimeUp() if self.category:
                events.append(ev.LastRound())
                return replace(self, time_up=True)
            case mv.TimeUp():
                return replace(self, time_up=True)._ended("time")
            case mv.Overtime():
                return self._in_overtime(events)
            case mv.EndGame():
                return self._ended("agreed")
        raise self._not_in_this_game()

    def _mended(self, change: mv.Move, events: list[Event]) -> Self:
        match change:
            case _ if self.referee_deals:
                raise Refusal(_HOLDS_THE_CARDS)
            case mv.Declare() if self.deck.unlisted:
                return self._declare(change.player, events)
            case mv.Value() if self.deck.unlisted and self.category and not self.left_unsaid:
                return self._value(change, events)
            case _ if self.deck.unlisted:
                text = msg(
                    "Round {round} was settled without its values. Say who won it.",
                    round=self.round,
                )
                raise Refusal(text)
            case mv.Value() if self.deck.is_learnt:
                game = figures.with_value_taught(self, change, events)
            case mv.SetDirection(wins) if self.learns:
                game = meeting.with_direction(self, wins, events)
            case mv.Reassign():
                game = showing.with_last_card_given_to(self, change.player, events)
            case mv.Show((name,), player) if player and self.card_of(player):
                game = showing.with_other_card(self, LaidCard(player, name, change.allowed), events)
            case _:
                raise Refusal(msg("That does not correct anything in that round."))
        return game._advance(events)

    def _call(self, call: mv.Call, events: list[Event]) -> Self:
        caller = self.caller
        if self.category:
            raise Refusal(msg("This round is on {category}.", category=self.category))
        if call.player not in (None, caller):
            raise Refusal(msg("It is {player}'s call.", player=caller))
        if caller in self.setup.computers and not isinstance(call, mv.ComputerCall):
            raise Refusal(
                msg("It is {player}'s call, once I have seen its top card.", player=caller)
            )
        events.append(ev.Called(caller, call.category))
        claims = {} if call.value is None else {caller: call.value}
        game = meeting.with_category_called(self, call, events)
        called = self.called | {call.category}
        return replace(game, category=call.category, claims=claims, called=called)._advance(events)

    def _round_meant(self, *, going_back: bool) -> Self:
        """This round or the last. The first release saved corrections as plain moves."""
        if (last := self.on_the_table) and (going_back or not self.category):
            return replace(last, time_up=self.time_up)
        if not self.category:
            raise self.call_first()
        return self

    def _value(self, move: mv.Value, events: list[Event]) -> Self:
        return figures.with_value_read_aloud(self, move, events)._advance(events)

    def _declare(self, winner: str | None, events: list[Event]) -> Self:
        if winner:
            self.check_playing(winner)
        unsaid = self.left_unsaid or bool(self.awaiting)
        game = replace(self, nameless=self.holders, left_unsaid=unsaid)
        leaders = [winner] if winner else self.holders
        return game._conclude(figures.plays(game), leaders, None, events)

    def _advance(self, events: list[Event]) -> Self:
        """Checks the values read out so far, and gives the verdict once every figure is known."""
        if not (label := self.category):
            return self
        game = dealing.with_cards_turned(self) if self.referee_deals else self
        game = checking.with_claims_checked(game, label, events)
        if game.awaiting or checking.value_due(game):
            return game
        plays = figures.plays(game)
        best = self.deck.category(label).best(play.value for play in plays)
        return game._conclude(plays, [p.player for p in plays if p.value == best], best, events)

    def _conclude(
        self,
        plays: tuple[ev.Play, ...],
        leaders: Sequence[str],
        best: float | None,
        events: list[Event],
    ) -> Self:
        piles, label, number = self.piles_with_shown(), self.category or "", self.round
        verdict: ev.RoundEnded
        if len(leaders) == 1:
            winner, spoils = leaders[0], len(self.piles.centre)
            piles = piles.centre_taken_by(winner)
            game = replace(self, piles=piles, category=None, caller=winner)
            verdict = ev.RoundWon(plays, piles.counts, winner, label, best, spoils, round=number)
        else:
            again, centre = self.draw_keeps_category and bool(label), len(piles.centre)
            game = replace(self, piles=piles, category=label if again else None)
            verdict = ev.RoundDrawn(plays, piles.counts, label, best, centre, again, round=number)
        events.append(verdict)
        game = checking.after_saying(game, label, plays)
        return self._settled_by(verdict, game)._after_round(plays, leaders, events)

    def _skip(self, events: list[Event]) -> Self:
        # A card shown before any call stays private, from a seat's view of the piles too.
        private = not self.category and self.setup.rules_version > 1
        piles = self.piles if private else self.piles_with_shown()
        for player in self.holders if private else self.awaiting:
            piles = piles.played(player, None)
        unseen = tuple(ev.Play(player, None) for player in self.holders)
        plays = figures.plays(self) if self.category else unseen
        events.append(ev.RoundSkipped(plays, piles.counts, len(piles.centre), round=self.round))
        game = replace(self, piles=piles, category=None, just_settled=None, since=())
        return game._after_round(plays, self.holders, events)

    def _after_round(
        self, plays: Sequence[ev.Play], leaders: Sequence[str], events: list[Event]
    ) -> Self:
        game = replace(self.cleared(), round=self.round + 1)
        if not (holders := game.holders):
            winners = tuple(player for player in self.setup.players if player in leaders)
            return replace(game, result=ev.GameOver(winners, game.piles.counts, "no_cards"))
        if len(holders) == 1:
            return game._won_by_last_holder("all_cards")
        if game.time_up:
            return game._ended("time")
        events += [ev.PlayerOut(play.player) for play in plays if play.player not in holders]
        game = replace(game, caller=holders[0])
        events += game.prompts()
        return game

    def _leave(self, player: str, events: list[Event]) -> Self:
        self._check_present(player)
        events.append(ev.PlayerLeft(player))
        piles, public = self.piles, self.category or self.setup.rules_version == 1
        for card in self.shown:
            if card.player == player and public and not card.allowed:
                piles = piles.seen_on_top(player, card.name)
        shown = tuple(card for card in self.shown if card.player != player)
        game = replace(self, piles=piles.without(player), shown=shown, gone=self.gone | {player})
        return game._carry_on("players_left", events)

    def _recount(self, given: Mapping[str, int], events: list[Event]) -> Self:
        counts = {**self.piles.counts, **given}
        held, centre = sum(counts.values()), len(self.piles.centre)
        deck, in_play = self.deck, sum(self.piles.counts.values()) + centre
        size = len(deck.cards)
        if self.pack_is_larger or deck.is_incomplete:
            size = max(size, min(held + centre, deck.size + _MOST_UNLEARNT))
        self._check_recount(counts, len(pack := _pack(deck, size)))
        if self.learns:  # cards that were only assumed to be there are not missing
            away = len(self.piles.aside) if self.gone else 0
            in_play = min(in_play, max(len(deck.cards) - away, 0))
            deck = replace(deck, pack_size=max(size, min(held + centre + away, deck.size)))
        # Cards that turn up were missing, or left with a player, sooner than lost from the centre.
        spare = (len(pack) if self.setup.rules_version > 1 else in_play) - held
        centre = max(0, min(centre, spare))
        events.append(ev.Recounted(counts, centre, missing=max(0, in_play - held - centre)))
        piles = Piles.unseen(pack, counts, centre)
        game = replace(self.cleared(), deck=deck, piles=piles, dealt={}, dropped={})
        return replace(game, just_settled=None, since=())._carry_on("all_cards", events)

    def _carry_on(self, ending: ev.Ending, events: list[Event]) -> Self:
        """Goes on after piles have changed in mid-round."""
        if len(self.holders) == 1:
            return self._won_by_last_holder(ending)
        game = replace(self, caller=self.holders[0])
        if game.caller != self.caller:
            events += game.prompts()
        return game._advance(events)

    def _won_by_last_holder(self, reason: ev.Ending) -> Self:
        return replace(self, piles=self.piles.centre_taken_by(self.holders[0]))._ended(reason)

    def _ended(self, reason: ev.Ending) -> Self:
        return replace(self, result=best_scores_win(self.piles.counts, reason, self.gone))


def _pack(deck: Deck, size: int) -> list[str | None]:
    """The cards by name, and None for each that has not been met."""
    return [*(card.name for card in deck.cards), *[None] * (size - len(deck.cards))]


class Classic(Trumps):
    title = msg("Classic")
    summary = msg("2 to 6 players; a draw is played on in the same category")
    most_players = 6
    draw_keeps_category = True


class Trump(Trumps):
    title = msg("Trump")
    summary = msg("2 or more players; after a draw the caller chooses again")
    draw_keeps_category = False
