"""Play with no cards at hand: the referee deals, and turns every card itself."""

from collections.abc import Mapping
from dataclasses import replace

from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.setup import Setup
from companion.games.trumps.position import LaidCard, P, Position


def shuffled(deck: Deck, setup: Setup, counts: Mapping[str, int]) -> dict[str, tuple[str, ...]]:
    cards = iter(sorted((card.name for card in deck.cards), key=setup.place_in_shuffle))
    return {player: tuple(next(cards) for _ in range(count)) for player, count in counts.items()}


def top_card(game: Position, player: str) -> str:
    if unplayed := game.unplayed[player]:
        return unplayed[0]
    batch = filter(None, game.piles.held[player][0])
    return min(batch, key=lambda card: game.setup.place_in_shuffle(f"{game.round}:{card}"))


def with_cards_turned(game: P) -> P:
    shown = tuple(LaidCard(player, top_card(game, player)) for player in game.holders)
    return replace(game, shown=shown, unplayed={p: cards[1:] for p, cards in game.unplayed.items()})


def waits_for_next(game: Position) -> bool:
    """Whether nobody has a choice to make, so that a person says when the next cards are turned."""
    return not _person_calls(game) and not game.shown


def cards_held_up(game: Position) -> list[Event]:
    """What a person is told before calling: their own card and, in the open stage, the others."""
    if not _person_calls(game):
        return []
    rivals = game.holders[1:] if game.setup.open_stage else ()
    own = ev.TopCard(game.caller, top_card(game, game.caller))
    return [*(ev.Shown(player, top_card(game, player)) for player in rivals), own]


def with_no_cards(view: View, game: Position, player: str | None) -> View:
    view = replace(view, awaiting=(), correctable=False)
    if game.result:
        return view
    own = (top_card(game, player),) if player and game.piles.held[player] else ()
    facing = top_card(game, game.caller) if _person_calls(game) and not player else None
    return replace(
        view, due=Due.MOVE if waits_for_next(game) else view.due, hand=own, facing=facing
    )


def _person_calls(game: Position) -> bool:
    return not game.category and game.caller not in game.setup.computers
