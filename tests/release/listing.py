"""Lists the public names of whichever `companion` is on the path. To record a release:

PYTHONPATH=its/checkout python tests/release/listing.py > tests/release/VERSION/names.json

A name maps to its parameters if it can be called, and otherwise to null. A parameter is written as
in Python, with a bare "=" for any default.
"""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil
import re
from inspect import Parameter

import companion

LEFT_OUT = r"\._|\.compat|_worker$"  # a worker is a program, and is never imported
SPECIAL = ("__call__", "__contains__", "__enter__", "__exit__", "__iter__", "__len__")
STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}


def parameters(thing):
    is_class = inspect.isclass(thing) and not issubclass(thing, enum.Enum)
    if not (is_class or inspect.isroutine(thing)) or not callable(thing):
        return None
    if getattr(thing, "_is_protocol", False):
        return None
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # it is built in
        return None
    written = []
    for each in found:
        if each.kind is each.KEYWORD_ONLY and not any(word[0] == "*" for word in written):
            written.append("*")
        written.append(
            STARS.get(each.kind, "") + each.name + "=" * (each.default is not each.empty)
        )
    return " ".join(written)


def members(cls):
    """Inherited ones too, where they are ours."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("companion")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    return sorted(name for name in names if name[0] != "_" or name in SPECIAL)


def defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def names_in(module):
    names = {}
    for name in (name for name in defined_in(module) if name[0] != "_"):
        thing = getattr(module, name)
        is_own = getattr(thing, "__module__", None) == module.__name__
        names[name] = parameters(thing) if is_own else None
        for member in members(thing) if is_own and inspect.isclass(thing) else ():
            value = getattr(thing, member, None)
            names[f"{name}.{member}"] = parameters(value) if inspect.isroutine(value) else None
    return names


if __name__ == "__main__":
    modules = [each.name for each in pkgutil.walk_packages(companion.__path__, "companion.")]
    public = [name for name in modules if not re.search(LEFT_OUT, name)]
    print(json.dumps({name: names_in(importlib.import_module(name)) for name in public}, indent=1))
