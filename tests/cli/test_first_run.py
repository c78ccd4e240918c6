"""Whisper is fetched before the first game that listens, here from a server on loopback."""

import hashlib
import json
import socket
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import soundfile

from companion.cli import first_run
from companion.cli.main import main
from companion.cli.terminal import Terminal
from companion.hearing.whisper import weights
from companion.storage.downloads import ModelFile, catalogue, installed_folder

PLAY = "play --game classic --deck snakes --players Asha,Ben --json --script moves.txt"


@pytest.fixture
def found_at(monkeypatch, tmp_path):
    """Its one file stands for the converted weights, which the tests of Whisper make for real."""
    monkeypatch.delenv("COMPANION_OFFLINE")
    monkeypatch.setattr(weights, "convert", lambda folder: None)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "moves.txt").write_text("speed\n")
    (tmp_path / "weights.npz").write_bytes(b"weights")
    soundfile.write("room.wav", np.zeros(1600), 16000)

    def move_to(port):
        url = f"http://127.0.0.1:{port}/weights.npz"
        file = ModelFile("weights.npz", hashlib.sha256(b"weights").hexdigest(), [url])
        model = replace(catalogue()["whisper-tiny"], files=[file])
        monkeypatch.setattr(first_run, "catalogue", lambda: {model.name: model})

    return move_to


@pytest.fixture
def requests(found_at, tmp_path):
    made = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            made.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        found_at(server.server_port)
        yield made
        server.shutdown()


@pytest.fixture
def interrupted(monkeypatch):
    def press_ctrl_c(folder):
        raise KeyboardInterrupt

    monkeypatch.setattr(weights, "convert", press_ctrl_c)


@pytest.fixture(autouse=True)
def own_signals(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


def test_it_is_fetched_once_with_a_bar_even_if_the_old_offer_was_declined(requests, home, capsys):
    home.mkdir()
    (home / "models-offered").touch()
    assert main(f"{PLAY} --mic room.wav".split()) == 0
    printed = capsys.readouterr()
    assert "called" in [json.loads(line)["event"] for line in printed.out.splitlines()]
    assert "━" in printed.err
    assert installed_folder("whisper").name == "whisper-tiny"
    requests.clear()
    first_run.set_up_whisper(Terminal())
    assert not requests


@pytest.mark.parametrize(
    "command",
    [
        f"{PLAY} --screen --port 0",
        "resume --script moves.txt --mic room.wav",
        "screen --mic none --camera none --speaker none --port 0",
        "appliance --script moves.txt --mic room.wav",
        "practice --deck snakes --mic room.wav",
    ],
)
def test_every_way_in_fetches_it_and_ctrl_c_leaves_nothing(requests, interrupted, home, command):
    assert (main(PLAY.split()), requests) == (0, [])  # this one does not listen
    assert main(command.split()) == 1
    assert requests
    assert not list((home / "models").iterdir())


def test_in_a_terminal_ctrl_c_plays_on_without_it(requests, interrupted, monkeypatch, capsys):
    monkeypatch.setattr("os.isatty", lambda _: True)
    first_run.set_up_whisper(Terminal())
    assert "Ctrl-C" in capsys.readouterr().err
    assert requests
    assert not installed_folder("whisper")


def test_nothing_is_fetched_by_hear_or_by_a_machine_told_to_stay_offline(requests, monkeypatch):
    assert main(["hear", "room.wav", "--deck", "snakes", "--expect", "category"]) == 0
    monkeypatch.setenv("COMPANION_OFFLINE", "1")
    first_run.set_up_whisper(Terminal())
    assert not requests


def test_a_failed_download_is_tried_again_at_the_next_start(requests, tmp_path, capsys):
    (tmp_path / "weights.npz").unlink()
    first_run.set_up_whisper(Terminal())
    assert "going on without it" in capsys.readouterr().err
    (tmp_path / "weights.npz").write_bytes(b"wei")
    first_run.set_up_whisper(Terminal())
    assert "checksum is wrong" in capsys.readouterr().err
    (tmp_path / "weights.npz").write_bytes(b"weights")
    first_run.set_up_whisper(Terminal())
    assert installed_folder("whisper")


def test_a_silent_network_is_not_waited_for_at_every_start(found_at, monkeypatch):
    monkeypatch.setattr(first_run, "_SECONDS_TO_ANSWER", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        found_at(silent.getsockname()[1])
        first_run.set_up_whisper(Terminal())
        with silent.accept()[0]:
            first_run.set_up_whisper(Terminal())
            silent.setblocking(False)
            with pytest.raises(BlockingIOError):
                silent.accept()
