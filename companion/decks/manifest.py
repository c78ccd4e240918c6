"""Reading deck.toml: everything about a deck except its cards."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from companion.base.errors import BadInput
from companion.base.text import clean, did_you_mean, listed
from companion.decks.colours import Rgb, as_hex, colour_named
from companion.decks.design import Design, Pattern, Size, Style
from companion.decks.model import Basis, CardSet, Category, Deck, Kind, Term, Wins
from companion.decks.sheet import read_text

FORMAT = 1

# A setting's type, or the tuple of the words allowed for it. Lists hold text.
Schema = Mapping[str, type | tuple[str, ...]]
_DECK: Schema = {
    "format": int,
    "name": str,
    "title": str,
    "code": str,
    "clues": list,
    "credits": list,
    "notice": str,
    "byline": str,
    "retired": list,
    "by_picture": bool,
    "details": list,
    "caveat": str,
}
_CATEGORY: Schema = {
    "label": str,
    "wins": get_args(Wins),
    "kind": get_args(Kind),
    "unit": str,
    "out_of": int,
    "other_names": list,
    "basis": get_args(Basis),
    "meaning": str,
    "printed_as": str,
}
_DESIGN: Schema = {
    "style": get_args(Style),
    "size": get_args(Size),
    "colour": Rgb,
    "back": get_args(Pattern),
    "back_colour": Rgb,
    "back_picture": str,
    "line": str,
    "crop": bool,
    "leave_off": list,
    "subtitle": str,
    "warning": str,
    "warn_of": list,
}
_TERM: Schema = {"name": str, "meaning": str, "other_names": list}
_SET: Schema = {"name": str, "points": float, "other_names": list, "colour": Rgb}
_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text in quotation marks",
    list: 'a list of text, such as ["one", "two"]',
}


def read_manifest(path: Path) -> Deck:
    """The deck that the file describes, with no cards yet."""
    try:
        document = tomllib.loads("\n".join(read_text(path).splitlines()))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}. Mend that line.") from error
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise BadInput(f"{path} has format {version}, from a newer release. Update Companion.")
    categories = _tables(path, document, "categories", _CATEGORY, ("label",))
    sets = _tables(path, document, "sets", _SET, ("name", "points"))
    terms = _tables(path, document, "terms", _TERM, ("name", "meaning"))
    design = checked_design(f"{path}, [design]", document.pop("design", {}))
    settings = _checked(str(path), document, _DECK, ("format", "code"))
    del settings["format"]
    settings.setdefault("name", clean(path.resolve().parent.name))
    settings.setdefault("title", settings["name"])
    settings["code"] = settings["code"].upper()
    for category in categories:
        category.setdefault("wins", "low" if category.get("kind") in ("year", "rank") else "high")
    return Deck(
        **settings,
        categories=tuple(Category(**category) for category in categories),
        sets=tuple(CardSet(**card_set) for card_set in sets),
        terms=tuple(Term(**term) for term in terms),
        cards=(),
        design=design,
    )


def checked_design(where: str, table: object) -> Design:
    if not isinstance(table, dict):
        raise BadInput(f"{where}: write the design's settings under a [design] line.")
    return Design(**_checked(where, table, _DESIGN, ()))


def _tables(
    path: Path, document: dict[str, Any], name: str, schema: Schema, required: tuple[str, ...]
) -> list[dict[str, Any]]:
    tables = document.pop(name, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadInput(f"{path}: write each of the {name} under its own [[{name}]] line.")
    return [
        _checked(f"{path}, [[{name}]] number {number}", table, schema, required)
        for number, table in enumerate(tables, 1)
    ]


def _checked(
    where: str, table: Mapping[str, Any], schema: Schema, required: tuple[str, ...]
) -> dict[str, Any]:
    for name in table:
        if name not in schema:
            hint = did_you_mean(name, schema) or f" The settings are {listed(list(schema))}."
            raise BadInput(f"{where}: unknown setting {name!r}.{hint}")
    for name in required:
        if name not in table:
            raise BadInput(f"{where}: the setting {name!r} is missing. Add it.")
    return {name: _value(f"{where}: {name}", value, schema[name]) for name, value in table.items()}


def _value(where: str, value: Any, expected: type | tuple[str, ...]) -> Any:
    if isinstance(expected, tuple):
        if (word := clean(str(value)).lower()) in expected:
            return word
        raise BadInput(f"{where} is {value!r}. Use {listed(list(map(repr, expected)), 'or')}.")
    if expected is Rgb:
        return "" if value == "" else as_hex(colour_named(str(value), where))
    if expected is list and isinstance(value, list) and all(isinstance(v, str) for v in value):
        return tuple(map(clean, value))
    if expected is str and isinstance(value, str):
        return clean(value)
    if expected is bool and isinstance(value, bool):
        return value
    if expected in (int, float) and type(value) in (int, expected) and 0 < value < 10**9:
        return value
    above_zero = " above 0" if expected in (int, float) else ""
    raise BadInput(f"{where} is {value!r}. It must be {_TYPE_NAMES[expected]}{above_zero}.")
