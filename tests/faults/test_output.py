"""Output that has nowhere to go."""

import os
import subprocess

import pytest

from tests.helpers import COMMAND, companion, json_lines

PLAY = "play --game classic --deck snakes --players Asha,Ben --script -"
needs_a_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def buffered_as_usual(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def run(command, **streams):
    streams = {"stderr": subprocess.PIPE, **streams}
    return subprocess.run([*COMMAND, *command.split()], input="length\n", text=True, **streams)


def assert_one_clear_line(done, cause):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"companion: Cannot write the output: {cause}")


@needs_a_full_device
@pytest.mark.parametrize(
    "command", ["--help", "deck list", "deck show snakes --json", "pair", PLAY, f"{PLAY} --json"]
)
def test_a_full_disk_is_named(command):
    with open("/dev/full", "w") as full:
        assert_one_clear_line(run(command, stdout=full), "No space left")


@pytest.mark.parametrize("command", ["deck list", PLAY])
def test_a_closed_pipe_is_named(command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert_one_clear_line(run(command, stdout=pipe), "the pipe is closed")


def test_closed_output_is_named_and_the_game_is_kept():
    assert_one_clear_line(run(PLAY, preexec_fn=lambda: os.close(1)), "it is closed")
    assert json_lines(companion("resume", "--script", "-", "--json"))[0]["resumed"]


@needs_a_full_device
@pytest.mark.parametrize(("command", "status"), [("deck list", 1), ("deck show x", 2), ("-x", 2)])
def test_the_status_is_right_even_when_errors_cannot_be_written(command, status):
    with open("/dev/full", "w") as full:
        assert run(command, stdout=full, stderr=full).returncode == status
