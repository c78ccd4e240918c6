"""Joins what a game has learnt with what the owner has changed in its deck meanwhile."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from companion.base.text import key
from companion.decks.model import Card, Deck
from companion.decks.unchecked import as_read, former_labels, paired
from companion.decks.updates import with_labels


def reconciled(
    theirs: Deck, ours: Deck, base: Deck, first: Deck, directed: Collection[str]
) -> Deck:
    """The folder's deck, with whatever the game has changed since `base` and its owner has not."""
    was = paired(theirs.cards, list(map(as_read, base.cards)))
    then = former_labels(theirs, {name: card.cells for name, card in was.items()})
    now = _labels_now(ours, base)
    labels = {label: now[old] for label, old in then.items() if old in now}  # theirs to ours
    before = {each.label: each for each in base.categories}
    categories = [
        replace(ours.category(labels[each.label]), other_names=each.other_names)
        if each.label in labels and each == before[then[each.label]]
        else replace(each, wins=ours.category(labels[each.label]).wins)
        if labels.get(each.label) in directed
        else each
        for each in theirs.categories
    ]
    renamed = {a.label: b.label for a, b in zip(theirs.categories, categories, strict=True)}
    taken = {key(each) for each in (*renamed.values(), *theirs.clues, *theirs.details)}
    added = [
        c for c in ours.categories if c.label not in now.values() and key(c.label) not in taken
    ]
    to_theirs = {mine: renamed[label] for label, mine in labels.items()}
    to_theirs |= {each.label: each.label for each in added}
    every = [each.label for each in (*categories, *added)]
    clues = tuple(renamed.get(each, each) for each in theirs.clues)
    mine, given = {card.id: card for card in ours.cards}, {card.id for card in first.cards}

    def in_their_words(card: Card) -> Card:
        card = with_labels(with_labels(card, list(to_theirs), {}), every, to_theirs)
        return replace(card, clues={n: card.clues.get(n, "") for n in clues if n not in every})

    def brought_up_to_date(card: Card) -> Card:
        old, held = was.get(card.name), card
        card = with_labels(card, every, renamed)
        if not (old and old.id in mine):
            return card
        new = in_their_words(mine[old.id])
        same = (renamed[n] for n in labels if held.cell(n) == old.cells.get(then[n]))
        ours_now = {*(() if old.id in given else same), *(each.label for each in added)}
        source = {label: new if label in ours_now else card for label in every}
        is_renamed = card.name == old.name and not any(
            key(c.name) == key(new.name) for c in theirs.cards
        )
        return replace(
            card,
            name=new.name if is_renamed else card.name,
            values={label: each.values[label] for label, each in source.items()},
            unread=tuple(label for label, each in source.items() if label in each.unread),
            unchecked={n: each.unchecked[n] for n, each in source.items() if n in each.unchecked},
            clues={n: text or new.clues.get(n, "") for n, text in card.clues.items()},
        )

    cards = list(map(brought_up_to_date, theirs.cards))
    used = {*(card.id for card in cards), *(each.partition(": ")[0] for each in theirs.retired)}
    for card in (each for each in ours.cards if each.id not in {c.id for c in base.cards}):
        if not any(key(each.name) == key(card.name) for each in cards):  # added in a review
            free = (each for each in itertools.chain([card.id], map(str, itertools.count(1))))
            used.add(card_id := next(each for each in free if each not in used))
            in_set = card.set if card.set in {each.name for each in theirs.sets} else None
            cards.append(replace(in_their_words(card), id=card_id, set=in_set))
    size = ours.size if ours.size != base.size else theirs.size
    return replace(
        theirs,
        categories=(*categories, *added),
        cards=tuple(cards),
        clues=clues,
        pack_size=size * (size > len(cards)),
    )


def _labels_now(ours: Deck, base: Deck) -> dict[str, str]:
    """What each category of `base` is now called in the game."""
    names = {card.id: card.name for card in ours.cards}
    cells = {names[card.id]: as_read(card).cells for card in base.cards if card.id in names}
    return {old: label for label, old in former_labels(ours, cells).items()}
