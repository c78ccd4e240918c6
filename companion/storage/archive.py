"""Past games, read from the journal over connections of its own. Any thread may ask.

Moves can hold secrets, so only their kinds are read. Everything else comes from public events.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.text import key
from companion.decks.model import with_tuples
from companion.games.moves import is_step
from companion.games.setup import Setup
from companion.storage.schema import GARBLED, Record, SavedGame

_VERDICTS = {
    "round_won", "round_drawn", "round_skipped", "revealed", "asked", "set_dropped",
    "sets_awarded", "recounted",
}  # fmt: skip
_LAST_EVENTS = "(SELECT events FROM entries e WHERE e.game = id ORDER BY number DESC LIMIT 1)"
_SUMMARIES = (
    f"SELECT id, started, setup, json_extract(deck, '$.title'), clock, {_LAST_EVENTS} "
    "FROM games JOIN progress p ON p.game = id"
)


@dataclass(frozen=True)
class Summary:
    id: int
    started: str
    setup: Setup
    deck_title: str
    seconds: float
    result: Record | None  # the game_over event


@dataclass
class Standing:
    name: str
    wins: int = 0
    games: int = 0


@dataclass
class _Step:
    """A move, with any that undo takes back along with it."""

    verdicts: list[Record] = field(default_factory=list)
    amends: bool = False  # it replaces the verdict of the step before


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path

    def summaries(self, most: int, skipped: int = 0) -> list[Summary]:
        """Newest first."""
        with self._reading() as db:
            rows = db.execute(f"{_SUMMARIES} ORDER BY id DESC LIMIT ? OFFSET ?", (most, skipped))
            return [_summary(*row) for row in rows]

    def summary(self, game_id: int) -> Summary:
        with self._reading() as db:
            return _summary(*_row(db, f"{_SUMMARIES} WHERE id = ?", game_id))

    def saved(self, game_id: int) -> SavedGame:
        query = "SELECT id, deck, setup, clock FROM games JOIN progress ON game = id WHERE id = ?"
        with self._reading() as db:
            return SavedGame.from_row(*_row(db, query, game_id))

    def verdicts(self, game_id: int) -> list[Record]:
        """In order, without those that were undone or amended."""
        with self._reading() as db:
            steps = _standing_steps(
                db.execute(
                    "SELECT json_extract(action, '$.kind'), json_extract(action, '$.steps'), "
                    "json_extract(action, '$.correction'), events "
                    "FROM entries WHERE game = ? ORDER BY number",
                    (game_id,),
                )
            )
        followers = (*steps[1:], _Step())
        kept = (step for step, after in zip(steps, followers, strict=True) if not after.amends)
        return [verdict for step in kept for verdict in step.verdicts]

    def leaderboard(self) -> list[Standing]:
        """A team's win is each member's. A game in which nobody lost is nobody's win."""
        standings: dict[str, Standing] = {}
        query = f"SELECT setup, {_LAST_EVENTS} FROM games JOIN progress p ON p.game = id "
        with self._reading() as db:
            for setup_text, events in db.execute(query + "WHERE finished ORDER BY id DESC"):
                setup, result = _setup(setup_text), _result(events)
                sides = result["winners"] if result else ()
                winners = {player for side in sides for player in setup.members(side)}
                for player in setup.players:
                    standing = standings.setdefault(key(player), Standing(player))
                    standing.games += 1
                    standing.wins += player in winners and len(winners) < len(setup.players)
        return sorted(standings.values(), key=lambda each: (-each.wins, each.games, key(each.name)))

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(
                sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=ro", uri=True)
            ) as db:
                yield db
        except (sqlite3.Error, *GARBLED) as error:
            raise CompanionError(f"Cannot read past games from {self._path}: {error}.") from error


def _row(db: sqlite3.Connection, query: str, game_id: int) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute(query, (game_id,)).fetchone() if game_id < 2**63 else None
    if row is None:
        raise BadInput(f"There is no game number {game_id}.")
    return row


def _setup(text: str) -> Setup:
    return Setup(**with_tuples(json.loads(text)))


def _result(events: str | None) -> Record | None:
    return next((e for e in json.loads(events or "[]") if e["event"] == "game_over"), None)


def _summary(
    game_id: int, started: str, setup: str, title: str, clock: str, events: str | None
) -> Summary:
    played = json.loads(clock)["played"]
    return Summary(game_id, started, _setup(setup), title, played, _result(events))


def _standing_steps(entries: Iterable[tuple[str, int, bool, str]]) -> list[_Step]:
    steps = [_Step()]  # for whatever comes before the first step
    for kind, undone, correction, events in entries:
        if kind == "undo":
            del steps[-undone:]
            continue
        if is_step(kind):
            steps.append(_Step(amends=_amends(kind, correction, steps[-1])))
        if any(name in events for name in _VERDICTS):  # most entries need not be parsed
            steps[-1].verdicts += [e for e in json.loads(events) if e["event"] in _VERDICTS]
    return steps


def _amends(kind: str, correction: bool, before: _Step) -> bool:
    """A card given to another player, or a bought pack's value given again, settles it anew."""
    if not before.verdicts or before.verdicts[-1]["event"] in ("recounted", "round_skipped"):
        return False
    next_round_open = before.verdicts[-1].get("same_category")
    read_again = kind in ("value", "declare") and (bool(correction) or not next_round_open)
    return kind == "reassign" or read_again
