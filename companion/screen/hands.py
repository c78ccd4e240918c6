"""A hand belongs to the page that entered it. No other can add to it, withdraw it or play it.

An ask or a drop is refused if the hand cannot make it, so another page could learn from that.
"""

from companion.games import events as ev
from companion.games import moves as mv
from companion.games.hissteria.events import CardsReassigned, CardsRestored
from companion.games.requests import Request
from companion.referee.table import Table


def owners(table: Table, request: Request) -> set[tuple[str, str]]:
    """The players whose hands it would use or change, each with their page."""
    pages = table.game.pages_of_hands()
    if isinstance(request, mv.Show | mv.Ask | mv.Drop):
        return {each for each in pages.items() if each[0] == request.player}
    if not (table.game.has_secrets and (change := table.foresee(request))):
        return set()
    players = set()
    for event in change.events:
        if isinstance(event, ev.CardsShown | ev.CardsWithdrawn | CardsRestored):
            players.add(event.player)
        elif isinstance(event, CardsReassigned):
            players.add(event.was)
    either = (*pages.items(), *change.game.pages_of_hands().items())
    return {each for each in either if each[0] in players}
