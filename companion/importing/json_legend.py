"""What a JSON file says of its categories apart from the cards: labels, units and winners."""

import re
from collections.abc import Iterator
from typing import Any

from companion.base.text import clean, key
from companion.decks import headings as words
from companion.decks.model import Wins

_REFERENCES = ("key", "id", "field", "name")
_LABELS = ("label", "displayName", "text", "title", "name")
_COMPARISONS = {"1": "high", "-1": "low", ">": "high", "<": "low"}
_ABOUT_WINNING = frozenset(("wins", "win", "better", "best", "compare", "comparison", "direction"))

Entry = dict[str, str]  # "reference", "label", "unit" and "wins"


def legends(node: Any, depth: int = 0) -> Iterator[list[Entry]]:
    """Each list near the top of the document, read as if it described categories."""
    if isinstance(node, list) and len(node) == 1:
        yield from legends(node[0], depth + 1)
    for name, part in node.items() if isinstance(node, dict) and depth < 3 else ():
        if name.lower() == "cards" or not isinstance(part, list | dict) or len(part) > 60:
            continue
        if isinstance(part, list):
            yield [described(item) for item in part]
        else:
            yield [described(item) | {"reference": ref} for ref, item in part.items()]
        if isinstance(part, dict):
            yield from legends(part, depth + 1)


def described(item: Any) -> Entry:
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


def _way(name: str, value: Any) -> Wins | str | None:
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
