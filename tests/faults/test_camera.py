"""A camera that goes and comes back, through a stand-in for rpicam-vid."""

import os
import sys

import cv2
import pytest

from tests.helpers import Running

GAME = "play --game classic --deck snakes --players Asha,Ben --camera pi --mic none --speaker none"
# It sends the picture in a file. With no file it exits, and with an empty one it only waits.
STAND_IN = """
import os, sys, time
while "--list-cameras" not in sys.argv:
    with open(os.path.join(os.path.dirname(__file__), "view.jpg"), "rb") as view:
        os.write(1, view.read())
    time.sleep(0.05)
"""


@pytest.fixture
def aim_at(tmp_path, monkeypatch, pictures):
    (tmp_path / "rpicam-vid").write_text(f"#!{sys.executable}{STAND_IN}")
    (tmp_path / "rpicam-vid").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def aim_at(card):
        jpeg = cv2.imencode(".jpg", pictures[card])[1].tobytes() if card else b""
        (tmp_path / "next.jpg").write_bytes(jpeg)
        (tmp_path / "next.jpg").replace(tmp_path / "view.jpg")

    return aim_at


def sees_a_card_and_says(referee, news):
    """Either may come first."""
    shown = referee.wait_for("shown")
    if not any(event.get("say") == news for event in referee.events):
        referee.wait_for("notice", news)
    return shown["player"] == "Asha"


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["unplugged", "open but silent"])
def test_play_goes_on_without_the_camera_and_it_is_picked_up_again(aim_at, tmp_path, fault):
    aim_at("King Cobra")
    with Running(*GAME.split()) as referee:
        assert referee.wait_for("shown")["player"] == "Asha"
        (tmp_path / "view.jpg").unlink() if fault == "unplugged" else aim_at(None)
        referee.wait_for("notice", "The camera has stopped")
        referee.type("length", "Red Sand Boa")
        assert referee.wait_for("round_won")["player"] == "Asha"
        aim_at("Common Krait")
        assert sees_a_card_and_says(referee, "The camera is working again.")


@pytest.mark.slow
def test_a_camera_that_is_missing_at_the_start_is_found_later(aim_at):
    with Running(*GAME.split()) as referee:
        referee.wait_for("turn")
        aim_at("King Cobra")
        assert sees_a_card_and_says(referee, "The camera is working.")
