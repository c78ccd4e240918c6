"""What was read of a pack, as a review."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.base.messages import msg
from companion.base.text import key
from companion.decks import headings
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import CardSet
from companion.learning.pack import Pack, ReadCard, ReadRow
from companion.learning.review import (
    CardReview,
    CategoryReview,
    FigureReview,
    Review,
    SetAside,
)
from companion.learning.text import around, as_written
from companion.learning.views import CardView

# Translators: this follows "is set aside:".
NO_FIGURES = msg("it does not have the pack's figures, so it may be a title card or a back")


@dataclass(frozen=True)
class ReadCards:
    review: Review  # of the new views
    samples: tuple[CardReview, ...]  # saved cards, as they were read with those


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


def samples_as_read(
    pack: Pack, row_keys: Sequence[str], card_keys: Mapping[CardView, str]
) -> tuple[CardReview, ...]:
    """The figures that are read on saved cards' own pictures."""
    return tuple(
        CardReview(
            card_keys[card.views[0]],
            card.words.name,
            "doubtful",
            {row_key: _figure(card, place) for place, row_key in enumerate(row_keys)},
        )
        for card in pack.samples
    )


def _label(row: ReadRow, number: int) -> str:
    return row.guess.category.label if key(row.guess.category.label) else f"Figure {number}"


def _figure(card: ReadCard, place: int) -> FigureReview:
    view, cell, verdict = card.views[0], card.cells[place], card.verdicts[place]
    box = cell.box.grown(0.2 * cell.box.height, 0.1 * cell.box.height)
    label = cell.label_box or box.grown(3 * box.height, 0)  # where an icon would be
    return FigureReview(
        "doubtful" if not verdict.sure else "no value" if verdict.value is None else "sure",
        verdict.value,
        verdict.text,
        view.part_of_picture(box),
        view.part_of_picture(around([box, label.grown(4, 2)])),
        verdict.rivals,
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
