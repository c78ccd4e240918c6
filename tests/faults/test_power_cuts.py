"""A real process, killed or with its clock changed."""

import json
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from tests.faults.forking import forking
from tests.helpers import COMMAND, Running, companion, eventually, json_lines, named

NEW_GAME = "play --game trump --deck snakes --players Asha,Ben --minutes 1400"
NO_DEVICES = "--camera none --mic none --speaker none"


def rounds(scores, count):
    """Whoever is behind wins each one, so that the game never ends."""
    behind, ahead = sorted(scores, key=scores.get)
    for number in range(count):
        winner, loser = (ahead, behind) if number % 2 else (behind, ahead)
        yield from ("length", f"{winner} shows King Cobra", "allow it", "wait 3")
        yield from (f"{loser} shows Red Sand Boa", "allow it", "wait 4")


def saved_verdicts(home, scratch):
    """Read from a copy, so that the next process finds the files just as the kill left them."""
    shutil.rmtree(scratch, ignore_errors=True)
    with closing(sqlite3.connect(shutil.copytree(home, scratch) / "journal.sqlite3")) as db:
        rows = db.execute("SELECT events FROM entries WHERE events LIKE '%round_%' ORDER BY number")
        return named([event for (events,) in rows for event in json.loads(events)], "round_won")


@pytest.fixture
def resumed():
    with forking("resume", "--script", "-") as start:
        yield start


@pytest.mark.slow
def test_a_hundred_random_kills_lose_no_verdict_that_was_announced(home, tmp_path, resumed):
    chance, saved, clock, announced_in_all = random.Random(7), [], 0, 0
    starting = 0.0
    scores = json_lines(companion(*NEW_GAME.split(), "--script", "-", "--json"))[0]["scores"]
    for kill in range(100):
        began = time.monotonic()
        with resumed() as referee:
            referee.type(*rounds(scores, 20))
            if kill % 5:
                started = referee.wait_for("started")
                starting = time.monotonic() - began
                assert started["scores"] == scores
                assert started["t"] >= clock - 5
                for _ in range(chance.randrange(3)):
                    referee.wait_for("round_won")
            time.sleep(chance.uniform(0, 0.01 if kill % 5 else starting))  # a fifth, as it starts
            events = referee.kill()
        before, saved = saved, saved_verdicts(home, tmp_path / "copy")
        announced = named(events, "round_won")
        assert saved[: len(before) + len(announced)] == before + announced
        assert len(saved) <= len(before) + len(announced) + 1
        scores, clock = (
            saved[-1]["counts"] if saved else scores,
            events[-1]["t"] if events else clock,
        )
        announced_in_all += len(announced)
    assert announced_in_all > 50
    assert not list(home.glob("*damaged*"))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("faketime"), reason="faketime is not installed")
def test_neither_time_switched_off_nor_a_jump_of_the_date_counts(tmp_path, monkeypatch):
    date = tmp_path / "date"
    date.write_text("+0")
    monkeypatch.setenv("FAKETIME_TIMESTAMP_FILE", str(date))
    monkeypatch.setenv("FAKETIME_NO_CACHE", "1")
    asked = ["faketime", "-m", "now", "printenv", "LD_PRELOAD"]
    library = subprocess.run(asked, capture_output=True, text=True, check=True).stdout.strip()
    faked = ["env", f"LD_PRELOAD={library}", "FAKETIME_DONT_FAKE_MONOTONIC=1"]

    def year():
        return int(subprocess.run([*faked, "date", "+%Y"], capture_output=True).stdout)

    this_year, began = year(), time.monotonic()
    with Running(*NEW_GAME.split(), *NO_DEVICES.split(), command=[*faked, *COMMAND]) as referee:
        referee.wait_for("turn")

        def played_so_far():
            referee.type("time")
            return referee.wait_for("time")["played"]

        for jump, until in (("-9y", 3), ("+9y", 6)):
            date.write_text(jump)
            eventually(lambda until=until: played_so_far() > until, every=0.25)
        assert abs(year() - this_year) >= 8
        played = played_so_far()
        assert 6 < played <= time.monotonic() - began
    date.write_text("+20y")
    with Running("resume", *NO_DEVICES.split(), command=[*faked, *COMMAND]) as referee:
        assert referee.wait_for("started")["t"] == pytest.approx(played, abs=5)
