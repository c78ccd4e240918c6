"""All that the page shows of the game in play. Nothing here reads a game's hidden state."""

from companion.base.messages import msg
from companion.games.game import View
from companion.screen.panel import Panel
from companion.screen.touch import Touch
from companion.screen.web import Json


def scene(touch: Touch) -> Json:
    table, buzzers = touch.table, touch.buzzers
    setup, view, result = table.setup, table.game.view(), table.game.result
    panel = Panel(table, buzzers)
    page, offered = panel.page, touch.offered(panel)
    prompt = "" if result and not table.question else table.waiting_for
    if buzzers.holder and not (table.question or table.clock.paused):
        prompt = msg("{player} was first. What is it?", player=buzzers.holder)
    return {
        "id": table.game_id,
        "sitting": touch.sitting,
        "revision": touch.revision,
        "title": table.game.title,
        "deck": table.deck.title,
        "byline": table.deck.byline,
        "unit": table.game.score_unit,
        "clock": _clock(touch, view),
        "seats": list(map(page.seat, setup.players)),
        "teams": [
            {"name": team, "members": setup.members(team), "score": view.scores[team]}
            for team in setup.teams
        ],
        "centre": view.centre,
        "stage": page.stage(),
        "prompt": prompt,
        "hint": "" if table.question or table.clock.paused else table.narrator.what_to_tap(view),
        "buttons": [] if result else offered,
        "mendings": offered if result else [],  # the buttons of a game that is over
        "over": result is not None,
    }


def _clock(touch: Touch, view: View) -> Json:
    """The clock, which the page moves on between messages."""
    table = touch.table
    turn_ends = table.clock.turn_ends(table.setup) if view.due.is_a_turn else None
    return {
        "played": round(table.clock.played, 1),
        "running": table.clock_runs,
        "paused": table.clock.paused,
        "limit": table.setup.seconds,
        "turnEnds": touch.buzzers.held_until if touch.buzzers.holder else turn_ends,
    }
