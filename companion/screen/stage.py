"""The middle of the screen: the cards, clues or sets. It is made from public events alone."""

from collections.abc import Iterator
from itertools import takewhile

from companion.decks.model import Deck, written
from companion.games import events as ev
from companion.games.game import Due, View
from companion.games.guess import GuessTheSnake
from companion.games.hissteria import Hissteria
from companion.referee.table import Table
from companion.screen.faces import face, row
from companion.screen.web import Json


def stage(table: Table) -> Json:
    events = (event for batch in table.happened() for event in reversed(batch))
    verdict = next((event for event in events if isinstance(event, ev.Verdict)), None)
    if isinstance(table.game, GuessTheSnake):
        return _guess(table, table.game, verdict)
    if isinstance(table.game, Hissteria):
        return _sets(table, verdict)
    return _trumps(table, verdict)


def _since_the_verdict(table: Table) -> Iterator[ev.Event]:
    """Oldest first."""
    events = (event for batch in table.happened() for event in reversed(batch))
    return reversed(list(takewhile(lambda event: not isinstance(event, ev.Verdict), events)))


def _trumps(table: Table, verdict: ev.Verdict | None) -> Json:
    view, since = table.game.view(), list(_since_the_verdict(table))
    names = {e.player: e.card for e in since if isinstance(e, ev.Shown) and e.card}
    called = any(isinstance(event, ev.Called) for event in since)
    under_way = called or names or (view.category and view.shown)
    if isinstance(verdict, ev.RoundEnded) and (view.due is Due.NOTHING or not under_way):
        return _verdict(table.deck, table.setup.players, verdict)
    category = table.deck.category(view.category) if view.category else None
    values = {
        event.player: written(category, event.value)
        for event in since
        if isinstance(event, ev.ValueRead) and category
    }
    return {
        "kind": "round",
        "category": view.category,
        "wins": category and category.wins,
        "places": [
            {"player": p, "down": p in view.shown, "text": names.get(p) or values.get(p)}
            for p in table.setup.players
            if p in (*view.shown, *view.awaiting)
        ],
    }


def _verdict(deck: Deck, seats: tuple[str, ...], ended: ev.RoundEnded) -> Json:
    headline, called, leaders = "Round skipped", None, []
    if isinstance(ended, ev.RoundWon):
        headline, called = f"{ended.player} wins on {ended.category}", ended.category
        leaders = [ended.player]
    elif isinstance(ended, ev.RoundDrawn):
        headline, called = f"A draw on {ended.category}", ended.category
        leaders = [play.player for play in ended.plays if play.value == ended.value]

    def face_of(play: ev.Play) -> Json | None:
        if play.card or not called:
            return face(deck, play.card, called) if play.card else None
        return {"name": deck.title, "rows": [row(deck.category(called), play.value, called)]}

    badge = "Winner" if isinstance(ended, ev.RoundWon) else "Tied"
    plays = [
        {"player": play.player, "badge": badge * (play.player in leaders), "face": face_of(play)}
        for play in sorted(ended.plays, key=lambda play: seats.index(play.player))
    ]
    return {"kind": "verdict", "headline": headline, "plays": plays}


def _guess(table: Table, game: GuessTheSnake, verdict: ev.Verdict | None) -> Json:
    deck, view = table.deck, game.view()
    wrong = [e for e in _since_the_verdict(table) if isinstance(e, ev.Guessed) and e.card]
    last = None
    # The referee's own next card follows at once, so the last stays until play moves on.
    lingers = not view.clues or (not view.turn and len(view.clues) == 1 and not wrong)
    if isinstance(verdict, ev.Revealed) and lingers:
        last = {
            "headline": f"{verdict.player} got it!" if verdict.player else "Nobody got it",
            "face": face(deck, verdict.card) if verdict.card else None,
        }
    read = {clue.label: _clue_text(deck, clue) for clue in view.clues}
    return {
        "kind": "guess",
        "card": game.rounds_played + 1,
        "cards": min(table.setup.rounds or len(deck.cards), len(deck.cards)),
        "clues": [{"label": label, "text": read.get(label)} for label in deck.clues],
        "wrong": [{"player": each.player, "card": each.card} for each in wrong],
        "last": last,
    }


def _clue_text(deck: Deck, clue: ev.Clue) -> str:
    if deck.unlisted:
        return "read aloud"
    if clue.value is not None:
        return written(deck.category(clue.label), clue.value)
    return clue.text or "not known"


def _sets(table: Table, verdict: ev.Verdict | None) -> Json:
    deck, view = table.deck, table.game.view()
    sets = [
        {
            "name": each.name,
            "points": each.points,
            "size": len(deck.cards_of(each.name)),
            "left": each.name in view.sets_left,
            "won": view.sets_won.get(each.name, ()),
        }
        for each in deck.sets
        if deck.cards_of(each.name)
    ]
    return {"kind": "sets", "sets": sets, "headline": _last_ask_or_drop(view, verdict)}


def _last_ask_or_drop(view: View, verdict: ev.Verdict | None) -> str:
    match view.pending or verdict:
        case ev.HandDue():
            return "Hands are shown to the referee alone"
        case ev.AnswerDue(player, target, card):
            return f"{player} asks {target} for {card}"
        case ev.SetDue(set=name):
            return f"{name}: show what you hold"
        case ev.Asked(player, target, card, given=True):
            return f"{player} takes {card} from {target}"
        case ev.Asked(_, target, card):
            return f"{target} has no {card}"
        case ev.SetDropped(name, player, complete):
            return f"{player} drops {name}: {'complete!' if complete else 'not complete'}"
    return "Collect whole sets"
