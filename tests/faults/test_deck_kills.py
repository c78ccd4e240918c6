"""Whichever rename a writer dies or fails at, the decks are as they were or as they should be."""

import io
import itertools
import shutil
import signal
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from companion.base.errors import BadInput, CompanionError  # noqa: F401
from companion.cli.main import main
from companion.decks.folder import load_folder
from companion.decks.keeping import keep_figure  # noqa: F401
from companion.decks.library import deck_folders, find_deck, find_folder, removed_folders
from companion.importing import designing, saving, shelving  # noqa: F401
from companion.screen import uploads
from companion.screen.web import Form
from tests.faults.killing import interrupting
from tests.faults.test_whole_files import files_limited_to

CARS = "Name,Speed (mph),Price,Photo\nMini,90,5,a.png\nVan,70,8,\nBus,50,30,\n"
WRITERS = {
    "import": "deck('import toys.csv')",
    "import --out": "deck('import toys.csv --out out')",
    "import again": "deck('import cars.csv --highest Price')",
    "upload again": "upload('cars.csv', replace='cars')",
    "learn": "learn('out')",
    "learn --into": "deck('learn --into cars --title Fish --yes')",
    "learn a copy": "deck('learn --into cars --title Fish --yes --out out')",
    "design": "designing.save_design(find_folder('cars'), {'line': 'Class 4'}, {})",
    "design a shipped deck": "designing.save_design(find_folder('snakes'), {'line': '4'}, {})",
    "a card's picture": "designing.set_picture(find_folder('cars'), '2', picture('blue'))",
    "a back": "designing.set_back_picture(find_folder('cars'), picture('blue'))",
    "go back": "deck('restore cars --edition 1')",
    "rename": "deck('rename cars Motors')",
    "rename in place": "deck('rename cars CARS')",
    "remove": "deck('remove cars')",
    "restore under a new name": "deck('restore cars')",
    "a figure in play": "keep_figure(find_folder('cars'), 'Van', 'Price', 4)",
}


def deck(command):
    return main(["deck", *command.split()])


def picture(colour):
    Image.new("RGB", (9, 9), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def learn(out):
    """What a draft does once its photos are read, which is too slow to repeat here."""
    cars = find_deck("cars")
    cards = tuple(replace(card, picture="new.png") for card in cars.cards)
    parts = {"pictures": {"new.png": picture("blue")}, "files": {"learnt.json": b"{}"}}
    saving.save(replace(cars, cards=cards, by_picture=True), Path(out), Path(out), [], **parts)


def upload(name, **form):
    return int(
        "fault"
        in uploads.review(Path(name).read_bytes(), Form({"name": name, **form}), saving=True)
    )


@pytest.fixture(scope="module")
def run():
    with interrupting(__name__) as run:
        yield run


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Cars has two editions and a third in its sheet. Another Cars has been removed."""
    home = tmp_path_factory.mktemp("start")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(home))
        patch.chdir(home)
        for colour, text, then in (
            ("white", "Name,Doors,Seats\nCab,4,5\nKart,0,1\n", "remove cars"),
            ("red", CARS, None),
            ("green", CARS.replace("90", "95"), None),
        ):
            Path("a.png").write_bytes(picture(colour))
            Path("cars.csv").write_text(text)
            assert not deck("import cars.csv") and not (then and deck(then))
        Path("a.png").write_bytes(picture("black"))
        Path("cars.csv").write_text(CARS.replace("mph", "km/h"))
        Path("toys.csv").write_text("Name,Age,Size,Photo\nTop,1,2,a.png\nKite,3,4,\n")
    return home


def found_in(home):
    """Every file of every deck that the commands can find."""
    folders = [*deck_folders().values(), *removed_folders().values()]
    try:
        folders.append(find_folder(str(home / "out")))
    except BadInput as error:
        assert "no deck called" in str(error)
    return {
        str(path.relative_to(home)): path.read_bytes()
        for folder in folders
        if folder.is_relative_to(home)
        for path in folder.rglob("*")
        if path.is_file() and not path.relative_to(folder).parts[0].startswith(".")
    }


@pytest.mark.slow
@pytest.mark.parametrize("writer", WRITERS)
def test_a_kill_or_a_full_disk_at_any_rename_leaves_the_old_or_the_new(run, start, home, writer):
    def attempt(*fault):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(start, home)
        return run(WRITERS[writer], home, *fault), found_in(home)

    shutil.copytree(start, home)
    old, (status, new) = found_in(home), attempt()
    assert status == 0 and new != old
    for rename in itertools.count(1):
        if (killed := attempt(rename, "kill"))[0] != -signal.SIGKILL:
            assert rename > 1
            break
        assert killed[1] in (old, new)
        if killed[1] == old:  # what it left behind is in nobody's way
            assert (run(WRITERS[writer], home), found_in(home)) == (0, new)
            assert not [*home.rglob(".ready*"), *home.glob("**/.partial*/")]
        assert attempt(rename, "full") in ((0, new), (1, old), (2, old))


@pytest.mark.parametrize("moved", [[], ["cards.csv"]])
@pytest.mark.parametrize("shelf", ["decks", "removed-decks"])
def test_a_deck_that_an_earlier_release_left_half_saved_is_found(start, home, shelf, moved):
    folder = home / shelf / "cars"
    shutil.copytree(start / "decks" / "cars", folder / ".ready")
    shutil.copy(folder / ".ready" / "earlier" / "1" / "cards.csv", folder)
    for name in moved:
        (folder / ".ready" / name).replace(folder / name)
    assert (deck_folders() | removed_folders())["cars"] == folder
    assert load_folder(folder) == load_folder(start / "decks" / "cars")
    assert (folder / "earlier" / "1" / "deck.toml").exists()


def test_finishing_follows_no_link_out_of_a_deck_from_elsewhere(start, tmp_path):
    folder = shutil.copytree(start / "decks" / "cars", tmp_path / "cars")
    (private := tmp_path / "private").mkdir()
    (private / "diary").write_text("mine")
    (folder / ".ready").symlink_to(private)
    find_deck(str(folder))
    (folder / ".ready").rename(folder / "link")
    (folder / ".ready" / "link").mkdir(parents=True)
    (folder / ".ready" / "link" / "diary").write_text("theirs")
    find_folder(str(folder))
    assert (private / "diary").read_text() == "mine"


@pytest.mark.slow
def test_with_no_room_for_a_file_what_is_reported_is_what_happened(start, home):
    shutil.copytree(start, home)
    old = found_in(home)
    with files_limited_to(0):
        with pytest.raises(BadInput, match="as it was"):
            shelving.rename(find_folder("cars"), "Motors")
        with pytest.raises(BadInput, match="as it was"):
            shelving.bring_back(removed_folders()["cars"])
        assert found_in(home) == old
        removed = shelving.remove(find_folder("cars"))
    assert load_folder(removed).card("Mini").values["Speed"] == 95
