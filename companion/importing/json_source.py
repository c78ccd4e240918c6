"""Cells from JSON: a list of cards, however it is wrapped and its figures nested."""

import json
from collections.abc import Iterator
from typing import Any

from companion.base.errors import BadInput
from companion.importing.grid import Grid, grid_of

_LABEL_KEYS = ("name", "label", "key", "title", "stat", "category", "type", "attribute")


def read_json(text: str) -> Grid:
    try:
        try:
            document = json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            document = [json.loads(line) for line in text.splitlines() if line.strip()]
        return grid_of(enumerate(_rows(document), 1), "json")
    except ValueError as error:
        raise BadInput(f"It is not valid JSON: {error}. Mend that place.") from error
    except RecursionError as error:
        raise BadInput("Its JSON is nested too deeply to be a list of cards.") from error


def _rows(document: Any) -> Iterator[list[Any]]:
    table = max(_tables(document), key=lambda found: len(found), default=[])
    if not table:
        raise BadInput("Its JSON holds no list of cards.")
    if not isinstance(table[0], dict):
        yield from table
        return
    records = [dict(_flattened(record)) for record in table[:1300]]
    paths = list(dict.fromkeys(path for record in records for path in record))[:1300]
    leaves = [path[-1] for path in paths]
    yield [
        " ".join(path) if leaves.count(path[-1]) > 1 or "imag" in path[0].lower() else path[-1]
        for path in paths
    ]
    yield from ([record.get(path) for path in paths] for record in records)


def _tables(node: Any) -> Iterator[list[Any]]:
    """Each part of the document that could be the list of cards."""
    if isinstance(node, list):
        items = [item for item in node if item is not None]
        if len(items) == 1:
            yield from _tables(items[0])
        elif all(isinstance(i, dict) for i in items) or all(isinstance(i, list) for i in items):
            yield items
    elif isinstance(node, dict):
        values = list(node.values())
        if isinstance(node.get("columns"), list) and isinstance(node.get("data"), list):
            yield [node["columns"], *node["data"]]
        elif isinstance(node.get("cards"), list | dict):
            yield from _tables(node["cards"])
        elif len(values) > 1 and all(_is_record(value) for value in values):
            named = all("name" in map(str.lower, record) for record in values)
            yield values if named else [{"name": name, **record} for name, record in node.items()]
        elif len(values) > 1 and all(_is_column(value, values[0]) for value in values):
            yield [list(node), *map(list, zip(*values, strict=True))]
        else:
            for value in values:
                yield from _tables(value)


def _is_record(node: Any) -> bool:
    return isinstance(node, dict) and not any(
        isinstance(value, list) and len(value) > 30 for value in node.values()
    )


def _is_column(node: Any, first: Any) -> bool:
    scalars = isinstance(node, list) and not any(isinstance(item, dict | list) for item in node)
    return scalars and len(node) == len(first)


def _flattened(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(node, dict) and path and "value" in node:
        unit = node.get("unit") or node.get("units")
        yield (
            path,
            f"{node['value']} {unit}" if unit and node["value"] is not None else node["value"],
        )
    elif isinstance(node, dict):
        for name, value in node.items():
            yield from _flattened(value, (*path, name))
    elif isinstance(node, list) and any(isinstance(item, dict) for item in node):
        for number, item in enumerate(node, 1):
            label = next(
                (item[k] for k in _LABEL_KEYS if isinstance(item, dict) and k in item), None
            )
            yield from _flattened(item, (*path, str(label or f"{path[-1]} {number}")))
    else:
        yield path, "; ".join(map(str, node)) if isinstance(node, list) else node
