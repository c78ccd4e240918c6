"""Installed away from the checkout, it still has its decks and its page."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request

import pytest

from tests.helpers import ROOT


def pip(*args):
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--quiet")
    subprocess.run([sys.executable, "-m", "pip", args[0], *offline, *args[1:]], check=True)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they are now, whether or not they have been committed."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("companion", "decks", "languages", "models"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=0")
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Release"]):
        subprocess.run(["git", *step], cwd=folder, check=True)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_has_its_decks_and_page_and_runs_the_demo(source, repository, tmp_path):
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        pip("wheel", "--wheel-dir", tmp_path, repository)
        (wanted,) = tmp_path.glob("*.whl")
    pip("install", "--target", tmp_path / "site", wanted)
    command = [sys.executable, tmp_path / "site" / "bin" / "companion"]
    away = {"cwd": tmp_path, "text": True, "env": os.environ | {"PYTHONPATH": "site"}}
    where = "from companion.base import paths; print(paths.shipped('decks'))"
    decks = subprocess.check_output([sys.executable, "-c", where], **away)
    assert decks.strip() == str(tmp_path / "site" / "companion" / "shipped" / "decks")
    assert "whisper-tiny" in subprocess.check_output([*command, "models"], **away)
    if source == "wheel":  # pip builds the same wheel from git, and the demo is slow
        assert '"game_over"' in subprocess.check_output([*command, "demo", "--json"], **away)

    flags = "screen --port 0 --camera none --mic none --speaker none"
    with subprocess.Popen([*command, *flags.split()], stderr=subprocess.PIPE, **away) as screen:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", screen.stderr.readline())[0]
            page = urllib.request.urlopen(url).read().decode()
            assets = re.findall(r'(?:src|href)="([^"#]+)"', page)
            assert len(assets) > 3
            assert all(urllib.request.urlopen(f"{url}/{asset}").read() for asset in assets)
        finally:
            screen.terminate()
