"""No read-out changes a figure of the deck by itself."""

from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Game
from companion.games.narration import GameNarrator
from companion.referee.questions import Confirmation
from companion.storage.steps import Change


class CardCheck(Confirmation):
    """Whether a card really says so. A figure that is only given again is no answer."""

    patience = 30.0  # the card has to be found again

    def answered(self, request: rq.Request) -> rq.Request | None:
        return self.request if isinstance(request, rq.Answer) and request.yes else None


def card_check(game: Game, change: Change, narrator: GameNarrator) -> CardCheck | None:
    if not (isinstance(move := change.move, mv.Amend) and isinstance(move.change, mv.Value)):
        return None
    before = game.deck.with_figures(game.figures_learnt())
    for (card, label), value in change.game.figures_learnt().items():
        if before.card(card).values[label] != value:
            return CardCheck(move, narrator.really_says(card, label, value))
    return None
