"""How each subject looks: the tables in data/, all of them model-recalled and unverified."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from companion.decks.model import Card

Look = dict[str, Any]


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def look_of(deck: str, card: Card) -> Look:
    """The card's own entry, over the table's usual one."""
    return {**table(deck)["usual"], **table(deck)[card.name]}


def figure(card: Card, label: str) -> float:
    value = card.values[label]
    assert value is not None, f"{card.name} has no {label}"
    return value
