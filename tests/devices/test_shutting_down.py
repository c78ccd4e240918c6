"""The referee only ever exits. The unit's line is run with nothing on the path but a stand-in."""

import json
import shlex
import subprocess

import pytest

from companion.appliance.power import SHUT_DOWN_STATUS
from companion.demo.voices import spoken, write_track
from tests.helpers import ROOT, Sitting, companion, named

GAME = "snakes|classic|two players|ten minutes|yes|length|show King Cobra|show Red Sand Boa"
pytestmark = pytest.mark.slow


def appliance(lines, *flags):
    done = companion("appliance", "--script", "-", "--json", *flags, stdin=lines.replace("|", "\n"))
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_nothing_but_a_prompt_yes_confirms_it():
    replies = ["no", "wait 16", "shut down|undo", "snakes", "louder", "gibberish"]
    lines = "|".join(f"shut down|{reply}|yes" for reply in replies)
    status, events = appliance(f"{lines}|shut down|start the game", "--may-shut-down")
    said = [event["say"] for event in events]
    assert (status, said.count("Shall I switch myself off?")) == (0, len(replies) + 2)


def test_in_a_game_it_is_confirmed_too_and_the_game_is_offered_at_the_next_start():
    lines = f"{GAME}|shut down|no|shut down|wait 16|yes|shut down|shut down|yes|undo"
    status, events = appliance(lines, "--may-shut-down")
    assert (status, len(named(events, "question"))) == (SHUT_DOWN_STATUS, 4)
    assert events[-1]["say"].startswith("The game is saved. Goodbye.")
    (started,) = named(appliance("yes")[1], "started")
    assert (started["resumed"], started["scores"]) == (True, {"Red": 19, "Blue": 17})


def test_it_is_heard_between_games(tmp_path):
    lines = [(0.5, spoken("shut down", "rms")), (4, spoken("yes please", "rms"))]
    write_track(sound := tmp_path / "calls.wav", lines, 7)
    assert appliance("wait 8", "--may-shut-down", "--mic", sound)[0] == SHUT_DOWN_STATUS


def test_anywhere_but_in_the_service_it_is_refused():
    status, events = appliance("shut down|yes")
    assert (status, "cannot switch this computer off" in events[1]["say"]) == (0, True)
    assert "cannot switch this computer off" in Sitting().said("shut down")


@pytest.mark.parametrize("status", [str(SHUT_DOWN_STATUS), "0", "1", "2", "KILL", ""])
def test_the_unit_powers_off_after_that_status_alone(status, tmp_path):
    install = [ROOT / "scripts" / "install-pi", "--user", "nobody", "--print-unit"]
    lines = subprocess.check_output(install, text=True).splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line)
    assert "--may-shut-down" in unit["ExecStart"] and unit["NoNewPrivileges"] == "yes"
    assert unit["RestartPreventExitStatus"] == str(SHUT_DOWN_STATUS)
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "$@"')
    (tmp_path / "systemctl").chmod(0o755)
    command = shlex.split(unit["ExecStopPost"].removeprefix("+").replace("$$", "$"))
    assert "/" not in command[-1]  # so only the stand-in can be found
    asked = subprocess.check_output(command, env={"PATH": str(tmp_path), "EXIT_STATUS": status})
    assert asked == b"--no-block poweroff\n" * (status == str(SHUT_DOWN_STATUS))
