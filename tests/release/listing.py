"""Lists public names. In 0.1.0 that was every name, and since then it is those of `companion.api`.

A name maps to its parameters if it can be called, and otherwise to null. A parameter is written as
in Python, with a bare "=" for any default.
"""

import ast
import dataclasses
import enum
import inspect
from inspect import Parameter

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


def _listed(name, thing):
    is_ours = (getattr(thing, "__module__", None) or "").startswith("companion.")
    yield name, parameters(thing) if is_ours else None
    for member in members(thing) if is_ours and inspect.isclass(thing) else ():
        value = getattr(thing, member, None)
        yield f"{name}.{member}", parameters(value) if inspect.isroutine(value) else None
    for inner in defined_in(thing) if inspect.ismodule(thing) else ():
        if inner[0] != "_":
            yield from _listed(f"{name}.{inner}", getattr(thing, inner))


def exported_by(module):
    return dict(pair for name in module.__all__ for pair in _listed(name, getattr(module, name)))
