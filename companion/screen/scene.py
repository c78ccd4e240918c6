"""All that the page shows of the game in play. Nothing here reads a game's hidden state."""

from companion.games.catalogue import GAMES
from companion.games.game import Due, View
from companion.games.guess import GUESSES
from companion.referee.table import Table
from companion.screen.stage import stage
from companion.screen.touch import Touch
from companion.screen.web import Json


def scene(touch: Touch) -> Json:
    table, buzzers = touch.table, touch.buzzers
    setup, view, result = table.setup, table.game.view(), table.game.result
    prompt = "" if result else table.waiting_for
    if buzzers.holder and not (table.question or table.clock.paused):
        prompt = f"{buzzers.holder} was first. What is it?"
    return {
        "id": table.game_id,
        "sitting": touch.sitting,
        "revision": touch.revision,
        "title": GAMES[setup.game].title,
        "deck": table.deck.title,
        "byline": table.deck.byline,
        "unit": table.game.score_unit,
        "clock": _clock(touch, view),
        "seats": [_seat(table, view, player) for player in setup.players],
        "teams": [
            {"name": team, "members": setup.members(team), "score": view.scores[team]}
            for team in setup.teams
        ],
        "centre": view.centre,
        "stage": stage(table),
        "prompt": prompt,
        "buttons": touch.offered(),
        "over": result is not None,
    }


def clock_runs(table: Table, view: View) -> bool:
    return not table.clock.paused and view.due not in (Due.HANDS, Due.NOTHING)


def _clock(touch: Touch, view: View) -> Json:
    """The page moves it on between messages."""
    table = touch.table
    timed = view.due in (Due.CALL, Due.GUESS, Due.ASK)
    turn_ends = table.clock.turn_ends(table.setup) if timed else None
    return {
        "played": round(table.clock.played, 1),
        "running": clock_runs(table, view),
        "paused": table.clock.paused,
        "limit": table.setup.seconds,
        "turnEnds": touch.buzzers.held_until if touch.buzzers.holder else turn_ends,
    }


def _seat(table: Table, view: View, player: str) -> Json:
    scores_are_cards = table.game.score_unit == "card"
    cards = (view.scores if scores_are_cards else view.held).get(player)
    out = player in view.gone or (scores_are_cards and not cards)
    on_turn = player == view.turn and view.due not in (Due.HANDS, Due.NOTHING)
    status = ""
    if out:
        status = "Has left" if player in view.gone else "Out"
    elif on_turn:
        status = {"guess": "Reads", "hissteria": "Asks"}.get(table.setup.game, "Calls")
    elif player in view.shown:
        status = "Card down"
    left = view.guesses_left.get(player)
    return {
        "name": player,
        "cards": cards,
        "points": None if scores_are_cards else view.scores.get(player),
        "guesses": None if left is None else {"left": left, "of": GUESSES},
        "turn": on_turn,
        "out": out,
        "status": status,
    }
