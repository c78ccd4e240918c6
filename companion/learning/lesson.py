"""A draft with its photos, as a worker process holds it. It is kept on the disk."""

import errno
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import msg
from companion.base.pictures import FilePage, open_picture, pages_of
from companion.decks.committing import holds_a_deck
from companion.decks.model import Deck
from companion.importing import shelving
from companion.learning import draft_file, pickled_draft
from companion.learning.catching import Catcher
from companion.learning.draft import Draft
from companion.learning.draft_file import StoredDraft
from companion.learning.following import is_removed
from companion.learning.lesson_state import (
    NO_ORIGINAL,
    Catch,
    KeptPhoto,
    LessonState,
    PictureFile,
    free_folder,
    photo_name,
)
from companion.learning.photos import Progress
from companion.learning.review import CardReview, Outline, Point
from companion.sight.frames import Frame

_PREVIEW_SIDE = 1600  # enough for the page's magnifier
_DISK_FAULTS = errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES  # the draft itself is sound


class Lesson:
    """The calls that a worker takes. All but a camera's are stored before they are answered."""

    def __init__(self, place: Path, stored: StoredDraft | None = None) -> None:
        self._place, self._stored = place, stored or StoredDraft()
        self._draft, self._photos = Draft(work=self._stored.work), self._stored.photos
        self._catcher = Catcher(self._draft)

    @classmethod
    def opened(cls, place: Path) -> "Lesson":
        """The lesson in that folder, or a new one. One that cannot be opened is left as it is."""
        stored, pickled = place / draft_file.NAME, place / pickled_draft.NAME
        if not (stored.exists() or pickled.exists()):
            return cls(place)
        try:
            if is_old := not stored.exists():
                pickled_draft.carry_over(place)
            lesson = cls(place, draft_file.load_draft(place))
            lesson.state()
        except Exception as error:  # damage can raise anything
            if isinstance(error, CompanionError) or getattr(error, "errno", 0) in _DISK_FAULTS:
                raise
            words = msg("The pack that was being learnt cannot be opened. Start again.")
            raise CompanionError(words) from error
        if is_old:
            pickled.unlink()
        return lesson

    def _store(self) -> None:
        draft_file.store_draft(self._place, self._stored)

    def begin_from(self, deck: Path) -> None:
        self._draft = Draft(deck)
        self._stored.work, self._catcher = self._draft.work, Catcher(self._draft)
        self._store()

    def count_pages(self, file: Path, name: str) -> int:
        return len(pages_of(file, photo_name(name)))

    def add(
        self, file_id: str, file: Path, name: str, index: int = 0, progress: Progress | None = None
    ) -> None:
        """Reads one page. Its id is the file's, with a dot and its number if there are several."""
        page = (pages := pages_of(file, photo_name(name)))[index]
        number = index + 1 if len(pages) > 1 else None
        kept = self._photos.get(photo_id := f"{file_id}.{number}" if number else file_id)
        if kept and (kept.original or not kept.removed):
            self.put_back(photo_id)
            return
        original = draft_file.keep_original(self._place, file_id, file)
        open_picture(page, _PREVIEW_SIDE).convert("RGB").save(jpeg := io.BytesIO(), "JPEG")
        preview, photo = self._shown(jpeg.getvalue()), self._draft.add(page, progress=progress)
        self._photos[photo_id] = KeptPhoto(name, number, photo, preview, original=original)
        self._stored.changed = True
        self._draft.review()
        self._store()

    def forget(self, photo_id: str) -> None:
        for each in self._pages(photo_id):
            if not each.removed:
                self._draft.forget(each.photo)
                each.removed = True
        self._store()

    def put_back(self, photo_id: str) -> None:
        if removed := [each for each in self._pages(photo_id) if each.removed]:
            first, *later = (each.photo for each in removed)
            self._draft.put_back(replace(first, later_pages=tuple(later)))
            for each in removed:
                each.removed = False
            self._store()

    def card_at(self, photo_id: str, point: Point) -> Outline | None:
        kept, page = self._with_its_page(photo_id)
        return self._draft.card_at(kept.photo, page, point)

    def _set_outline(self, photo_id: str, was: Outline | None, now: Outline | None) -> None:
        kept, page = self._with_its_page(photo_id)
        kept.photo = self._draft.set_outline(kept.photo, page, was, now)
        self._draft.review()

    def _with_its_page(self, photo_id: str) -> tuple[KeptPhoto, FilePage]:
        if not (kept := self._photos.get(photo_id)) or kept.removed:
            raise BadInput(msg("That photo has been removed. Put it back first."))
        if not kept.original:
            raise BadInput(NO_ORIGINAL)
        return kept, pages_of(self._place / kept.original, kept.photo.name)[(kept.page or 1) - 1]

    def glance(self, frame: Frame) -> Catch:
        return self._catcher.glance(frame)

    def correct(
        self, method: str, args: Sequence[Any], kwargs: dict[str, Any], sent_as: str | None = None
    ) -> None:
        """Makes a correction, unless it is being sent again because its answer was lost."""
        if sent_as not in self._stored.made:
            make = self._set_outline if method == "set_outline" else getattr(self._draft, method)
            make(*args, **kwargs)
            self._stored.made.update(filter(None, [sent_as]))
            self._stored.changed = True
            self._store()

    def state(self) -> LessonState:
        self._draft.follow()
        review, folder = self._draft.review(), self._draft.folder
        if self._stored.work.has_new_readings:
            with suppress(OSError):  # it only saves reading them again
                self._store()
        keys = [card.key for card in review.cards if _is_photographed(card)]
        pictures = {key: each.preview for key, each in self._photos.items()}
        for key in (*keys, *(each.key for each in review.set_aside)):
            try:
                pictures[key] = self._shown(self._draft.picture(key))
            except BadInput:  # a removed card of a sheet has none
                continue
        return LessonState(
            review,
            folder.name if folder else "",
            self._photos,
            pictures,
            self._stored.changed,
            bool(folder and (is_removed(folder) or not holds_a_deck(folder))),
        )

    def save(self, title: str | None, folder: Path | None = None) -> Deck:
        """Saves the pack, by default under its own title, and among the user's decks if new."""
        self._draft.follow()
        title = title or self._draft.review().title or shelving.free_title("My pack")
        if not folder:
            shelving.check_title_is_free(title, but_for=self._draft.folder)
        self._draft.set_title(title)
        return self._draft.save(folder or self._draft.folder or free_folder(title))

    def _pages(self, photo_id: str) -> list[KeptPhoto]:
        """The photo with that id. A file's id stands for all its pages."""
        return [p for key, p in self._photos.items() if photo_id in (key, key.partition(".")[0])]

    def _shown(self, jpeg: bytes) -> PictureFile:
        with Image.open(io.BytesIO(jpeg)) as picture:
            return PictureFile(draft_file.keep_picture(self._place, jpeg), picture.size)


def _is_photographed(card: CardReview) -> bool:
    boxes = (card.name_box, *(figure.box for figure in card.figures.values()))
    return card.has_picture and bool(card.sights or any(boxes))
