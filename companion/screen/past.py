"""Past games, as the page shows them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.decks.model import Deck
from companion.games.catalogue import deal, spec_for, spec_named
from companion.games.events import PlayerLeft, Recounted, Verdict
from companion.games.faces import face
from companion.screen.web import Json
from companion.storage.archive import Archive, Summary
from companion.storage.schema import GARBLED, Record, SavedGame

GAMES_A_PAGE, ROUNDS_A_PAGE = 20, 50
_MOST_POINTS_PLOTTED = 200


@contextmanager
def _legible() -> Iterator[None]:
    """Reports a row that was damaged while still in format 1, and so passes its checksum."""
    try:
        yield
    except GARBLED as error:
        fault = msg("The record of a game is damaged, and cannot be shown.")
        raise CompanionError(fault) from error


@_legible()
def games(archive: Archive, skipped: int, *, discarded: bool = False) -> Json:
    found = archive.summaries(GAMES_A_PAGE + 1, skipped, discarded=discarded)
    last = archive.last_played(unfinished=True)
    return {
        "games": list(map(_summary, found[:GAMES_A_PAGE])),
        "more": len(found) > GAMES_A_PAGE,
        "carryOn": last and _summary(last),
    }


def leaderboard(archive: Archive) -> Json:
    return {"players": list(map(asdict, archive.leaderboard()))}


@_legible()
def story(archive: Archive, game_id: int, skipped: int) -> Json:
    """A game's result and chart, and a page of its rounds."""
    summary, saved = archive.summary(game_id), archive.saved(game_id)
    verdicts, deck = archive.verdicts(game_id), archive.as_played(game_id)
    course = [deal(saved.deck, saved.setup).view().scores]
    by_cards = spec_named(saved.setup.game).rules.score_unit == "card"
    numbers: list[int | None] = []
    for verdict in verdicts:
        scores = verdict.get("scores") or (by_cards and verdict.get("counts")) or course[-1]
        is_round = verdict["event"] in Verdict.names  # and not a recount, say
        numbers.append(len(course) if is_round else None)
        course[len(course) - (not is_round) :] = [scores]
    if summary.result:
        course[-1 if any(numbers) else len(course) :] = [summary.result["scores"]]
    page = list(zip(numbers, verdicts, strict=True))[skipped : skipped + ROUNDS_A_PAGE]
    return {
        **_summary(summary),
        "left": archive.leavers(game_id),
        "players": saved.setup.players,
        "computers": saved.setup.computers,
        "level": saved.setup.level,
        "cards": _account(archive, saved, summary.result, deck.size)
        if by_cards and summary.result
        else None,
        "byline": saved.deck.byline,
        "chart": _chart(course),
        "roundCount": len(verdicts),
        "rounds": [{"number": n, "t": each["t"], **_round(saved, deck, each)} for n, each in page],
    }


@_legible()
def cards_met(archive: Archive, game_id: int) -> Json:
    """The cards of the verdicts that stand, which everyone heard, in the order met."""
    saved = archive.saved(game_id)
    deck, story = archive.as_played(game_id), spec_for(saved.setup.game, saved.deck).story
    verdicts = [] if deck.unlisted else archive.verdicts(game_id)
    met = filter(None, (name for each in verdicts for name in story.cards_met(deck, each)))
    names = dict.fromkeys(deck.card(name).name for name in met)
    return {
        "sets": [each.name for each in deck.sets],
        "cards": [
            {**face(deck, card.name), "details": list(card.details.items()), "facts": card.facts}
            for card in map(deck.card, names)
        ],
    }


def _account(archive: Archive, saved: SavedGame, result: Record, size: int) -> Json:
    """An account of the cards that nobody held at the end."""
    dealt = deal(saved.deck, saved.setup).view()
    counts, centre = dealt.scores, dealt.centre
    taken: dict[str, float] = {}
    for event in archive.standing(saved.id, {*Verdict.names, Recounted.name, PlayerLeft.name}):
        if event["event"] == PlayerLeft.name:
            taken[event["player"]] = counts[event["player"]]
        elif "counts" in event:
            counts, centre = event["counts"], event.get("centre", 0)
    if result["reason"] in ("all_cards", "players_left"):  # the last player took the centre
        centre = 0
    accounted = sum(result["scores"].values()) + centre
    unheld: float = max(0, size - accounted)
    total = accounted + unheld
    for player, cards in taken.items():  # a recount may have brought some back into play
        taken[player] = min(cards, unheld)
        unheld -= taken[player]
    return {"total": total, "centre": centre, "taken": taken, "missing": unheld}


def _summary(summary: Summary) -> Json:
    """A game in brief. Never the set-up itself, which holds the seed of the shuffle."""
    setup, result, rules = summary.setup, summary.result, spec_named(summary.setup.game).rules
    return {
        "id": summary.id,
        "started": summary.started,
        "seconds": summary.seconds,
        "title": rules.title,
        "deck": summary.deck_title,
        "unit": rules.score_unit,
        "sides": setup.teams or setup.players,
        "winners": None if summary.winners is None else list(summary.winners),
        "discarded": summary.discarded,
        "scores": result and [result["scores"][each] for each in setup.teams or setup.players],
    }


def _chart(course: list[Mapping[str, float]]) -> Json:
    last = len(course) - 1
    points = min(len(course), _MOST_POINTS_PLOTTED)
    steps = [round(n * last / max(1, points - 1)) for n in range(points)]
    lines = [{"name": name, "values": [course[at][name] for at in steps]} for name in course[0]]
    return {"steps": steps, "lines": lines}


def _round(saved: SavedGame, deck: Deck, verdict: Record) -> Json:
    text, detail = spec_for(saved.setup.game, saved.deck).page.recap(deck, verdict)
    return {"text": text, "detail": detail, "side": verdict.get("to", [verdict.get("player")])[0]}
