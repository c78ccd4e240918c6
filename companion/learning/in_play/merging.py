"""What a reading changes in a game's deck. No figure that a verdict has rested on is changed."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rapidfuzz import fuzz

from companion.base.text import key
from companion.decks.check import MOST_CATEGORIES
from companion.decks.figures import Figure, value_in
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import Card, Category, Deck, Rival
from companion.decks.updates import Update, with_labels
from companion.games.trumps.position import Position
from companion.learning.in_play.reading import PackReading
from companion.learning.in_play.rows import fitting_rows, rows_for
from companion.learning.review import CardReview, CategoryReview

# A figure is played if its listed readings come to this much. Play asks if the others matter.
_EXPLAINED, _LIKELIEST = 0.95, 0.5
_LONGEST_LABEL, _LIKE_A_LABEL = 40, 70
_NO_NEWS = 0.005  # in a reading's chance


class Merging:
    """One reading, put to a game as it now stands. `kept` is the deck that the game began with."""

    def __init__(
        self, game: Position, kept: Deck, reading: PackReading, left_out: Iterable[str] = ()
    ) -> None:
        self._game, self._deck, self._kept, self._reading = game, game.deck, kept, reading
        self._firm = game.called | {each.label for each in kept.categories}
        self._left_out = set(map(key, left_out))
        self._rounds = [each for each in (game, game.just_settled) if each]
        self.rows: dict[str, CategoryReview] = {}  # by the category's new label
        self.relabelled: dict[str, str] = {}
        self._categories = self._merged_categories()

    @property
    def update(self) -> Update | None:
        labels, deck = [each.label for each in self._categories], self._deck
        before = {c.picture: with_labels(c, labels, self.relabelled) for c in deck.cards}
        names, cards = {key(card.name) for card in deck.cards}, []
        used = (*(c.id for c in deck.cards), *(each.partition(": ")[0] for each in deck.retired))
        ids = itertools.count(1 + max((int(e) for e in used if e.isdecimal()), default=0))
        for read in (e for e in self._reading.review.cards if e.key in self._reading.fresh):
            old = before.get(read.key)
            blank = old or with_labels(Card(str(next(ids)), "", {}, picture=read.key), labels, {})
            card = self._with_figures(self._named(blank, read, names), read)
            names.add(key(card.name))
            if not old or _differs(old, card):
                cards.append(card)
        taken = {key(name) for each in self._categories for name in each.names}
        spare = tuple(each for each in self._reading.spare_labels if key(each) not in taken)
        spare = spare if deck.is_incomplete else ()
        if not cards and (self._categories, spare) == (deck.categories, deck.spare_labels):
            return None
        return Update(self._categories, tuple(cards), tuple(self.relabelled.items()), spare)

    def _merged_categories(self) -> tuple[Category, ...]:
        deck, review = self._deck.with_figures(self._game.taught), self._reading.review
        rows = rows_for(deck, review, self._firm)
        ousted = {label for _, label, _ in fitting_rows(deck, review, self._firm)} - rows.keys()
        staying = [
            each
            for each in deck.categories
            if each.label in rows
            or each.label in self._firm
            or (each.label not in ousted and self._is_established(each.label))
        ]
        taken = {key(each) for each in (*CARD_COLUMNS, *deck.clues, *deck.details)}
        taken |= {key(name) for each in staying for name in each.names}
        placed: list[tuple[float, Category]] = []
        for old in staying:
            row = rows.get(old.label)
            new = self._as_now_read(old, row, taken) if row else old
            taken.add(key(new.label))
            if new.label != old.label:
                self.relabelled[old.label] = new.label
            self.rows |= {new.label: row} if row else {}
            at = review.categories.index(row) if row else len(review.categories)
            placed.append((-1 if old in self._kept.categories else at, new))
        for at, row in enumerate(review.categories):
            is_new = row not in rows.values() and len(placed) < MOST_CATEGORIES
            if is_new and self._may_be_added(row):
                labels = (row.category.label, *(f"Figure {n}" for n in range(1, 99)))
                label = next(each for each in labels if key(each) not in taken)
                taken.add(key(label))
                self.rows[label] = row
                placed.append((at, replace(row.category, label=label)))
        return tuple(category for _, category in sorted(placed, key=lambda each: each[0]))

    def _is_established(self, label: str) -> bool:
        """Whether it was more than a first guess, though this reading has missed it."""
        read = sum(label not in card.unread for card in self._deck.cards)
        return not self._reading.review.categories or read > max(1, len(self._deck.cards) / 2)

    def _may_be_added(self, row: CategoryReview) -> bool:
        is_wanted = self._deck.is_incomplete and key(row.printed) not in self._left_out
        rows = self._reading.review.categories
        # Among labelled rows, one with no label has more often lost it than stood by an icon.
        is_wanted &= not row.doubtful or 2 * sum(each.doubtful for each in rows) >= len(rows)
        return is_wanted and len(row.category.label) <= _LONGEST_LABEL

    def _as_now_read(self, old: Category, row: CategoryReview, taken: set[str]) -> Category:
        game, new = self._game, row.category
        is_in_use = any(each.category == old.label for each in self._rounds)
        if is_in_use or old.label in (each.label for each in self._kept.categories):
            return old
        is_free = key(new.label) == key(old.label) or key(new.label) not in taken
        is_better = is_free and not row.doubtful and len(new.label) <= _LONGEST_LABEL
        new = replace(
            new, label=new.label if is_better and old.label not in game.missed else old.label
        )
        if old.label not in game.called:
            return new
        former = (old.label,) if key(new.label) != key(old.label) else ()
        return replace(
            new,
            wins=old.wins if old.label in game.directed else new.wins,
            unit=old.unit or new.unit,  # in which its figures have been played
            other_names=(*old.other_names, *former),
        )

    def _named(self, card: Card, read: CardReview, taken: set[str]) -> Card:
        labels = (key(each.label) for each in self._categories)
        is_a_label = any(fuzz.ratio(key(read.name), each) > _LIKE_A_LABEL for each in labels)
        is_named = read.name_box and (read.name_state == "sure" or not is_a_label)
        name = read.name if is_named else card.name or f"Card {card.id}"
        is_in_use = any(card.name == each.name for game in self._rounds for each in game.shown)
        if is_in_use or name == card.name or self._is_kept(card):
            return card
        numbered = (f"{name} ({n})" for n in itertools.count(2))
        free = (
            e for e in itertools.chain([name], numbered) if key(e) not in taken - {key(card.name)}
        )
        if (name := next(free)) == card.name:
            return card
        return replace(card, name=name, other_names=(*card.other_names, *filter(None, [card.name])))

    def _is_kept(self, card: Card) -> bool:
        return any(card.id == each.id for each in self._kept.cards)

    def _with_figures(self, card: Card, read: CardReview) -> Card:
        values, unread, unchecked = dict(card.values), set(card.unread), dict(card.unchecked)
        for category in self._categories:
            label = category.label
            if label not in self.rows or self._stands(card.id, label):
                continue
            row = self.rows[label]
            rivals = tuple(_in_unit_of(category, row, e) for e in read.figures[row.key].rivals)
            unchecked[label] = rivals
            if _can_be_played(rivals):
                values[label] = rivals[0].value
                unread.discard(label)
            else:
                values[label] = None
                unread.add(label)
        return replace(
            card,
            values=values,
            unread=tuple(label for label in values if label in unread),
            unchecked={label: rivals for label, rivals in unchecked.items() if rivals},
        )

    def _stands(self, card_id: str, label: str) -> bool:
        """Whether it has been said, asked about or read out, or belongs to an earlier game."""
        game, was = self._game, {new: old for old, new in self.relabelled.items()}
        card = next((each for each in self._deck.cards if each.id == card_id), None)
        if not card or (label := was.get(label, label)) not in card.values:
            return False
        if self._is_kept(card) and label in (each.label for each in self._kept.categories):
            return True
        is_down = label == game.category and card.name in (each.name for each in game.shown)
        is_news = any(
            each not in (c.picture for c in self._deck.cards) for each in self._reading.fresh
        )
        said: Iterable[Mapping[tuple[str, str], object] | frozenset[tuple[str, str]]]
        said = game.taught, game.checked, game.just_said, game.heard
        return any((card.name, label) in each for each in said) or (is_down and not is_news)


def _can_be_played(rivals: tuple[Rival, ...]) -> bool:
    is_explained = sum(each.chance for each in rivals) >= _EXPLAINED
    return is_explained and rivals[0].chance >= _LIKELIEST


def _in_unit_of(category: Category, row: CategoryReview, rival: Rival) -> Rival:
    if rival.value is None or not (category.unit and row.category.unit):
        return rival
    value = value_in(category, Figure(rival.value, row.category.unit))
    return rival if value is None else replace(rival, value=value)


def _differs(old: Card, new: Card) -> bool:
    """Whether by enough to be worth a place in the journal."""

    def chances(card: Card) -> dict[tuple[str, float | None], float]:
        return {(n, r.value): r.chance for n, rivals in card.unchecked.items() for r in rivals}

    was, now = chances(old), chances(new)
    moved = any(abs(was.get(at, 0) - now.get(at, 0)) > _NO_NEWS for at in was.keys() | now.keys())
    return moved or replace(old, unchecked={}) != replace(new, unchecked={})
