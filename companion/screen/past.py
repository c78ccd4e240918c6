"""Past games, as the page shows them."""

from collections.abc import Mapping
from dataclasses import asdict

from companion.base.text import counted, listed
from companion.decks.model import Deck, written
from companion.games.catalogue import GAMES, deal
from companion.language.snake_narration import side
from companion.screen.web import Json
from companion.storage.archive import Archive, Summary
from companion.storage.schema import Record

GAMES_A_PAGE, ROUNDS_A_PAGE = 20, 50
_MOST_POINTS_PLOTTED = 200


def games(archive: Archive, skipped: int) -> Json:
    found = archive.summaries(GAMES_A_PAGE + 1, skipped)
    return {"games": list(map(_summary, found[:GAMES_A_PAGE])), "more": len(found) > GAMES_A_PAGE}


def leaderboard(archive: Archive) -> Json:
    return {"players": list(map(asdict, archive.leaderboard()))}


def story(archive: Archive, game_id: int, skipped: int) -> Json:
    """A game's result and chart, and a page of its rounds."""
    summary, saved = archive.summary(game_id), archive.saved(game_id)
    verdicts = archive.verdicts(game_id)
    course = [deal(saved.deck, saved.setup).view().scores]
    field = "counts" if GAMES[saved.setup.game].score_unit == "card" else "scores"
    for verdict in verdicts:
        course.append(verdict.get(field, course[-1]))
    if summary.result:
        course[-1 if verdicts else len(course) :] = [summary.result["scores"]]
    page = verdicts[skipped : skipped + ROUNDS_A_PAGE]
    return {
        **_summary(summary),
        "byline": saved.deck.byline,
        "chart": _chart(course),
        "roundCount": len(verdicts),
        "rounds": [{"t": each["t"], **_round(saved.deck, each)} for each in page],
    }


def _summary(summary: Summary) -> Json:
    """Never the set-up itself, which holds the seed of the referee's shuffle."""
    setup, result = summary.setup, summary.result
    return {
        "id": summary.id,
        "started": summary.started,
        "seconds": summary.seconds,
        "title": GAMES[setup.game].title,
        "deck": summary.deck_title,
        "unit": GAMES[setup.game].score_unit,
        "sides": setup.teams or setup.players,
        "winners": result and result["winners"],
        "scores": result and [result["scores"][each] for each in setup.teams or setup.players],
    }


def _chart(course: list[Mapping[str, float]]) -> Json:
    last = len(course) - 1
    points = min(len(course), _MOST_POINTS_PLOTTED)
    steps = [round(n * last / max(1, points - 1)) for n in range(points)]
    lines = [{"name": name, "values": [course[at][name] for at in steps]} for name in course[0]]
    return {"steps": steps, "lines": lines}


def _round(deck: Deck, verdict: Record) -> Json:
    player, detail = verdict.get("player"), ""
    match verdict["event"]:
        case "round_won" | "round_drawn":
            category = deck.category(verdict["category"])
            text = f"{f'{player} wins' if player else 'A draw'} on {category.label}"
            detail = "; ".join(
                f"{play['player']}: {play['card'] + ', ' if play['card'] else ''}"
                + written(category, play["value"]).replace(" ", "\N{NO-BREAK SPACE}")
                for play in verdict["plays"]
            )
        case "revealed":
            text = f"{player or 'Nobody'} guessed {verdict['card'] or 'the card'}"
        case "asked":
            text = f"{player} asked {verdict['target']} for {verdict['card']}"
            detail = "Given" if verdict["given"] else "Not held"
        case "set_dropped":
            text = f"{player} dropped {verdict['set']}" + ", incomplete" * (not verdict["complete"])
            points = counted(verdict["points_each"], "point")
            detail = f"{points} to {listed(list(map(side, verdict['to'])))}"
        case _:
            text = verdict.get("say") or verdict["event"].replace("_", " ").capitalize()
    return {"text": text, "detail": detail, "side": verdict.get("to", [player])[0]}
