"""Disks that are full or read-only, and journals that are damaged, newer or in use."""

import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from companion.base import paths
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.storage.journal import Journal
from tests.helpers import ANIMALS, COMMAND, Running, companion, json_lines, named

NEW_GAME = ("play", "--game", "trump", "--deck", "snakes", "--players", "Asha,Ben")
SCRIPTED = ("--script", "-", "--json")
ROUND = "length\n{} shows King Cobra\nallow it\n{} shows Red Sand Boa\nallow it\n"
TWO_ROUNDS = ROUND.format("Asha", "Ben") + ROUND.format("Ben", "Asha")
PAGE = 4096
pytestmark = pytest.mark.slow


def can_mount():
    trial = ["unshare", "-rm", "mount", "-t", "tmpfs", "none", "/tmp"]
    return shutil.which("unshare") and not subprocess.run(trial, capture_output=True).returncode


needs_a_disk = pytest.mark.skipif(not can_mount(), reason="a private disk cannot be mounted here")


def on_a_small_disk(home, script):
    """The shell script runs with a real file system of 400 kB as Companion's home."""
    home.mkdir()
    prelude = (
        f'mount -t tmpfs -o size=400k none "$COMPANION_HOME"; cd {shlex.quote(str(home.parent))}\n'
        f'companion() {{ {shlex.join(COMMAND)} "$@" {shlex.join(SCRIPTED)}; }}\n'
    )
    command = ["unshare", "-rm", "bash", "-c", prelude + script]
    return subprocess.run(command, input=TWO_ROUNDS * 40, capture_output=True, text=True)


@needs_a_disk
def test_a_full_disk_stops_a_script_with_every_announced_verdict_saved(home):
    script = f"""companion {shlex.join(NEW_GAME)}; echo "status $?" >&2
        mount -o remount,size=9m "$COMPANION_HOME"; companion resume </dev/null"""
    done = on_a_small_disk(home, script)
    events = json_lines(done)
    assert "the disk is full" in done.stderr and "status 1" in done.stderr
    assert 0 < len(named(events, "round_won")) < 80
    assert named(events, "started")[1]["scores"] == named(events, "round_won")[-1]["counts"]


@needs_a_disk
def test_a_read_only_disk_is_named_and_loses_nothing(home):
    script = f"""head -5 | companion {shlex.join(NEW_GAME)}
        mount -o remount,ro "$COMPANION_HOME"; companion resume </dev/null; echo "status $?" >&2
        mount -o remount,rw "$COMPANION_HOME"; companion resume </dev/null"""
    done = on_a_small_disk(home, script)
    assert "read-only" in done.stderr and "status 1" in done.stderr
    assert named(json_lines(done), "started")[-1]["scores"] == {"Asha": 19, "Ben": 17}


def test_live_play_pauses_on_a_full_disk_and_goes_on_once_there_is_room():
    events = []
    with closing(Journal()) as journal, Host(journal, Devices(), mode=Mode.UNATTENDED) as host:
        host.on_game.append(
            lambda t: t.audiences.append(lambda b: events.extend(a.record() for a in b))
        )
        host.start(ANIMALS, Setup("classic", ("Asha", "Ben"), "Ben"))
        journal._db.execute("PRAGMA max_page_count = 1")  # no more pages than it has now
        host.read(["size", "undo"] * 100)
        host.run()
        assert named(events, "notice")[0]["say"] == (
            "I cannot save the game: the disk is full. Nothing so far is lost."
        )
        made = len(named(events, "called") + named(events, "undone"))
        assert host.table.clock.paused and made == len(journal.actions(1))
        journal._db.execute("PRAGMA max_page_count = 99999")
        host.read(["resume", "size", "Asha shows Owl", "Ben shows Ant"])
        host.run()
    assert named(events, "round_won")[0]["counts"] == {"Asha": 6, "Ben": 3}


