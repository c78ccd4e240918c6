"""The real models, downloaded once into pytest's cache."""

import os

import pytest

from companion.base.errors import CompanionError
from companion.cli.downloads import install
from companion.storage.downloads import catalogue, fault_in
from companion.storage.locks import Locks


def downloaded(config, name):
    cache = config.cache.mkdir("whisper")
    with pytest.MonkeyPatch.context() as patch, Locks(cache / "tests.lock").waited_for(0):
        patch.setenv("COMPANION_HOME", str(cache))
        model = catalogue()[name]
        try:
            return install(model) if fault_in(model) else model.folder
        except CompanionError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                f"{name} cannot be had here: {error}"
            )
