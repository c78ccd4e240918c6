"""Reading deck.toml: everything about a deck except its cards."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.base.text import clean
from companion.decks.colours import Rgb, colour_named
from companion.decks.design import Design, Pattern, Size, Style
from companion.decks.model import Basis, CardSet, Category, Deck, Kind, Term, Wins
from companion.decks.sheet import fault_at, read_text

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
_RULES = {
    bool: msg("It must be true or false."),
    int: msg("It must be a whole number above 0."),
    float: msg("It must be a number above 0."),
    str: msg("It must be text in quotation marks."),
    list: msg('It must be a list of text, such as ["one", "two"].'),
}


def read_manifest(path: Path, data: bytes | None = None) -> Deck:
    """The deck that the file describes, or would if it held `data`, with no cards yet."""
    try:
        document = tomllib.loads("\n".join(read_text(path, data).splitlines()))
    except tomllib.TOMLDecodeError as error:
        fault = msg("{path} is not valid TOML: {cause}. Mend that line.", path=path, cause=error)
        raise BadInput(fault) from error
    if isinstance(number := document.get("format"), int) and number > FORMAT:
        fault = msg(
            "{path} has format {number}, from a newer release. Update Companion.",
            path=path,
            number=number,
        )
        raise BadInput(fault)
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


def checked_design(where: Words, table: object) -> Design:
    if not isinstance(table, dict):
        raise fault_at(where, msg("write the design's settings under a [design] line."))
    return Design(**_checked(where, table, _DESIGN, ()))


def _tables(
    path: Path, document: dict[str, Any], name: str, schema: Schema, required: tuple[str, ...]
) -> list[dict[str, Any]]:
    tables = document.pop(name, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise fault_at(path, msg("write each of the {key} under its own [[{key}]] line.", key=name))
    found = []
    for number, table in enumerate(tables, 1):
        where = msg("{path}, [[{key}]] number {number}", path=path, key=name, number=number)
        found.append(_checked(where, table, schema, required))
    return found


def _checked(
    where: Words, table: Mapping[str, Any], schema: Schema, required: tuple[str, ...]
) -> dict[str, Any]:
    for name in table:
        if name not in schema:
            fault = msg("unknown setting {name}.", name=repr(name))
            known = msg("The settings are {names}.", names=listed(schema))
            raise fault_at(where, sentences(fault, did_you_mean(name, schema) or known))
    for name in required:
        if name not in table:
            raise fault_at(where, msg("the setting {name} is missing. Add it.", name=repr(name)))
    return {n: _value(sentences(where, n, between=": "), table[n], schema[n]) for n in table}


def _value(setting: Words, value: Any, expected: type | tuple[str, ...]) -> Any:
    if isinstance(expected, tuple) and (word := clean(str(value)).lower()) in expected:
        return word
    if expected is Rgb:
        return "" if value == "" else colour_named(str(value), setting)
    if expected is list and isinstance(value, list) and all(isinstance(v, str) for v in value):
        return tuple(map(clean, value))
    if expected is str and isinstance(value, str):
        return clean(value)
    if expected is bool and isinstance(value, bool):
        return value
    if expected in (int, float) and type(value) in (int, expected) and 0 < value < 10**9:
        return value
    fault = msg("{setting} is {value}.", setting=setting, value=repr(value))
    if isinstance(expected, tuple):
        cure = msg("Use {choices}.", choices=listed(map(repr, expected), "or"))
        raise BadInput(sentences(fault, cure))
    raise BadInput(sentences(fault, _RULES[expected]))
