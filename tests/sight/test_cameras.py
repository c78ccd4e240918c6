import csv
import json
import os
import sys

import cv2
import numpy as np
import pytest

from companion.base.errors import DeviceMissing
from companion.base.pictures import load_picture
from companion.sight.cameras import open_camera
from companion.sight.code_recogniser import CodeRecogniser
from tests.helpers import SHARED, companion, json_lines, needs_shared_data
from tests.sight.codes import read_codes


@pytest.fixture
def rpicam(tmp_path, monkeypatch):
    """Puts a stand-in for rpicam-vid on the path, which writes the bytes given in small pieces."""

    def install(stream):
        (tmp_path / "stream").write_bytes(stream)
        program = tmp_path / "rpicam-vid"
        program.write_text(
            f"#!{sys.executable}\nimport os, sys, time\nassert 'mjpeg' in sys.argv\n"
            f"data = open({str(tmp_path / 'stream')!r}, 'rb')\n"
            "while piece := data.read(5000): os.write(1, piece); time.sleep(0.005)\n"
        )
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_the_pi_camera_is_read_through_its_pipe_until_it_stops(rpicam, pictures):
    rpicam(cv2.imencode(".jpg", pictures["King Cobra"])[1].tobytes() * 30)
    camera = open_camera("pi")
    seen = [CodeRecogniser().look(frame, 0)[0].payload for frame in iter_frames(camera)]
    camera.close()
    assert set(seen) == {"TC1:SNAKE:3"}


def iter_frames(camera):
    while (frame := camera.read()) is not None:
        yield frame


def test_a_pi_camera_that_sends_nothing_is_named_with_its_cure(rpicam):
    rpicam(b"")
    with pytest.raises(DeviceMissing, match="ribbon cable"):
        open_camera("pi")


def test_transparent_and_deep_pictures_are_read(pictures, tmp_path):
    grey = cv2.cvtColor(pictures["King Cobra"], cv2.COLOR_BGR2GRAY)
    black_on_clear = np.dstack([np.zeros_like(grey)] * 3 + [255 - grey])
    for picture in (black_on_clear, grey.astype(np.uint16) * 257):
        cv2.imwrite(str(tmp_path / "card.png"), picture)
        codes = read_codes(load_picture(tmp_path / "card.png"), thorough=True)
        assert [code.payload for code in codes] == ["TC1:SNAKE:3"]


@pytest.mark.slow
def test_scan_reports_a_bad_file_and_reads_the_rest(pictures, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    cv2.imwrite(str(good := tmp_path / "card.png"), pictures["King Cobra"])
    done = companion("scan", tmp_path / "notes.png", good, "--json")
    assert (done.returncode, "not a picture" in done.stderr) == (2, True)
    assert json.loads(done.stdout) == {"file": str(good), "payloads": ["TC1:SNAKE:3"]}


@pytest.mark.slow
@needs_shared_data
def test_scan_reads_real_photos_and_invents_nothing():
    with (SHARED / "qr" / "manifest.csv").open(encoding="utf-8") as manifest:
        truth = {
            SHARED / "qr" / r["file"]: json.loads(r["payloads"]) for r in csv.DictReader(manifest)
        }
    pairs = list(zip(truth.values(), json_lines(companion("scan", *truth, "--json")), strict=True))
    assert all(set(line["payloads"]) <= set(there) for there, line in pairs)
    read = [payload in line["payloads"] for there, line in pairs for payload in there]
    assert sum(read) >= 0.92 * len(read)
