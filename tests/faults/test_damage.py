"""Real journals with a byte changed or a row gone, and those of format 1."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion.base import paths
from companion.base.errors import CompanionError, JournalDamaged
from companion.decks.folder import load_folder
from companion.games.setup import Setup
from companion.referee.table import Table
from companion.screen import past
from companion.storage.archive import Archive
from companion.storage.journal import Journal
from companion.storage.rows import FIRST_COLUMNS
from tests.faults.test_storage import ROUND, SCRIPTED, needs_a_disk, on_a_small_disk
from tests.helpers import ROOT, Running, Sitting, companion, json_lines, named
from tests.screen.helpers import running

RELEASED = ROOT / "tests" / "release" / "0.1.0" / "home"
ROUNDS = "size | Asha shows Owl | Ben shows Ant | size | Asha shows Eel | Ben shows Bee"
pytestmark = pytest.mark.slow


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "journal.sqlite3"


@pytest.fixture
def played(path):
    """A finished game, and an unfinished one with an undo."""
    for script in (f"{ROUNDS} | end the game", f"{ROUNDS} | undo 2 | Asha shows Fox"):
        game = Sitting(path=path)
        game.play(script)
        game.journal.close()
    return path.read_bytes()


@pytest.fixture
def released(path, monkeypatch):
    shutil.copytree(RELEASED, path.parent, dirs_exist_ok=True)
    monkeypatch.chdir(path.parent.parent)  # the paths in it are relative
    return path.read_bytes()


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def everything(path):
    """What resuming and History show of each game, and any news of damage."""

    def read():
        games = {}
        for summary in archive.summaries(99):
            saved = archive.saved(summary.id)
            verdicts = [{**each, "say": "", "t": 0} for each in archive.verdicts(saved.id)]
            scores, moves = Table(journal, saved).game.view().scores, journal.actions(saved.id)
            games[saved.id] = (saved.deck, saved.setup, moves, verdicts, scores)
            journal.save_clock(saved.id, saved.clock)
            past.story(archive, saved.id, 0)
        archive.leaderboard()
        return games

    with closing(Journal(path)) as journal:
        archive = Archive(path)
        try:
            found = read()
        except JournalDamaged:
            journal.repair()
            found = read()
        return found, str(journal.news)


def with_a_byte_changed(path, data, at, by):
    for old in path.parent.glob("journal*"):
        old.unlink()
    path.write_bytes(damaged := data[:at] + bytes([data[at] ^ by]) + data[at + 1 :])
    return damaged


def test_a_changed_byte_is_either_harmless_or_noticed_and_never_changes_a_verdict(path, played):
    chance, noticed, (sound, _) = random.Random(1), 0, everything(path)
    in_use = [at for at, byte in enumerate(played) if byte and at not in range(60, 64)]
    for at in [18, 19, *chance.sample(in_use, 80)]:
        damaged = with_a_byte_changed(path, played, at, 1 << chance.randrange(8))
        games, news = everything(path)
        assert news or games == sound, at
        for number, (deck, setup, moves, verdicts, scores) in games.items():
            assert (deck, setup, moves) == (*sound[number][:2], sound[number][2][: len(moves)]), at
            if moves == sound[number][2]:
                assert (verdicts, scores) == sound[number][3:], at
        if news:
            noticed += 1
            assert len(path.with_name("journal.damaged-1.sqlite3").read_bytes()) == len(damaged)
            assert everything(path) == (games, ""), at
    assert noticed > 40


@pytest.mark.parametrize(
    ("statement", "moves_kept"),
    [
        ("DELETE FROM entries WHERE game = 2 AND number = 3", 3),
        ("DELETE FROM entries WHERE game = 2 AND number = 7", 7),
        ("UPDATE entries SET events = replace(events, 'Asha', 'Ben')", 8),
        ("UPDATE entries SET checksum = NULL WHERE game = 2 AND number = 5", 5),
        ("DELETE FROM progress WHERE game = 2", 8),
        ("UPDATE progress SET finished = 1", 8),
        ("PRAGMA user_version = 1", 8),
    ],
)
def test_a_row_that_is_missing_or_wrong_is_noticed(path, played, statement, moves_kept):
    sound, _ = everything(path)
    sql(path, statement)
    games, news = everything(path)
    assert "damaged" in news and games[1] == sound[1]
    assert games[2][2] == sound[2][2][:moves_kept]


def test_a_checkpoint_that_an_earlier_release_left_is_passed_over(path, played):
    sound = everything(path)
    sql(path, "INSERT INTO checkpoints VALUES (2, 2, x'789c', 1)")
    assert everything(path) == sound


@pytest.mark.parametrize("edited", [False, True])
def test_a_damaged_deck_is_taken_from_its_folder_only_if_that_is_the_same(path, tmp_path, edited):
    folder = shutil.copytree(paths.shipped("decks") / "snakes", tmp_path / "mine")
    cards = folder / "cards.csv"
    cards.write_text(cards.read_text().replace("571", "572"))  # so that no other folder will do
    with closing(Journal()) as journal:
        journal.begin(load_folder(folder), Setup("trump", ("Asha", "Ben"), "Ben"), folder)
    sql(path, "UPDATE games SET deck = replace(deck, '572', '172')")
    if edited:
        cards.write_text(cards.read_text().replace("572", "573"))
    done = companion("resume", *SCRIPTED, stdin=ROUND.format("Asha", "Ben"))
    if edited:
        assert done.returncode == 2 and "No game could be read" in done.stderr
    else:
        assert "damaged" in named(json_lines(done), "notice")[0]["say"]
        assert named(json_lines(done), "round_won")[0]["value"] == 572


def test_history_rescues_a_damaged_game_once_the_table_is_free(path, played):
    sql(path, "UPDATE entries SET events = replace(events, 'Asha', 'Ben') WHERE game = 1")
    with running() as screen:
        screen.start(deck="snakes")
        assert b"damaged" in screen.request("/api/games/1").body
        screen.send("leave", game=3)
        assert json.loads(screen.request("/api/games/1").body)["winners"] == ["Asha"]
        assert "was damaged" in str(screen.messages()["state"]["captions"])
        assert screen.send("resume", game=3).status == 200


def test_damage_that_one_program_noticed_is_mended_by_the_next(path, played):
    sql(path, "UPDATE entries SET events = '[]' WHERE game = 1")
    with pytest.raises(JournalDamaged):
        Archive(path).verdicts(1)
    assert "damaged" in named(json_lines(companion("resume", *SCRIPTED)), "notice")[0]["say"]
    assert len(Archive(path).verdicts(1)) == 2


def test_a_rescue_loses_no_move_of_another_program(path, played):
    with closing(Journal()) as idle:
        with Running("resume", "--script", "-") as playing:
            playing.wait_for("started")
            with pytest.raises(CompanionError, match="another Companion is playing"):
                idle.repair()
        sql(path, "DELETE FROM progress WHERE game = 1")
        assert named(json_lines(companion("resume", *SCRIPTED)), "notice")
        Table(idle, idle.latest_unfinished()).type_line("undo")
    assert len(everything(path)[0][2][2]) == 9


def first_columns(path):
    return {
        table: [row[:count] for row in sql(path, f"SELECT * FROM {table}")]
        for table, count in FIRST_COLUMNS.items()
    }


def test_migrating_changes_no_value_and_guards_them_all(path, released):
    before = first_columns(path)
    opening = "from companion.storage.journal import Journal; assert not Journal().news"
    programs = [subprocess.Popen([sys.executable, "-c", opening]) for _ in range(4)]
    assert [program.wait() for program in programs] == [0] * 4
    assert sql(path, "PRAGMA user_version") == [(2,)] and first_columns(path) == before
    sound, news = everything(path)
    assert not news and len(sound) == len(before["games"])
    sql(path, "UPDATE games SET deck = replace(deck, '7', '1') WHERE id = 2")
    games, news = everything(path)
    assert news and games == sound


KILLED = """
import os, sys
from companion.storage import journal, migration
left, checksum = iter(range(int(sys.argv[1]))), migration.checksum
migration.checksum = lambda *row: checksum(*row) if next(left, -1) >= 0 else os.kill(os.getpid(), 9)
journal.Journal()
"""


@pytest.mark.parametrize("sums", [0, 30])
def test_a_kill_while_migrating_leaves_format_1_whole(path, released, sums):
    before = first_columns(path)
    assert subprocess.run([sys.executable, "-c", KILLED, str(sums)]).returncode == -9
    assert sql(path, "PRAGMA user_version") == [(1,)]
    assert not everything(path)[1] and first_columns(path) == before


def test_format_1_is_used_as_it_is_while_an_earlier_release_is_playing(path, released):
    claim = f"import fcntl; f = open('{path}.lock', 'w'); fcntl.lockf(f, fcntl.LOCK_EX, 1, 99)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", f"{claim}; print(); input()"], **pipes) as other:
        other.stdout.readline()
        game = Sitting(path=path)
        game.play(ROUNDS)
        game.journal.close()
        meanwhile = everything(path)
        assert sql(path, "PRAGMA user_version") == [(1,)]
        other.communicate(b"\n")
    assert everything(path) == meanwhile and not meanwhile[1]
    assert sql(path, "PRAGMA user_version") == [(2,)]


@needs_a_disk
@pytest.mark.parametrize(
    "hindrance",
    [
        'mount --bind -o ro "$J" "$J"',
        'head -c $(( $(stat -f -c "%a * %S" "$J") - 50000 )) /dev/zero > "$J.filler"',
    ],
    ids=["read-only", "nearly full"],
)
def test_format_1_still_opens_where_it_cannot_be_migrated(home, hindrance):
    script = f"""J="$COMPANION_HOME/journal.sqlite3"; cp {RELEASED}/journal.sqlite3 "$J"
        {hindrance}; companion resume </dev/null; od -An -tu1 -j63 -N1 "$J" >&2"""
    done = on_a_small_disk(home, script)
    assert named(json_lines(done), "started")[0]["resumed"]
    assert "damaged" not in done.stderr and done.stderr.split()[-1] == "1"


@pytest.mark.parametrize("fault", ["first page lost", "a heading misspelt"])
def test_a_damaged_journal_of_format_1_is_salvaged(path, released, fault):
    sound, _ = everything(path)
    heading = released.index(b'"values": {"') + 13
    with_a_byte_changed(path, released, heading, 1)
    if fault == "first page lost":
        path.write_bytes(bytes(4096) + released[4096:])
    games, news = everything(path)
    assert "damaged" in news and games == sound


def test_events_that_were_damaged_in_format_1_get_a_clear_error(path, released):
    sql(path, "UPDATE entries SET events = replace(events, 'category', 'catdgory')")
    Journal().close()
    with pytest.raises(CompanionError, match="record of a game is damaged"):
        past.story(Archive(path), 1, 0)
