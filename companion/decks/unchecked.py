"""unchecked.json: the figures that were read from pictures, and that nobody has checked yet.

It holds every cell of cards.csv as it last stood. So a figure that has been edited since is seen to
be a person's, and a category is known by its figures whatever it has been renamed.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput
from companion.decks.committing import LEARNT, UNCHECKED
from companion.decks.misreadings import Misreadings
from companion.decks.model import Card, Cell, Deck, Rival
from companion.decks.sheet import read_bytes
from companion.decks.units import tidy

FORMAT = 1
_UNUSABLE = (BadInput, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class CardAsRead:
    """A card as it stood when the file was written."""

    picture: str  # its file's name, with no folder or suffix
    name: str
    id: str
    cells: Mapping[str, Cell]
    unchecked: Mapping[str, tuple[Rival, ...]]


def as_read(card: Card) -> CardAsRead:
    cells = {label: card.cell(label) for label in card.values}
    return CardAsRead(Path(card.picture).stem, card.name, card.id, cells, card.unchecked)


def unchecked_file(deck: Deck) -> dict[str, bytes]:
    def entry(card: CardAsRead) -> dict[str, Any]:
        pairs = {n: [[r.value, r.chance] for r in rivals] for n, rivals in card.unchecked.items()}
        return {**vars(card), "unchecked": pairs}

    if not deck.by_picture:
        return {}
    cards = [entry(as_read(card)) for card in deck.cards]
    return {UNCHECKED: json.dumps({"format": FORMAT, "cards": cards}).encode()}


def read_unchecked(folder: Path, deck: Deck, pending: bytes | None = None) -> Deck:
    """The deck with its unchecked figures. With no file to go by, all that were read are."""
    if not deck.by_picture:
        return deck
    with suppress(*_UNUSABLE):
        document = json.loads(read_bytes(folder / UNCHECKED, pending))
        if document["format"] == FORMAT:
            return with_unchecked(deck, [_stored(**card) for card in document["cards"]])
    with suppress(*_UNUSABLE):
        document = json.loads(read_bytes(folder / LEARNT))
        if document["from_sheet"]:
            return deck
        if cards := [_learnt(picture, card) for picture, card in document["cards"].items()]:
            return with_unchecked(deck, cards)
    every = (replace(card, unchecked=dict.fromkeys(card.values, ())) for card in deck.cards)
    return with_unchecked(deck, list(map(as_read, every)))


def _stored(picture: Any, name: Any, id: Any, cells: Any, unchecked: Any) -> CardAsRead:
    rivals = {
        label: tuple(Rival(None if v is None else _finite(v), _finite(p)) for v, p in pairs)
        for label, pairs in unchecked.items()
    }
    return CardAsRead(picture, name, id, cells, rivals)


def _finite(number: Any) -> float:
    if not math.isfinite(number):
        raise ValueError(number)
    return tidy(number)


def _learnt(picture: str, card: Any) -> CardAsRead:
    figures = card["figures"]
    cells = {label: figure["value"] for label, figure in figures.items()}
    read = (label for label, figure in figures.items() if figure["state"] in ("sure", "no value"))
    return CardAsRead(picture, card["name"], "", cells, dict.fromkeys(read, ()))


def with_unchecked(deck: Deck, earlier: Sequence[CardAsRead]) -> Deck:
    """The deck, in which a figure is unchecked if it was so earlier and is still the same."""
    was = paired(deck.cards, earlier)
    former = former_labels(deck, {name: card.cells for name, card in was.items()})
    slips = {
        each.label: Misreadings(each, (card.values[each.label] for card in deck.cards))
        for each in deck.categories
    }

    def unchecked(card: Card, old: CardAsRead) -> dict[str, tuple[Rival, ...]]:
        found = {
            label: old.unchecked[then]
            for label, then in former.items()
            if then in old.unchecked and _same(old.cells[then], card.cell(label))
        }
        return {
            label: rivals or slips[label].rivals(card.values[label])
            for label, rivals in found.items()
            if rivals or label not in card.unread
        }

    cards = (
        replace(c, unchecked=unchecked(c, was[c.name]) if c.name in was else {}) for c in deck.cards
    )
    return replace(deck, cards=tuple(cards))


def paired(cards: Iterable[Card], earlier: Sequence[CardAsRead]) -> dict[str, CardAsRead]:
    """Each card's earlier self, by its present name. Ids come last, as they may be renumbered."""
    now, left, pairs = list(map(as_read, cards)), list(earlier), {}
    marks: tuple[Callable[[CardAsRead], str], ...] = (
        lambda card: card.picture,
        lambda card: card.name,
        lambda card: card.id,
    )
    for mark in marks:
        counts = Counter(map(mark, left))
        marked = {mark(old): old for old in left if mark(old) and counts[mark(old)] == 1}
        for card in now:
            if card.name not in pairs and mark(card) in marked:
                pairs[card.name] = marked.pop(mark(card))
        taken = set(map(id, pairs.values()))
        left = [old for old in left if id(old) not in taken]
    return pairs


def former_labels(deck: Deck, cells: Mapping[str, Mapping[str, Cell]]) -> dict[str, str]:
    """What each category was called, given the cells that cards had, by name and old label."""
    alike = Counter(
        (label, then)
        for name, old in cells.items()
        for label in deck.card(name).values
        for then, cell in old.items()
        if _same(cell, deck.card(name).cell(label))
    )
    old_labels = {then for old in cells.values() for then in old}
    # A label that has stayed is outweighed only by a column in which half of the cards agree.
    scores = {pair: float(count) for pair, count in alike.items() if 2 * count >= len(cells)}
    for label in (each.label for each in deck.categories if each.label in old_labels):
        scores[label, label] = alike[label, label] + 0.5
    former: dict[str, str] = {}
    for label, then in sorted(scores, key=lambda pair: -scores[pair]):
        if label not in former and then not in former.values():
            former[label] = then
    return former


def _same(cell: Cell, other: Cell) -> bool:
    if isinstance(cell, int | float) and isinstance(other, int | float):
        return math.isclose(cell, other)
    return cell == other
