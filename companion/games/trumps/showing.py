"""Which cards are down, and whose they are."""

from dataclasses import replace

from companion.base.messages import Words, msg
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import OutOfOrder, Refusal
from companion.games.trumps.pack_size import with_room_for
from companion.games.trumps.position import LaidCard, P, Position


def with_card_shown(game: P, show: mv.Show, events: list[Event]) -> P:
    """Gives the same position if the card is already down."""
    if len(show.cards) != 1:
        raise Refusal(msg("Show one card at a time."))
    name = show.cards[0]
    owner = next((card.player for card in game.shown if card.name == name), None)
    if owner and show.player in (None, owner):
        return game
    player = show.player or _next_to_show(game, name)
    events.append(ev.Shown(player, name if game.setup.open_stage and not game.category else None))
    game, card = with_room_for(game, LaidCard(player, name, show.allowed), events)
    return _with_card(game, card)


def with_card_never_learnt(game: P, player: str | None, events: list[Event]) -> P:
    player = player or next(iter(game.awaiting), None)
    if player is None or player not in game.awaiting:
        raise Refusal(msg("I do not know that card, and am not waiting for one."))
    is_counted = game.learns and game.piles.could_be_on_top(player, None)
    events.append(ev.UnknownCard(player, first=not (game.pack_is_larger or is_counted)))
    larger = game.pack_is_larger or not is_counted
    return replace(game, nameless=(*game.nameless, player), pack_is_larger=larger)


def with_other_card(game: P, other: LaidCard, events: list[Event]) -> P:
    """Replaces a player's card. A later one may then not fit, so allowing it allows those too."""
    mended = replace(game, shown=(), claims={})
    try:
        for card in game.shown:
            kept = replace(card, allowed=card.allowed or other.allowed)
            mended = _with_card(mended, other if card.player == other.player else kept)
    except OutOfOrder:
        reason = msg(
            "{card} cannot have been on top of {player}'s pile in round {round}. "
            "Name another, or allow it.",
            card=other.name,
            player=other.player,
            round=game.round,
        )
        allowed = mv.Show((other.name,), other.player, allowed=True)
        raise OutOfOrder(reason, other.player, mv.Amend(game.round, allowed)) from None
    events.append(ev.Shown(other.player, other.name if game.category else None))
    return mended


def with_last_card_given_to(game: P, player: str, events: list[Event]) -> P:
    before = game.on_the_table or game
    if not before.shown:
        raise Refusal(msg("No card has been shown yet."))
    mistaken = before.shown[-1].player
    if mistaken == player:
        raise Refusal(msg("That card is already down for {player}.", player=player))
    exchange = {mistaken: player, player: mistaken}
    mended = replace(before, shown=(), time_up=game.time_up)
    for card in before.shown:
        owner = exchange.get(card.player, card.player)
        try:
            mended = _with_card(mended, replace(card, player=owner))
        except OutOfOrder:
            raise Refusal(
                msg("That would break the order of {player}'s pile. Try undo.", player=owner)
            ) from None
    events.append(ev.Reassigned(player))
    return mended


def _next_to_show(game: Position, name: str) -> str:
    """The next player in seat order, unless the card can only be one other player's."""
    if not (awaiting := game.awaiting):
        raise Refusal(msg("Everyone has shown a card. It is {player}'s call.", player=game.caller))
    piles = game.piles_with_shown()
    possible = [player for player in awaiting if piles.could_be_on_top(player, name)]
    return possible[0] if len(possible) == 1 else awaiting[0]


def _with_card(game: P, card: LaidCard) -> P:
    player, public = card.player, game.category or game.setup.open_stage
    if player not in game.nameless:
        game.check_playing(player)
    # Translators: it begins a sentence, in place of a card's name that has to stay secret.
    it: Words = card.name if public else msg("That card")
    clash = next((c for c in game.shown if c.player == player or c.name == card.name), None)
    if player in game.nameless or (clash and clash.player == player):
        raise Refusal(msg("{player} has already shown a card. Undo takes it back.", player=player))
    if clash:
        raise Refusal(msg("{card} is already down for {player}.", card=it, player=clash.player))
    if game.pack_is_larger:
        card = replace(card, allowed=True)
    if not (card.allowed or game.piles_with_shown().could_be_on_top(player, card.name)):
        reason = msg(
            "{card} cannot be on top of {player}'s pile. Show another, or allow it.",
            card=it,
            player=player,
        )
        raise OutOfOrder(reason, player, mv.Show((card.name,), player, allowed=True))
    return replace(game, shown=(*game.shown, card))
