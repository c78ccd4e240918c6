"""Games that release 0.1.0 saved, with moves in them that today's rules refuse.

Its journal holds four games of honour Hissteria: a card given twice; more cards shown than were
held; a set that nobody showed; and a card shown after it had left. The fifth is Guess, with the
referee drawing.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.games.catalogue import deal
from companion.games.game import Refusal
from companion.games.moves import Move
from companion.games.setup import Setup
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.storage.journal import Journal

VERDICTS = {"asked", "set_dropped", "foul", "guessed", "revealed"}


def verdicts(records):
    found = json.loads(json.dumps([each for each in records if each["event"] in VERDICTS]))
    return [{name: each[name] for name in each.keys() - {"say"}} for each in found]


def verdicts_of(events):
    return verdicts(Announcement(event, 0, None).record() for event in events)


@pytest.mark.parametrize("game_id", range(1, 6))
def test_they_replay_to_the_verdicts_that_were_announced(game_id, tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("lenient-0.1.0.sqlite3"), tmp_path))
    with closing(sqlite3.connect(path)) as old:
        query = "SELECT action, events FROM entries WHERE game = ? ORDER BY number"
        entries = [tuple(map(json.loads, row)) for row in old.execute(query, (game_id,))]
    announced = verdicts(event for _, events in entries for event in events)
    with closing(Journal(path)) as journal:
        table = Table(journal, journal.unfinished(game_id))
        replayed = [event for batch in reversed(list(table.happened())) for event in batch]
        assert announced and verdicts_of(replayed) == announced
        assert not journal.news

    game, today = deal(table.deck, Setup.from_record({**table.setup.record(), "edition": 2})), []
    try:
        for action, _ in entries:
            game, events = game.apply(Move.from_record(action))
            today += events
    except Refusal:
        today = []
    assert (verdicts_of(today) == announced) == (table.setup.game == "guess")
