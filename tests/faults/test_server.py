"""Requests that never end, and numbers that are too long."""

import json
import os
import re
import resource
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

from companion.screen import connections
from tests.helpers import COMMAND, eventually
from tests.screen.helpers import Screen, running

HEAD = b"POST /api/leave HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
STREAM = b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
UNFINISHED = (b"", HEAD, HEAD + b"Content-Length: 99\r\n\r\n{")


def connected(stack, screen, sent, port=None):
    link = stack.enter_context(socket.create_connection(("127.0.0.1", port or screen.port), 30))
    link.sendall(sent)
    return link


def read_until(link, wanted):
    received = b""
    while wanted not in received:
        more = link.recv(9999)
        assert more, received
        received += more


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "_GRACE_SECONDS", 0.5)
    monkeypatch.setattr(connections, "_BYTES_A_SECOND", 2000)
    with running() as screen:
        yield screen


def test_unfinished_requests_are_dropped_and_a_stream_outlives_them(impatient):
    with ExitStack() as stack:
        stream = connected(stack, impatient, STREAM)
        read_until(stream, b"event: state")
        second = connected(stack, impatient, b"GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n")
        read_until(second, b"}")
        second.sendall(HEAD)
        for link in [second, *(connected(stack, impatient, sent) for sent in UNFINISHED)]:
            assert link.recv(1) == b""
        impatient.on_host(lambda: impatient.host.say("Still here."))
        read_until(stream, b"Still here.")


def test_a_slow_upload_arrives_and_a_trickle_does_not(impatient):
    body = b'{"game": 1}'.ljust(15_000)
    with ExitStack() as stack:
        head = HEAD + b"Content-Length: 15000\r\n\r\n"
        honest, trickle = (connected(stack, impatient, head) for _ in range(2))
        for start in range(0, len(body), 1000):
            honest.sendall(body[start : start + 1000])
            time.sleep(0.1)
        read_until(honest, b"200 OK")
        assert trickle.recv(1) == b""
        trickle = connected(stack, impatient, head)
        with pytest.raises(ConnectionError):
            for _ in range(300):
                trickle.sendall(b" ")
                time.sleep(0.1)


def test_a_refused_upload_may_run_to_its_end_so_that_a_browser_reads_why(impatient):
    with ExitStack() as stack:
        link = connected(stack, impatient, HEAD + b"Content-Length: 300000\r\n\r\n")
        read_until(link, b"too large")
        for _ in range(10):
            link.sendall(bytes(30_000))
            time.sleep(0.1)
        link.sendall(STREAM)
        read_until(link, b"event: state")


def test_a_large_reply_reaches_a_slow_reader_whole(monkeypatch):
    monkeypatch.setattr(connections, "_GRACE_SECONDS", 0.5)
    monkeypatch.setattr("companion.screen.app.words_for_scripts", lambda _: "x" * 20_000_000)
    with running() as screen, screen.connect() as connection:
        connection.request("GET", "/api/words")
        reply = connection.getresponse()
        time.sleep(1)
        assert len(reply.read()) == 20_000_002


@pytest.mark.slow
@pytest.mark.parametrize("files", [256, 1024])
def test_the_page_works_amid_a_thousand_idle_connections(files, tmp_path):
    ours = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(ours[0], 2048), ours[1]))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, ours)
        server = subprocess.Popen(
            [*COMMAND, "screen", "--port=0", "--camera=none", "--mic=none", "--speaker=none"],
            stderr=stack.enter_context((log := tmp_path / "log").open("w")),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (files, files)),
        )
        stack.enter_context(server)
        stack.callback(server.kill)
        eventually(lambda: "--lan" in log.read_text() or server.poll() is not None)
        greeting = log.read_text()
        assert server.poll() is None, greeting
        screen = Screen(None, re.search(r"http\S+", greeting)[0])
        stream = connected(stack, screen, STREAM)
        read_until(stream, b"event: state")
        for number in range(1100):
            connected(stack, screen, UNFINISHED[number % 3])
        assert screen.request("/").status == 200
        screen.start(deck="snakes")
        read_until(stream, b"Asha")
        for _ in range(300):
            connected(stack, screen, STREAM)
        assert screen.game()
        assert log.read_text() == greeting


def test_unfinished_handshakes_and_streams_with_a_request_behind_them_give_way(monkeypatch):
    monkeypatch.setattr(connections, "_MOST_OF_A_KIND", 4)
    with running(lan=True, secret="s") as screen, ExitStack() as stack:
        port, joined = screen.secure_port, STREAM.replace(b"events", b"events?key=s")
        handshakes = [connected(stack, screen, b"\x16", port) for _ in range(8)]
        assert [each.recv(1) for each in handshakes[:4]] == [b""] * 4
        files = len(os.listdir("/dev/fd"))
        for _ in range(20):
            read_until(stream := connected(stack, screen, joined), b"event: state")
            stream.sendall(HEAD)  # the server now stops reading, and would miss a hang-up
        assert screen.request("/?key=s").status == 200
        eventually(lambda: len(os.listdir("/dev/fd")) <= files + 20 + 4, 5)


def test_uploads_that_wait_their_turn_give_way(monkeypatch):
    monkeypatch.setattr(connections, "_MOST_OF_A_KIND", 6)
    with running() as screen, ExitStack() as stack:
        lesson = screen.send("lesson/begin").json["lesson"]["id"]
        head = f"PUT /api/lesson/photo?lesson={lesson} HTTP/1.1\r\nHost: localhost\r\n"
        upload = f"{head}Content-Length: 999999\r\n\r\n".encode().ljust(400_000)
        files = len(os.listdir("/dev/fd"))
        for _ in range(40):
            connected(stack, screen, upload)
            assert screen.request("/api/level").status == 200
        eventually(lambda: len(os.listdir("/dev/fd")) <= files + 40 + 20, 5)


@pytest.mark.parametrize("number", ["9" * 19, "9" * 30, "-" + "9" * 30, "9" * 5000], ids=len)
def test_a_huge_game_number_is_refused_in_words(number):
    fields = {"resume": "game", "leave": "game", "check": "again", "start": "again"}
    with running() as screen:
        replies = [screen.request(f"/api/games/{number.lstrip('-')}")] + [
            screen.request(f"/api/{to}", f'{{"{name}": {number}}}', Content_Type="application/json")
            for to, name in fields.items()
        ]
        assert screen.request(f"/api/games?skip={number}").status == 400
    for reply in replies:
        assert reply.status == 400 and "too long" in json.loads(reply.body)["fault"]
