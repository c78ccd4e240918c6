"""What to do about speech that is drastic, doubtful or not understood."""

from dataclasses import replace

from companion.base.messages import msg
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.events import ValueDue
from companion.games.game import Due, Game
from companion.games.narration import GameNarrator
from companion.games.phrases import Topic
from companion.referee.questions import CardCheck, Confirmation, OpenQuestion, WhichFigure

_IN_A_ROW_SECONDS = 20.0
_BETWEEN_ASKINGS_SECONDS, _MOST_ASKINGS = 6.0, 2


def worth_asking(request: rq.Request, game: Game, question: OpenQuestion | None) -> bool:
    """Whether doubtful words deserve a question. Those that are probably talk are let go.

    Whether a guess or an ask is good plays no part, or the question itself would be a clue.
    """
    match request:
        case rq.Query(about="score" | "time" | "repeat") | rq.ShutDown():  # common words of talk
            return False
        case rq.BareFigure():
            return question is not None and Topic.FIGURE in question.topics
        case mv.Call():
            return game.view().due in (Due.CALL, Due.VALUES)
    return True


def confirmation_for(
    request: rq.Request, heard: str, deck: Deck, sure: bool
) -> Confirmation | None:
    """The question to put if what is heard is hard to undo, or in doubt."""
    match request:
        case mv.EndGame():
            return Confirmation(request, msg("End the game?"))
        case mv.Skip():
            return Confirmation(request, msg("Skip this round?"))
        case mv.Leave():
            return Confirmation(request, msg("Is {player} leaving?", player=request.player))
        case mv.Move() if request.check:
            return Confirmation(request, request.check)
        case mv.Drop(name, player) if player:
            return Confirmation(request, msg("{player}, drop {set}?", player=player, set=name))
        case mv.Drop() | rq.Vague():  # "who drops?" and "which one?" serve as confirmations
            return None
        case _ if sure:
            return None
        case mv.Guess(card, player) if player:
            asking = msg("Did {player} say {card}?", player=player, card=card)
        case mv.Ask(card, target):
            asking = msg("Did you ask {target} for {card}?", target=target, card=card)
        case mv.Guess(card) | mv.Show((card, *_)):
            asking = msg("Did you say {words}?", words=card)
        case mv.Call(label) if not deck.unlisted:  # the card gives the value, so that is not asked
            request, asking = replace(request, value=None), msg("Did you say {words}?", words=label)
        case _:
            asking = msg("Did you say {words}?", words=heard)
    return Confirmation(request, asking, doubtful=True)


def card_check(move: mv.Move, game: Game, after: Game, narrator: GameNarrator) -> CardCheck | None:
    """The question to put if a move would change a figure of the deck, as no read-out may alone."""
    if mv.corrects_a_value(move):
        before = game.deck.with_figures(game.figures_learnt())
        for (card, label), value in after.figures_learnt().items():
            if before.card(card).values[label] != value:
                dispute = None if game.result else mv.Dispute(card, label)
                return CardCheck(move, narrator.really_says(card, label, value), dispute=dispute)
    return None


def answer_check(game: Game, narrator: GameNarrator) -> CardCheck | None:
    """The question to put once an answer has settled a round, before the deck keeps it too."""
    if not (found := game.figure_to_confirm()):
        return None
    move, value = found
    due = ValueDue(move.player, move.category, move.card, "doubted", value)
    again = WhichFigure(due, narrator.say(due, [due]) or "")
    return CardCheck(move, narrator.really_says(move.card, move.category, value), otherwise=again)


def owned_by(player: str | None, request: rq.Request) -> rq.Request:
    """The request, in which a guess with no name is that of the player who has the floor."""
    if isinstance(request, rq.Vague) and isinstance(request.move, mv.Guess):
        return replace(request, move=replace(request.move, player=request.move.player or player))
    if isinstance(request, mv.Guess | mv.Judge | mv.Pass):
        return replace(request, player=request.player or player)
    return request


class Misses:
    """A count of the failures to hear that come one after another."""

    def __init__(self) -> None:
        self._seconds_since: float | None = None
        self._askings = 0

    def pass_time(self, seconds: float) -> None:
        if self._seconds_since is not None:
            self._seconds_since += seconds

    def clear(self) -> None:
        self._seconds_since, self._askings = None, 0

    def asking_for_a_value(self) -> int:
        """Counts one while a value is due, and gives which time of asking it earns, or 0 for none.

        It may be only talk, so the referee asks at once, once more after a while, and no more.
        """
        too_soon = self._askings and (self._seconds_since or 0.0) < _BETWEEN_ASKINGS_SECONDS
        if too_soon or self._askings == _MOST_ASKINGS:
            return 0
        self._seconds_since, self._askings = 0.0, self._askings + 1
        return self._askings

    def one_too_many(self) -> bool:
        """Counts one more, and says whether it is the second in a row."""
        second = self._seconds_since is not None and self._seconds_since <= _IN_A_ROW_SECONDS
        self._seconds_since = None if second else 0.0
        return second
