"""What a player means, where the same words can be a call, a read-out or a correction."""

from dataclasses import replace

from companion.base.messages import msg
from companion.decks.columns import value_on_a_card
from companion.games import moves as mv
from companion.games.game import Refusal
from companion.games.trumps.checking import value_due
from companion.games.trumps.figures import amount_of, plays
from companion.games.trumps.position import Position


def move_meant(game: Position, move: mv.Move, on_heels_of_verdict: bool) -> mv.Move:
    if game.referee_deals:
        return move
    if isinstance(move, mv.Amend) and not move.round:
        return game.of_last_round(move.change)
    if game.deck.unlisted:
        return _where_words_count(game, move, on_heels_of_verdict)
    if isinstance(move, mv.SetDirection) and game.just_settled:
        is_of_this_round = game.category and not game.on_the_table
        return move if is_of_this_round else game.of_last_round(move)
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
    due, last = value_due(game), game.just_settled
    if isinstance(move, mv.ReadOut | mv.Value) and due and move.player in (None, due.player):
        return mv.Value(move.value, due.player, figure=move.figure)
    if isinstance(move, mv.Confirm) and not move.card:
        if due and due.player == move.player and due.why != "unread":
            return mv.Value(due.read, due.player)
        if not (last and (place := last.place_of(move.player))):
            raise Refusal(msg("{player} has no card in that round.", player=move.player))
        return mv.Confirm(move.player, *place)
    if isinstance(move, mv.Call | mv.ReadOut) and _reads_out_late(game, move):
        move = mv.Value(move.value, move.player, figure=move.figure)
    if not isinstance(move, mv.Value):
        return move
    if not (player := move.player):
        raise game.whose_value()
    # Games from before figures could be checked ask about every one that differs.
    mends = move.correction or move.value is None or game.setup.rules_version < 4
    has_not_begun = not (game.category or game.card_of(player))
    if game.category and player not in game.awaiting and not game.result:
        if (mends or player in game.nameless) and not _agrees(game, move):
            return mv.Amend(game.round, move)
    elif game.on_the_table or move.correction or (last and has_not_begun):
        return _of_the_last_verdict(game, move, mends=mends or bool(game.result))
    # If its card is not down yet, it will be checked once that is.
    read_out = mv.ReadOut(move.value or 0, player if move.value is not None else None, move.figure)
    return _where_cards_count(game, read_out, False)


def _reads_out_late(game: Position, move: mv.Call | mv.ReadOut) -> bool:
    """Whether a player who is not to call gives a value in the category that is on the table."""
    last = None if game.category else game.on_the_table
    if not (last and move.player in last.down and move.value is not None):
        return False
    return isinstance(move, mv.ReadOut) or (
        move.category == last.category and move.player != game.caller
    )


def _of_the_last_verdict(game: Position, move: mv.Value, *, mends: bool) -> mv.Move:
    amend, last = game.of_last_round(move), game.just_settled or game
    place, value = last.place_of(move.player or ""), amount_of(last, move)
    is_open = last.rivals_of(move.player or "") is not None and place not in game.checked
    if not _agrees(last, move):
        return amend if mends or is_open or not place else mv.LateReadOut(value or 0, move.player)
    if place in game.unconfirmed and move.correction:
        return amend
    return mv.Confirm(move.player or "", *place) if place and is_open else mv.ReadOut(value or 0)


def _agrees(game: Position, move: mv.Value) -> bool:
    value = amount_of(game, move)
    return any(play.player == move.player and play.value == value for play in plays(game))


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
