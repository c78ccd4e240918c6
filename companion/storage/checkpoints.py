"""A game's state as bytes. It is only a short cut: the moves in the journal are the record.

So it needs no format of its own. One written by other rules than these is simply not used.
"""

import json
import sys
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from companion.decks.model import Deck
from companion.games.game import Game
from companion.games.setup import Setup
from companion.storage.schema import GARBLED

_PACKAGE = Path(__file__).parent.parent
# The rules, and all that they are built on. Only classes from here are stored.
_FOLDERS = ("games", "decks", "language", "base")
_PLAIN = (type(None), bool, str, int, float)
_NUMBERS: dict[str, type] = {kind.__name__: kind for kind in (Fraction, Decimal)}
_COLLECTIONS: dict[str, type] = {kind.__name__: kind for kind in (tuple, frozenset, set, list)}


def packed(game: Game, deck: Deck | None = None, setup: Setup | None = None) -> bytes:
    """Empty if the state holds a class from elsewhere, whose rules could change unnoticed.

    `deck` and `setup` are those that it will be unpacked with, and are by default the game's own.
    """
    try:
        state = _plain(game, {"Deck": deck or game.deck, "Setup": setup or game.setup})
    except TypeError:
        return b""
    return zlib.compress(json.dumps([_edition(), state]).encode())


def unpacked(data: bytes, deck: Deck, setup: Setup) -> Game | None:
    try:
        edition, state = json.loads(zlib.decompress(data))
        game = _restored(state, {"Deck": deck, "Setup": setup}) if edition == _edition() else None
    except (zlib.error, ArithmeticError, RecursionError, *GARBLED):
        return None
    return game if isinstance(game, Game) else None


@cache
def _edition() -> int:
    sources = [source for name in _FOLDERS for source in sorted((_PACKAGE / name).rglob("*.py"))]
    return zlib.crc32(b"".join(source.read_bytes() for source in (*sources, Path(__file__))))


def _plain(value: Any, shared: Mapping[str, Any]) -> Any:
    """Anything but a plain value becomes a list, headed by its kind."""
    kind, name = type(value), type(value).__name__
    if kind in _PLAIN:
        return value
    if name in shared and value == shared[name]:
        return [name]
    if kind in _NUMBERS.values():
        return [name, str(value)]
    if kind in _COLLECTIONS.values():
        return [name, *(_plain(part, shared) for part in value)]
    if isinstance(value, Mapping):
        pairs = (_plain(pair, shared) for pair in value.items())
        return ["Counter" if kind is Counter else "dict", *pairs]
    name = f"{kind.__module__}:{kind.__qualname__}"
    if _class_named(name) is not kind:
        raise TypeError(name)
    if isinstance(value, Enum):
        return [name, _plain(value.value, shared)]
    return [name, *(_plain((f.name, getattr(value, f.name)), shared) for f in fields(value))]


def _restored(value: Any, shared: Mapping[str, Any]) -> Any:
    if not isinstance(value, list):
        return value
    name, parts = value[0], [_restored(part, shared) for part in value[1:]]
    if name in shared:
        return shared[name]
    if name in _NUMBERS:
        return _NUMBERS[name](*parts)
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](parts)
    if name in ("dict", "Counter"):
        return dict(parts) if name == "dict" else Counter(dict(parts))
    kind = _class_named(name)
    return kind(*parts) if issubclass(kind, Enum) else kind(**dict(parts))


def _class_named(name: str) -> Any:
    """An Enum or a frozen dataclass of the rules. Nothing is imported to find it."""
    module, _, short_name = name.partition(":")
    ours = f"{module}.".startswith(tuple(f"companion.{folder}." for folder in _FOLDERS))
    kind = vars(sys.modules[module]).get(short_name) if ours and module in sys.modules else None
    if isinstance(kind, type) and kind.__module__ == module and _is_a_value(kind):
        return kind
    raise TypeError(name)


def _is_a_value(kind: Any) -> bool:
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return issubclass(kind, Enum) or (frozen and is_dataclass(kind))
