"""A made-up pack as scans, and its first game, which is played once for all these tests."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.demo.made_up_packs import made_up_pack
from companion.storage.journal import Journal
from scripts.benchmarks.pack_designs import DESIGNS
from tests.helpers import companion, json_lines
from tests.screen.conftest import browser, pets, screen, visit  # noqa: F401

NEW_GAME = "play", "--deck", "new", "--players", "Asha,Ben", "--json"


@pytest.fixture(scope="session")
def pack():
    return made_up_pack(count=7)


@pytest.fixture(scope="session")
def scans(pack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    pictures = {str(n): card.picture for n, card in enumerate(pack.cards)}
    other = next(design for name, design in DESIGNS.items() if name != "meadow")
    pictures["other"] = made_up_pack(other, count=1).cards[0].picture
    pictures["title"] = pack.title_card
    pictures["table"] = np.full((600, 800, 3), (70, 110, 160), np.uint8)
    pictures["blurred"] = cv2.GaussianBlur(pack.cards[6].picture, (0, 0), 9)
    for name, picture in pictures.items():
        cv2.imwrite(str(folder / f"{name}.jpg"), picture)
    return folder


@pytest.fixture(scope="session")
def first_game(scans, tmp_path_factory):
    """Two rounds, with every kind of wrong picture on the way, and then the players leave."""
    home = tmp_path_factory.mktemp("first-game")
    wrong = [f"Ben shows @{name}.jpg" for name in ("title", "other", "other", "table", "missing")]
    lines = ["Asha shows @title.jpg", "Asha shows @0.jpg", "Asha: speed", *wrong, "score"]
    lines += ["Ben shows @1.jpg", "Asha shows @2.jpg", "Ben shows @3.jpg", "length"]
    (script := scans / "script.txt").write_text("\n".join(lines))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(home))
        done = companion(*NEW_GAME, "--cards", 8, "--script", script)
    return SimpleNamespace(home=home, events=json_lines(done), told=done.stderr)


@pytest.fixture
def left(first_game, home):
    """The folder of the deck that the first game left, in a home of this test's own."""
    shutil.copytree(first_game.home, home, dirs_exist_ok=True)
    with closing(Journal()) as journal:
        journal.set_deck_folder(1, home / "decks" / "pack-1")
    return home / "decks" / "pack-1"
