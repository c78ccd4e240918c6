"""Keeps what a game has learnt as an ordinary learnt deck. It needs no OCR."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Wording, msg
from companion.decks.committing import holds_a_deck, locked
from companion.decks.folder import load_folder
from companion.decks.model import SURE_FIGURE, Card, CardSet, Deck
from companion.decks.unchecked import as_read, former_labels
from companion.decks.updates import with_labels
from companion.importing import saving, shelving
from companion.importing.identity import Register
from companion.learning import side_file
from companion.learning.edits import POINTS_A_CARD
from companion.learning.in_play.files import PackFiles
from companion.learning.in_play.reconciling import reconciled
from companion.learning.review import CardReview, CategoryReview, FigureReview, Review


def keep(
    played: Deck, first: Deck, directed: Collection[str], files: PackFiles, word: Wording
) -> Deck | None:
    """Saves the pack as it was `played`, and gives its deck, unless there was nothing to add.

    `first` is the deck that the game began with, and `directed` are labels whose direction the
    players gave. What the owner has changed in the folder meanwhile stands.
    """
    ours, base = _as_a_deck(played, first, files.notes), files.as_last_kept or first
    if len(ours.cards) < 2 or not ours.categories or _plain(ours) == _plain(base):
        return None
    try:
        with nullcontext() if files.apart else Register.locked():
            folder = files.deck_folder
            if folder and holds_a_deck(folder):
                with locked(folder):
                    theirs = load_folder(folder)
                    deck = reconciled(theirs, ours, base, first, directed)
                    if _plain(deck) == _plain(theirs):
                        return None
                    deck = _saved(folder, deck, played, files)
            elif first.is_new:
                title = shelving.numbered_title(word)
                folder = shelving.free_folder(shelving.name_for(title), files.apart)
                deck = _saved(folder, replace(ours, name=folder.name, title=title), played, files)
            else:
                return None  # its owner has deleted it
    except OSError as error:
        fault = msg("I could not keep the pack: {cause}. Make room.", cause=error.strerror)
        raise BadInput(fault) from error
    files.deck_folder = folder
    files.note_kept(ours)
    return deck


def _plain(deck: Deck) -> Deck:
    """The deck as far as it is worth saving again for."""
    return replace(deck, cards=tuple(replace(card, unchecked={}) for card in deck.cards))


def _as_a_deck(played: Deck, first: Deck, notes: Review) -> Deck:
    """The game's deck with its clues and sets, and without its guesses and slips."""
    old, noted = {card.id: card for card in first.cards}, {card.key: card for card in notes.cards}
    old_labels = {each.label for each in first.categories}
    categories = tuple(
        each if each.label in old_labels else replace(each, other_names=())
        for each in played.categories
        if each.label in old_labels or any(each.label not in c.unread for c in played.cards)
    )
    labels, clues = [each.label for each in categories], played.clues
    if first.is_new:
        texts = {label for card in notes.cards for label in card.clues}
        clues = tuple(each for each in notes.clues if each in labels or each in texts)

    def kept(card: Card) -> Card:
        card = with_labels(card, labels, {})
        if card.id in old:  # its own figures are kept as they are given, by the host
            was = with_labels(old[card.id], labels, {})
            values = {n: (was if n in old_labels else card).values[n] for n in labels}
            unread = (n for n in labels if n in (was if n in old_labels else card).unread)
            return _without_guesses(replace(card, values=values, unread=tuple(unread)), old_labels)
        note = noted.get(card.picture, CardReview("", "", "doubtful", {}))
        own = {label: note.clues.get(label, "") for label in clues if label not in labels}
        return _without_guesses(replace(card, other_names=(), clues=own, set=note.set), ())

    cards = tuple(map(kept, played.cards))
    sizes = Counter(card.set for card in cards if card.set)
    sets = played.sets
    if first.is_new and len(cards) >= played.size:  # or their points would be wrong
        sets = tuple(CardSet(name, POINTS_A_CARD * sizes[name]) for name in sorted(sizes))
    names = {each.name for each in sets}
    return replace(
        played,
        categories=categories,
        cards=tuple(card if card.set in names else replace(card, set=None) for card in cards),
        clues=clues,
        sets=sets,
        pack_size=played.size * (played.size > len(cards)),
        is_new=False,
        spare_labels=(),
    )


def _without_guesses(card: Card, but_for: Collection[str]) -> Card:
    """The card, on which an unchecked figure is unread unless it is sure enough to save."""
    unsure = {n for n, r in card.unchecked.items() if r and r[0].chance < SURE_FIGURE} - {*but_for}
    return replace(
        card,
        values={label: None if label in unsure else v for label, v in card.values.items()},
        unread=tuple(label for label in card.values if label in unsure or label in card.unread),
    )


def _saved(folder: Path, deck: Deck, played: Deck, files: PackFiles) -> Deck:
    found = files.pictures(played)
    new = {
        n: path.read_bytes()
        for n, path in found.items()
        if path.is_relative_to(files.place.resolve())
    }
    new = {card.picture: new[card.picture] for card in deck.cards if card.picture in new}
    deck = replace(
        deck,
        cards=tuple(
            c if c.picture in new or (folder / c.picture).is_file() else replace(c, picture="")
            for c in deck.cards
        ),
    )
    side = _side_file(folder, deck, played, files.notes, new)
    saving.save_again(folder, deck, {**new, side_file.NAME: side})
    return load_folder(folder)


def _side_file(
    folder: Path, deck: Deck, played: Deck, notes: Review, new: Mapping[str, bytes]
) -> bytes:
    """learnt.json, with the boxes that it had and those of the cards that this game has read."""
    pictures = {
        c.name: new.get(c.picture) or (folder / c.picture).read_bytes()
        for c in deck.cards
        if c.picture
    }
    prints = {name: side_file.fingerprint(data) for name, data in pictures.items()}
    side = side_file.read_side_file(folder).relabelled(deck, prints)
    as_played = {card.picture: as_read(card).cells for card in played.cards}
    labels = former_labels(
        deck, {c.name: as_played[c.picture] for c in deck.cards if c.picture in as_played}
    )
    noted, rows = {card.key: card for card in notes.cards}, {c.key: c for c in notes.categories}

    def entry(card: Card) -> CardReview | None:
        old = side.cards.get(prints.get(card.name, ""))
        if not (note := noted.get(card.picture)):
            return old and replace(old, key=card.name)
        figures = {n: note.figures[was] for n, was in labels.items() if was in note.figures}
        figures = {n: _as_saved(f, card, n) for n, f in figures.items()}
        if old and card.picture not in new:
            return replace(old, key=card.name, figures={**figures, **old.figures})
        is_read = note.name == card.name
        return replace(
            note,
            key=card.name,
            name=card.name,
            name_state=note.name_state if is_read else "doubtful",
            figures=figures,
        )

    def category(label: str) -> CategoryReview:
        row, own = rows.get(labels.get(label, "")), deck.category(label)
        printed = side.printed.get(label) or (row.printed if row else "")
        is_made_up = label in side.unlabelled or bool(
            row and row.doubtful and row.category.label == label
        )
        return CategoryReview(label, own, "", is_made_up, printed)

    review = Review(
        categories=tuple(category(each.label) for each in deck.categories),
        cards=tuple(filter(None, map(entry, deck.cards))),
        left_out=side.left_out,
    )
    return side_file.contents(review, pictures, from_sheet=bool(side.from_sheet))


def _as_saved(figure: FigureReview, card: Card, label: str) -> FigureReview:
    value = card.values[label]
    if label in card.unread:
        return replace(figure, state="doubtful", value=None)
    if label not in card.unchecked and value != figure.value:
        return replace(figure, state="corrected", value=value)
    return replace(figure, state="no value" if value is None else "sure", value=value)
