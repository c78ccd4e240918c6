"""What reaches a browser, and what a browser costs the referee."""

import json
import re
import socket
import threading

import pytest

from companion.demo.video import Appearance, write_video
from companion.host.devices import Devices
from companion.screen import live
from tests.helpers import eventually
from tests.screen.helpers import KOI, running

FOUR = "Asha,Ben,Cara,Dev"


def everything_public(screen):
    """All that a browser can get of the game, apart from what differs between any two games."""
    story = screen.request(f"/api/games/{screen.host.table.game_id}").json
    text = json.dumps([screen.messages(), story])
    return re.sub(r'"(id|sitting|number|played|seconds|started|t)": [^,]+,', "", text)


def press(screen, button, **answers):
    game = screen.game()
    fields = {"sitting": game["sitting"], "revision": game["revision"], "answers": answers}
    return screen.send("press", button=button, **fields).json


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("classic", {"Ben": "Owl"}, {"Ben": "Ray"}),
        ("guess", {"Dev": "Owl"}, {"Dev": "Hen"}),
        (
            "hissteria",
            {
                "Ben": ["Owl", "Cod"],
                "Asha": ["Hen", "Eel"],
                "Dev": ["Emu", "Ray"],
                "Cara": ["Jay", KOI],
            },
            {
                "Ben": ["Jay", "Hen"],
                "Asha": ["Ray", "Cod"],
                "Dev": ["Eel", KOI],
                "Cara": ["Owl", "Emu"],
            },
        ),
    ],
)
def test_games_that_differ_only_in_hidden_cards_look_the_same(screen, game, one, other):
    seen = []
    for hidden in (one, other):
        screen.start(game, FOUR)
        replies = [press(screen, f"show {who}", cards=cards) for who, cards in hidden.items()]
        assert {reply["outcome"] for reply in replies} == {"made"}
        seen.append((replies, re.sub(r"\b(brown|red)\b", "", everything_public(screen))))
        screen.on_host(screen.host.leave)
    assert seen[0] == seen[1]


def test_the_seed_of_the_referees_shuffle_is_never_sent(screen):
    screen.start("guess", "Asha", refereeReads=True)
    sent = everything_public(screen) + screen.request("/api/games").body.decode()
    assert str(screen.host.table.setup.shuffle) not in sent


def test_the_preview_outlines_codes_and_is_off_while_one_may_be_secret(pets, pictures, tmp_path):
    write_video(video := tmp_path / "card.avi", [Appearance(pictures["King Cobra"], -1, 9)], 0.4)
    with running(Devices(camera=str(video))) as screen:
        eventually(lambda: screen.request("/api/preview").headers["Outlines"] not in (None, "[]"))
        preview = screen.request("/api/preview")
        (corners,) = json.loads(preview.headers["Outlines"])
        assert preview.body.startswith(b"\xff\xd8")
        assert all(0.2 < x < 0.8 and 0.2 < y < 0.8 for x, y in corners)
        for game, status in (("classic", 200), ("guess", 204), ("hissteria", 204)):
            screen.start(game, FOUR)
            reply = screen.request("/api/preview")
            assert (reply.status, bool(reply.body)) == (status, status == 200)
            screen.on_host(screen.host.leave)


def test_a_resumed_game_shows_its_verdict_clues_and_captions_again(screen):
    for game, lines in (("classic", "size|show Owl|show Cod"), ("guess", "show Owl|next|hen")):
        screen.start(game)
        screen.type(lines)
        before = screen.messages()["state"]
        screen.send("leave", game=before["game"]["id"])
        assert screen.game() is None
        screen.send("resume", game=before["game"]["id"])
        after = screen.messages()["state"]
        assert after["game"]["stage"] == before["game"]["stage"]
        last = before["captions"][-1]["text"]  # a remark on the verdict is not brought back
        assert any(last.startswith(line["text"]) for line in after["captions"])
        screen.type("end game")
    assert after["game"]["stage"]["wrong"] == [{"player": "Asha", "card": "Hen"}]
    assert [clue["text"] for clue in after["game"]["stage"]["clues"]] == ["brown", "a barn"]


def test_undo_takes_the_verdict_off_the_screen(screen):
    screen.start()
    screen.type("size|show Owl|show Cod|undo")
    places = screen.game()["stage"]["places"]
    assert [(each["player"], each["down"]) for each in places] == [("Asha", True), ("Ben", False)]


def test_what_is_said_between_games_is_captioned(screen):
    screen.on_host(lambda: screen.host.say("The camera is working."))
    assert screen.messages()["state"]["captions"][-1]["text"] == "The camera is working."


def test_two_phones_start_one_game(screen):
    replies = []
    form = {"game": "trump", "deck": "pets", "players": [{"name": "A"}, {"name": "B"}]}
    phones = [
        threading.Thread(target=lambda: replies.append(screen.send("start", **form).status))
        for _ in range(2)
    ]
    for act in ("start", "join"):
        for phone in phones:
            getattr(phone, act)()
    assert (sorted(replies), len(screen.request("/api/games").json["games"])) == ([200, 409], 1)


@pytest.mark.parametrize(
    ("form", "fault"),
    [
        ({"game": "guess", "players": [{"name": "Asha"}]}, "at least 2 players"),
        ({"players": [{"name": "Asha"}, {"name": " asha"}]}, "given twice"),
        (
            {"game": "hissteria", "players": [{"name": n, "team": 0} for n in "ABCD"]},
            "two or more teams",
        ),
        ({"minutes": 0}, "minutes must be from 1"),
        ({"minutes": 2.5}, "minutes must be a whole number"),
        ({"deck": None, "cards": 30}, "1 to 30 categories"),
        ({"again": 99}, "no game number 99"),
    ],
)
def test_a_set_up_that_cannot_be_played_says_why(screen, form, fault):
    usual = {"game": "classic", "deck": "pets", "players": [{"name": "A"}, {"name": "B"}]}
    assert fault in screen.send("check", **usual | form).json["fault"]


def test_nothing_is_drawn_while_nobody_watches_or_nothing_changes(screen, monkeypatch):
    drawn, real = [], live.scene
    monkeypatch.setattr(live, "scene", lambda touch: drawn.append(1) or real(touch))
    screen.start()
    screen.type("size|show Owl|show Cod|pause")
    assert drawn == []
    with screen.connect() as stream:
        stream.request("GET", "/api/events")
        stream.getresponse().readline()
        for _ in range(20):
            screen.on_host(list)
        assert drawn == [1]


def test_a_browser_that_stops_reading_holds_up_neither_the_referee_nor_the_others(screen):
    screen.start()
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", screen.port))
        stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert stalled.recv(12) == b"HTTP/1.1 200"
        for number in range(40):  # some 20 MB, which is more than sockets will hold
            screen.on_host(lambda n=number: screen.host.say(f"{n} " * 10_000))
        screen.type("size|show Owl|show Cod")
        assert screen.game()["stage"]["headline"] == "Asha wins on Size"
