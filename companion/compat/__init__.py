"""The names of release 0.1.0. Nothing else in the package knows them, or imports this folder.

`companion/__init__.py` turns to `resolving.py` when a module or a name is not found, and that reads
the table in `moved.py`. Whoever moves, renames or removes a released name adds a row there, in
alphabetical order, without the leading "companion.":

    "paths": "base.paths"
        The module has moved. The old path gives the very same module.
    "games.trumps": "games.trumps.rules games.trumps.state"
        Its names are looked for in these modules, in this order. The old module may be gone, may
        still exist having lost some names, or may have become a package.
    "hearing.judge:Verdict": "hearing.evidence:Decision"
        One name has moved or been renamed. This wins over a row for its module.
    "table.loop:Loop": "compat.host:Loop"
        The old name gives an adapter, kept in a file in this folder, and not today's class.

A name that still exists at its old path is never looked up, so what must change its arguments or
behaviour has to change its name or its module too. `tests/release/test_names.py` checks every name.
"""
