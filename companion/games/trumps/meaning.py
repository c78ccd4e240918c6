"""What a player means, where the same words can be a call, a read-out or a correction."""

from dataclasses import replace

from companion.base.messages import msg
from companion.decks.columns import value_on_a_card
from companion.games import moves as mv
from companion.games.game import Refusal
from companion.games.trumps.figures import amount_of, plays, value_due
from companion.games.trumps.position import Position


def move_meant(game: Position, move: mv.Move, on_heels_of_verdict: bool) -> mv.Move:
    if game.referee_deals:
        return move
    if isinstance(move, mv.Amend) and not move.round:
        return game.of_last_round(move.change)
    if game.deck.unlisted:
        return _where_words_count(game, move, on_heels_of_verdict)
    move = _where_cards_count(game, move, on_heels_of_verdict)
    return _where_figures_may_be_wrong(game, move) if game.deck.is_learnt else move


def _where_cards_count(game: Position, move: mv.Move, on_heels_of_verdict: bool) -> mv.Move:
    if isinstance(move, mv.Reassign) and game.just_settled and not game.down:
        return game.of_last_round(move)
    if isinstance(move, mv.ReadOut) and move.figure and (label := game.category):
        if (value := value_on_a_card(game.deck, label, move.figure)) is None:
            raise Refusal(
                msg("{figure} cannot be a value of {category}.", figure=move.figure, category=label)
            )
        return mv.ReadOut(value, move.player)
    if not isinstance(move, mv.Call) or move.value is None:
        return move
    if move.category == game.category:
        return mv.ReadOut(move.value, move.player)
    # A verdict can be quicker than the players, who are still reading out their values.
    last = game.on_the_table
    if last and last.category == move.category:
        readers = [play.player for play in plays(last) if play.value == move.value]
        if move.player is None and readers and on_heels_of_verdict:
            return mv.ReadOut(move.value)
        if move.player in readers and move.player != game.caller:
            return mv.ReadOut(move.value, move.player)
    return move


def _where_figures_may_be_wrong(game: Position, move: mv.Move) -> mv.Move:
    due = value_due(game)
    if isinstance(move, mv.ReadOut | mv.Value) and due and move.player in (None, due.player):
        return mv.Value(move.value, due.player, figure=move.figure)
    if not isinstance(move, mv.Value):
        return move
    if not move.player:
        raise game.whose_value()
    if game.category and move.player not in game.awaiting and not game.result:
        meant, amend = game, mv.Amend(game.round, move)
    elif game.on_the_table or move.correction:
        meant, amend = game.just_settled or game, game.of_last_round(move)
    else:  # it is read out before its card is down, and will be checked against it
        return move_meant(game, mv.ReadOut(move.value or 0, move.player, move.figure), False)
    agrees = (move.player, amount_of(meant, move)) in ((p.player, p.value) for p in plays(meant))
    return mv.ReadOut(move.value or 0) if agrees else amend


def _where_words_count(game: Position, move: mv.Move, on_heels_of_verdict: bool) -> mv.Move:
    if isinstance(move, mv.ReadOut | mv.Call) and move.value is not None:
        reads_out = isinstance(move, mv.ReadOut) or move.category == game.category
        move = mv.Value(move.value, move.player, figure=move.figure) if reads_out else move
    match move:
        case mv.Declare() if game.result or (game.on_the_table and on_heels_of_verdict):
            return game.of_last_round(move)
        case mv.Declare() if not game.category and game.round > 1:
            return replace(move, anew=True)
        case mv.Value() if not game.result:
            if move.player in game.down or (move.correction and game.down and not move.player):
                return mv.Amend(game.round, move)
            if game.category and not (move.correction and game.just_settled):
                return replace(move, correction=False)
    if isinstance(move, mv.Value) and game.just_settled:
        if not (move.player or move.correction):
            raise game.call_first()
        return game.of_last_round(move)
    return move
