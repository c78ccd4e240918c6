"""Finds old modules and names by the table."""

import sys
from functools import cache
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from companion.compat.moved import MOVED

_PREFIX = "companion."


def old_module(name: str) -> ModuleSpec | None:
    old = name.removeprefix(_PREFIX)
    is_package = any(row.startswith(f"{old}.") for row in MOVED)
    if is_package or old in MOVED or _single_names(old):
        return ModuleSpec(name, _OldLoader(), is_package=is_package)
    return None


def old_name(module: ModuleType, name: str) -> object:
    old = module.__name__.removeprefix(_PREFIX)
    if name == "__all__" and (old in MOVED or _single_names(old)):
        names = [each for home in (module, *_homes(old)) for each in vars(home)]
        return sorted({each for each in (*names, *_single_names(old)) if each[0] != "_"})
    home, now = _place(old, name)
    if now not in vars(home):
        raise _missing(old, name)
    return getattr(home, now)


@cache  # so that a name which a patch has deleted is put back where it was
def _place(old: str, name: str) -> tuple[ModuleType, str]:
    if row := MOVED.get(f"{old}:{name}"):
        module, now = row.split(":")
        return import_module(_PREFIX + module), now
    for home in () if name.startswith("__") else _homes(old):
        if name in vars(home):
            return home, name
    raise _missing(old, name)


def _missing(old: str, name: str) -> AttributeError:
    return AttributeError(f"module {_PREFIX + old!r} has no attribute {name!r}")


def _homes(old: str) -> list[ModuleType]:
    return [import_module(_PREFIX + home) for home in MOVED.get(old, "").split()]


def _single_names(old: str) -> list[str]:
    return [row.removeprefix(f"{old}:") for row in MOVED if row.startswith(f"{old}:")]


class _Front(ModuleType):
    """Stands for a module that is gone. Patching a name here patches it where it now lives."""

    def __getattr__(self, name: str) -> object:
        return old_name(self, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *getattr(self, "__all__", ())]

    def __setattr__(self, name: str, value: object) -> None:
        home, now = self._holder(name)
        vars(home)[now] = value

    def __delattr__(self, name: str) -> None:
        home, now = self._holder(name)
        ModuleType.__delattr__(home, now)

    def _holder(self, name: str) -> tuple[ModuleType, str]:
        try:
            return _place(self.__name__.removeprefix(_PREFIX), name)
        except AttributeError:
            return self, name


class _OldLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Front(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_PREFIX)
        homes = _homes(old)
        if len(homes) == 1 and not _single_names(old) and "__path__" not in vars(module):
            sys.modules[module.__name__] = homes[0]
