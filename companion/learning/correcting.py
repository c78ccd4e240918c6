"""Each correction that an owner can make. One that cannot be taken raises BadInput."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, get_args

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.base.text import clean, key
from companion.decks.figures import LARGEST, is_no_value
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import UNREAD, Wins, written
from companion.learning.categories import Heading, guess_category
from companion.learning.edits import Edits, put_last
from companion.learning.lesson_state import value_of
from companion.learning.review import CardReview, CategoryReview, Review, State

LONGEST_NAME, LONGEST_CLUE = 80, 1000


class Correcting(ABC):
    @property
    @abstractmethod
    def _edits(self) -> Edits: ...

    @abstractmethod
    def review(self) -> Review: ...

    @abstractmethod
    def _changing(self, *, rereading: bool = False) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _new_row(self, printed: str) -> str: ...

    def set_title(self, title: str) -> None:
        with self._changing():
            self._edits.title = _name(title, msg("The pack's title"))

    def set_figure(self, card: str, category: str, figure: str | float | None) -> None:
        """Corrects a figure, in any unit. None or '-' is no value, and 'unread' leaves it open."""
        with self._changing():
            card, each = self._card(card).key, self._category(category)
            state: State = "corrected"
            if isinstance(figure, str) and key(figure) == UNREAD:
                state, value = "doubtful", None
            else:
                value = _value(figure, each, self.review())
            put_last(self._edits.figures, (card, category), (state, value))

    def confirm(self, category: str, shown: Mapping[str, str]) -> None:
        """Checks the figures that were shown, by card. One that has changed since is left."""
        with self._changing():
            each = self._category(category).category
            for card in self.review().cards:
                figure = card.figures[category]
                if figure.state != "doubtful" and shown.get(card.key) == written(
                    each, figure.value
                ):
                    put_last(self._edits.figures, (card.key, category), ("corrected", figure.value))

    def set_name(self, card: str, name: str) -> None:
        """Names a card, or confirms its name. One set aside from a sheet joins its namesake."""
        with self._changing():
            name, review = _name(name, msg("A card's name")), self.review()
            if card not in (each.key for each in review.set_aside):
                card = self._card(card).key
                if any(key(each.name) == key(name) for each in review.cards if each.key != card):
                    raise BadInput(
                        msg(
                            "Another card is called {name}. Rename or remove that first.", name=name
                        )
                    )
            put_last(self._edits.names, card, name)

    def set_clue(self, card: str, label: str, text: str) -> None:
        with self._changing():
            if label not in self._card(card).clues:
                raise BadInput(msg("The pack has no clue called {label}.", label=label))
            if len(text) > LONGEST_CLUE:
                raise BadInput(
                    msg("A clue may have at most {most} characters. Shorten it.", most=LONGEST_CLUE)
                )
            put_last(self._edits.clues, (self._card(card).key, label), clean(text))

    def add_category(self, label: str) -> str:
        """Adds a category by its printed label, and gives its key. Figures not found are unread."""
        with self._changing(rereading=True):
            review, printed = self.review(), _name(label, msg("A category's label"))
            guess = guess_category(Heading.of(printed), ()).category
            clues = review.clues if any(card.id for card in review.cards) else ()  # or a misfiling
            label = _free_label(guess.label, review.categories, clues)
            for each in review.removed_categories:
                if key(each.category.label) == key(label):
                    self._edits.removed.discard(each.key)
                    return each.key
            self._edits.categories[added := self._new_row(printed)] = {"label": label}
            return added

    def set_category(
        self,
        category: str,
        *,
        label: str | None = None,
        unit: str | None = None,
        wins: Wins | None = None,
    ) -> None:
        """Changes a category. A new unit renames the figures as printed, and converts nothing."""
        with self._changing():
            old, review = self._category(category).category, self.review()
            changes: dict[str, Any] = {}
            if label is not None:
                others = (each for each in review.categories if each.key != category)
                clues = (clue for clue in review.clues if clue != old.label)
                changes["label"] = _free_label(label, others, clues)
            if unit is not None and (unit := clean(unit)) != old.unit:
                if len(unit) > LONGEST_NAME or unit[:1].isdecimal():
                    raise BadInput(
                        msg(
                            "{text} is no unit. Give one such as km/h.",
                            text=repr(unit[:LONGEST_NAME]),
                        )
                    )
                changes |= {"unit": unit, "kind": "number", "out_of": None}
            if wins is not None:
                if wins not in get_args(Wins):
                    raise BadInput(msg("Say whether the high or the low figure wins."))
                changes["wins"] = wins
            self._edits.categories.setdefault(category, {}).update(changes)

    def put_in_set(self, card: str, set_name: str | None) -> None:
        """Moves a card to a set, which is made if need be. A set with no cards left goes."""
        with self._changing():
            name = self._set_called(set_name) if set_name and set_name.strip() else None
            put_last(self._edits.sets, self._card(card).key, name)

    def change_set(
        self, set_name: str, *, name: str | None = None, points: float | None = None
    ) -> None:
        """Renames a set or gives it points. Giving it another set's name joins the two."""
        with self._changing():
            edits, sets = self._edits, {each.name: each for each in self.review().sets}
            if (old := self._set_called(set_name)) not in sets:
                raise BadInput(msg("The pack has no set called {name}.", name=old))
            if points is not None and not 0 < points < 10**6:
                raise BadInput(msg("A set's points must be above 0, and under a million."))
            new = old if name is None else self._set_called(name)
            new = clean(name) if name and new == old else new
            edits.set_names = {
                a: new if b == old else b for a, b in {old: old, **edits.set_names}.items()
            }
            edits.sets = {card: new if each == old else each for card, each in edits.sets.items()}
            if points := points or edits.points.get(new) or edits.points.get(old):
                edits.points[new] = points

    def remove(self, key: str) -> None:
        """Leaves out a card, a category or a clue, which can be restored until the next save."""
        with self._changing():
            review = self.review()
            labels = {each.category.label: each.key for each in review.categories}
            if key not in (*labels.values(), *review.clues):
                key = self._card(key).key
            self._edits.removed.add(labels.get(key, key))

    def restore(self, key: str) -> None:
        """Brings back what was removed or set aside, or an outline taken for another card."""
        removed = self._edits.removed & self._edits.keys_of([key])
        with self._changing(rereading=not removed):
            edits = self._edits
            if removed:
                edits.removed -= removed
            elif any(key == each.key for each in self.review().set_aside):
                edits.restored.add(key)
            elif (card := self._card(key)).key != key and key in card.sights:
                edits.restored.add(key)
                edits.same = tuple(each - {key} for each in edits.same)

    def _card(self, key: str) -> CardReview:
        for each in (key, *self._edits.keys_of([key])):
            if card := self.review().card_for(each):
                return card
        raise BadInput(msg("That card is not in the pack any more."))

    def _category(self, key: str) -> CategoryReview:
        for each in self.review().categories:
            if each.key == key:
                return each
        raise BadInput(msg("That category is not in the pack any more."))

    def _set_called(self, name: str) -> str:
        name = _name(name, msg("A set's name"))
        return next((s.name for s in self.review().sets if key(name) in map(key, s.names)), name)


