"""Reading deck.toml: everything about a deck except its cards."""

import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.base.text import clean
from companion.decks.colours import Rgb, colour_named
from companion.decks.design import Design
from companion.decks.model import CardSet, Category, Deck, Term
from companion.decks.sheet import fault_at, read_text

FORMAT = 1

Part = TypeVar("Part", Category, CardSet, Term, Design)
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
    "pack_size": int,
    "details": list,
    "caveat": str,
}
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
    categories = _tables(path, document, "categories", Category)
    sets = _tables(path, document, "sets", CardSet)
    terms = _tables(path, document, "terms", Term)
    design = checked_design(f"{path}, [design]", document.pop("design", {}))
    settings = _checked(str(path), document, _DECK, ("format", "code"))
    del settings["format"]
    settings.setdefault("name", clean(path.resolve().parent.name))
    settings.setdefault("title", settings["name"])
    settings["code"] = settings["code"].upper()
    return Deck(**settings, categories=categories, sets=sets, terms=terms, cards=(), design=design)


def checked_design(where: Words, table: object) -> Design:
    if not isinstance(table, dict):
        raise fault_at(where, msg("write the design's settings under a [design] line."))
    return _part(where, table, Design)


def _tables(path: Path, document: dict[str, Any], name: str, kind: type[Part]) -> tuple[Part, ...]:
    tables = document.pop(name, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise fault_at(path, msg("write each of the {key} under its own [[{key}]] line.", key=name))
    found = []
    for number, table in enumerate(tables, 1):
        where = msg("{path}, [[{key}]] number {number}", path=path, key=name, number=number)
        found.append(_part(where, table, kind))
    return tuple(found)


def _part(where: Words, table: Mapping[str, Any], kind: type[Part]) -> Part:
    """What a table describes. Its settings are that class's fields."""
    schema = {each.name: _expected(each.name, each.type) for each in fields(kind)}
    required = tuple(each.name for each in fields(kind) if each.default is MISSING)
    settings = _checked(where, table, schema, required)
    if settings.get("kind") in ("year", "rank"):
        settings.setdefault("wins", "low")
    return kind(**settings)


def _expected(name: str, annotation: Any) -> type | tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    others: dict[object, type] = {tuple[str, ...]: list, int | None: int}
    return Rgb if name.endswith("colour") else others.get(annotation, annotation)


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
