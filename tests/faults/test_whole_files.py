"""Under a real limit on the size of files, each is written whole or not at all."""

import os
import resource
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import numpy as np
import pytest
import soundfile

from companion.base.errors import CompanionError
from companion.demo.video import write_video
from companion.demo.voices import write_track
from companion.storage.files import whole_file
from companion.storage.journal import Journal
from companion.storage.settings import save_setting
from companion.voice.speakers import WavSpeaker
from tests.helpers import companion


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["deck print snakes", "deck print snakes --stickers", "deck print --controls", "pair"],
)
def test_a_pdf_that_cannot_be_finished_leaves_the_old_one(folder, command):
    (out := folder / "out.pdf").write_bytes(b"good")
    with files_limited_to(1024):
        done = companion(*command.split(), "--out", out)
    assert done.returncode and f"Cannot write {out}: File too large" in done.stderr
    assert "Traceback" not in done.stderr
    assert contents(folder) == {"out.pdf": b"good"}


@pytest.mark.slow
def test_a_size_limit_leaves_no_broken_bytecode_behind(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "bytecode"))
    subprocess.run([sys.executable, "-c", "import runpy, resource, companion"], check=True)
    with files_limited_to(4096):
        companion("deck", "list")
    assert companion("deck", "list").returncode == 0


@pytest.mark.parametrize("seconds", [0.1, 9], ids=["as it closes", "as it plays"])
def test_a_recording_that_cannot_be_finished_leaves_the_old_one(folder, seconds):
    (out := folder / "out.wav").write_bytes(b"good")
    refused = pytest.raises(CompanionError, match="File too large")
    with refused, files_limited_to(1024), closing(WavSpeaker(str(out))) as speaker:
        speaker.play_for(seconds)
    assert contents(folder) == {"out.wav": b"good"}


@pytest.mark.parametrize("share", [0, 0.5, 0.999])
@pytest.mark.parametrize(("write", "name"), [(write_video, "a.avi"), (write_track, "a.wav")])
def test_the_demos_files_are_whole_or_absent(folder, write, name, share):
    write(folder / name, [], 0.3)
    good = contents(folder)
    with pytest.raises(CompanionError), files_limited_to(int(share * len(good[name]))):
        write(folder / name, [], 0.3)
    assert contents(folder) == good


def test_a_setting_that_cannot_be_saved_leaves_the_others(home):
    save_setting("volume", "80")
    before = contents(home)
    with pytest.raises(CompanionError, match="too large"), files_limited_to(len(before)):
        save_setting("listen", "wake")
    assert contents(home) == before


def test_a_rescue_with_no_room_leaves_the_damaged_journal_as_it_was(home):
    home.mkdir()
    (home / "journal.sqlite3").write_bytes(damaged := b"not a database" * 999)
    with pytest.raises(CompanionError, match="too large"), files_limited_to(4096):
        Journal()
    assert [data for data in contents(home).values() if data] == [damaged]


def test_the_referees_recording_appears_only_when_it_is_complete(folder):
    speaker = WavSpeaker(str(folder / "out.wav"))
    speaker.play_for(2)
    assert not (folder / "out.wav").exists()
    speaker.close()
    assert list(contents(folder)) == ["out.wav"]
    samples, rate = soundfile.read(folder / "out.wav")
    assert np.array_equal(samples, np.zeros(2 * rate))


def test_a_file_keeps_its_permissions_and_its_link(folder):
    real, link, new, plain = (folder / name for name in ("real", "link", "n" * 255, "plain"))
    real.touch(0o640)
    link.symlink_to(real)
    plain.touch()
    for path in (link, new):
        with whole_file(path) as partial:
            partial.write_text("new")
    assert link.is_symlink() and real.read_text() == "new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert new.stat().st_mode == plain.stat().st_mode


def test_a_pipe_is_written_to_and_a_folder_is_refused(folder):
    os.mkfifo(pipe := folder / "pipe")
    with whole_file(pipe) as path:
        assert path == pipe
    assert pipe.is_fifo()
    with pytest.raises(IsADirectoryError), whole_file(folder):
        pass
