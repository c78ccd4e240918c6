"""Saves a deck in its folder, whole or not at all. Nothing that was there is ever lost."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed_up_to, msg, plural, sentences
from companion.base.text import clean, key
from companion.decks.committing import CARDS, MANIFEST, locked
from companion.decks.editing import deck_files
from companion.decks.folder import load_folder, picture_inside
from companion.decks.library import is_own, is_shipped, playable
from companion.decks.model import Card, Deck
from companion.decks.unchecked import as_read, with_unchecked
from companion.decks.writing import ANOTHER_OUT, write, writing_out
from companion.importing import plain_pictures
from companion.importing.editions import changes
from companion.importing.identity import Register, is_same_deck, with_ids_of
from companion.importing.shelving import free_title

_CODES_KEPT = msg(
    "The code and ids of the earlier edition are kept, so printed cards are still recognised."
)


def save(
    deck: Deck,
    source: Path,
    folder: Path,
    notes: list[Words],
    *,
    pictures: Mapping[str, bytes] | None = None,
    called: Mapping[str, Words] | None = None,
    files: Mapping[str, bytes] | None = None,
    as_new: bool = False,
) -> Deck:
    """Gives the deck its code and ids, and returns it as its folder now loads.

    `source` is the file that it was made from. A card's `picture` is a key of `pictures`, ending
    in the picture's suffix, or else names a file beside the source. `files` are further files for
    the folder, by name. What the user should know is added to `notes`, where a key of `pictures`
    is as it is `called`. `as_new` gives it a code of its own, though another folder was made from
    the same file.
    """
    with writing_out(folder, is_folder=True), Register.locked() as register, locked(folder):
        others = [] if as_new else register.folders_made_from(source)
        was_in, earlier = _earlier_edition(deck, folder, others)
        deck = replace(
            with_ids_of(earlier, deck),
            name=clean(folder.resolve().name),
            code=earlier.code if earlier else register.new_code(deck),
        )
        said, is_learnt = list[Words](), deck.by_picture
        if earlier:
            deck = _with_handwork_of(earlier, deck)
            if not is_learnt:  # the sheet may be an export of what was read, with a few edits
                deck = with_unchecked(deck, list(map(as_read, earlier.cards)))
            said += [*changes(earlier, deck), _CODES_KEPT]
        # A second folder of the same deck shares its title, except on the shelf.
        must_differ = not earlier or is_own(folder)
        if must_differ and (title := free_title(deck.title, but_for=folder)) != deck.title:
            note = msg(
                "Another deck is called {old}, so this one is {new}.", old=deck.title, new=title
            )
            said.append(note)
            deck = replace(deck, title=title)
        album = _Album(folder, source.parent, pictures or {})
        deck = album.filled(deck, earlier, was_in, said, relearnt=is_learnt)
        unreadable = ((called or {}).get(each, each) for each in dict.fromkeys(album.unreadable))
        if names := listed_up_to(8, unreadable):
            said.append(msg("Left out, as damaged or no picture: {files}.", files=names))
        if backup := _write(folder, deck, {**(files or {}), **album.files}):
            terminal = msg("The files that were there are in {folder}.", folder=backup)
            page = msg("To go back, look under the deck's Earlier editions.")
            said.append(by_place(terminal=terminal, page=page))
        register.record(deck.code, source, folder)
        notes += [*said, *register.notes]
        return load_folder(folder)


def save_again(folder: Path, deck: Deck, files: Mapping[str, bytes]) -> Deck:
    """Saves a deck that has its code and ids. Its title gets a number if it is another's."""
    if (folder / MANIFEST).exists() or is_own(folder):
        deck = replace(deck, title=free_title(deck.title, but_for=folder))
    _write(folder, deck, {**files, **plain_pictures.cleaned(files)})
    return deck


def _write(folder: Path, deck: Deck, files: Mapping[str, bytes]) -> Path | None:
    files = {**plain_pictures.cleaned_copies(folder), **files, **deck_files(deck)}
    return write(folder, files, new_edition=True)


def _earlier_edition(deck: Deck, folder: Path, others: list[Path]) -> tuple[Path, Deck | None]:
    is_taken = any((folder / name).exists() for name in (CARDS, MANIFEST))
    for each, earlier in playable([folder] * (not is_shipped(folder)) if is_taken else others):
        if is_same_deck(deck, earlier):
            return each, earlier
    if is_taken:
        fault = msg("{folder} already holds another deck, which is left alone.", folder=folder)
        raise BadInput(sentences(fault, ANOTHER_OUT))
    return folder, None


