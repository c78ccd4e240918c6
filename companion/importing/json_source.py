"""Cells from JSON: a list of cards, however it is wrapped and its figures nested."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pyjson5

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.base.text import clean, key
from companion.decks import headings as words
from companion.importing.grid import Grid, fullest, grid_of

_LABEL_KEYS = ("name", "label", "key", "title", "stat", "category", "type", "attribute")
_REFERENCES = ("key", "id", "field", "name")
_LABELS = ("label", "displayName", "text", "title", "name")
_COMPARISONS = {"1": "high", "-1": "low", ">": "high", "<": "low"}
_ABOUT_WINNING = frozenset(("wins", "win", "better", "best", "compare", "comparison", "direction"))
_MOST_READ = 1300  # enough for the grid to refuse

Keys = tuple[str, ...]  # the way to a value inside a card
Entry = dict[str, str]  # what is said of a category: "reference", "label", "unit" and "wins"


def read_json(text: str, sheet: str | None = None) -> Grid:
    try:
        return _best_deck(_parsed(text), sheet)
    except ValueError as error:
        fault = msg("It is not valid JSON: {cause}. Mend that place.", cause=error)
        raise BadInput(fault) from error
    except RecursionError as error:
        raise BadInput(msg("Its JSON is nested too deeply to be a list of cards.")) from error


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        with suppress(pyjson5.Json5Exception):  # as JavaScript is written, with comments and so on
            return pyjson5.decode(text)
        if error.msg != "Extra data":
            raise
        return [json.loads(line) for line in text.splitlines() if line.strip()]


def _best_deck(document: Any, wanted: str | None) -> Grid:
    """The deck that is wanted, or the fullest: a file of several is like a workbook's sheets."""
    is_listed = isinstance(document, dict) and "decks" in document
    decks = document["decks"] if is_listed else document
    if isinstance(decks, list) and len(decks) > 1 and all(isinstance(d, dict) for d in decks):
        groups = list(map(_group, decks))
        cards = [dict(_flattened(card, (), {})) for card in _ungrouped(groups)]
        if all(members for _, members in groups) and (is_listed or not _are_alike(cards)):
            names = [name or f"Deck {number}" for number, (name, _) in enumerate(groups, 1)]
            return fullest(names, wanted, lambda name: _grid(decks[names.index(name)]))
    return _grid(document)


def _grid(document: Any) -> Grid:
    table = max(_tables(document), key=_size, default=[])
    if not table:
        raise BadInput(msg("Its JSON holds no list of cards."))
    found = [each for each in _legends(document) if each and len(each) != len(table)]
    found += [each for each in _legends(document) if any(entry.get("wins") for entry in each)]
    if isinstance(table[0], dict):
        inline: dict[Keys, Entry] = {}
        records = [dict(_flattened(record, (), inline)) for record in table[:_MOST_READ]]
        paths = list(dict.fromkeys(path for record in records for path in record))[:_MOST_READ]
        entries = _entries(paths, found, inline)
        rows = [[record.get(path) for path in paths] for record in records]
    else:
        fitting = [each for each in found if len(each) == len(table[0]) and _are_headings(each)]
        entries, rows = fitting[0] if fitting else [], table
    headings = [entry.get("label") or entry["reference"] for entry in entries]
    details = {
        heading: {what: entry[what] for what in ("unit", "wins") if entry.get(what)}
        for heading, entry in zip(headings, entries, strict=True)
    }
    lines: list[Any] = [headings, *rows] if headings else rows
    return replace(grid_of(enumerate(lines, 1), "json"), details=details)


def _size(table: list[Any]) -> int:
    """A table's size. Figures count most, since a list that describes categories has few."""
    values = [value for _, value in _flattened(table[-1], ("",), {})]
    return len(table) * (1 + sum(type(v) in (int, float) for v in values))


def _are_headings(legend: list[Entry]) -> bool:
    names = {entry["reference"] for entry in legend}
    return len(names) == len(legend) and all(any(map(str.isalpha, name)) for name in names)


def _entries(paths: list[Keys], found: list[list[Entry]], inline: dict[Keys, Entry]) -> list[Entry]:
    """The heading of each column, with whatever the file says of it."""
    leaves = [path[-1] for path in paths]

    def by_reference(legend: list[Entry]) -> dict[str, Entry]:
        return {entry["reference"]: entry for entry in legend if entry["reference"] in leaves}

    known = max(map(by_reference, found), key=len, default={})
    for parent in {path[:-1] for path in paths if len(path) > 1}:
        # A bare list of figures goes with a list of categories that is just as long.
        places = [path[-1] for path in paths if path[:-1] == parent]
        if places == [f"{parent[-1]} {number + 1}" for number in range(len(places))]:
            fitting = [each for each in found if len(each) == len(places) and _are_headings(each)]
            known |= dict(zip(places, fitting[0], strict=True)) if fitting else {}

    def entry(path: Keys) -> Entry:
        if leaves.count(path[-1]) > 1 or "imag" in path[0].lower():
            return {"reference": clean(" ".join(path))}
        return known.get(path[-1]) or {**inline.get(path, {}), "reference": clean(path[-1])}

    return list(map(entry, paths))


