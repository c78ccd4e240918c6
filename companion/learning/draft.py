"""A pack while it is being learnt: pictures and corrections go in, and a deck folder comes out."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.base.pictures import FilePage, Source, load_picture, pages_of
from companion.base.text import clean
from companion.decks.committing import MANIFEST, holds_a_deck, locked
from companion.decks.manifest import read_manifest
from companion.decks.model import Deck
from companion.importing import saving, shelving
from companion.importing.identity import Register
from companion.learning import following, outlines, side_file
from companion.learning.correcting import Correcting
from companion.learning.edits import Edits
from companion.learning.finding import card_at
from companion.learning.ocr import Image
from companion.learning.photos import Progress, read_outlined, read_photo
from companion.learning.review import Area, Outline, Photo, Point, Review
from companion.learning.row_keys import new_key
from companion.learning.saved import Saved, deck_of, open_saved
from companion.learning.work import LARGEST_PHOTO, Work

MOST_SIGHTS = 400


class Draft(Correcting):
    """A pack being learnt. Any thread may call it. OCR loads only when a picture needs it."""

    def __init__(self, folder: Path | None = None, *, work: Work | None = None) -> None:
        """Begins empty, from stored work, or from the learnt or imported deck in a folder."""
        self._lock, self.work = threading.RLock(), work or Work()
        self._review: Review | None = None
        if folder:
            self._open(folder, {}, {})

    @property
    def _edits(self) -> Edits:
        return self.work.edits

    @property
    def folder(self) -> Path | None:
        """Where it was opened from, or last saved."""
        return self.work.saved.folder if self.work.saved else None

    def add(
        self, picture: Source | Image, name: Words = "", progress: Progress | None = None
    ) -> Photo:
        """Reads every page of a file or its contents, one page, or a camera's frame.

        BadInput leaves the draft as it was.
        """
        if isinstance(picture, np.ndarray):
            return self._add(picture, name, progress)
        photos: list[Photo] = []
        try:
            for page in pages_of(picture, name):
                photos.append(self._add(page, page.name, progress))
        except BadInput:
            for photo in photos:
                self.forget(photo, for_good=True)
            raise
        return replace(photos[0], later_pages=tuple(photos[1:]))

    def _add(self, source: FilePage | Image, name: Words, progress: Progress | None) -> Photo:
        self._check_room(name)
        page = source if isinstance(source, FilePage) else None
        picture = load_picture(source, LARGEST_PHOTO) if isinstance(source, FilePage) else source
        progress = progress or (lambda *_: None)
        with self._lock:
            seen = [*self.work.samples, *self.work.views]
        found, views, advice = read_photo(picture, page, self.work.ocr, progress, seen)
        with self._changing(rereading=True):
            keys = tuple(self.work.new_sight() for _ in views)
            self.work.views.update(zip(views, keys, strict=True))
        size = picture.shape[1], picture.shape[0]
        shapes = tuple(outlines.as_outline(corners, size) for corners in found)
        return Photo(name, size, shapes, tuple(advice), keys)

    def card_at(self, photo: Photo, source: Source, point: Point) -> Outline | None:
        """The outline of a card that was missed there. `source` is what gave the photo."""
        others = [outlines.in_pixels(each, photo.size) for each in photo.outlines]
        x, y = np.multiply(point, photo.size)
        found = card_at(load_picture(source, LARGEST_PHOTO), (x, y), others)
        return None if found is None else outlines.as_outline(found, photo.size)

    def set_outline(
        self, photo: Photo, source: Source, was: Outline | None, now: Outline | None
    ) -> Photo:
        """Adds an outline, moves one or removes one, and gives the photo as it then is.

        The card is read again from `source`, which gave the photo. It keeps its corrections.
        """
        if now:
            outlines.check_outline(now, photo.size)
        with self._changing(rereading=True):
            views = {key: view for view, key in self.work.views.items()}
            if not views.keys() >= set(photo.keys):
                raise BadInput(msg("That photo has been removed. Put it back first."))
            shown = list(zip(photo.outlines, photo.keys, strict=True))
            places = (outlines.place_of(each, photo.outlines) for each in (was, now) if each)
            at = next((each for each in places if each is not None), len(shown))
            old, old_key = shown[at] if at < len(shown) else (None, "")
            if not old:
                self._check_room(photo.name)
            shown[at : at + 1] = [(now, "")] if now else []
            read, advice = read_outlined(
                load_picture(source, LARGEST_PHOTO),
                [outlines.in_pixels(outline, photo.size) for outline, _ in shown],
                [views.get(key) for _, key in shown],
                self.work.ocr,
            )
            erased = list(photo.erased)
            if old:
                self.work.take_out({old_key})
                erased.insert(0, (old, old_key))
            if now:
                same = next((each for each in erased if outlines.takes_in(now, each[0])), None)
                shown[at] = now, same[1] if same else self.work.new_sight()
                erased = [each for each in erased if each is not same]
            keys = tuple(key for _, key in shown)
            self.work.put_in(dict(zip(read, keys, strict=True)))
        shapes = tuple(outline for outline, _ in shown)
        return replace(
            photo, outlines=shapes, advice=tuple(advice), keys=keys, erased=tuple(erased)
        )

    def forget(self, photo: Photo, *, for_good: bool = False) -> None:
        """Takes back a picture that has not been saved yet.

        Its cards' corrections pass to other pictures of them, even those that are taken later.
        """
        with self._changing(rereading=True):
            gone = self.work.take_out(_keys_in(photo), for_good=for_good)
            self.work.forgotten |= {} if for_good else gone

    def put_back(self, photo: Photo) -> None:
        """Undoes `forget`."""
        keys, work = _keys_in(photo), self.work
        with self._changing(rereading=True):
            self._check_room(photo.name)
            self.work.put_in({view: key for view, key in work.forgotten.items() if key in keys})
            work.forgotten = {view: key for view, key in work.forgotten.items() if key not in keys}

    def follow(self) -> None:
        """Catches up with a deck that has been renamed, removed or brought back meanwhile."""
        with self._lock, suppress(BadInput):  # a mistake in its files is reported on saving
            if (saved := self.work.saved) and (folder := self._now_in(saved)):
                is_renamed = read_manifest(folder / MANIFEST).title != saved.deck.title
                if is_renamed or folder != saved.folder:
                    self._reopen(folder, saved.deck, saved.review)
                    self._edits.title *= not is_renamed  # the later name counts

    def review(self) -> Review:
        """The pack as it stands. New pictures' figures are read now, at 0.15 s a card."""
        with self._lock:
            if self._review is None:
                self._review = self._edits.applied_to(self.work.before_edits())
            return self._review

    def picture(self, key: str, area: Area | None = None) -> bytes:
        """A JPEG of a card, of one set aside or of an outline; or of one of its boxes."""
        with self._lock:
            card = self.review().card_for(key)
            sight = card.sights[0] if card and card.key == key and card.sights else key
            data = self.work.pictures().get(sight)
        if data is None:
            raise BadInput(msg("That card has no picture. Add a photo of it."))
        if area is None and data.startswith(b"\xff\xd8"):
            return data
        image = load_picture(data, name=msg("That card's picture"))
        height, width = image.shape[:2]
        left, top, right, bottom = np.multiply(area or (0, 0, 1, 1), (width, height) * 2).astype(
            int
        )
        return cv2.imencode(".jpg", image[top : bottom + 1, left : right + 1])[1].tobytes()

    def save(self, folder: Path | None = None) -> Deck:
        """Saves it, whole or not at all. It can go on being corrected, added to and saved."""
        with self._lock:
            if not folder or (self.folder and folder.resolve() == self.folder.resolve()):
                folder = self._own_folder()
            if not folder:
                raise BadInput(msg("Say which folder the pack should be saved in."))
            if folder.resolve().is_relative_to(paths.shipped("decks").resolve()):
                raise BadInput(msg("A deck that comes with Companion stays as it is. Save a copy."))
            try:
                if saved := self.work.saved:
                    deck, review = self._save_again(saved, folder)
                else:
                    review, deck, pictures, side = self._parts(folder)
                    files = {side_file.NAME: side}
                    deck = saving.save(deck, folder, folder, [], pictures=pictures, files=files)
            except OSError as error:
                raise BadInput(
                    msg(
                        "Cannot write to {folder}: {cause}. Choose another folder.",
                        folder=folder,
                        cause=error.strerror,
                    )
                ) from error
            self._carry_on_from(folder, deck, review)
            return deck

    @contextmanager
    def _changing(self, *, rereading: bool = False) -> Iterator[None]:
        with self._lock:
            yield
            self._review = None
            if rereading:
                self.work.read_afresh()

    def _check_room(self, name: Words) -> None:
        if len(self.work.views) >= MOST_SIGHTS:
            raise BadInput(
                msg(
                    "{picture} would make over {most} cards at once. Save these, then add more.",
                    picture=name or msg("That picture"),
                    most=MOST_SIGHTS,
                )
            )

    def _new_row(self, printed: str) -> str:
        self.work.rows[key := new_key(self.work.rows)] = printed, None
        return key

    def _parts(self, folder: Path) -> tuple[Review, Deck, dict[str, bytes], bytes]:
        """The deck, with its new pictures by file name, and its side file."""
        saved, pictures, review = self.work.saved, self.work.pictures(), self.review()
        review = replace(review, title=review.title or clean(folder.resolve().name))
        seen = set(self.work.views.values())
        new = {
            c.key: pictures[c.sights[0]] for c in review.cards if seen.intersection(c.sights[:1])
        }
        names = {key: f"pictures/{side_file.fingerprint(data)}.jpg" for key, data in new.items()}
        learnt = {key: saved.pictures[key] for key in saved.learnt} if saved else {}
        side = side_file.contents(review, learnt | new, from_sheet=bool(saved and saved.from_sheet))
        deck = deck_of(review, saved.deck if saved else None, names)
        return review, deck, {names[key]: data for key, data in new.items()}, side

    def _save_again(self, saved: Saved, folder: Path) -> tuple[Deck, Review]:
        is_a_copy = folder.resolve() != saved.folder.resolve()
        if is_a_copy and folder.exists() and any(folder.iterdir()):
            raise BadInput(
                msg(
                    "{folder} is not empty, and is left alone. Choose another folder.",
                    folder=folder,
                )
            )
        with Register.locked(), locked(saved.folder):
            found = self._now_in(saved)
            if not is_a_copy and found != saved.folder and (found or holds_a_deck(folder)):
                raise BadInput(msg("The deck was moved just as it was being saved. Save again."))
            if found:  # play or an editor may have changed the deck meanwhile
                saved = self._reopen(found, saved.deck, saved.review)
            review, deck, pictures, side = self._parts(folder)
            if is_a_copy or not found:
                deck = replace(deck, name=clean(folder.resolve().name))
                held = zip(saved.deck.cards, saved.review.cards, strict=True)
                kept = {c.picture: saved.pictures[r.key] for c, r in held if r.has_picture}
                pictures = (saved.picture_files() if found else kept) | pictures
            return saving.save_again(folder, deck, {**pictures, side_file.NAME: side}), review

    def _now_in(self, saved: Saved) -> Path | None:
        return following.now_in(saved.deck.code, saved.folder, self.work.copies)

    def _own_folder(self) -> Path | None:
        """Where to save. A removed deck is brought back, and a deleted one is made again."""
        self.follow()
        if not (saved := self.work.saved):
            return None
        if not self._now_in(saved):
            was_in = saved.folder
            is_free = not (was_in.exists() or following.is_removed(was_in))
            return was_in if is_free else shelving.free_folder(was_in.name)
        if following.is_removed(saved.folder):
            self._reopen(shelving.bring_back(saved.folder), saved.deck, saved.review)
        return self.folder

    def _reopen(self, folder: Path, deck: Deck, review: Review) -> Saved:
        """Opens the deck again, with the keys that its cards and categories have had so far."""
        cards = {card.id: each.key for card, each in zip(deck.cards, review.cards, strict=True)}
        categories = {each.category.label: each.key for each in review.categories}
        return self._open(folder, cards, categories)

    def _open(self, folder: Path, cards: dict[str, str], categories: dict[str, str]) -> Saved:
        with self._changing():
            self.work.saved = saved = open_saved(folder, cards, categories)
            self.work.copies = following.copies_of(saved.deck.code, folder)
        return saved

    def _carry_on_from(self, folder: Path, deck: Deck, review: Review) -> None:
        with self._changing(rereading=True):
            self._reopen(folder, deck, review)
            work = self.work
            pictured = {card.sights[0]: card.key for card in review.cards if card.sights}
            work.samples |= {v: pictured[key] for v, key in work.views.items() if key in pictured}
            work.views, work.forgotten, work.missed, work.edits = {}, {}, {}, Edits()


def _keys_in(photo: Photo) -> set[str]:
    return {key for page in (photo, *photo.later_pages) for key in page.keys}
