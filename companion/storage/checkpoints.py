"""A game's state as bytes. It is only a short cut: the moves in the journal are the record.

So it needs no format of its own. One written by other rules than these is simply not used.
"""

import importlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from companion import games
from companion.decks.model import Deck
from companion.games.game import Game
from companion.games.setup import Setup
from companion.storage.schema import GARBLED

_COLLECTIONS: dict[str, type] = {"tuple": tuple, "frozenset": frozenset, "list": list}


def packed(game: Game) -> bytes:
    return zlib.compress(json.dumps([_edition(), _plain(game)]).encode())


def unpacked(data: bytes, deck: Deck, setup: Setup) -> Game | None:
    try:
        edition, state = json.loads(zlib.decompress(data))
        game = _restored(state, {"Deck": deck, "Setup": setup}) if edition == _edition() else None
    except (zlib.error, ImportError, *GARBLED):
        return None
    return game if isinstance(game, Game) else None


@cache
def _edition() -> int:
    sources = [*sorted(Path(games.__file__).parent.glob("*.py")), Path(__file__)]
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


def _plain(value: Any) -> Any:
    """Anything but a plain value becomes a list, headed by its kind."""
    kind = type(value).__name__
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Deck | Setup):
        return [kind]
    if isinstance(value, Fraction):
        return [kind, value.numerator, value.denominator]
    if isinstance(value, Mapping):
        return ["dict", *map(_plain, value.items())]
    if is_dataclass(value):
        module = type(value).__module__.removeprefix(f"{games.__name__}.")
        return [
            f"{module}.{kind}",
            *(_plain((f.name, getattr(value, f.name))) for f in fields(value)),
        ]
    return [kind, *map(_plain, value)]


def _restored(value: Any, shared: Mapping[str, Any]) -> Any:
    if not isinstance(value, list):
        return value
    kind, parts = value[0], [_restored(part, shared) for part in value[1:]]
    if kind in shared:
        return shared[kind]
    if kind == "Fraction":
        return Fraction(*parts)
    if kind == "dict":
        return dict(parts)
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](parts)
    module, name = kind.split(".")
    record = getattr(importlib.import_module(f"{games.__name__}.{module}"), name)
    if not (isinstance(record, type) and is_dataclass(record)):
        raise TypeError(kind)
    return record(**dict(parts))
