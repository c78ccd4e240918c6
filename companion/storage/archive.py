"""Past games, read from the journal over connections of its own. Any thread may ask.

Moves can hold secrets, so only their kinds are used. Everything else comes from public events.
"""

import json
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import msg
from companion.base.text import key
from companion.decks.committing import MANIFEST
from companion.decks.manifest import read_manifest
from companion.decks.model import Deck
from companion.games.catalogue import deal
from companion.games.events import PlayerLeft, Recounted, RoundSkipped, SetsAwarded, Verdict
from companion.games.moves import is_step
from companion.games.setup import Setup
from companion.storage.damage import means_damage, noticed_in
from companion.storage.journal import folder_of, saved_game
from companion.storage.rows import BadRow, Rows
from companion.storage.schema import GARBLED, Record, SavedGame
from companion.storage.steps import Steps


@dataclass(frozen=True)
class Summary:
    id: int
    started: str
    setup: Setup
    deck_title: str
    seconds: float
    result: Record | None  # the game_over event
    winners: tuple[str, ...] | None = None  # nobody, if it ended before any round
    discarded: bool = False


@dataclass
class Tally:
    """A player's line on the leaderboard."""

    name: str
    wins: int = 0
    games: int = 0


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path

    def summaries(self, most: int, skipped: int = 0, *, discarded: bool = False) -> list[Summary]:
        """A page of games, newest first."""
        with self._reading() as rows:
            page = islice(rows.newest_first(discarded=discarded), skipped, skipped + most)
            return [_summary(rows, game_id) for game_id, *_ in page]

    def summary(self, game_id: int) -> Summary:
        with self._reading() as rows:
            return _summary(rows, game_id)

    def last_played(self, *, unfinished: bool = False) -> Summary | None:
        with self._reading() as rows:
            game_id = rows.last_played(unfinished=unfinished)
            return _summary(rows, game_id) if game_id else None

    def signature(self) -> int:
        """A number that changes with any move in any game, but not as a clock runs."""
        with self._reading() as rows:
            return rows.signature()

    def standing(self, game_id: int, names: Collection[str]) -> list[Record]:
        """The events of these names that were not undone, in order."""
        with self._reading() as rows:
            return list(_events_backwards(rows, game_id, names))[::-1]

    def saved(self, game_id: int) -> SavedGame:
        with self._reading() as rows:
            if saved := saved_game(rows, game_id):
                return saved
        raise _no_such_game(game_id)

    def as_played(self, game_id: int) -> Deck:
        """The game's deck, with what it learnt of it, under the name that it was kept by."""
        saved = self.saved(game_id)
        if not saved.deck.by_picture:
            return saved.deck
        with self._reading() as rows:
            steps = Steps(deal(saved.deck, saved.setup))
            for action, _ in reversed(list(rows.standing_backwards(game_id))):
                steps.replay(action)
            return _as_kept(steps.game.deck, folder_of(rows, game_id))

    def deck_folder(self, game_id: int) -> Path | None:
        with self._reading() as rows:
            return folder_of(rows, game_id)

    def leavers(self, game_id: int) -> list[str]:
        return [event["player"] for event in self.standing(game_id, [PlayerLeft.name])]

    def verdicts(self, game_id: int) -> list[Record]:
        """The verdicts in order, without those that were undone or amended."""
        names = {*Verdict.names, SetsAwarded.name, Recounted.name}
        with self._reading() as rows:
            moves = [
                (action, text, _events_named(text, names))
                for action, text in rows.standing_backwards(game_id)
            ]
        standing: list[Record] = []
        of_step: list[Record] = []  # those of the latest step, and of the moves that go with it
        amends = False
        for action, text, verdicts in reversed(moves):
            if is_step(action["kind"]):
                amends, of_step = _amends(action, text, of_step), []
            last = standing[-1] if amends and standing and verdicts and not of_step else None
            # A correction may instead settle the round under way, which replaces nothing.
            if last and last.get("round") in (None, verdicts[0].get("round")):
                standing.pop()
            of_step += verdicts
            standing += verdicts
        return standing

    def leaderboard(self) -> list[Tally]:
        """Everyone's wins. A team's is each member's, and a game that nobody lost is nobody's."""
        tallies: dict[str, Tally] = {}
        with self._reading() as rows:
            for game_id, _, finished, length, *_ in rows.newest_first():
                if not finished:
                    continue
                if not (game := rows.of_game("games", game_id)):
                    raise BadRow(f"game {game_id} is missing")
                setup, result = _setup(game[2]), _result(rows, game_id, length)
                sides = _winners(rows, game_id, result) or ()
                winners = {player for side in sides for player in setup.members(side)}
                for player in setup.players:
                    tally = tallies.setdefault(key(player), Tally(player))
                    tally.games += 1
                    tally.wins += player in winners and len(winners) < len(setup.players)
        return sorted(tallies.values(), key=lambda each: (-each.wins, each.games, key(each.name)))

    @contextmanager
    def _reading(self) -> Iterator[Rows]:
        try:
            with closing(
                sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=ro", uri=True)
            ) as db:
                db.execute("BEGIN")  # so that a move made meanwhile does not look like damage
                yield Rows(db)
        except (sqlite3.Error, *GARBLED) as error:
            if means_damage(error, self._path):
                raise noticed_in(self._path) from error
            raise CompanionError(
                msg("Cannot read past games from {path}: {cause}.", path=self._path, cause=error)
            ) from error


