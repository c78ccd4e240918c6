"""Downloads, against a server on loopback."""

import hashlib
import io
import re
import shutil
import threading
import tomllib
import zipfile
from argparse import Namespace
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from companion.base.errors import CompanionError
from companion.cli import downloads as commands
from companion.cli.downloads import install
from companion.cli.main import main
from companion.cli.terminal import Terminal
from companion.learning.ocr import Ocr
from companion.storage.downloads import (
    Model,
    ModelFile,
    catalogue,
    fault_in,
    installed_folder,
    ocr_network,
)
from tests.helpers import ROOT


@pytest.fixture
def served(tmp_path):
    """Makes a model of the members given, served after an address that fails."""
    (tmp_path / "www").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def model(*members, cut=None):
            with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
                for member in members or ["small/am/final.mdl"]:
                    archive.writestr(member, "weights")
            (tmp_path / "www" / "m.zip").write_bytes(data.getvalue()[:cut])
            urls = [f"http://127.0.0.1:{server.server_port}/{name}.zip" for name in ("gone", "m")]
            file = ModelFile("m.zip", hashlib.sha256(data.getvalue()).hexdigest(), urls)
            return Model("vosk-en", "vosk", "a model", "MIT", 1, [file])

        yield model
        server.shutdown()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


def test_a_model_is_downloaded_checked_and_unpacked(served):
    received = []
    folder = install(served(), received.append)
    assert (folder / "am" / "final.mdl").read_text() == "weights"
    assert installed_folder("vosk") == folder
    assert received[-1] > 100


def test_a_broken_download_leaves_the_installed_model_alone(served, home):
    folder = install(served())
    with pytest.raises(CompanionError, match="checksum is wrong"):
        install(served(cut=60))
    assert list((home / "models").iterdir()) == [folder]
    assert (folder / "am" / "final.mdl").exists()


@pytest.mark.parametrize("member", ["../../../out", "small\\..\\..\\out", "absolute", link("out")])
def test_an_archive_cannot_write_outside_its_folder(served, tmp_path, member):
    with pytest.raises(CompanionError, match="outside its folder"):
        install(served(str(tmp_path / "out") if member == "absolute" else member))
    assert not list(tmp_path.rglob("out"))
    assert installed_folder("vosk") is None


def test_get_shows_progress_and_list_shows_the_result(served, monkeypatch, capsys):
    model = served()
    monkeypatch.setattr(commands, "catalogue", lambda: {"vosk-en": model})
    commands.get(Namespace(name="vosk-en", terminal=Terminal()))
    main(["models"])
    printed = capsys.readouterr()
    assert "━" in printed.err
    assert "vosk-en      installed" in printed.out


def test_one_model_that_cannot_be_had_does_not_stop_the_other(served, monkeypatch, capsys):
    good = served()
    gone = replace(good.files[0], urls=good.files[0].urls[:1])
    models = {"whisper-tiny": Model("whisper-tiny", "whisper", "", "", 1, [gone]), "vosk-en": good}
    monkeypatch.setattr(commands, "catalogue", lambda: models)
    assert commands.get(Namespace(name=None, terminal=Terminal())) == 1
    assert "Could not download whisper-tiny" in capsys.readouterr().err
    assert installed_folder("vosk") == good.folder


def test_a_download_cut_off_by_a_power_cut_is_never_used_and_is_cleared_up(served, home):
    half = home / "models" / ".partial-x"
    (half / "am").mkdir(parents=True)
    (half / "am" / "final.mdl").write_text("wei")
    assert installed_folder("vosk") is None
    assert [install(served())] == list((home / "models").iterdir())


def test_a_damaged_model_is_noticed_and_fetched_again(served, monkeypatch):
    model = served()
    weights = install(model) / "am" / "final.mdl"
    assert fault_in(model) is None
    weights.write_text("wei")
    assert str(fault_in(model)) == "am/final.mdl is damaged or incomplete."
    weights.unlink()
    assert "No such file" in str(fault_in(model))
    monkeypatch.setattr(commands, "catalogue", lambda: {"vosk-en": model})
    assert (commands.get(Namespace(name=None, terminal=Terminal())), fault_in(model)) == (0, None)


def test_every_file_in_the_catalogue_has_a_checksum_and_secure_addresses():
    for file in (file for model in catalogue().values() for file in model.files):
        assert len(bytes.fromhex(file.sha256)) == 32
        assert all(url.startswith("https://") and url.endswith(file.name) for url in file.urls)


def test_every_model_is_pinned_to_one_commit():
    for model in catalogue().values():
        on_the_hub = [url for file in model.files for url in file.urls if "/resolve/" in url]
        (commit,) = {url.partition("/resolve/")[2].partition("/")[0] for url in on_the_hub}
        assert re.fullmatch("[0-9a-f]{40}", commit) and len(on_the_hub) == len(model.files)


def test_the_networks_that_read_cards_come_from_the_locked_release():
    pinned = tomllib.loads((ROOT / "models" / "catalogue.toml").read_text())["rapidocr"]["package"]
    assert f"\n{pinned} " in (ROOT / "lock" / "run.txt").read_text()


def test_only_the_pinned_networks_read_cards(tmp_path, monkeypatch):
    (models := tmp_path / "rapidocr" / "models").mkdir(parents=True)
    (tmp_path / "rapidocr" / "__init__.py").touch()
    detector, recogniser = ocr_network("detector"), ocr_network("recogniser")
    monkeypatch.syspath_prepend(tmp_path)
    shutil.copy(detector, models)
    shutil.copy(recogniser, models / "PP-OCRv7_rec_small.onnx")
    with pytest.raises(CompanionError, match=f"{recogniser.name}.* is missing"):
        Ocr()
    shutil.copy(detector, models / recogniser.name)
    with pytest.raises(CompanionError, match=r"another release.*rapidocr==\d"):
        Ocr()


def test_the_larger_whisper_is_preferred_and_is_offered_only_where_there_is_room(
    home, monkeypatch, capsys
):
    def offered(gigabytes):
        pages = {"SC_PAGE_SIZE": 1000, "SC_PHYS_PAGES": gigabytes * 10**6}
        monkeypatch.setattr("os.sysconf", pages.get)
        main(["models"])
        return "has room for whisper-base" in capsys.readouterr().out

    assert (offered(2), offered(4)) == (False, True)
    for name in ("whisper-tiny", "whisper-base"):
        (home / "models" / name).mkdir(parents=True)
        (home / "models" / name / "weights.npz").touch()
        assert installed_folder("whisper").name == name
    assert not offered(4)