@pytest.fixture(scope="module")
def sound_journal(tmp_path_factory):
    """Of 41 rounds, the last of which leaves Asha ahead."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(tmp_path_factory.mktemp("sound")))
        script = TWO_ROUNDS * 20 + ROUND.format("Asha", "Ben")
        json_lines(companion(*NEW_GAME, *SCRIPTED, stdin=script))
        return (paths.home() / "journal.sqlite3").read_bytes()


def garble_last(data, old, new):
    before, _, after = data.rpartition(old)
    return before + new + after


# Each gives the damaged bytes, and the fewest of the 123 moves that must be rescued.
DAMAGE = {
    "header overwritten": (lambda data: b"\xff" * 200 + data[200:], 123),
    "first page lost": (lambda data: bytes(PAGE) + data[PAGE:], 123),
    "cut short": (lambda data: data[: -2 * PAGE - 100], 60),
    "a late page lost": (lambda data: data[: -2 * PAGE] + bytes(PAGE) + data[-PAGE:], 60),
    "a move garbled": (
        lambda data: garble_last(data, b'"kind": "show"', b'"kind"\xff "sh#w"'),
        100,
    ),
    "a card garbled": (lambda data: garble_last(data, b'["King Cobra"]', b'["Kinq Cobra"]'), 100),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_journal_is_kept_aside_and_its_game_rescued(home, sound_journal, fault):
    damage, rescued = DAMAGE[fault]
    home.mkdir()
    (home / "journal.sqlite3").write_bytes(damaged := damage(sound_journal))
    done = companion("resume", *SCRIPTED)
    assert "damaged" in named(json_lines(done), "notice")[0]["say"]
    assert "journal.damaged-1.sqlite3" in done.stderr
    assert (home / "journal.damaged-1.sqlite3").read_bytes() == damaged
    with closing(Journal()) as journal:
        assert not journal.news
        assert len(journal.actions(1)) >= rescued


def test_a_journal_beyond_rescue_is_kept_aside_every_time_and_play_goes_on(home):
    home.mkdir()
    for number in (1, 2):
        (home / "journal.sqlite3").write_text(f"not a database {number}" * 99)
        done = companion("resume", *SCRIPTED)
        assert (done.returncode, f"journal.damaged-{number}.sqlite3" in done.stderr) == (2, True)
    assert (home / "journal.damaged-1.sqlite3").read_text() == "not a database 1" * 99
    assert named(json_lines(companion(*NEW_GAME, *SCRIPTED, stdin=TWO_ROUNDS)), "round_won")


def test_a_journal_from_a_newer_release_is_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "journal.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    content = (home / "journal.sqlite3").read_bytes()
    done = companion(*NEW_GAME, *SCRIPTED)
    assert (done.returncode, "from a newer release" in done.stderr) == (1, True)
    assert [path.read_bytes() for path in home.glob("*.sqlite3")] == [content]


@pytest.mark.parametrize("edit", [("King Cobra", "Queen Cobra"), ("id,name", "ruined")])
def test_a_game_keeps_its_deck_when_the_folder_is_edited(tmp_path, edit):
    folder = shutil.copytree(paths.shipped("decks") / "snakes", tmp_path / "mine")
    json_lines(companion(*NEW_GAME, "--deck", folder, *SCRIPTED))
    assert not named(json_lines(companion("resume", *SCRIPTED)), "notice")
    (folder / "cards.csv").write_text((folder / "cards.csv").read_text().replace(*edit))
    events = json_lines(companion("resume", *SCRIPTED, stdin=ROUND.format("Asha", "Ben")))
    assert "The deck has been edited" in named(events, "notice")[0]["say"]
    assert named(events, "round_won")[0]["plays"][0]["card"] == "King Cobra"


def test_a_game_in_play_cannot_be_resumed_by_a_second_program():
    with Running(*NEW_GAME, "--script", "-") as first:
        first.wait_for("turn")
        second = companion("resume", *SCRIPTED, stdin=TWO_ROUNDS)
        assert (second.returncode, second.stdout) == (1, "")
        assert "Another Companion is playing that game" in second.stderr
        first.type(ROUND.format("Asha", "Ben"))
        counts = first.wait_for("round_won")["counts"]
    assert json_lines(companion("resume", *SCRIPTED))[0]["scores"] == counts


def test_programs_started_at_once_each_keep_their_own_game():
    programs = [Running(*NEW_GAME, "--script", "-") for _ in range(4)]
    for program in programs:
        program.type(TWO_ROUNDS * 3, "score")
    for program in programs:
        with program:
            program.wait_for("score")
    with closing(Journal()) as journal:
        assert [len(journal.actions(game)) for game in range(1, 5)] == [18] * 4