def _as_kept(deck: Deck, folder: Path | None) -> Deck:
    with suppress(BadInput):
        if deck.is_new and folder:
            return replace(deck, name=folder.name, title=read_manifest(folder / MANIFEST).title)
    return deck


def _no_such_game(game_id: int) -> BadInput:
    if abs(game_id) >= 2**63:  # and perhaps too long to print
        return BadInput(msg("There is no game with so long a number."))
    return BadInput(msg("There is no game number {number}.", number=game_id))


def _setup(text: str) -> Setup:
    return Setup.from_record(json.loads(text))


def _result(rows: Rows, game_id: int, length: int) -> Record | None:
    last = rows.entries(game_id, range(max(0, length - 1), length))
    events = [event for *_, text in last for event in json.loads(text)]
    return next((event for event in events if event["event"] == "game_over"), None)


def _summary(rows: Rows, game_id: int) -> Summary:
    if not (found := rows.game(game_id)):
        raise _no_such_game(game_id)
    (_, started, setup, deck), progress = found
    snapshot, played = json.loads(deck), json.loads(progress.clock)["played"]
    title = snapshot["title"]
    if snapshot.get("is_new"):
        title = _as_kept(Deck.from_snapshot(snapshot), folder_of(rows, game_id)).title
    result = _result(rows, game_id, progress.length)
    winners, discarded = _winners(rows, game_id, result), bool(progress.discarded)
    return Summary(game_id, started, _setup(setup), title, played, result, winners, discarded)


def _winners(rows: Rows, game_id: int, result: Record | None) -> tuple[str, ...] | None:
    """The winners: nobody, if no round was played and only the deal tells the players apart."""
    if not result:
        return None
    rounds = _events_backwards(rows, game_id, Verdict.names - {RoundSkipped.name})
    return tuple(result["winners"]) if any(rounds) else ()


def _events_backwards(rows: Rows, game_id: int, names: Collection[str]) -> Iterator[Record]:
    for _, text in rows.standing_backwards(game_id):
        yield from reversed(_events_named(text, names))


def _events_named(text: str, names: Collection[str]) -> list[Record]:
    events = json.loads(text) if any(name in text for name in names) else ()  # most have none
    return [event for event in events if event["event"] in names]


def _amends(action: Record, events: str, before: list[Record]) -> bool:
    """Whether a move settled the last round anew, given the verdicts of the step before it."""
    if action["kind"] == "amend":
        return True
    if '"round": ' in events or not before or before[-1]["event"] in ("recounted", "round_skipped"):
        return False
    # Before rounds had numbers, a card given to another or a value given again did so.
    meant_for_it = action.get("correction") or not before[-1].get("same_category")
    read_again = action["kind"] in ("value", "declare") and bool(meant_for_it)
    return action["kind"] == "reassign" or read_again