def _with_handwork_of(earlier: Deck, deck: Deck) -> Deck:
    """Keeps what was added to the folder by hand and has no place in the sheet."""
    was = {card.id: card for card in earlier.cards}
    has_facts = any(card.facts for card in deck.cards)
    details = deck.details or tuple(each for each in earlier.details if not deck.is_played_on(each))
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
    categories_were = {key(each.label): each for each in earlier.categories}
    categories = tuple(
        replace(
            each,
            other_names=each.other_names or old.other_names,
            meaning=each.meaning or old.meaning,
            printed_as=each.printed_as or old.printed_as,
        )
        for each in deck.categories
        for old in [categories_were.get(key(each.label), each)]
    )
    sets_were = {key(each.name): each for each in earlier.sets}
    sets = tuple(
        replace(sets_were.get(key(each.name), each), name=each.name, points=each.points)
        for each in deck.sets
    )
    kept = ("title", "credits", "notice", "byline", "terms", "caveat", "design")
    deck = replace(deck, **{name: getattr(earlier, name) for name in kept}, details=details)
    by_picture = deck.by_picture or earlier.by_picture
    return replace(deck, cards=cards, categories=categories, sets=sets, by_picture=by_picture)


class _Album:
    """Gathers pictures. It reads only beside the source, in an earlier edition and in our decks."""

    def __init__(self, folder: Path, beside: Path, given: Mapping[str, bytes]) -> None:
        self._folder, self._beside, self._given = folder, beside, given
        self.files: dict[str, bytes] = {}
        self.unreadable: list[str] = []

    def filled(
        self, deck: Deck, earlier: Deck | None, was_in: Path, notes: list[Words], *, relearnt: bool
    ) -> Deck:
        had = {card.id: card.picture for card in earlier.cards} if earlier else {}
        credits = {card.id: card.picture_credit for card in earlier.cards} if earlier else {}
        # The camera knows a learnt card by its picture, so only learning it again replaces that.
        keep = earlier and earlier.by_picture and not relearnt
        cards: list[Card] = []
        copied = lost = 0
        for card in deck.cards:
            old = self._from(was_in, had.get(card.id, ""))
            new = "" if old and keep else self._new(card, is_learnt=relearnt)
            copied += new in self.files and new != old
            lost += bool(card.picture and not (new or old or card.picture in self.unreadable))
            credit = card.picture_credit or credits.get(card.id, "") * (new in ("", old))
            cards.append(replace(card, picture=new or old, picture_credit=credit))
        design = replace(deck.design, back_picture=self._from(was_in, deck.design.back_picture))
        used = {design.back_picture, *(card.picture for card in cards)}
        self.files = {name: data for name, data in self.files.items() if name in used}
        if copied:
            note = plural(
                "Copied {count} picture into the deck.",
                "Copied {count} pictures into the deck.",
                copied,
            )
            notes.append(note)
        if lost:
            note = plural(
                "Left out {count} picture: not in the sheet's folder.",
                "Left out {count} pictures: not in the sheet's folder.",
                lost,
            )
            notes.append(note)
        return replace(deck, cards=tuple(cards), design=design)

    def _new(self, card: Card, *, is_learnt: bool) -> str:
        if (data := self._given.get(card.picture)) is not None:
            if not is_learnt:
                return self._add(card.picture, data)
            # Learning made it from bare pixels, and learnt.json knows it by its bytes.
            return self._add_as_it_is(card.picture, data)
        # A sheet exported from a shipped deck names that deck's pictures.
        places = (self._folder, self._beside, *sorted(paths.shipped("decks").iterdir()))
        return next(filter(None, (self._from(place, card.picture) for place in places)), "")

    def _from(self, place: Path, name: str) -> str:
        if not (found := picture_inside(place, name)):
            return ""
        data = found.read_bytes()
        is_ours = plain_pictures.is_a_copy(name) or is_shipped(place)
        if place == self._folder:  # an original of the owner's is left alone, and copied if need be
            stays = is_ours or not plain_pictures.has_notes(data)
            return name if stays else self._add(name, data) or name
        if is_ours and not plain_pictures.has_notes(data):
            return self._add_as_it_is(name, data)
        return self._add(name, data)

    def _add_as_it_is(self, called: str, data: bytes) -> str:
        self.files[name := plain_pictures.name_of(data, Path(called).suffix)] = data
        return name

    def _add(self, called: str, data: bytes) -> str:
        try:
            name, self.files[name] = plain_pictures.as_deck_file(data)
        except BadInput:
            self.unreadable.append(called)
            return ""
        return name
