"""Which cards go back to whom after an undo, and which stay down."""

from collections.abc import Sequence

from companion.games import events as ev
from companion.games.events import Event
from companion.games.trumps.position import Position


def going_back(game: Position, later: Position, undone: Sequence[Event]) -> list[Event]:
    if game.referee_deals:
        return [ev.Undone(), *game.prompts()]
    # Each as it last stood. A round whose correction alone is undone is not among them.
    latest = {event.round: event for event in undone if isinstance(event, ev.RoundEnded)}
    rounds = [ended for number, ended in latest.items() if number >= game.round]
    returned: list[ev.Returned] = []
    staying: list[ev.Returned] = []
    placed = set(game.piles.centre).difference([None], *game.piles.doubts)
    for ended, play in ((each, play) for each in rounds for play in each.plays):
        if play.card not in placed:  # a card played twice goes back to its first owner
            stays = ended is rounds[0] and play.player in game.down
            (staying if stays else returned).append(ev.Returned(play.player, play.card))
            placed |= {play.card} if play.card else set()
    if not rounds:
        returned = [ev.Returned(c.player, None) for c in later.shown if c not in game.shown]
    centre_was_won = any(isinstance(ended, ev.RoundWon) for ended in rounds)
    calls = [event.category for event in undone if isinstance(event, ev.Called)]
    corrected = [e for e in undone if isinstance(e, ev.Amended | ev.RoundEnded)]
    event = ev.Undone(
        returned=tuple(returned),
        centre=len(game.piles.centre) if centre_was_won else 0,
        call=calls[0] if calls else None,
        staying=tuple(staying),
        correction=None if rounds or not corrected else corrected[0].round,
    )
    if game.last_verdict and any(each.round < game.round for each in corrected):
        return [event, game.last_verdict, *game.prompts()]
    same_turn = not (rounds or later.category or later.result) and later.caller == game.caller
    return [event] if same_turn else [event, *game.prompts()]
