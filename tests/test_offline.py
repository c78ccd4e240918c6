"""Nothing reaches for the network or leaves a device id.

Each program runs with a home of its own, in a network namespace that has no way out. strace notes
every address that it, its threads or its workers try, so a failed attempt counts too.
"""

import os
import re
import shutil
import subprocess
import sys

import cv2
import pytest

from companion.demo.made_up_packs import made_up_pack
from companion.demo.voices import spoken, write_track
from tests.hearing.models import downloaded
from tests.helpers import COMMAND, ROOT, json_lines, named

# With /run hidden, no local resolver can look a name up on the program's behalf, unseen.
CUT_OFF = ["unshare", "-rnm", "sh", "-c", 'mount -t tmpfs none /run && exec "$@"', "-"]
WATCHED = ["strace", "-fA", "--seccomp-bpf", "--trace=connect,sendto,sendmsg,sendmmsg"]


class Island:
    def __init__(self, folder):
        self.home, self._trace = folder / "island", folder / "trace"
        (self.home / "tmp").mkdir(parents=True)

    def run(self, *command):
        # Nothing is inherited: ours has the switch set, and onnxruntime keeps quiet under CI.
        environment = {"PATH": os.environ["PATH"], "PYTHONPATH": ROOT, "HOME": self.home}
        return subprocess.run(
            [*CUT_OFF, *WATCHED, "-o", self._trace, *command],
            env=environment | {"TMPDIR": self.home / "tmp"},
            cwd=self.home,
            input="",
            capture_output=True,
            text=True,
        )

    def addresses_tried(self):
        return re.findall(r"sa_family=AF_INET6?, [^}]*", self._trace.read_text())

    def files_outside(self, *folders):
        files = (path for path in self.home.rglob("*") if path.is_file())
        return [str(path) for path in files if not any(map(path.is_relative_to, folders))]


@pytest.fixture
def island(tmp_path):
    if not shutil.which("unshare"):
        pytest.skip("this system has no network namespaces")
    if refusal := subprocess.run([*CUT_OFF, "true"], capture_output=True, text=True).stderr:
        pytest.skip(f"a network namespace cannot be made here: {refusal}")
    return Island(tmp_path)


@pytest.fixture
def whisper(pytestconfig):
    try:
        return downloaded(pytestconfig, "whisper-tiny")
    except pytest.skip.Exception as reason:  # a leak must not pass for want of a download
        pytest.fail(str(reason))


@pytest.mark.slow
def test_learning_a_pack_and_hearing_a_call_stay_on_this_machine(island, whisper, tmp_path):
    store, pack = island.home / ".local" / "share" / "companion", made_up_pack(count=2)
    (store / "models").mkdir(parents=True)
    (store / "models" / "whisper-tiny").symlink_to(whisper)
    scans = [tmp_path / f"{number}.png" for number in range(len(pack.cards))]
    for scan, card in zip(scans, pack.cards, strict=True):
        cv2.imwrite(str(scan), card.picture)
    label = pack.categories[0].label
    write_track(tmp_path / "call.wav", [(1.0, spoken(label, "rms"))], 3)

    learnt = island.run(*COMMAND, "deck", "learn", *scans, "--out", tmp_path / "pack", "--yes")
    assert learnt.returncode == 0, learnt.stderr
    game = ["--game", "classic", "--deck", tmp_path / "pack", "--players", "Asha,Ben", "--json"]
    devices = [
        "--camera",
        "none",
        "--mic",
        tmp_path / "call.wav",
        "--speaker",
        tmp_path / "out.wav",
    ]
    played = island.run(*COMMAND, "play", *game, *devices)
    assert [call["category"] for call in named(json_lines(played), "called")] == [label]
    assert "Whisper checks" in played.stdout + played.stderr
    assert (island.addresses_tried(), island.files_outside(store)) == ([], [])


def test_pipers_worker_keeps_quiet_whoever_starts_it(island):
    done = island.run(
        sys.executable, "-P", ROOT / "companion/voice/piper_worker.py", "no.onnx", "1"
    )
    # Either way it has stopped only after loading onnxruntime.
    assert "No module named 'piper'" in done.stderr or "no.onnx" in done.stderr
    assert (island.addresses_tried(), island.files_outside()) == ([], [])


def test_a_workers_attempt_and_a_stray_file_would_be_seen(island):
    to_itself = (
        "import socket; own = socket.socket(type=socket.SOCK_DGRAM); own.bind(('', 0)); "
        "own.sendto(b'', ('127.0.0.1', own.getsockname()[1]))"
    )
    island.run("sh", "-c", '"$0" -c "$1"; touch tmp/.id', sys.executable, to_itself)
    assert (len(island.addresses_tried()), len(island.files_outside())) == (1, 1)


def test_only_the_package_loads_onnxruntime():
    """Anything else could load it before the package has turned its telemetry off."""
    loading = re.compile(r"^\s*(import|from) (onnxruntime|piper|rapidocr)\b", re.MULTILINE)
    folders = ("companion", "scripts", "tests")
    sources = [(name, path) for name in folders for path in (ROOT / name).rglob("*.py")]
    assert {name for name, path in sources if loading.search(path.read_text())} == {"companion"}