def _tables(node: Any) -> Iterator[list[Any]]:
    """Each part of the document that could be the list of cards."""
    if isinstance(node, list):
        items = [item for item in node if item is not None]
        if len(items) == 1:
            yield from _tables(items[0])
        elif items and all(isinstance(item, dict) for item in items):
            yield _ungrouped([_group(item) for item in items]) or items
        elif items and all(isinstance(item, list) for item in items):
            yield _ungrouped([(f"Set {n}", each) for n, each in enumerate(items, 1)]) or items
    elif isinstance(node, dict):
        values = list(node.values())
        if isinstance(node.get("columns"), list) and isinstance(node.get("data"), list):
            yield [node["columns"], *node["data"]]
        elif isinstance(node.get("cards"), list | dict):
            yield from _tables(node["cards"])
        elif len(values) > 1 and (cards := _ungrouped(list(node.items()))):
            yield cards
        elif len(values) > 1 and all(map(_is_record, values)) and _are_alike(values):
            named = all("name" in map(str.lower, record) for record in values)
            yield values if named else [{"name": name, **record} for name, record in node.items()]
        elif len(values) > 1 and all(_is_column(value, values[0]) for value in values):
            yield [list(node), *map(list, zip(*values, strict=True))]
        else:
            for value in values:
                yield from _tables(value)


def _group(item: dict[str, Any]) -> tuple[str, Any]:
    """The name of what may be a family, and its list of cards."""
    name = next((v for k, v in item.items() if isinstance(v, str) and not words.is_an_id(k)), "")
    lists = [value for value in item.values() if isinstance(value, list)]
    has_figures = any(
        isinstance(value, int | float | dict) and not words.is_an_id(k) for k, value in item.items()
    )
    return name, item.get("cards") or (lists[0] if len(lists) == 1 and not has_figures else None)


def _ungrouped(groups: list[tuple[str, Any]]) -> list[dict[str, Any]]:
    """The cards of every family, or none if these are not families of cards."""
    if not all(isinstance(members, list) and members for _, members in groups):
        return []
    cards = [(name, card) for name, members in groups for card in members]
    if not all(isinstance(card, dict) and "value" not in card for _, card in cards):
        return []
    # A card's list of figures repeats its labels on every card. Families share no members.
    labels = {next((v for v in card.values() if isinstance(v, str)), None) for _, card in cards}
    if 2 * len(labels) <= len(cards) or not _are_alike([card for _, card in cards]):
        return []
    return [card | {"set": card.get("set", name)} for name, card in cards]


def _are_alike(records: list[dict[Any, Any]]) -> bool:
    return all(2 * len(each.keys() & records[0].keys()) >= len(records[0]) for each in records)


def _is_record(node: Any) -> bool:
    return isinstance(node, dict) and not any(
        isinstance(value, list) and len(value) > 30 for value in node.values()
    )


def _is_column(node: Any, first: Any) -> bool:
    scalars = isinstance(node, list) and not any(isinstance(item, dict | list) for item in node)
    return scalars and len(node) == len(first)


def _flattened(node: Any, path: Keys, inline: dict[Keys, Entry]) -> Iterator[tuple[Keys, Any]]:
    if isinstance(node, dict) and path and "value" in node:
        unit, value = node.get("unit") or node.get("units"), node["value"]
        inline.setdefault(path, {"wins": _described(node)["wins"]})
        yield path, f"{value} {unit}" if unit and value not in (None, "") else value
    elif isinstance(node, dict):
        for name, value in node.items():
            if not (name.startswith("_") and isinstance(value, dict | list)):  # a program's own
                yield from _flattened(value, (*path, name), inline)
    elif isinstance(node, list) and not all(isinstance(item, str) for item in node):
        for number, item in enumerate(node, 1):
            yield from _flattened(item, (*path, _label(item) or f"{path[-1]} {number}"), inline)
    else:
        yield path, "; ".join(node) if isinstance(node, list) else node


def _label(item: Any) -> str:
    if not isinstance(item, dict):
        return ""
    # "propertyId" says which category a value belongs to. A plain id only counts the values.
    links = [k for k in item if "value" in item and words.is_an_id(k) and k.lower() != "id"]
    return next((str(item[k]) for k in (*_LABEL_KEYS, *links) if k in item), "")


def _legends(node: Any, depth: int = 0) -> Iterator[list[Entry]]:
    """Each list near the top of the document, read as if it described categories."""
    if isinstance(node, list) and len(node) == 1:
        yield from _legends(node[0], depth + 1)
    for name, part in node.items() if isinstance(node, dict) and depth < 3 else ():
        if name.lower() == "cards" or not isinstance(part, list | dict) or len(part) > 60:
            continue
        if isinstance(part, list):
            yield [_described(item) for item in part]
        else:
            yield [_described(item) | {"reference": ref} for ref, item in part.items()]
            yield from _legends(part, depth + 1)


def _described(item: Any) -> Entry:
    if isinstance(item, list) and item:  # as in ["Year", "integer", "higher"]
        item = {"name": item[0], "wins": item[-1] if len(item) > 1 else ""}
    elif not isinstance(item, dict):
        return {"reference": clean(str(item)), "label": ""}

    def first(*names: str) -> str:
        return next((clean(str(v)) for n in names if isinstance(v := item.get(n), str | int)), "")

    return {
        "reference": first(*_REFERENCES, *_LABELS),
        "label": first(*_LABELS),
        "unit": first("unit", "units"),
        "wins": next(filter(None, (_way(name, value) for name, value in item.items())), ""),
    }


def _way(name: str, value: Any) -> str | None:
    """The way that is meant by higherWins: false, direction: "LOW_WINS" or compare: -1."""
    parts = words.heading_words(name)
    if isinstance(value, bool):
        said = words.direction(re.sub(r"(win(s|ner)?|better|best)$", "", " ".join(parts)))
        return said if value or not said else "low" if said == "high" else "high"
    if _ABOUT_WINNING.intersection(parts) and isinstance(value, str | int):
        if key(name).startswith("compar") and str(value) in _COMPARISONS:
            return _COMPARISONS[str(value)]
        return words.direction(" ".join(words.heading_words(str(value))))
    return None
