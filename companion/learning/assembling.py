"""What was read, put together with the deck that the draft began from."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.base.messages import Words, listed, listed_up_to, msg
from companion.base.text import key
from companion.decks import headings
from companion.decks.figures import Figure, value_in
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import CardSet, Category, written
from companion.learning.categories import Heading, guess_category
from companion.learning.edits import Edits
from companion.learning.matching import match_cards, match_rows
from companion.learning.pack import Pack, ReadCard, ReadRow
from companion.learning.review import (
    CardReview,
    CategoryReview,
    Disagreement,
    FigureReview,
    Review,
    SetAside,
)
from companion.learning.saved import Saved
from companion.learning.text import around, as_written
from companion.learning.views import CardView

# Translators: this and the next follow "is set aside:".
NO_FIGURES = msg("it does not have the pack's figures, so it may be a title card or a back")
NOT_IN_SHEET = msg("no card of the deck has its name")


def as_read(pack: Pack, row_keys: Sequence[str], view_keys: Mapping[CardView, str]) -> Review:
    """The review before any correction. Its clues give categories by key until then."""
    categories = tuple(
        CategoryReview(
            row_key,
            replace(row.guess.category, label=_label(row, number)),
            row.guess.why,
            not row.printed,
            row.printed,
        )
        for number, (row_key, row) in enumerate(zip(row_keys, pack.rows, strict=True), 1)
    )
    texts = {
        clue: label
        for clue in pack.clues
        if isinstance(clue, str)
        and key(label := as_written(clue, names=False)) not in map(key, CARD_COLUMNS)
    }
    set_names = _sets(pack)
    order = list(view_keys)
    cards = []
    for number, (card, set_name) in enumerate(zip(pack.cards, set_names, strict=True), 1):
        view, words = card.views[0], card.words
        cards.append(
            CardReview(
                view_keys[min(card.views, key=order.index)],
                words.name if key(words.name) else f"Card {number}",
                "sure" if words.name_is_sure and key(words.name) else "doubtful",
                {row_key: _figure(card, place) for place, row_key in enumerate(row_keys)},
                set_name,
                {label: words.clues.get(clue, "") for clue, label in texts.items()},
                view.part_of_picture(words.name_box) if words.name_box else None,
                sights=tuple(view_keys[each] for each in card.views),
            )
        )
    clues = (row_keys[each] if isinstance(each, int) else texts.get(each) for each in pack.clues)
    return Review(
        "",
        categories,
        tuple(cards),
        tuple(CardSet(name, 0) for name in sorted(set(filter(None, set_names)))),
        tuple(dict.fromkeys(filter(None, clues))),
        tuple(SetAside(view_keys[view], NO_FIGURES) for view in pack.others),
    )


def _label(row: ReadRow, number: int) -> str:
    return row.guess.category.label if key(row.guess.category.label) else f"Figure {number}"


def _figure(card: ReadCard, place: int) -> FigureReview:
    view, cell, verdict = card.views[0], card.cells[place], card.verdicts[place]
    box = cell.box.grown(0.2 * cell.box.height, 0.1 * cell.box.height)
    return FigureReview(
        "doubtful" if not verdict.sure else "no value" if verdict.value is None else "sure",
        verdict.value,
        verdict.text,
        view.part_of_picture(box),
        view.part_of_picture(around([box, (cell.label_box or box).grown(4, 2)])),
    )


def _sets(pack: Pack) -> list[str | None]:
    # From corner codes, or else from a field such as 'Family'.
    codes = [card.words.code for card in pack.cards]
    if any(codes):
        kinds = [len({code[place] for code in codes if code}) for place in (0, 1)]
        place = int(kinds[0] <= 4 < kinds[1])  # A1 to D8, in sets of four
        return [f"Set {code[place]}" if code and codes.count(code) == 1 else None for code in codes]
    for clue in pack.clues:
        if isinstance(clue, str) and headings.SET.intersection(key(clue).split()):
            names = [as_written(card.words.clues.get(clue, ""), names=True) for card in pack.cards]
            counts = Counter(map(key, names))
            spelt = {key(name): name for name in names}
            if 2 * len(counts) <= len(names):
                return [
                    spelt[key(name)] if key(name) and counts[key(name)] > 1 else None
                    for name in names
                ]
    return [None] * len(codes)


def with_unread(review: Review, labels: Mapping[str, str]) -> Review:
    """The review with a category, all unread, for each of these keys that it lacks."""
    had = {each.key for each in review.categories}
    added = []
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


def onto_saved(saved: Saved, read: Review, pictures: Mapping[str, bytes], edits: Edits) -> Review:
    """The deck, with the pictures, new cards and unread figures that photos give. Its own stand."""
    deck = saved.review
    rows = match_rows(deck, read, match_cards(saved, read, {}, pictures, edits))
    pairs = match_cards(saved, read, rows, pictures, edits)
    cards = {card.key: card for card in deck.cards}
    aside, disagreements = list(read.set_aside), []
    fits = 2 * len(rows) >= min(len(deck.categories), len(read.categories)) or saved.from_sheet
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
