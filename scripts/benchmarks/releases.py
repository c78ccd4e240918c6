"""Runs this checkout, or release 0.1.0 from git, as a process with a home and a room of its own."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar

from companion.base import paths
from scripts.benchmarks.sound_room import SoundRoom

T = TypeVar("T")
WHISPER = "whisper-tiny"
_ROOT, _FIRST_RELEASE = Path(__file__).parents[2], "665a568"


@dataclass(frozen=True)
class Release:
    root: Path
    store: Path  # of models, in the form that this release keeps them
    core: int

    def has(self, *models: str) -> bool:
        return all((self.store / name).is_dir() for name in models)

    @contextmanager
    def at_a_table(self, *models: str) -> Iterator["Sitting"]:
        """The sound server stands in for hardware, so it is neither pinned nor counted."""
        with tempfile.TemporaryDirectory() as scratch:
            room, home = SoundRoom(Path(scratch)), Path(scratch, "home")
            (home / "models").mkdir(parents=True)
            for name in models:
                (home / "models" / name).symlink_to(self.store.resolve() / name)
            room.plug_in()
            try:
                yield Sitting(self, self.environment(home) | room.environment)
            finally:
                room.unplug()

    def environment(self, home: Path) -> dict[str, str]:
        path = os.pathsep.join(filter(None, (str(self.root), os.environ.get("PYTHONPATH"))))
        return os.environ | {"COMPANION_HOME": str(home), "PYTHONPATH": path}


@dataclass(frozen=True)
class Sitting:
    release: Release
    environment: dict[str, str]

    def python(self, *arguments: str, stdin: int = DEVNULL) -> "subprocess.Popen[bytes]":
        pinned = ["taskset", "-c", str(self.release.core), sys.executable, *arguments]
        return subprocess.Popen(
            pinned,
            cwd=self.release.root,
            env=self.environment,
            stdin=stdin,
            stdout=PIPE,
            stderr=PIPE,
        )

    def output_of(self, module: str, *arguments: str) -> Any:
        if self.release.root != _ROOT:  # where the benchmarks lie at the top
            module = module.removeprefix("scripts.")
        with self.python("-m", module, *arguments) as process:
            output, complaints = process.communicate()
        if process.returncode:
            raise SystemExit(complaints.decode())
        return json.loads(output)


def this_checkout(store: Path) -> Release:
    return _compiled(Release(_ROOT, store, max(os.sched_getaffinity(0))))


def as_set_up() -> Release:
    """This checkout, with the model that its first run would download."""
    release = this_checkout(paths.home() / "models")
    if not release.has(WHISPER):
        command = [sys.executable, "-m", "companion", "models", "get", WHISPER]
        subprocess.run(command, stdout=sys.stderr, check=True)
    return release


def first_release(folder: Path, models: Sequence[str] = ()) -> Release:
    """It downloads these models for itself, unless the folder has them from an earlier run."""
    root, home = folder.resolve() / "0.1.0", folder.resolve() / "0.1.0-home"
    found = subprocess.run(["git", "archive", _FIRST_RELEASE], cwd=_ROOT, capture_output=True)
    if found.returncode:
        raise SystemExit(f"The baseline is commit {_FIRST_RELEASE}. Run this in a full git clone.")
    with tarfile.open(fileobj=io.BytesIO(found.stdout)) as files:
        files.extractall(root)
    release = _compiled(Release(root, home / "models", min(os.sched_getaffinity(0))))
    for name in models:
        if not release.has(name):
            command = [sys.executable, "-m", "companion", "models", "get", name]
            subprocess.run(command, cwd=root, env=release.environment(home), check=True)
    return release


def _compiled(release: Release) -> Release:
    """As after any first run."""
    command = [sys.executable, "-m", "compileall", "-q", "companion"]
    subprocess.run(command, cwd=release.root, check=True)
    return release


def side_by_side(measure: Callable[[Release], T], *releases: Release) -> list[T]:
    """At the same time, each on its core, so that a busy spell falls on all alike."""
    with ThreadPoolExecutor() as threads:
        return list(threads.map(measure, releases))
