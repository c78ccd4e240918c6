"""Which of a deck's cards and categories the photos show."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rapidfuzz import fuzz

from companion.base.text import key
from companion.learning.edits import Edits
from companion.learning.labels import squeezed
from companion.learning.review import CardReview, CategoryReview, FigureReview, Review
from companion.learning.saved import Saved
from companion.learning.twins import Traits, are_twins

_RESPELLING = 80


def match_cards(
    saved: Saved,
    read: Review,
    rows: Mapping[str, CategoryReview],
    pictures: Mapping[str, bytes],
    edits: Edits,
) -> dict[str, str]:
    """The key of the deck's card, for each photographed card that it has."""
    also = {card.id: card.other_names for card in saved.deck.cards}
    scores = []
    for card in read.cards:
        if edits.is_restored(card.sights):
            continue
        told = edits.name_for(card.sights)
        figures = {ours: card.figures[row.key] for ours, row in rows.items()}
        seen = traits_of(replace(card, figures=figures), pictures)
        seen = replace(seen, name=(name := told or seen.name))
        for old in saved.review.cards:
            likeness = max(_likeness(name, each) for each in (old.name, *also[old.id]))
            known = Traits(old.name, _values(old.figures), saved.pictures.get(old.key, b""))
            shared = seen.values.keys() & known.values.keys()
            agree = sum(seen.values[each] == known.values[each] for each in shared)
            differ = len(shared) - agree
            if old.key in saved.learnt and not saved.from_sheet:
                # Two cards may have one name, and the owner may have renamed one.
                renamed = agree > 2 and are_twins(seen, replace(known, name=name))
                named = likeness == 100 and (bool(told) or differ <= agree / 2)
                fits = named or renamed or are_twins(seen, known)
            else:
                respelt = likeness >= _RESPELLING and agree > 2 * differ
                fits = likeness == 100 or respelt or (agree > 2 and not differ)
            if fits:
                scores.append((likeness + 10 * (agree - differ), card.key, old.key))
    return _paired(scores)


def traits_of(card: CardReview, pictures: Mapping[str, bytes]) -> Traits:
    """The traits of a card as it was read."""
    name = card.name if card.name_box else ""
    return Traits(name, _values(card.figures), pictures[card.sights[0]])


def _values(figures: Mapping[str, FigureReview]) -> dict[str, float]:
    return {key: each.value for key, each in figures.items() if each.value is not None}


def _likeness(read: str, name: str) -> float:
    # 'Henry VII' is no respelling of 'Henry VIII', but 'Bikou' may be 'Goblin Bikou'.
    if not key(read):
        return 0
    if squeezed(read) == squeezed(name):
        return 100
    return min(
        89,
        max(
            fuzz.ratio(squeezed(read), squeezed(name)),
            0.85 * fuzz.token_set_ratio(key(read), key(name)),
        ),
    )


def match_rows(deck: Review, read: Review, cards: Mapping[str, str]) -> dict[str, CategoryReview]:
    """The printed row for each of the deck's categories: by its label, or by its figures."""
    old = {card.key: card for card in deck.cards}
    scores = []
    for place, each in enumerate(deck.categories):
        names = [squeezed(name) for name in (each.printed, *each.category.names) if name]
        for row_place, row in enumerate(read.categories):
            printed = [squeezed(row.printed), squeezed(row.category.label)] * bool(row.printed)
            label = max((fuzz.ratio(a, b) for a in names for b in printed), default=0)
            if not (row.printed or each.printed) and len(deck.categories) == len(read.categories):
                label = _RESPELLING * (
                    place == row_place and row.category.label == each.category.label
                )
            same = [
                value == old[cards[card.key]].figures[each.key].value
                for card in read.cards
                if card.key in cards and (value := card.figures[row.key].value) is not None
            ]
            figures = 100 * sum(same) / max(3, len(same))
            if label >= _RESPELLING or figures > 60:
                scores.append((label + figures, each.key, row.key))
    rows = {row.key: row for row in read.categories}
    return {ours: rows[theirs] for ours, theirs in _paired(scores).items()}


def _paired(scores: Iterable[tuple[float, str, str]]) -> dict[str, str]:
    """The best pairs first, each thing once."""
    pairs: dict[str, str] = {}
    for _, one, other in sorted(scores, key=lambda each: -each[0]):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs
