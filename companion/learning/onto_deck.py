"""What was read, put together with the deck that the draft began from."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.base.messages import Words, listed, listed_up_to, msg
from companion.decks.figures import Figure, value_in
from companion.decks.model import Category, written
from companion.learning.assembling import NO_FIGURES
from companion.learning.categories import Heading, guess_category
from companion.learning.edits import Edits
from companion.learning.matching import match_cards, match_rows
from companion.learning.review import (
    CardReview,
    CategoryReview,
    Disagreement,
    FigureReview,
    Review,
    SetAside,
)
from companion.learning.row_keys import same_label
from companion.learning.saved import Saved

# Translators: this follows "is set aside:".
NOT_IN_SHEET = msg("no card of the deck has its name")


def with_unread(review: Review, labels: Mapping[str, str]) -> Review:
    """The review with a category, all unread, for each of these keys that it lacks."""
    had = {each.key for each in review.categories}
    added: list[CategoryReview] = []
    for row_key, printed in labels.items():
        if row_key not in had:
            guess = guess_category(Heading.of(printed), ())
            label = guess.category.label or f"Figure {len(had) + len(added) + 1}"
            category = replace(guess.category, label=label)
            added.append(CategoryReview(row_key, category, guess.why, not printed, printed))
    return _with_categories(review, added, ())


def _with_categories(
    review: Review, added: Sequence[CategoryReview], read: Iterable[CardReview]
) -> Review:
    """Their figures are those of the cards that were `read` with the same keys, or else unread."""
    figures, keys = {card.key: card.figures for card in read}, [each.key for each in added]

    def widened(card: CardReview) -> CardReview:
        found = figures.get(card.key, {})
        more = {each: found.get(each, FigureReview("doubtful")) for each in keys}
        return replace(card, figures={**card.figures, **more})

    are_clues = not review.clues or any(each.key in review.clues for each in review.categories)
    return replace(
        review,
        categories=(*review.categories, *added),
        cards=tuple(map(widened, review.cards)),
        clues=(*review.clues, *keys) if are_clues else review.clues,
    )


def onto_saved(
    saved: Saved,
    read: Review,
    samples: Sequence[CardReview],
    pictures: Mapping[str, bytes],
    edits: Edits,
) -> Review:
    """The deck, with the pictures, cards, categories and unread figures that photos give.

    Its own figures stand. `samples` are its cards, as they are read with the new ones.
    """
    samples = [each for each in samples if each.key in saved.learnt]
    known = match_cards(saved, read, {}, pictures, edits) | {c.key: c.key for c in samples}
    rows = match_rows(saved.review, replace(read, cards=(*read.cards, *samples)), known)
    pairs = match_cards(saved, read, rows, pictures, edits)
    fits = 2 * len(rows) >= min(len(saved.review.categories), len(read.categories))
    added = _new_rows(saved, read, rows, edits, unasked=fits and not saved.from_sheet)
    deck = _with_categories(saved.review, added, samples)
    rows |= {each.key: each for each in added}
    cards = {card.key: card for card in deck.cards}
    aside, disagreements = list(read.set_aside), []
    fits |= saved.from_sheet
    for card in read.cards:
        figures = {
            each.key: _converted(
                card.figures[rows[each.key].key], rows[each.key].category, each.category
            )
            if each.key in rows
            else FigureReview("doubtful")
            for each in deck.categories
        }
        card = replace(card, figures=figures)
        if card.key in pairs:
            old = cards[pairs[card.key]]
            disagreements += _disagreements(old, card, deck.categories)
            cards[old.key] = _updated(old, card, is_learnt=old.key in saved.learnt)
        elif (fits and not saved.from_sheet) or edits.is_restored(card.sights):
            cards[card.key] = replace(card, set=_set_in(deck, card.set))
        else:
            aside.append(SetAside(card.key, NOT_IN_SHEET if fits else NO_FIGURES, card.name))
    return replace(
        deck,
        cards=tuple(cards.values()),
        categories=tuple(
            replace(each, printed=rows[each.key].printed) if each.key in rows else each
            for each in deck.categories
        ),
        set_aside=tuple(aside),
        disagreements=tuple(disagreements),
        notes=_notes(saved, read, rows, list(cards.values())),
    )


def _new_rows(
    saved: Saved, read: Review, rows: Mapping[str, CategoryReview], edits: Edits, *, unasked: bool
) -> list[CategoryReview]:
    """The rows that the deck lacks: those that the owner wants, and any never yet left out."""
    had = {each.key for each in (*saved.review.categories, *rows.values())}

    def is_new(row: CategoryReview) -> bool:
        return not any(same_label(row.printed, each) for each in saved.review.left_out)

    return [
        row
        for row in read.categories
        if row.key not in had
        if row.key in edits.categories_in_use() or (unasked and is_new(row))
    ]


def _set_in(deck: Review, name: str | None) -> str | None:
    # A set that the owner has renamed cannot be told from its corner code.
    names = [each.name for each in deck.sets]
    return name if name in names or all(each.startswith("Set ") for each in names) else None


def _converted(figure: FigureReview, printed: Category, category: Category) -> FigureReview:
    def converted(value: float | None) -> float | None:
        found = None if value is None else value_in(category, Figure(value, printed.unit))
        return value if found is None else found

    rivals = tuple(replace(each, value=converted(each.value)) for each in figure.rivals)
    return replace(figure, value=converted(figure.value), rivals=rivals)


def _disagreements(
    old: CardReview, card: CardReview, categories: Sequence[CategoryReview]
) -> list[Disagreement]:
    found = []
    for each in categories:
        ours, theirs = old.figures[each.key], card.figures[each.key].value
        if theirs is None or ours.state == "doubtful":
            continue
        if ours.value is None or not math.isclose(ours.value, theirs):
            text = msg(
                "{card}, {category}: the deck has {ours}, and the card seems to say {theirs}.",
                card=old.name,
                category=each.category.label,
                ours=msg("no value") if ours.value is None else written(each.category, ours.value),
                theirs=written(each.category, theirs),
            )
            found.append(Disagreement(old.key, each.key, ours.value, theirs, text))
    return found


def _updated(old: CardReview, card: CardReview, *, is_learnt: bool) -> CardReview:
    # A learnt picture gives way only to one that settles a doubt.
    settled = {
        key: figure
        for key, figure in card.figures.items()
        if old.figures[key].state == "doubtful" and figure.state != "doubtful"
    }
    if old.name_state == "doubtful" and card.name_state == "sure":
        old = replace(old, name=card.name, name_state="sure")
    if is_learnt and not settled:
        return replace(old, sights=(old.key, *old.sights, *card.sights))
    figures = {
        key: settled.get(key) or _on_new_picture(ours, card.figures[key])
        for key, ours in old.figures.items()
    }
    sights = (*card.sights, *old.sights)
    return replace(old, figures=figures, name_box=card.name_box, sights=sights, has_picture=True)


def _on_new_picture(ours: FigureReview, seen: FigureReview) -> FigureReview:
    rivals = seen.rivals if ours.state == "doubtful" and not ours.rivals else ours.rivals
    return replace(seen, state=ours.state, value=ours.value, rivals=rivals)


def _notes(
    saved: Saved, read: Review, rows: Mapping[str, CategoryReview], cards: list[CardReview]
) -> tuple[Words, ...]:
    notes = []
    had = {each.key for each in saved.review.categories}
    if read.cards and (new := [row.category.label for k, row in rows.items() if k not in had]):
        notes.append(msg("New to the deck: {labels}.", labels=listed(new)))
    if read.cards and saved.from_sheet:
        if extra := [each.category.label for each in read.categories if each not in rows.values()]:
            notes.append(msg("On the cards, but not in the deck: {labels}.", labels=listed(extra)))
        if unseen := [c.category.label for c in saved.review.categories if c.key not in rows]:
            notes.append(
                msg("Not found on the cards, and so not compared: {labels}.", labels=listed(unseen))
            )
    bare = [card.name for card in cards if not card.sights and card.key not in saved.learnt]
    if bare and len(bare) < len(cards):
        notes.append(msg("There is no photo yet of {cards}.", cards=listed_up_to(8, bare)))
    return tuple(notes)
