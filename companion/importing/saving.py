"""Saves a deck in its folder, whole or not at all. Nothing that was there is ever lost."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import clean, counted, key
from companion.decks.folder import load_folder, picture_inside
from companion.decks.model import Card, Deck
from companion.importing import writing
from companion.importing.changes import changes
from companion.importing.identity import Register, is_an_edition_of, with_ids_of


def save(
    deck: Deck,
    source: Path,
    folder: Path,
    notes: list[str],
    *,
    pictures: Mapping[str, bytes] | None = None,
    files: Mapping[str, bytes] | None = None,
    as_new: bool = False,
) -> Deck:
    """Gives the deck its code and ids, and returns it as its folder now loads.

    `source` is the file that it was made from. A card's `picture` is a key of `pictures`, ending
    in the picture's suffix, or else names a file beside the source. `files` are further files for
    the folder, by name. What the user should know is added to `notes`. `as_new` gives it a code of
    its own, though another folder was made from the same file.
    """
    is_new = not folder.exists()
    try:
        with Register.locked() as register:
            writing.finish(folder)
            others = [] if as_new else register.folders_made_from(source)
            was_in, earlier = _earlier_edition(deck, folder, others)
            deck = replace(
                with_ids_of(earlier, deck),
                name=clean(folder.resolve().name),
                code=earlier.code if earlier else register.new_code(deck),
            )
            said, is_learnt = [], deck.by_picture
            if earlier:
                deck = _with_handwork_of(earlier, deck)
                said += changes(earlier, deck)
                said.append(
                    "The code and ids of the earlier edition are kept, so printed cards are "
                    "still recognised."
                )
            album = _Album(folder, source.parent, pictures or {})
            deck = album.filled(deck, earlier, was_in, said, relearnt=is_learnt)
            new_files = {**(files or {}), **album.files, **writing.deck_files(deck)}
            if backup := writing.stage(folder, new_files):
                said.append(f"The files that were there are in {backup}.")
            register.record(deck.code, source, folder)
            writing.commit(folder)
            notes += [*said, *register.notes]
            return load_folder(folder)
    except OSError as error:
        raise BadInput(
            f"Cannot write to {folder}: {error.strerror}. Choose another --out."
        ) from error
    finally:
        with suppress(OSError), Register.locked():
            writing.discard(folder)
            if is_new:
                folder.rmdir()  # only if nothing was saved in it


def _earlier_edition(deck: Deck, folder: Path, others: list[Path]) -> tuple[Path, Deck | None]:
    is_taken = any((folder / name).exists() for name in ("cards.csv", writing.MANIFEST))
    is_shipped = folder.resolve().is_relative_to(paths.shipped("decks").resolve())
    for each in [folder] * (not is_shipped) if is_taken else others:
        with suppress(BadInput):
            if is_an_edition_of(deck, earlier := load_folder(each)):
                return each, earlier
    if is_taken:
        raise BadInput(
            f"{folder} already holds another deck, which is left alone. Choose another --out."
        )
    return folder, None


def _with_handwork_of(earlier: Deck, deck: Deck) -> Deck:
    """Keeps what was added to the folder by hand and has no place in the sheet."""
    was = {card.id: card for card in earlier.cards}
    has_facts = any(card.facts for card in deck.cards)
    taken = {key(label) for label in (*(c.label for c in deck.categories), *deck.clues)}
    details = deck.details or tuple(each for each in earlier.details if key(each) not in taken)
    cards = tuple(
        replace(
            card,
            other_names=card.other_names or was[card.id].other_names,
            pronunciation=card.pronunciation or was[card.id].pronunciation,
            facts=card.facts if has_facts else was[card.id].facts,
            details=card.details if deck.details else was[card.id].details,
            unread=tuple(
                label
                for label, value in card.values.items()
                if label in card.unread or (value is None and label in was[card.id].unread)
            ),
        )
        if card.id in was
        else card
        for card in deck.cards
    )
    called = {key(each.label): each.other_names for each in earlier.categories}
    meant = {key(each.label): each.meaning for each in earlier.categories}
    printed_as = {key(each.label): each.printed_as for each in earlier.categories}
    categories = tuple(
        replace(
            each,
            other_names=each.other_names or called.get(key(each.label), ()),
            meaning=each.meaning or meant.get(key(each.label), ""),
            printed_as=each.printed_as or printed_as.get(key(each.label), ""),
        )
        for each in deck.categories
    )
    sets_were = {key(each.name): each for each in earlier.sets}
    sets = tuple(
        replace(sets_were.get(key(each.name), each), name=each.name, points=each.points)
        for each in deck.sets
    )
    return replace(
        deck,
        cards=cards,
        categories=categories,
        sets=sets,
        title=earlier.title,
        credits=earlier.credits,
        notice=earlier.notice,
        byline=earlier.byline,
        details=details,
        terms=earlier.terms,
        caveat=earlier.caveat,
        design=earlier.design,
        by_picture=deck.by_picture or earlier.by_picture,
    )


class _Album:
    """Gathers pictures. It reads only beside the source, in an earlier edition and in our decks."""

    def __init__(self, folder: Path, beside: Path, given: Mapping[str, bytes]) -> None:
        self._folder, self._beside, self._given = folder, beside, given
        self.files: dict[str, bytes] = {}

    def filled(
        self, deck: Deck, earlier: Deck | None, was_in: Path, notes: list[str], *, relearnt: bool
    ) -> Deck:
        had = {card.id: card.picture for card in earlier.cards} if earlier else {}
        credits = {card.id: card.picture_credit for card in earlier.cards} if earlier else {}
        # The camera knows a learnt card by its picture, so only learning it again replaces that.
        keep = earlier and earlier.by_picture and not relearnt
        cards: list[Card] = []
        copied = lost = 0
        for card in deck.cards:
            old = self._from(was_in, had.get(card.id, ""))
            new = "" if old and keep else self._new(card)
            copied += new in self.files and new != old
            lost += bool(card.picture and not (new or old))
            credit = card.picture_credit or credits.get(card.id, "") * (new in ("", old))
            cards.append(replace(card, picture=new or old, picture_credit=credit))
        design = replace(deck.design, back_picture=self._from(was_in, deck.design.back_picture))
        used = {design.back_picture, *(card.picture for card in cards)}
        self.files = {name: data for name, data in self.files.items() if name in used}
        if copied:
            notes.append(f"Copied {counted(copied, 'picture')} into the deck.")
        if lost:
            notes.append(f"Left out {counted(lost, 'picture')}: not in the sheet's folder.")
        return replace(deck, cards=tuple(cards), design=design)

    def _new(self, card: Card) -> str:
        if card.picture in self._given:
            return self._add(self._given[card.picture], Path(card.picture).suffix)
        # A sheet exported from a shipped deck names that deck's pictures.
        places = (self._folder, self._beside, *sorted(paths.shipped("decks").iterdir()))
        return next(filter(None, (self._from(place, card.picture) for place in places)), "")

    def _from(self, place: Path, name: str) -> str:
        if not (found := picture_inside(place, name)):
            return ""
        return name if place == self._folder else self._add(found.read_bytes(), found.suffix)

    def _add(self, data: bytes, suffix: str) -> str:
        name = f"pictures/{hashlib.sha256(data).hexdigest()[:12]}{suffix.lower()}"
        self.files[name] = data
        return name
