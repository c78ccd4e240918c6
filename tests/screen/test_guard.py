"""Who gets in, and what a request may hold."""

import json
import re
import socket
import subprocess
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from companion.base.errors import BadInput
from companion.screen.joining import join_url, lan_address, local_name, new_secret
from companion.screen.routes.decks import LARGEST_UPLOAD
from tests.helpers import COMMAND
from tests.screen.helpers import Screen, running

SECRET = "correcthorsestaple"
READS = [
    "/", "/js/main.js", "/api/events", "/api/decks", "/api/games", "/api/games/1",
    "/api/leaderboard", "/api/preview", "/api/level", "/api/join", "/api/join.svg",
    "/api/pdf?deck=pets&what=cards&paper=a4", "/api/picture", "/nowhere",
]  # fmt: skip
WRITES = [
    f"/api/{each}" for each in ("press", "start", "check", "resume", "leave", "talk", "sheet")
]
START = json.dumps({"game": "classic", "deck": "pets", "players": [{"name": "A"}, {"name": "B"}]})
JSON = {"Content_Type": "application/json"}


@pytest.fixture
def lan(pets):
    with running(lan=True, secret=SECRET) as screen:
        yield screen


def test_it_listens_on_loopback_alone_unless_told(monkeypatch):
    addresses, real = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: addresses.append(at[0]) or real(at))
    with running(), running(lan=True):
        assert addresses == ["127.0.0.1", "0.0.0.0", "0.0.0.0"]  # the last is for HTTPS


def test_on_a_network_every_request_needs_the_secret(lan):
    for path in READS:
        assert lan.request(path).status == 403, path
    for path in WRITES:
        assert lan.request(path, START, **JSON).status == 403, path
    for wrong in ("", SECRET[:-1], SECRET.upper(), "%C3%A9"):
        refused = lan.request(f"/?key={wrong}", Cookie=f"companion-{lan.port}={wrong}")
        assert (refused.status, refused.headers["Set-Cookie"]) == (403, None)
        assert b"scan the QR code" in refused.body
    assert lan.host.table is None


def test_the_join_address_gives_a_cookie_that_scripts_cannot_read(lan):
    joined = lan.request(f"/?key={SECRET}")
    cookie, *attributes = joined.headers["Set-Cookie"].split("; ")
    assert (joined.status, "HttpOnly" in attributes) == (200, True)
    assert lan.request("/api/start", START, Cookie=cookie, **JSON).status == 200
    url = lan.request("/api/join", Cookie=cookie).json["url"]
    assert url == join_url(lan_address(), lan.port, SECRET)


def test_the_terminal_shows_a_code_with_a_new_secret_each_time(capsys):
    urls = []
    for _ in range(2):
        with running(lan=True) as screen:
            rows = [row for row in capsys.readouterr().err.splitlines() if "█" in row or "▀" in row]
            light = [[c in half for c in row] for row in rows for half in ("█▀", "█▄")]
            picture = Image.new("L", (len(light[0]), len(light)))
            picture.putdata([255 * each for row in light for each in row])
            large = picture.resize((8 * picture.width, 8 * picture.height), Image.NEAREST)
            (code,) = zxingcpp.read_barcodes(large)
            urls.append(urlsplit(code.text))
            assert urls[-1].port == screen.port
            assert screen.request(f"/?{urls[-1].query}").status == 200
    assert urls[0].query != urls[1].query
    assert len(new_secret()) >= 16


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "on_loopback", "on_a_network"),
    [
        ("localhost", 200, 200),
        ("127.0.0.1", 200, 200),
        (local_name(), 403, 200),
        (f"{local_name().upper()}.", 403, 200),
        ("other.example", 403, 403),
        ("localhost.other.example", 403, 403),
        ("other.example@localhost", 403, 403),
        ("203.0.113.9", 403, 403),
    ],
)
def test_only_this_machines_names_are_answered(screen, lan, host, on_loopback, on_a_network):
    assert screen.request("/", Host=f"{host}:{screen.port}").status == on_loopback
    assert lan.request(f"/?key={SECRET}", Host=f"{host}:{lan.port}").status == on_a_network


def test_other_sites_are_refused(screen):
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert screen.request("/api/start", START, Origin=origin, **JSON).status == 403
        assert screen.request("/api/events", Origin=origin).status == 403
    embedded = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"}
    assert screen.request("/api/preview", **embedded).status == 403
    assert screen.request("/", **embedded | {"Sec_Fetch_Dest": "document"}).status == 200
    assert screen.request("/api/start", START, Content_Type="text/plain").status == 415
    assert screen.host.table is None
    assert screen.request("/api/start", START, Origin=screen.url[:-1], **JSON).status == 200


def test_the_page_may_run_and_load_nothing_from_elsewhere(screen):
    policy = screen.request("/").headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert sources == {"'none'", "'self'", "'script'"}
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy


def test_uploads_are_limited_whether_or_not_their_length_is_declared(screen):
    declared = screen.request("/api/sheet", b"", Content_Length=str(LARGEST_UPLOAD + 1))
    assert (declared.status, "over 5 MB" in declared.json["fault"]) == (413, True)
    assert screen.request("/api/sheet", iter([b"x" * (LARGEST_UPLOAD + 1)])).status == 413
    assert screen.request("/api/start", iter([b" " * 200_001]), **JSON).status == 413


def test_no_path_from_a_browser_is_opened(screen, home):
    folder = home / "decks" / "pets"
    seats = [{"name": "A"}, {"name": "B"}]
    assert screen.send("start", game="classic", deck=str(folder), players=seats).status == 400
    assert screen.request(f"/api/pdf?deck={folder}&what=cards&paper=a4").status == 400
    assert screen.request("/../guard.py").status == 404


@pytest.mark.parametrize("path", WRITES[:5])
def test_malformed_requests_leave_the_game_going(screen, path):
    screen.start()
    bodies = [
        "",
        "[]",
        "{",
        "[" * 9999,
        '{"game": NaN}',
        '{"game": "\\ud800"}',
        '{"game": [1]}',
        "{}",
    ]
    for body in bodies:
        reply = screen.request(path, body, **JSON)
        assert (reply.status, "Reload the page" in reply.json["fault"]) == (400, True)
    assert screen.game()["prompt"] == "Asha, your call."


def test_a_port_in_use_is_a_clear_error(screen):
    with pytest.raises(BadInput, match=f"Port {screen.port} is in use"), running(port=screen.port):
        pass


@pytest.mark.slow
def test_the_command_serves_the_page_and_stops_cleanly_with_a_browser_attached():
    flags = ["--port", "0", "--camera", "none", "--mic", "none", "--speaker", "none"]
    with subprocess.Popen([*COMMAND, "screen", *flags], stderr=subprocess.PIPE, text=True) as run:
        try:
            screen = Screen(None, re.search(r"http://\S+", run.stderr.readline())[0])
            assert b"<title>Companion</title>" in screen.request("/").body
            with screen.connect() as stream:
                stream.request("GET", "/api/events")
                assert stream.getresponse().readline() == b"event: state\n"
                run.terminate()
                assert run.wait(60) == 0
            assert "Traceback" not in run.stderr.read()
        finally:
            run.kill()
