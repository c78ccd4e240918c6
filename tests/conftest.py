import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from companion.base.language import find_language
from companion.decks.library import find_deck
from companion.demo.video import cut_out
from companion.printing.cards import print_cards
from scripts import catalogues
from scripts.benchmarks.sound_room import SoundRoom
from tests.hearing.models import downloaded

os.environ["no_proxy"] = "127.0.0.1"
os.environ["COMPANION_OFFLINE"] = "1"  # or each game that listens would download Whisper
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
SLOW_FIXTURES = {"browser", "room", "with_whisper", "learnt", "first_learnt"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def with_whisper(pytestconfig, home):
    """As after a first run."""
    (home / "models").mkdir(parents=True, exist_ok=True)
    (home / "models" / "whisper-tiny").symlink_to(downloaded(pytestconfig, "whisper-tiny"))


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    catalogues.write_pseudo(folder := tmp_path_factory.mktemp("pseudo"), catalogues.gathered())
    return folder


@pytest.fixture
def pseudo(pseudo_folder, home):
    """A language with no plain letter in its messages. Its code is "pseudo"."""
    shutil.copytree(pseudo_folder, home / "languages" / "pseudo")
    return find_language("pseudo")


@pytest.fixture(scope="session")
def snakes():
    return find_deck("snakes")


@pytest.fixture(scope="session")
def football():
    return find_deck("football")


@pytest.fixture(scope="session")
def pictures(snakes, tmp_path_factory):
    pdf = tmp_path_factory.mktemp("printed") / "snakes.pdf"
    print_cards(snakes, pdf, backs=False)
    return cut_out(pdf, snakes)


@pytest.fixture
def room(monkeypatch):
    if not shutil.which("pulseaudio"):
        pytest.skip("PulseAudio is not installed")
    with tempfile.TemporaryDirectory() as folder:  # pytest's paths are too long for a socket
        room = SoundRoom(Path(folder))
        for name, value in room.environment.items():
            monkeypatch.setenv(name, value)
        room.plug_in()
        yield room
        room.unplug()
