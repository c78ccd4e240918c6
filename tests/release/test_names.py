"""Every public name of every release is at its old path, and takes its old arguments."""

import importlib
import inspect
import json
import subprocess
import sys
import textwrap
from functools import reduce
from pathlib import Path

import pytest

from companion.compat.moved import MOVED
from tests.helpers import ROOT
from tests.release.listing import members

RELEASES = {
    path.parent.name: json.loads(path.read_text())
    for path in sorted(Path(__file__).parent.glob("*/names.json"))
}
RELEASED = RELEASES["0.1.0"]


def check_old_calls(thing, written):
    """Makes the shortest call and the longest, by position and by keyword."""
    words = written.split()
    star = next((i for i, word in enumerate(words) if word[0] == "*"), len(words))
    signature = inspect.signature(thing)
    for wanted in (lambda word: word[0] != "*", lambda word: word[0] != "*" and word[-1] != "="):
        first, named = (
            [word.rstrip("=") for word in part if wanted(word)]
            for part in (words[:star], words[star:])
        )
        by_position = signature.bind(*first, **{name: name for name in named})
        own = [name for name in first[:1] if name == "self"]
        signature.bind(*own, **{name: name for name in first[len(own) :] + named})
        if any(got != name for name, got in by_position.arguments.items() if name in first):
            raise TypeError("its arguments are in another order")
    if any(word[0] == "*" and word[1:2].isalpha() for word in words):
        signature.bind_partial(*range(star + 3))


def fault_in(module, path, written):
    *owners, member = path.split(".")
    try:
        owner = reduce(getattr, owners, module)
        if inspect.isclass(owner) and written is None and member in members(owner):
            return None  # a dataclass field need not be an attribute of its class
        thing = getattr(owner, member)
        if written is not None:
            check_old_calls(thing, written)
    except (AttributeError, TypeError) as fault:
        return f"{path}({written or ''}): {fault}"
    return None


@pytest.mark.parametrize(("release", "name"), [(r, n) for r in RELEASES for n in RELEASES[r]])
def test_a_released_module_has_all_its_names(release, name):
    module = importlib.import_module(name)
    faults = [fault_in(module, path, written) for path, written in RELEASES[release][name].items()]
    assert not any(faults), "\n".join(filter(None, faults))


@pytest.mark.parametrize(
    "today", [lambda a: 0, lambda b, a=0: 0, lambda a, b: 0, lambda a, c=0: 0, lambda a, *, b=0: 0]
)
def test_a_changed_signature_is_noticed(today):
    check_old_calls(lambda a, b=0, c=0: 0, "a b=")
    with pytest.raises(TypeError):
        check_old_calls(today, "a b=")


def test_every_row_is_about_a_released_name():
    for row in MOVED:
        module, _, name = row.partition(":")
        assert f"companion.{module}" in RELEASED, row
        assert not name or name in RELEASED[f"companion.{module}"], row


def run(code):
    return subprocess.run([sys.executable, "-c", textwrap.dedent(code)], cwd=ROOT).returncode


def test_a_module_that_only_moved_is_the_same_module():
    import companion.table.journal
    from companion.table import checkpoints

    from companion import paths, storage
    from companion.base import paths as paths_today

    assert paths is paths_today and paths.__spec__.name == "companion.base.paths"
    assert checkpoints is storage.checkpoints
    assert companion.table.journal is storage.journal


def test_what_never_existed_is_still_missing():
    import companion.table.host

    from companion.base import text

    assert not hasattr(text, "nothing") and not hasattr(companion.table.host, "nothing")
    for name in ("companion.nothing", "companion.table.nothing"):
        with pytest.raises(ModuleNotFoundError):
            importlib.import_module(name)


def test_each_kind_of_row():
    assert not run("""
        from unittest import mock
        from companion.base import errors, paths, text
        from companion.compat.moved import MOVED
        MOVED.update({
            "base.text:house": "base.paths:home",
            "sound": "base.paths",
            "spread": "base.paths base.text",
            "spread:shipped": "base.errors:BadInput",
        })
        from companion.base.text import house
        from companion.sound import *
        from companion import spread
        assert house is home is spread.home is paths.home and spread.key is text.key
        assert spread.shipped is errors.BadInput
        with mock.patch("companion.spread.home", 7):
            assert paths.home == 7
        assert paths.home is house
    """)


PLAY = "play --game classic --deck snakes --players Asha,Ben --script /dev/null"


@pytest.mark.parametrize("command", ["--help", "deck list", "models", f"{PLAY} --screen --port 0"])
def test_ordinary_commands_load_nothing_old(command):
    assert not run(f"""
        import sys
        from companion.cli.main import main
        try:
            status = main({command.split()})
        except SystemExit as exit:
            status = exit.code
        assert not status
        assert not [name for name in sys.modules if name.startswith("companion.compat")]
    """)