def _name(text: str, what: Words) -> str:
    name = clean(text)
    if len(name) > LONGEST_NAME:
        raise BadInput(
            msg(
                "{what} may have at most {most} characters. Shorten it.",
                what=what,
                most=LONGEST_NAME,
            )
        )
    if not key(name):
        raise BadInput(msg("{what} needs a letter or a digit.", what=what))
    return name


def _free_label(text: str, categories: Iterable[CategoryReview], clues: Iterable[str]) -> str:
    label = _name(text, msg("A category's label"))
    names = (name for each in categories for name in each.category.names)
    if key(label) in map(key, (*names, *clues, *CARD_COLUMNS)):
        raise BadInput(msg("The label {label} is in use already. Choose another.", label=label))
    return label


def _value(given: str | float | None, each: CategoryReview, review: Review) -> float | None:
    if given is None or (isinstance(given, str) and is_no_value(given)):
        return None
    others = review.values_in(each.key)
    value = value_of(clean(given), each.category, others) if isinstance(given, str) else given
    if value is None or not abs(value) < LARGEST:
        raise BadInput(
            msg(
                "{text} is not a figure for {category}. "
                "Give one number, or - if the card has none.",
                text=repr(str(given)[:40]),
                category=each.category.label,
            )
        )
    return int(value) if value == int(value) else value
