"""A whole game in one file. Run it as `companion` is run, and it is there among the others."""

import sys
from dataclasses import dataclass, replace

from companion.api import (
    Due,
    Game,
    GameNarrator,
    GameSpec,
    Input,
    Option,
    Page,
    Phrases,
    Refusal,
    Topic,
    View,
    add_game,
    best_scores_win,
    main,
    show_button,
    simple,
)
from companion.api import events as ev
from companion.api import moves as mv


@dataclass(frozen=True)
class Bet(mv.Move):
    kind = "bet"
    odd: bool
    player: str | None = None


@dataclass(frozen=True)
class BetMade(ev.Event):
    name = "bet_made"
    player: str


@dataclass(frozen=True)
class BetSettled(ev.Verdict):
    name = "bet_settled"
    player: str
    card: str
    won: bool
    scores: ev.Scores


@dataclass(frozen=True, kw_only=True)
class OddOrEven(Game):
    title = "Odd or Even"
    summary = "bet on the first figure of your top card"
    score_unit = "point"
    has_secrets = False

    turn: str
    points: dict
    bet: Bet | None = None

    @classmethod
    def lacks(cls, deck):
        return None if deck.categories else "categories"

    @classmethod
    def deal(cls, deck, setup):
        points = dict.fromkeys(setup.players, 0)
        return cls(deck=deck, setup=setup, turn=setup.seats_after(setup.dealer)[0], points=points)

    def view(self, player=None):
        due = Due.NOTHING if self.result else Due.CARDS if self.bet else Due.MOVE
        return View(due, self.turn, self.points)

    def prompts(self):
        return [BetMade(self.turn) if self.bet else ev.Turn(self.turn)]

    def taken_back(self, later, undone):
        return [ev.Undone(), *self.prompts()]

    def _choices(self, player):
        return Bet(True, player), Bet(False, player)

    def _apply(self, move, events):
        match move:
            case Bet() | mv.Show() if move.player not in (None, self.turn):
                raise Refusal(f"It is {self.turn}'s turn.")
            case Bet() if not self.bet:
                events.append(BetMade(self.turn))
                return replace(self, bet=move)
            case mv.Show((card,)) if self.bet:
                return self._settle(card, events)
            case mv.TimeUp() | mv.EndGame():
                return replace(self, result=best_scores_win(self.points, "agreed"))
        raise self._not_in_this_game()

    def _settle(self, card, events):
        figure = self.deck.card(card).values[self.deck.categories[0].label] or 0
        won = figure % 2 == self.bet.odd
        points = {**self.points, self.turn: self.points[self.turn] + won}
        events.append(BetSettled(self.turn, card, won, points))
        game = replace(self, points=points, bet=None, turn=self.setup.seats_after(self.turn)[0])
        if max(points.values()) == (self.setup.option("goal") or 3):
            return replace(game, result=best_scores_win(points, "finished"))
        events += game.prompts()
        return game


class BetPhrases(Phrases):
    topics_when = {Due.MOVE: {Topic.MOVE}}  # noqa: RUF012
    cards_named_when = (Due.CARDS,)

    def own(self):
        yield simple(Topic.MOVE, Bet(True), "odd number")
        yield simple(Topic.MOVE, Bet(False), "even number")
        yield self.naming()

    def advice(self):
        return {**super().advice(), Topic.MOVE: "Say odd number, or even number."}


class BetNarrator(GameNarrator):
    def say(self, event, batch):
        match event:
            case BetMade():
                return f"{event.player}, show your card."
            case BetSettled():
                return f"{event.card}: {event.player} {'scores' if event.won else 'misses'}."
        return super().say(event, batch)


class BetPage(Page):
    def buttons(self):
        if self.view.due is Due.CARDS:
            yield show_button(self.view.turn, "Top card", Input("cards", "card", "Which card?"))


SPEC = GameSpec(
    name="odd",
    rules=OddOrEven,
    phrases=BetPhrases,
    narrator=BetNarrator,
    page=BetPage,
    in_brief="Bet whether the first figure of your top card is odd or even, then show it.",
    tagline="Bet on your card",
    options=(
        Option(name="goal", title="Points to win", about="Default: 3.", spoken=("points",), most=9),
    ),
)

if __name__ == "__main__":
    add_game(SPEC)
    sys.exit(main())
