"""A deck folder as the start of a draft, and a draft as a deck folder."""

import itertools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.folder import load_folder, picture_inside
from companion.decks.model import Card, Deck
from companion.learning.review import CardReview, CategoryReview, FigureReview, Review
from companion.learning.side_file import SideFile, fingerprint, read_side_file


@dataclass(frozen=True)
class Saved:
    folder: Path
    deck: Deck
    review: Review  # its clues give categories by key
    from_sheet: bool  # so that a card which it lacks is set aside, not added
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # by the card's key
    learnt: frozenset[str] = frozenset()  # the cards whose pictures are photos of them

    def picture_files(self) -> dict[str, bytes]:
        """The deck's pictures, by their names within the folder."""
        names = (self.deck.design.back_picture, *(card.picture for card in self.deck.cards))
        found = (picture_inside(self.folder, name) for name in names)
        within = self.folder.resolve()
        return {path.relative_to(within).as_posix(): path.read_bytes() for path in found if path}


def open_saved(
    folder: Path, card_keys: Mapping[str, str], category_keys: Mapping[str, str]
) -> Saved:
    """Reads a deck. Keys are given by id and by label, for whatever the draft has shown before."""
    deck, pictures = load_folder(folder), {}
    for card in deck.cards:
        with suppress(OSError):
            if path := picture_inside(folder, card.picture):
                pictures[card.id] = path.read_bytes()
    return saved_as(folder, deck, read_side_file(folder), pictures, card_keys, category_keys)


def saved_as(
    folder: Path,
    deck: Deck,
    side: SideFile,
    pictures_by_id: Mapping[str, bytes],
    card_keys: Mapping[str, str],
    category_keys: Mapping[str, str],
) -> Saved:
    prints = {c.name: fingerprint(p) for c in deck.cards if (p := pictures_by_id.get(c.id))}
    side = side.relabelled(deck, prints)
    keys = {c.label: category_keys.get(c.label, f"category:{c.label}") for c in deck.categories}
    categories = tuple(
        CategoryReview(
            keys[each.label],
            each,
            msg("the deck says so"),
            each.label in side.unlabelled,
            side.printed.get(each.label, ""),
        )
        for each in deck.categories
    )
    cards, pictures, learnt = [], {}, set()
    for card in deck.cards:
        key, as_learnt = card_keys.get(card.id, f"card-{card.id}"), None
        if card.id in pictures_by_id:
            pictures[key] = pictures_by_id[card.id]
            as_learnt = side.cards.get(fingerprint(pictures[key]))
        if as_learnt or (key in pictures and deck.by_picture and not side.cards):
            learnt.add(key)
        cards.append(replace(_card(card, as_learnt, keys), key=key, has_picture=key in pictures))
    clues = tuple(keys.get(label, label) for label in deck.clues)
    review = Review(deck.title, categories, tuple(cards), deck.sets, clues, left_out=side.left_out)
    return Saved(folder, deck, review, side.is_from_a_sheet(deck), pictures, frozenset(learnt))


def _card(card: Card, learnt: CardReview | None, keys: Mapping[str, str]) -> CardReview:
    """A saved card. The deck has the last word: it may have been edited, or corrected in play."""
    figures = {}
    for label, value in card.values.items():
        was = learnt.figures.get(label) if learnt else None
        now = replace(
            was or FigureReview("sure"), value=value, rivals=card.unchecked.get(label, ())
        )
        if label in card.unread:
            now = replace(now, state="doubtful")
        elif was and (was.value != value or was.state == "doubtful"):
            now = replace(now, state="corrected")
        elif value is None and not was:
            now = replace(now, state="no value")
        figures[keys[label]] = now
    state = "sure" if not learnt else learnt.name_state if learnt.name == card.name else "corrected"
    box = learnt.name_box if learnt else None
    return CardReview("", card.name, state, figures, card.set, card.clues, box, card.id)


def deck_of(review: Review, earlier: Deck | None, pictures: Mapping[str, str]) -> Deck:
    """The deck to save, keeping ids and all that was added by hand. `pictures` are new, by key."""
    if len(review.cards) < 2:
        raise BadInput(
            msg("A pack needs at least two cards with figures on them. Add more photos.")
        )
    deck = earlier or Deck("", "", "", (), ())
    old = {card.id: card for card in deck.cards}
    used = [*old, *(entry.partition(": ")[0] for entry in deck.retired)]
    unused = itertools.count(1 + max((int(each) for each in used if each.isdecimal()), default=0))
    labels = {each.key: each.category.label for each in review.categories}
    cards = []
    for each in review.cards:
        card = old.pop(each.id, None) or Card(str(next(unused)), "", {})
        figures = {labels[key]: figure for key, figure in each.figures.items()}
        # A saved figure with no rivals is a sheet's, or has been checked.
        read = {
            n: f for n, f in figures.items() if f.rivals or not (card.name or f.state == "doubtful")
        }
        cards.append(
            replace(
                card,
                name=each.name,
                values={label: figure.value for label, figure in figures.items()},
                unread=tuple(label for label, f in figures.items() if f.state == "doubtful"),
                unchecked={n: f.rivals for n, f in read.items() if f.state != "corrected"},
                unverified=tuple(label for label in card.unverified if label in figures),
                set=each.set,
                clues={
                    clue: each.clues.get(clue, "") for clue in review.clues if clue not in figures
                },
                picture=pictures.get(each.key, card.picture),
            )
        )
    return replace(
        deck,
        title=review.title,
        categories=tuple(each.category for each in review.categories),
        cards=tuple(cards),
        clues=review.clues,
        sets=review.sets,
        retired=(*deck.retired, *(f"{card.id}: {card.name}" for card in old.values())),
        by_picture=deck.by_picture or bool(pictures),
    )
