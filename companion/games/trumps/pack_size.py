"""The size of a learnt pack, as its cards correct it.

Everyone plays a dealt card in each round until theirs run out. So a card that was never met shows
that a player was dealt one more, and a card that they have won shows that they were dealt no more.
"""

from collections.abc import Mapping
from dataclasses import replace

from companion.games import events as ev
from companion.games.events import Event
from companion.games.trumps.position import LaidCard, P, Position

_SMALLEST_PACK = 10  # a card that comes round sooner has only been put back wrongly


def with_room_for(game: P, card: LaidCard, events: list[Event]) -> tuple[P, LaidCard]:
    """The position with piles of which this card could be on top, if another size explains it."""
    player = card.player
    if not game.learns or player in (*game.down, *game.gone):
        return game, card
    if _has_room_for(game, card):
        return game, card
    if game.piles_with_shown().has(card.name):
        resized = _smaller(game, player) if _has_come_round(game, card) else game
    else:
        resized = _larger(game, card)
        card = replace(card, allowed=True)
    if (counts := resized.piles.counts) != game.piles.counts:
        away = len(game.piles.aside) if game.gone else 0
        size = sum(counts.values()) + len(game.piles.centre) + away
        resized = replace(resized, deck=replace(game.deck, pack_size=size))
        events.append(ev.PackResized(size, counts))
    return resized, card


def _has_room_for(game: Position, card: LaidCard) -> bool:
    piles = game.piles_with_shown()
    return bool(piles.held[card.player]) and piles.could_be_on_top(card.player, card.name)


def _left(game: Position, player: str) -> int:
    """How many dealt cards the player had as the round began. Below 0, they ran out earlier."""
    return game.dealt.get(player, -1) - (game.round - 1)


def _has_come_round(game: Position, card: LaidCard) -> bool:
    pile, last = game.piles.held[card.player], game.just_settled
    # A card of the last round may only have been slow to leave the camera's view.
    lingers = last and card.name in (each.name for each in last.shown) and not card.allowed
    return (
        _left(game, card.player) > 0
        and len(pile) > 1
        and card.name in pile[1]
        and game.piles.could_be_on_top(card.player, None)
        and (game.round - 1) * len(game.dealt) >= _SMALLEST_PACK
        and not lingers
    )


def _smaller(game: P, player: str) -> P:
    """Takes away the cards that were never dealt. Seats before the player's may have one more."""
    order, piles, dropped = game.setup.seats_after(game.setup.dealer), game.piles, {}
    for seat in (each for each in order if each not in game.gone):
        has_one = order.index(seat) < order.index(player) and not game.setup.option("equal_deal")
        dropped[seat] = max(0, _left(game, seat) - (has_one or seat in game.down))
        piles = piles.without_unseen(seat, dropped[seat])
    return replace(
        game,
        piles=piles,
        dealt={seat: count - dropped.get(seat, 0) for seat, count in game.dealt.items()},
        dropped={seat: count + game.dropped.get(seat, 0) for seat, count in dropped.items()},
    )


def _larger(game: P, card: LaidCard) -> P:
    player = card.player
    if _left(game, player) < 0:  # by itself, it is more likely an old card that was not known again
        is_second = game.dropped and game.stray_in and game.round - game.stray_in < 2
        return _restored(game, game.dropped) if is_second else replace(game, stray_in=game.round)
    order = [each for each in game.setup.seats_after(game.setup.dealer) if each not in game.gone]
    while not _has_room_for(game, card):
        seat = min(order, key=game.dealt.__getitem__)
        seat = player if _left(game, seat) < (seat in game.down) else seat
        piles = game.piles.with_unseen(seat, 1, beside_others=_left(game, seat) > 0)
        piles = piles.mixing(each for each in order if each == seat or _left(game, each) > 0)
        game = replace(game, piles=piles, dealt={**game.dealt, seat: game.dealt[seat] + 1})
    return game


def _restored(game: P, dropped: Mapping[str, int]) -> P:
    """New cards still come, so the pack was no smaller: its piles have been disturbed."""
    piles = game.piles
    for seat in dropped.keys() - game.gone:
        piles = piles.with_unseen(seat, dropped[seat], beside_others=True)
    return replace(game, piles=piles, dealt={}, dropped={}, pack_is_larger=True)
